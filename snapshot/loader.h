// Putting a snapshot's heap and machine code into an empty cage.
#pragma once

#include <span>

#include "snapshot/snapshot-file.h"

namespace jsnap {

/// Why this process cannot use the image, or nothing. `arguments` are the program's own.
std::string whyImageIsUnusable(const SnapshotFile& file, uint64_t buildId, std::span<const char* const> arguments);

/// Leaves the Vm ready to run.
void loadImage(SnapshotFile file);
/// The file whose image this thread has loaded.
const SnapshotFile& loadedSnapshot();

}  // namespace jsnap
