// Running another program to its end.
#pragma once

#include <span>
#include <string>

namespace jsnap {

struct ChildCommand {
  std::span<const std::string> words;  // The first is a path.
  std::span<const std::string> environment;
  std::string_view input;
  std::string folder;  // Empty for the current one.
};

struct ChildOutcome {
  int status;  // As waitpid gives it.
  std::string output;
  std::string errors;
  double milliseconds;
  size_t peakMemoryBytes;
};

ChildOutcome runChild(const ChildCommand& command);
/// "exited with status 1", or "was killed by a signal: Aborted".
std::string describeEnd(int status);

}  // namespace jsnap
