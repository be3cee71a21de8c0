// A sealed snapshot's files, as the file layer wants them.
#pragma once

#include "runtime/node/fs/sealed-tree.h"
#include "snapshot/snapshot-file.h"
#include "snapshot/tree.h"

namespace jsnap {

/// `file` outlives the result.
files::SealedTree sealedFiles(const SnapshotFile& file, const PlacedTree& tree);

}  // namespace jsnap
