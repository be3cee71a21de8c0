// Times a snapshot against its source and other engines, in turns, so that a busy machine slows all alike.
#include <err.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "snapshot/child-process.h"
#include "snapshot/files.h"
#include "snapshot/snapshot-file.h"
#include "tools/jsc-aot/commands.h"
#include "tools/jsc-aot/comparison.h"
#include "tools/jsc-aot/first-answer.h"
#include "tools/jsc-aot/summary.h"

namespace jsnap {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;
using Strings = std::vector<std::string>;

constexpr double kBudgetMilliseconds = 3000;
constexpr unsigned kMinRuns = 5;
constexpr unsigned kMaxRuns = 100;

ChildOutcome runOnce(const Strings& words, const CompareCommand& command) {
  const Strings environment = currentEnvironment();
  return command.request.empty() ? runChild({words, environment})
                                 : runToFirstAnswer({words, environment}, command.request);
}

std::string findOnPath(const char* name) {
  const char* variable = std::getenv("PATH");
  std::istringstream folders(variable != nullptr ? variable : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path candidate = fs::path(folder) / name;
    if (access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return {};
}

/// A child builds it, so that this process stays small: the system counts its memory toward each child's peak.
std::string buildTemporarySnapshot(const CompareCommand& command) {
  static std::string path;
  const char* folder = std::getenv("TMPDIR");
  path = fs::path(folder != nullptr ? folder : "/tmp") / "jsnap-XXXXXX.jsnap";
  if (mkostemps(path.data(), std::strlen(".jsnap"), O_CLOEXEC) < 0) err(1, "cannot write %s", path.c_str());
  BuildCommand building{.entry = command.program, .output = path, .training = command.training, .quiet = true};
  showProgress("Building a snapshot");
  const pid_t child = fork();
  if (child < 0) err(1, "cannot start a process");
  if (child == 0) {
    if (building.training.empty() && !command.request.empty())
      errx(kUsageStatus, "a server needs --train \"ARGS\" --drive \"COMMAND\", or a snapshot that was built so");
    if (building.training.empty()) building.training.push_back({command.arguments});
    _exit(build(building));
  }
  std::atexit([] { unlink(path.c_str()); });
  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0) std::exit(1);
  return path;
}

Comparison chooseContenders(const CompareCommand& command) {
  std::string snapshot = command.program;
  std::string source = command.program;
  if (const auto file = SnapshotFile::tryOpen(snapshot.c_str())) {
    if (!command.training.empty())
      errx(kUsageStatus, "--train needs a module to build, but %s is a snapshot", snapshot.c_str());
    source = (fs::canonical(snapshot).parent_path() / file->report().entry_path).lexically_normal();
    if (access(source.c_str(), R_OK) != 0) err(1, "cannot read %s, the snapshot's source", source.c_str());
  } else {
    snapshot = buildTemporarySnapshot(command);
  }
  const std::string jsrun = installedPath("jsrun");
  Comparison comparison{command.program,
                        {{"snapshot", {jsrun, fs::absolute(snapshot)}}, {"source", {jsrun, fs::absolute(source)}}}};
  for (const char* peer : {"node", "bun"}) {
    if (const std::string path = findOnPath(peer); !path.empty())
      comparison.contenders.push_back({peer, {path, fs::absolute(source)}});
  }
  for (const std::string& argument : command.arguments) {
    comparison.title += ' ' + argument;
    for (Contender& contender : comparison.contenders) contender.command.push_back(argument);
  }
  return comparison;
}

/// Also warms the file cache. Gives the time of one round.
double checkOutputs(Comparison& comparison, const CompareCommand& command) {
  const ChildOutcome expected = runOnce(comparison.contenders[1].command, command);
  if (expected.status != 0) {
    std::fputs(expected.errors.c_str(), stderr);
    warnx("warning: the program %s", describeEnd(expected.status).c_str());
  }
  double total = 0;
  for (Contender& contender : comparison.contenders) {
    const ChildOutcome outcome = runOnce(contender.command, command);
    contender.sameOutput = outcome.status == expected.status && outcome.outputHash == expected.outputHash;
    total += outcome.milliseconds;
  }
  return total;
}

void measurePhases(Contender& contender) {
  Strings words = contender.command;
  words.insert(words.begin() + 1, "--stats");
  const ChildOutcome outcome = runChild({words, currentEnvironment()});
  const std::string& errors = outcome.errors;
  const size_t start = errors.rfind("{\"mode\":");
  if (start == std::string::npos) return;
  const Json counted = Json::parse(errors.substr(start), nullptr, false);
  if (!counted.is_object()) return;
  if (counted.contains("fallback_reason")) {
    warnx("warning: the snapshot ran from its sources: %s", counted.at("fallback_reason").get<std::string>().c_str());
  }
  // That run took a time of its own, so what counts is each part's share of it.
  const auto partOfMedian = [&](const char* key) {
    return counted.at(key).get<double>() / outcome.milliseconds * contender.median();
  };
  const double loading = partOfMedian("load_ms");
  const double compiling = partOfMedian("jit_ms");
  const double collecting = partOfMedian("collector_ms");
  contender.phases = {{"loading", loading},
                      {"running", std::max(0.0, contender.median() - loading - compiling - collecting)},
                      {"compiling", compiling},
                      {"collecting", collecting}};
}

std::string renderAsJson(const Comparison& comparison) {
  Json results = Json::array();
  for (const Contender& contender : comparison.contenders) {
    Json phases = Json::object();
    for (const Phase& phase : contender.phases) phases[phase.name] = phase.milliseconds;
    results.push_back({{"name", contender.name},
                       {"command", contender.command},
                       {"same_output", contender.sameOutput},
                       {"median_ms", contender.median()},
                       {"quartiles_ms", {contender.quantile(0.25), contender.quantile(0.75)}},
                       {"snapshot_speed_up", comparison.speedUpOver(contender)},
                       {"peak_memory_bytes", contender.peakMemoryBytes},
                       {"phases_ms", phases},
                       {"times_ms", contender.milliseconds}});
  }
  return Json{{"title", comparison.title}, {"results", results}}.dump(2, ' ', false, Json::error_handler_t::replace) +
         '\n';
}

}  // namespace

int compare(const CompareCommand& command) {
  Comparison comparison = chooseContenders(command);
  const double round = checkOutputs(comparison, command);
  const unsigned runs = command.runs != 0
                            ? command.runs
                            : std::clamp(static_cast<unsigned>(kBudgetMilliseconds / round), kMinRuns, kMaxRuns);
  for (unsigned run = 0; run < runs; run++) {
    showProgress("Run " + std::to_string(run + 1) + " of " + std::to_string(runs));
    for (Contender& contender : comparison.contenders) {
      const ChildOutcome outcome = runOnce(contender.command, command);
      contender.milliseconds.push_back(outcome.milliseconds);
      contender.peakMemoryBytes = std::max(contender.peakMemoryBytes, outcome.peakMemoryBytes);
    }
  }
  for (Contender& contender : comparison.contenders)
    std::sort(contender.milliseconds.begin(), contender.milliseconds.end());
  showProgress("");
  if (command.request.empty()) {
    measurePhases(comparison.contenders[0]);
    measurePhases(comparison.contenders[1]);
  } else {
    comparison.title += ", to its first answer";
  }

  const char* noColour = std::getenv("NO_COLOR");
  std::fputs(
      renderForTerminal(comparison, isatty(STDOUT_FILENO) != 0 && (noColour == nullptr || *noColour == 0)).c_str(),
      stdout);
  std::fflush(stdout);
  if (!command.json.empty()) writeWholeFile(command.json, renderAsJson(comparison));
  if (!command.html.empty()) writeWholeFile(command.html, renderAsHtml(comparison));
  if (!comparison.contenders[1].sameOutput)
    errx(1, "the program prints something else on each run, so outputs cannot be compared");
  if (!comparison.contenders[0].sameOutput)
    errx(1, "the snapshot and the source print different things; is the snapshot stale?");
  return 0;
}

}  // namespace jsnap
