// A native that is wrongly marked pure would bake the build machine into snapshots.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csetjmp>

#include "runtime/base/options.h"
#include "runtime/bytecode/compile-source.h"
#include "runtime/code/activation.h"
#include "runtime/interpreter/native.h"
#include "runtime/node/node.h"
#include "runtime/objects/array.h"
#include "snapshot/base-snapshot.h"
#include "snapshot/files.h"

namespace jsnap {
namespace {

struct Machine {
  const char* zone;
  const char* locale;
  const char* folder;
};
constexpr Machine kHere{"UTC", "en_US.UTF-8", "/"};
constexpr Machine kThere{"Asia/Kathmandu", "tr_TR.UTF-8", "/usr"};

constexpr std::string_view kSamples = R"(
  const { inspect } = process.getBuiltinModule('util');
  return [(value) => ($isObject(value) ? inspect(value, { depth: 1 }) : String(value)), () => [
    undefined, 2, 1234567890123.5, 'Ii', 'TZ', '../bin', '2020-01-02T03:04', new Date(1e12), [1234.5], new Uint8Array(4)]];)";

std::jmp_buf afterLook;

std::string outcomeOf(Function* native, Value receiver, Value argument, Value describe) {
  const Value* const top = vm().stackTop;
  vm().lookHook = [](const char* /*what*/) { std::longjmp(afterLook, 1); };
  if (setjmp(afterLook) != 0) {
    vm().activation = nullptr;
    vm().stackTop = const_cast<Value*>(top);
    return "looks";
  }
  Result<Value> result = receiver.isUndefined() && isConstructor(native) ? construct(native, {argument, argument})
                                                                         : call(native, receiver, {argument});
  if (!result.threw() && !(*result).isInternal() && !(*result).isHole()) result = call(describe, {}, {*result});
  return result.threw() || !(*result).isString() ? "throws" : (*result).asString()->toUtf8();
}

/// A process of its own, since an internal native may crash or loop when given what no caller would.
std::string transcriptOn(const Machine& machine, const NativeRow& row, Array* helpers) {
  int ends[2];
  EXPECT_EQ(pipe(ends), 0);
  const pid_t child = fork();
  if (child == 0) {
    const rlimit none{};
    setrlimit(RLIMIT_CORE, &none);
    const itimerval limit{.it_value = {.tv_usec = 200'000}};
    setitimer(ITIMER_PROF, &limit, nullptr);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    setenv("TZ", machine.zone, 1);
    for (const char* name : {"LANG", "LC_ALL"}) setenv(name, machine.locale, 1);
    CHECK(chdir(machine.folder) == 0);
    setProcessArguments({.entry = machine.folder, .arguments = {&machine.zone, 1}});
    Function* native = createNativeFunction(row);
    native->code->header &= ~FunctionCode::kLooks;
    const std::span<const Value> samples = (*call(helpers->elements->data()[1], {})).asObject()->elements->span();
    const bool isMethod = std::string_view(row.info->path).find(".prototype.") != std::string_view::npos;
    for (const Value receiver : isMethod ? samples : samples.first(1)) {
      for (const Value argument : samples) {
        writeAll(ends[1], outcomeOf(native, receiver, argument, helpers->elements->data()[0]) + '\n', "a pipe");
      }
    }
    _exit(0);
  }
  close(ends[1]);
  std::string transcript = readAll(ends[0], "a pipe");
  close(ends[0]);
  waitpid(child, nullptr, 0);
  return transcript;
}

[[gnu::noinline]] void compareAllNatives() {
  auto* helpers = (*call(*compileSelfHosted(kSamples, "samples"), {})).as<Array>();
  size_t answered = 0;
  for (const NativeRow& row : allNatives()) {
    const std::string_view path = row.info->path;
    // It looks, and so shows that the comparison can fail.
    const bool isControl = path == "Math.random";
    if ((row.info->flags & kPure) == 0 && !isControl) continue;
    const std::string here = transcriptOn(kHere, row, helpers);
    const std::string there = transcriptOn(kThere, row, helpers);
    answered += here.empty() ? 0 : 1;
    EXPECT_EQ(here.starts_with(there) || there.starts_with(here), !isControl) << path;
  }
  EXPECT_GT(answered, allNatives().size() / 2);
}

TEST(PureNatives, GiveTheSameInAnotherZoneLocaleFolderAndEnvironment) {
  options.jit = false;
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);  // They make each fork slow.
  startFromBaseSnapshot();
  compareAllNatives();
}

}  // namespace
}  // namespace jsnap
