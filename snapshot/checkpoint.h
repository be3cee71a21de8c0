// Running a program from its first line to just before it first looks at the outside world.
#pragma once

#include <span>

#include "schema/snapshot_generated.h"
#include "snapshot/profile.h"
#include "snapshot/training.h"
#include "snapshot/writer.h"

namespace jsnap {

struct CheckpointSettings {
  static constexpr uint64_t kDefaultMaxSteps = 1'000'000'000;
  Environment expectedVariables;
  /// Nothing is assumed about these.
  std::set<std::string> changingVariables;
  /// What earlier runs were given, which no guard rules out.
  const Profile* earlierRuns = nullptr;
  /// Whether later runs will be like those, and will have the snapshot built again if not. More is assumed then.
  bool isRenewed = false;
  /// The snapshot's, without a slash at its end.
  std::string folder;
  bool freezeRandom = false;
  bool freezeClock = false;
  uint64_t maxSteps = kDefaultMaxSteps;
};

/// Leaves the installed program's frames in roots().suspendedFrames, and fills the report's part about
/// the checkpoint. It takes no guard that one of the training runs would fail.
Guards runToCheckpoint(const CheckpointSettings& settings, std::span<const TrainingRun> training,
                       format::ReportT& report);

}  // namespace jsnap
