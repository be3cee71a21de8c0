#include "snapshot/training.h"

#include <err.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "snapshot/child-process.h"
#include "snapshot/files.h"

namespace jsnap {

std::string Trainer::run(const TrainingRun& training) const {
  // What a run reads can reach the snapshot, so it must not see the build's secrets.
  Environment variables = training.environment;
  variables.insert(environment.begin(), environment.end());
  for (const char* name : {"PATH", "HOME", "LANG", "TZ"}) {
    if (const char* value = std::getenv(name)) variables.emplace(name, value);
  }
  std::vector<std::string> assignments;
  for (const auto& [name, value] : variables) assignments.emplace_back(name).append("=").append(value);

  const int profileFile = createMemoryFile();
  std::vector<std::string> words{
      jsrunPath, "--require-snapshot",   "--record-profile", pathOfDescriptor(profileFile), "--final-path",
      finalPath, pathOfDescriptor(image)};
  words.insert(words.end(), training.arguments.begin(), training.arguments.end());
  const ChildOutcome outcome = runChild({words, assignments, training.standardInput, training.folder});
  std::string profile = readWholeFile(pathOfDescriptor(profileFile));
  close(profileFile);
  if (WIFEXITED(outcome.status) && WEXITSTATUS(outcome.status) == training.exitStatus && !profile.empty())
    return profile;

  std::string shown;
  for (const std::string& argument : training.arguments) shown += (shown.empty() ? "" : " ") + argument;
  std::fwrite(outcome.errors.data(), 1, outcome.errors.size(), stderr);
  errx(1, "the training run \"%s\" %s; expected status %d", shown.c_str(), describeEnd(outcome.status).c_str(),
       training.exitStatus);
}

}  // namespace jsnap
