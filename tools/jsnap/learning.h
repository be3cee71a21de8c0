// A run's side of the cache: it finds the snapshot, and at its end may leave what it learnt to a builder.
#pragma once

#include <optional>
#include <span>

#include "runtime/node/node.h"
#include "snapshot/profile-recorder.h"
#include "snapshot/sources.h"

namespace jsnap {

struct CachedProgram {
  SnapshotFile file;
  /// Installed.
  Sources& sources;
};

/// `words` are all that `node` got. It does not return where the run belongs to the real Node.
std::optional<CachedProgram> findInCache(const ProcessArguments& process, std::span<const char* const> words);

/// Once the image is loaded. It does nothing unless findInCache has found a place for the program.
void startLearning(RunStart start);

}  // namespace jsnap
