// Marking, and what the collector needs from the objects layer, which knows where cells keep references.
#pragma once

#include <vector>

#include "runtime/heap/blocks.h"

namespace jsnap {

class Marker {
 public:
  /// Any offset outside the collected heap is ignored, null too.
  void mark(uint32_t cell) {
    if (cell < heapStart_) return;
    uint64_t& word = markWordAt(cell);
    if ((word & markBitOf(cell)) != 0) return;
    word |= markBitOf(cell);
    unscanned.push_back(cell);
  }
  bool isLive(uint32_t cell) const { return cell < heapStart_ || isMarked(cell); }

  std::vector<uint32_t> unscanned;
  /// The WeakPairs scanned so far.
  std::vector<uint32_t> weakTables;

 private:
  uint32_t heapStart_ = heapBlocks.start;
};

struct RootRange {
  const void* start;
  const void* end;
};

// The objects layer defines these.
/// The Vm's references and the interpreter's stack.
RootRange vmRoots();
RootRange interpreterRoots();
/// Marks what an old cell names; of a long one, only from its dirty cards.
void scanDirtyCell(Marker& marker, uint32_t cell);
/// Marks all that the marked cells reach, then clears the weak references to the rest, and the caches.
void finishMarking(Marker& marker);
/// Ends the process if a marked cell is malformed or names a dead one.
void verifyHeap();

}  // namespace jsnap
