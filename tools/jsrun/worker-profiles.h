// A worker's heap is gone before the run ends, so it leaves its profile earlier, through a forked copy of its own.
#pragma once

#include <span>
#include <string>

namespace jsnap {

/// `isWanted` is asked on each worker's thread as it ends.
void recordWorkers(bool (*isWanted)());

/// The descriptors that will give those profiles.
std::span<const int> workerProfileFiles();
/// Waits for the copies, and gives their profiles end to end.
std::string readWorkerProfiles();

}  // namespace jsnap
