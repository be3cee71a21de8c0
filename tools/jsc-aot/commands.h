// jsc-aot's commands, each of which gives the exit status.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "snapshot/builder.h"

namespace jsnap {

inline constexpr int kUsageStatus = 2;

struct BuildCommand {
  std::string entry;
  std::string output;
  std::string config;
  std::string depfile;
  std::string launcher;
  std::string compress;  // Empty for the default.
  std::vector<TrainingRun> training;
  Environment variables;
  std::set<std::string> changingVariables;
  /// Of earlier runs, serialised.
  std::string profiles;
  bool usesLearntProfile = false;
  std::vector<std::string> freeze;
  std::vector<std::string> includes;
  std::vector<std::string> configIncludes;  // Relative to the folder of `config`, whose path is no glob.
  std::vector<std::string> externals;
  std::vector<std::string> requirePreloads;
  std::vector<std::string> importPreloads;
  std::optional<uint64_t> maxSteps;
  bool sourceMaps = false;
  bool executable = false;
  bool sealed = false;
  bool quiet = false;
};
/// Adds the settings of the file `command.config` to those of the command line, which win.
void readConfig(BuildCommand& command);
int build(BuildCommand command);
/// Of an entry whose modules will stay where they are. It writes nothing.
BuiltSnapshot buildForCache(const std::string& entry, const std::string& pretendedPath, std::string profiles);

struct InspectCommand {
  std::string snapshot;
  std::string disassemble;
  bool json = false;
};
int inspect(const InspectCommand& command);

int check(const std::string& snapshot);

struct CompareCommand {
  std::string program;
  std::vector<std::string> arguments;
  std::vector<TrainingRun> training;
  std::string request;
  std::string json;
  std::string html;
  unsigned runs = 0;  // Zero: as many as fit a few seconds.
};
int compare(const CompareCommand& command);

/// Shows it on a terminal, on a line that whatever is printed next replaces. Empty text clears the line.
void showProgress(const std::string& text);

/// As a shell splits them, with no expansion.
std::vector<std::string> splitWords(const std::string& text);
/// Of a file of this installation, given relative to the folder of the programs.
std::string installedPath(const std::string& relative);

}  // namespace jsnap
