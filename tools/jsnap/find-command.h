// What a word after `jsnap` stands for. Commands are found as npx finds them, but nothing is ever installed.
#pragma once

#include <string>
#include <vector>

namespace jsnap {

struct FoundCommand {
  /// For Node: its options, and the script. Otherwise the file to execute, and its first arguments.
  std::vector<std::string> words;
  bool isForNode;
};

/// The working folder and each one above it, without a slash at the end.
std::vector<std::string> enclosingFolders();
/// Up to `limit` bytes; empty if it cannot be read.
std::string readStartOf(const std::string& path, size_t limit);

/// For a name that is no path, it puts the project's commands on the PATH. It exits if there is no such command.
FoundCommand findCommand(const std::string& name);

void prependToList(const char* variable, const std::string& item);

}  // namespace jsnap
