#include "snapshot/base-snapshot.h"

#include "runtime/base/out-of-memory.h"
#include "runtime/heap/collector.h"
#include "snapshot/loader.h"

// See base-data.S.
extern "C" const char baseSnapshotBytes[];

namespace jsnap {

void startProcess() {
  catchFailedAllocations();
  reserveCage();
}

void loadBaseSnapshot() { loadImage(SnapshotFile::linkedIn(baseSnapshotBytes)); }

void startFromBaseSnapshot() {
  startProcess();
  loadBaseSnapshot();
}

uint64_t buildId() { return SnapshotFile::linkedIn(baseSnapshotBytes).image().build_id(); }

}  // namespace jsnap
