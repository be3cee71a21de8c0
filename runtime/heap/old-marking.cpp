#include "runtime/heap/old-marking.h"

#include <sys/mman.h>

#include <cstring>
#include <memory>

#include "runtime/heap/persistent.h"

namespace jsnap {
namespace {

class OldMarking {
 public:
  OldMarking() { commit(marks(), kMarkBytes); }
  OldMarking(const OldMarking&) = delete;
  OldMarking& operator=(const OldMarking&) = delete;
  ~OldMarking() { munmap(memory_, kMarkBytes + kStackBytes); }

  bool step(const FoundRoots& roots, std::span<const uint32_t> dirty, size_t cells) {
    constexpr uint32_t kCellsPerTurn = 1024;
    commit(stack(), markStackBytes());
    size_t settled = marker_.depth();
    roots.markWith(marker_);
    Persistent::markAll(marker_);
    for (const uint32_t cell : dirty) {
      if (marker_.isLive(cell)) scanDirtyCell(marker_, cell);
    }
    for (size_t done = 0; done < cells && !marker_.isEmpty(); done += kCellsPerTurn) {
      // A turn takes no more than so many entries, whatever it adds.
      settled = std::min(settled, marker_.depth() - std::min<size_t>(marker_.depth(), kCellsPerTurn));
      scanMarkedCells(marker_, kCellsPerTurn);
    }
    settleMarkedCells(marker_, settled);
    return marker_.isEmpty();
  }

  void finish() {
    std::ranges::sort(weakTables_);
    weakTables_.erase(std::ranges::unique(weakTables_).begin(), weakTables_.end());
    finishMarking(marker_, Generation::All);
    const uint32_t first = heapBlocks.start / kBytesPerMarkWord;
    std::copy(marks() + first, marks() + heapBlocks.top / kBytesPerMarkWord, &markWordAt(heapBlocks.start));
  }

 private:
  static constexpr size_t kMarkBytes = kBlockTable - kMarkBits;
  static constexpr size_t kStackBytes = kMarkBits - kMarkStack;

  static void commit(void* start, size_t bytes) {
    if (!commitPages(start, bytes)) fatal("the system refuses memory for the collector");
  }
  uint64_t* marks() const { return static_cast<uint64_t*>(memory_); }
  uint32_t* stack() const { return reinterpret_cast<uint32_t*>(marks() + kMarkBytes / sizeof(uint64_t)); }

  void* memory_ =
      mmap(nullptr, kMarkBytes + kStackBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  std::vector<uint32_t> weakTables_;
  Marker marker_{weakTables_, stack(), marks()};
};

std::unique_ptr<OldMarking>& current() {
  thread_local std::unique_ptr<OldMarking> marking;
  return marking;
}

}  // namespace

bool isMarkingOld() { return current() != nullptr; }

void abandonOldMarking() { current().reset(); }

bool stepOldMarking(const FoundRoots& roots, std::span<const uint32_t> dirty, size_t cells) {
  if (!isMarkingOld()) current() = std::make_unique<OldMarking>();
  if (!current()->step(roots, dirty, cells)) return false;
  current()->finish();
  abandonOldMarking();
  return true;
}

}  // namespace jsnap
