#include "snapshot/base-snapshot.h"

#include "runtime/base/embedded-files.h"
#include "runtime/base/out-of-memory.h"
#include "runtime/heap/collector.h"
#include "snapshot/loader.h"

// See base-data.S.
extern "C" const char baseSnapshotBytes[], embeddedFilesStart[], embeddedFilesEnd[];

namespace jsnap {

void startProcess() {
  embeddedArchive = {embeddedFilesStart, embeddedFilesEnd};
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
