// Copying onto a file takes its pages from every process that maps it, even those that the process has written. So a
// run that lasts replaces the snapshot's pages with copies of its own.
#pragma once

#include "snapshot/snapshot-file.h"

namespace jsnap {

/// `image` is the one in the main thread's heap, if any is: the file's own, or its start image.
void makePagesPrivateSoon(const SnapshotFile& file, const SnapshotFile* image);

}  // namespace jsnap
