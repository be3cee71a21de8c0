#include "snapshot/training.h"

#include <err.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "runtime/node/module/program-files.h"
#include "snapshot/child-process.h"
#include "snapshot/files.h"

namespace jsnap {
namespace {

std::vector<std::string> assignmentsOf(const Environment& variables) {
  std::vector<std::string> assignments;
  for (const auto& [name, value] : variables) assignments.emplace_back(name).append("=").append(value);
  return assignments;
}

std::string describe(const TrainingRun& training) {
  std::string shown;
  for (const std::string& argument : training.arguments) shown += (shown.empty() ? "" : " ") + argument;
  return "the training run \"" + shown + '"';
}

[[noreturn]] void fail(const ChildOutcome& outcome, const std::string& who, const std::string& remedy) {
  std::fwrite(outcome.errors.data(), 1, outcome.errors.size(), stderr);
  errx(1, "%s %s%s", who.c_str(), describeEnd(outcome.status).c_str(), remedy.c_str());
}

/// A server that has gone quiet is listening.
void awaitQuiet(Child& program) {
  constexpr auto kInterval = std::chrono::milliseconds(20);
  constexpr int kQuietSamples = 5;
  constexpr int kMaxSamples = 1500;
  for (int samples = 0, quiet = 0; quiet < kQuietSamples && samples < kMaxSamples; samples++) {
    if (program.await(kInterval)) return;
    quiet = program.isAsleep() ? quiet + 1 : 0;
  }
}

/// False if the program ended by itself.
bool drive(Child& program, const TrainingRun& training) {
  awaitQuiet(program);
  if (program.await({})) return false;
  // What the driver reads does not reach the snapshot, so it gets the build's environment too.
  std::vector<std::string> environment = assignmentsOf(training.environment);
  for (const std::string& assignment : currentEnvironment()) {
    if (!training.environment.contains(assignment.substr(0, assignment.find('=')))) environment.push_back(assignment);
  }
  const std::string words[] = {"/bin/sh", "-c", training.driver};
  Child driver({words, environment, {}, training.folder});
  const bool goesOn = Child::awaitAny({&program, &driver}, Child::kForever) == &driver;
  const ChildOutcome outcome = driver.finish();
  if (goesOn && outcome.status != 0) fail(outcome, "the command that drives " + describe(training), "");
  if (goesOn) program.stop({SIGTERM, SIGXCPU});
  return goesOn;
}

}  // namespace

std::string Trainer::run(const TrainingRun& training) const {
  // What a run reads can reach the snapshot, so it must not see the build's secrets.
  Environment variables = training.environment;
  variables.insert(environment.begin(), environment.end());
  for (const char* name : {"PATH", "HOME", "LANG", "TZ"}) {
    if (const char* value = std::getenv(name)) variables.emplace(name, value);
  }
  const int profileFile = createMemoryFile();
  fcntl(profileFile, F_SETFD, FD_CLOEXEC);
  const std::string profilePath = "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(profileFile);
  variables[kProfileVariable] = profilePath;
  std::vector<std::string> words{jsrunPath, "--require-snapshot",   "--record-profile", profilePath, "--final-path",
                                 finalPath, pathOfDescriptor(image)};
  words.insert(words.end(), training.arguments.begin(), training.arguments.end());
  Child program({words, assignmentsOf(variables), training.standardInput, training.folder});
  const bool wasStopped = !training.driver.empty() && drive(program, training);
  const ChildOutcome outcome = program.finish();
  std::string profiles = readWholeFile(profilePath);
  close(profileFile);
  if (!wasStopped && WIFEXITED(outcome.status) && WEXITSTATUS(outcome.status) != training.exitStatus) {
    fail(outcome, describe(training),
         "; if that is right, add --status " + std::to_string(WEXITSTATUS(outcome.status)) +
             " after its --train, or \"status\" to its run in jsnap.json");
  }
  if (!wasStopped && !WIFEXITED(outcome.status)) fail(outcome, describe(training), "");
  if (profiles.empty()) fail(outcome, describe(training), ", and left no profile");
  return profiles;
}

}  // namespace jsnap
