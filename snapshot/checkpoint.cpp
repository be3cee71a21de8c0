// A look may come while C++ frames are on the stack, where nothing can be saved. So a forked scout runs
// ahead and counts the steps up to it; the run is deterministic, and this process stops one step short.
#include "snapshot/checkpoint.h"

#include <err.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "runtime/base/options.h"
#include "runtime/bytecode/compile.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/node/node.h"
#include "runtime/node/process/run-hooks.h"
#include "snapshot/tree-check.h"

namespace jsnap {
namespace {

/// For a loop inside a native's callback, where no step is counted.
constexpr rlim_t kMaxScoutSeconds = 120;
/// A frozen read gives the scout and this process different values, so each takes a new scout.
constexpr unsigned kMaxFrozenReads = 10'000;

/// A guard on one of these would fail for too many users.
bool isCommonlySet(std::string_view name) {
  constexpr std::string_view kNames[] = {"_",        "CI",   "COLORTERM", "COLUMNS", "DISPLAY",  "EDITOR",  "HOME",
                                         "HOSTNAME", "LANG", "LANGUAGE",  "LINES",   "LOGNAME",  "OLDPWD",  "PAGER",
                                         "PATH",     "PWD",  "SHELL",     "SHLVL",   "TEMP",     "TMP",     "TMPDIR",
                                         "TZ",       "USER", "INIT_CWD",  "NODE",    "NODE_ENV", "NO_COLOR"};
  constexpr std::string_view kPrefixes[] = {"LC_", "TERM", "XDG_", "SSH_", "GITHUB_", "npm_", "JSRUN_"};
  // How the variables that AWS Lambda sets begin.
  constexpr std::string_view kOfLambda[] = {"AWS_REGION",
                                            "AWS_DEFAULT_REGION",
                                            "AWS_EXECUTION_ENV",
                                            "AWS_ACCESS_KEY",
                                            "AWS_SECRET_",
                                            "AWS_SESSION_TOKEN",
                                            "AWS_CONTAINER_",
                                            "AWS_XRAY_",
                                            "AWS_LAMBDA_FUNCTION_",
                                            "AWS_LAMBDA_LOG_",
                                            "AWS_LAMBDA_RUNTIME_",
                                            "AWS_LAMBDA_INITIALIZATION_",
                                            "AWS_LAMBDA_MAX_",
                                            "AWS_LAMBDA_METADATA_",
                                            "AWS_ACCOUNT_ID",
                                            "LAMBDA_",
                                            "LD_LIBRARY_PATH",
                                            "_AWS_",
                                            "_HANDLER",
                                            "_X_AMZN_"};
  const auto begins = [&](std::string_view prefix) { return name.starts_with(prefix); };
  return std::count(std::begin(kNames), std::end(kNames), name) != 0 || std::ranges::any_of(kPrefixes, begins) ||
         std::ranges::any_of(kOfLambda, begins);
}

/// In shared memory, so that it tells where the scout got to however that ends.
struct ScoutReport {
  uint64_t step;
  bool onlyFrozenReads;
  char look[256];
};

struct Search {
  const CheckpointSettings* settings;
  std::span<const TrainingRun> training;
  ScoutReport* scout;
  Guards guards;
  uint64_t step = 0;
  uint64_t scoutedStep = 1;  // Every earlier step is known not to look.
  unsigned frozenReads = 0;
  bool isScout = false;
};
constinit Search* search = nullptr;

bool isFrozen(std::string_view what) {
  if (search->frozenReads >= kMaxFrozenReads) return false;
  const auto mentions = [&](std::string_view word) { return what.find(word) != std::string_view::npos; };
  return (search->settings->freezeRandom && what == "Math.random") ||
         (search->settings->freezeClock && (what == "Date.now" || mentions("clock")));
}

[[noreturn]] void endScout(const char* what) {
  search->scout->onlyFrozenReads = false;
  std::snprintf(search->scout->look, sizeof search->scout->look, "%s", what);
  _exit(0);
}

void onLook(const char* what) {
  if (isFrozen(what)) {
    if (search->isScout) search->scout->onlyFrozenReads = true;
  } else if (search->isScout) {
    endScout(what);
  } else {
    errx(1, "the program reached %s in one run and not in another; build it without --freeze", what);
  }
}

/// Returns in both processes: at once in the scout, and in this one when the scout has ended.
void sendScout() {
  ScoutReport& scout = *search->scout;
  scout = {.step = search->step, .look = "the time or memory allowed for initialisation"};
  const pid_t child = fork();
  if (child < 0) err(1, "cannot start a process");
  if (child == 0) {
    search->isScout = true;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit limit{kMaxScoutSeconds, kMaxScoutSeconds};
    setrlimit(RLIMIT_CPU, &limit);
    return;
  }
  int status = 0;
  CHECK(waitpid(child, &status, 0) == child);
  if (status != 0) scout.onlyFrozenReads = false;
  search->scoutedStep = scout.step;
  search->frozenReads++;
}

bool onStep() {
  search->step++;
  if (!search->isScout && search->step == search->scoutedStep && search->scout->onlyFrozenReads) sendScout();
  if (!search->isScout) return search->step == search->scoutedStep;
  search->scout->step = search->step;
  if (search->step > search->settings->maxSteps) endScout("the limit on steps");
  if (search->scout->onlyFrozenReads) _exit(0);
  return false;
}

bool wasGiven(std::vector<uint64_t> Profile::* list, std::string_view word) {
  const Profile* runs = search->settings->earlierRuns;
  return runs != nullptr && std::ranges::count(runs->*list, hashOfWord(word)) != 0;
}

bool assumeNoTerminal(int descriptor) {
  const bool isStandard = descriptor >= 0 && descriptor <= STDERR_FILENO;
  if (!isStandard || (search->settings->earlierRuns->terminals >> descriptor & 1) != 0) return false;
  search->guards.nonTerminals |= 1 << descriptor;
  return true;
}

bool assumeVariable(const char* name, const char** value) {
  const Environment& expected = search->settings->expectedVariables;
  const auto found = expected.find(name);
  const bool isDoubted =
      wasGiven(&Profile::set_variables, name) || (isCommonlySet(name) && !search->settings->isRenewed);
  if (found == expected.end() && isDoubted) return false;
  if (search->settings->changingVariables.contains(name)) return false;
  for (const TrainingRun& run : search->training) {
    const auto given = run.environment.find(name);
    if (given != run.environment.end() && (found == expected.end() || given->second != found->second)) return false;
  }
  std::optional<std::string>& guard = search->guards.variables[name];
  if (found != expected.end()) {
    guard = found->second;
    *value = found->second.c_str();
  }
  return true;
}

bool assumeArgumentAbsent(const char* text) {
  if (wasGiven(&Profile::present_arguments, text)) return false;
  for (const TrainingRun& run : search->training) {
    if (std::count(run.arguments.begin(), run.arguments.end(), text) != 0) return false;
  }
  search->guards.absentArguments.insert(text);
  return true;
}

void assumeEntryHolds(uint32_t entry) { search->guards.usedEntries.insert(entry); }

bool assumeModuleMissing(const char* importer, const char* specifier) {
  if (!isModuleMissing(resolvePath(search->settings->folder, importer), specifier)) return false;
  search->guards.missingModules.emplace(importer, specifier);
  return true;
}

bool addFrame(const StackFrame& frame, void* report) {
  constexpr size_t kMaxFrames = 20;
  FunctionCode* code = frame.function->code.get();
  if (!code->source || code->source->has(Source::kSelfHosted)) return true;
  const LineAndColumn place = locate(code->source.get(), sourcePositionAt(code, frame.bytecodeOffset));
  auto& stack = static_cast<format::ReportT*>(report)->stack;
  stack.push_back(std::make_unique<format::ReportFrameT>(format::ReportFrameT{
      {}, code->name ? code->name->toUtf8() : "", sourceLabel(code->source.get()), place.line, place.column}));
  return stack.size() < kMaxFrames;
}

/// The folder in runtime/node of the last of Node's modules before the program's own code.
bool findCalledModule(const StackFrame& frame, void* module) {
  Source* source = frame.function->code->source.get();
  if (source == nullptr) return true;
  if (!source->has(Source::kSelfHosted)) return false;
  std::string name = sourceLabel(source);
  if (!name.starts_with("node:")) return true;
  name.erase(0, name.starts_with("node:internal/") ? std::strlen("node:internal/") : std::strlen("node:"));
  if (name != "originals" && !name.starts_with("base/"))
    *static_cast<std::string*>(module) = name.substr(0, name.find('/'));
  return true;
}

/// A native that says nothing itself is known only by its internal name.
std::string inUsersWords(const std::string& look) {
  const bool isPublicName = std::isupper(look[0]) != 0 && look.find('.') != std::string::npos;
  if (isPublicName || look.find(' ') != std::string::npos) return look;
  constexpr std::pair<std::string_view, const char*> kSubjects[] = {
      {"", "a built-in function that depends on the machine"},
      {"addon", "a native add-on"},
      {"child_process", "a child process"},
      {"console", "output"},
      {"fs", "the file system"},
      {"loop", "the event loop"},
      {"module", "a module that is found or read at run time"},
      {"process", "the state of the process, or its output"},
      {"start", "the event loop"},
      {"stream", "input or output"},
      {"web", "a Web API that depends on the machine"},
  };
  std::string module;
  walkSuspendedFrames(findCalledModule, &module);
  const auto* subject = std::ranges::find(kSubjects, module, &std::pair<std::string_view, const char*>::first);
  return subject != std::end(kSubjects) ? subject->second : "a use of node:" + module;
}

}  // namespace

Guards runToCheckpoint(const CheckpointSettings& settings, std::span<const TrainingRun> training,
                       format::ReportT& report) {
  void* shared = mmap(nullptr, sizeof(ScoutReport), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  CHECK(shared != MAP_FAILED);
  Search state{&settings, training, new (shared) ScoutReport{.onlyFrozenReads = true}};
  search = &state;
  guardHooks = {assumeVariable, assumeArgumentAbsent, assumeEntryHolds, assumeModuleMissing};
  runHooks.assumeNoTerminal = settings.isRenewed ? assumeNoTerminal : nullptr;
  vm().lookHook = onLook;
  options.defersDates = !settings.freezeClock;
  setStepHook(onStep);
  const Result<Value> result = call(realm()->internal("$main"), Value::undefined());
  if (state.isScout) endScout("an error that nothing catches");
  CHECK(!result.threw() && (*result).isHole());
  setStepHook(nullptr);
  vm().lookHook = nullptr;
  options.defersDates = false;
  guardHooks = GuardHooks{};
  runHooks.assumeNoTerminal = nullptr;
  search = nullptr;

  report.stopped_by = inUsersWords(state.scout->look);
  report.steps_before_checkpoint = state.step - 1;
  walkSuspendedFrames(addFrame, &report);
  munmap(shared, sizeof(ScoutReport));
  return std::move(state.guards);
}

}  // namespace jsnap
