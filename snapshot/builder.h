// From a program's sources to its snapshot: checkpoint, train, compile, write.
#pragma once

#include <functional>

#include "snapshot/checkpoint.h"
#include "snapshot/profile.h"

namespace jsnap {

struct BuildSettings {
  CheckpointSettings checkpoint;
  std::vector<TrainingRun> training;
  /// Of earlier runs, serialised.
  std::string profiles;
  /// The paths of the packages' files that those runs read.
  std::vector<std::string> packageFiles;
  Compression compression = Compression::Auto;
  /// Without training, leave large modules that the program has not required yet to be compiled at run time.
  bool dropsRareModules = false;
  bool isExecutable = false;
  uint64_t buildId = 0;
  std::string jsrunPath;
  std::string finalPath;  // Absolute.
  std::function<void(const std::string& stage)> announce;
};

struct BuiltSnapshot {
  std::string bytes;
  uint32_t compiledFunctions;
  /// All that it was built from, without secrets or what it had no use for.
  Profile profile;
};

// The process holds the base snapshot and has run nothing.
/// Does the training runs from a checkpoint, and gives their profiles. This process stays as it is.
std::string trainProgram(const EmbeddedProgram& program, const BuildSettings& settings);
/// From `settings.profiles`. The rest of the report is filled here.
BuiltSnapshot buildSnapshot(const EmbeddedProgram& program, const BuildSettings& settings, format::ReportT& report);

}  // namespace jsnap
