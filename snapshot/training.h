// Running a checkpointed program for real, in a child process, to learn what it does.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace jsnap {

using Environment = std::map<std::string, std::string>;

struct TrainingRun {
  std::vector<std::string> arguments;
  /// Besides PATH, HOME, LANG and TZ, which are all that it inherits.
  Environment environment;
  std::string standardInput;
  std::string folder;  // Empty for the current one.
  int exitStatus = 0;
  /// For a program that does not end: a shell command that runs beside it, after which it is stopped.
  std::string driver;
};

struct Trainer {
  std::string jsrunPath;
  int image;              // A descriptor of the snapshot to resume.
  std::string finalPath;  // Absolute: where the program believes that snapshot to be.
  Environment environment;

  /// Gives the profiles of the run and its children. If it ends in another way than expected, so does the build, with
  /// its stderr.
  std::string run(const TrainingRun& training) const;
};

}  // namespace jsnap
