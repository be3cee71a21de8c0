// The process: its arguments, environment, identity, clocks and end.
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include <csignal>
#include <cstdlib>

#include "runtime/base/clock.h"
#include "runtime/builtins/binary/backing-store.h"
#include "runtime/heap/collector.h"
#include "runtime/node/base/system-calls.h"
#include "runtime/node/fs/file-layer.h"
#include "runtime/node/node.h"
#include "runtime/node/tty/terminal.h"

namespace jsnap {
namespace {

constinit ProcessArguments given;

Array* stringsOf(std::span<const char* const> texts) {
  Array* array = Array::create(texts.size());
  for (const char* text : texts) appendElement(array, String::fromUtf8(text));
  return array;
}

Value microsecondsOf(const timeval& time) { return Value::number(time.tv_sec * 1'000'000 + time.tv_usec); }

void raiseLimitOnOpenFiles() {
  constexpr rlim_t kMostThatLinuxAllows = 1 << 20;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur == limit.rlim_max) return;
  limit.rlim_cur = limit.rlim_max == RLIM_INFINITY ? kMostThatLinuxAllows : limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

void fillClosedStandardDescriptors() {
  pollfd standard[] = {{STDIN_FILENO}, {STDOUT_FILENO}, {STDERR_FILENO}};
  poll(standard, std::size(standard), 0);
  for (const pollfd& descriptor : standard) {
    if ((descriptor.revents & POLLNVAL) != 0) open("/dev/null", O_RDWR);
  }
}

void setProcessArguments(const ProcessArguments& arguments) {
  given = arguments;
  startNanoseconds = monotonicNanoseconds();
  raiseLimitOnOpenFiles();
}

SYSTEM_NATIVE(commandLine) {
  return arrayOf({Value::number(static_cast<int>(given.entryKind)), String::fromUtf8(given.entry),
                  stringsOf(given.requirePreloads), stringsOf(given.importPreloads), Value::boolean(given.sourceMaps),
                  stringsOf(given.nodeOptions)});
}

PURE_SYSTEM_NATIVE(arguments) {
  noteLook("the arguments (process.argv)");
  return stringsOf(given.arguments);
}

SYSTEM_NATIVE(engineOptions) { return stringsOf(given.engineOptions); }
SYSTEM_NATIVE(invokedName) { return String::fromUtf8(program_invocation_name); }

SYSTEM_NATIVE(executablePath) { return String::fromUtf8(enginePath()); }

/// Only chooses between ways that behave alike: a checkpoint may lie between asking and acting.
PURE_SYSTEM_NATIVE(isSeekingCheckpoint) { return Value::boolean(vm().lookHook != nullptr); }

PURE_SYSTEM_NATIVE(assumeArgumentAbsent) {
  return Value::boolean(vm().lookHook != nullptr && guardHooks.assumeArgumentAbsent != nullptr &&
                        guardHooks.assumeArgumentAbsent(textOf(args[0]).c_str()));
}

/// Turns the proxy that stood in for process.argv into the array, so that whoever holds it has a real one.
SYSTEM_NATIVE(becomeArray) {
  const auto* array = dynamicCast<Array>(args[1]);
  if (array == nullptr || !args[0].isObject()) return Value::undefined();
  Object* standIn = args[0].asObject();
  standIn->setMap(array->map());
  standIn->prototype = array->prototype;
  standIn->properties = nullptr;
  standIn->elements = array->elements;
  return standIn;
}

PURE_SYSTEM_NATIVE(variable) {
  const std::string name = textOf(args[0]);
  if (name.find('\0') != std::string::npos || name.find('=') != std::string::npos) return Value::undefined();
  if (vm().lookHook != nullptr) {
    const char* assumed = nullptr;
    if (guardHooks.assumeVariable != nullptr && guardHooks.assumeVariable(name.c_str(), &assumed))
      return stringOrUndefined(assumed);
    noteLook(("the environment variable " + name).c_str());
  }
  return stringOrUndefined(getenv(name.c_str()));
}

PURE_SYSTEM_NATIVE(variableNames) {
  noteLook("the list of environment variables");
  Array* names = Array::create();
  for (char** entry = environ; *entry != nullptr; entry++) {
    const std::string_view text = *entry;
    const size_t equals = text.find('=');
    if (equals != std::string_view::npos) appendElement(names, String::fromUtf8(text.substr(0, equals)));
  }
  return names;
}

SYSTEM_NATIVE(setTimeZone) {
  return outcome(args[0].isString() ? setenv("TZ", textOf(args[0]).c_str(), 1) : unsetenv("TZ"));
}

PURE_SYSTEM_NATIVE(cwd) {
  noteLook("the working folder");
  std::string path;
  if (const int error = files::workingFolder(path)) return Value::int32(error);
  return String::fromUtf8(path);
}

SYSTEM_NATIVE(chdir) { return Value::int32(files::changeFolder(textOf(args[0]))); }

SYSTEM_NATIVE(umask) { return Value::number(umask(intOf(args[0]))); }
SYSTEM_NATIVE(getpid) { return Value::number(getpid()); }
SYSTEM_NATIVE(getppid) { return Value::number(getppid()); }
SYSTEM_NATIVE(kill) { return outcome(kill(intOf(args[0]), intOf(args[1]))); }

/// Main has moved the arguments out of the way.
SYSTEM_NATIVE(setTitle) { return Value::int32(uv_set_process_title(textOf(args[0]).c_str())); }

/// Milliseconds since the process started.
PURE_SYSTEM_NATIVE(now) {
  noteLook("the clock");
  return Value::number(static_cast<double>(monotonicNanoseconds() - startNanoseconds) / 1e6);
}

PURE_SYSTEM_NATIVE(hrtime) {
  noteLook("the clock");
  const uint64_t nanoseconds = uv_hrtime();
  return arrayOf({Value::number(nanoseconds / 1'000'000'000), Value::number(nanoseconds % 1'000'000'000)});
}

/// (ofThread): the fields of process.resourceUsage(), in order.
SYSTEM_NATIVE(resourceUsage) {
  rusage used{};
  getrusage(args[0].isTrue() ? RUSAGE_THREAD : RUSAGE_SELF, &used);
  Array* array = arrayOf({microsecondsOf(used.ru_utime), microsecondsOf(used.ru_stime)});
  for (const int64_t count : {used.ru_maxrss, used.ru_ixrss, used.ru_idrss, used.ru_isrss, used.ru_minflt,
                              used.ru_majflt, used.ru_nswap, used.ru_inblock, used.ru_oublock, used.ru_msgsnd,
                              used.ru_msgrcv, used.ru_nsignals, used.ru_nvcsw, used.ru_nivcsw}) {
    appendElement(array, Value::number(count));
  }
  return array;
}

SYSTEM_NATIVE(residentBytes) {
  size_t bytes = 0;
  uv_resident_set_memory(&bytes);
  return Value::number(bytes);
}

SYSTEM_NATIVE(heapUsage) {
  const HeapUsage usage = heapUsage();
  const BufferUsage buffers = bufferUsage();
  return arrayOf({Value::number(usage.usedBytes - std::min(usage.usedBytes, buffers.inCage)),
                  Value::number(usage.reservedBytes), Value::number(usage.limitBytes),
                  Value::number(usage.externalBytes + buffers.inCage),
                  Value::number(buffers.inCage + buffers.outside)});
}

PURE_SYSTEM_NATIVE(exit) {
  noteLook("the end of the program");
  const int status = intOf(args[0]);
  restoreTerminal();
  if (beforeProcessExit != nullptr) beforeProcessExit(status);
  _exit(status);
}

SYSTEM_NATIVE(abort) {
  restoreTerminal();
  abort();
}

}  // namespace jsnap
