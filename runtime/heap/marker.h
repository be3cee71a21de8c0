// Marking, and what the collector needs from the objects layer, which knows where cells keep references.
#pragma once

#include <vector>

#include "runtime/heap/blocks.h"

namespace jsnap {

/// Small, so that a loop can keep a copy in registers.
class Marker {
 public:
  /// `weakTables` gets the WeakPairs and the weak Dictionaries that are scanned.
  explicit Marker(std::vector<uint32_t>& weakTables) : weakTables(&weakTables) {}

  /// Whether it was unmarked. Any offset outside the collected heap is ignored, null too.
  [[gnu::always_inline]] bool setMark(uint32_t cell) const {
    if (cell < heapStart_) return false;
    uint64_t& word = markWordAt(cell);
    if ((word & markBitOf(cell)) != 0) return false;
    word |= markBitOf(cell);
    return true;
  }
  [[gnu::always_inline]] void mark(uint32_t cell) {
    if (setMark(cell)) push(cell);
  }
  bool isLive(uint32_t cell) const { return cell < heapStart_ || isMarked(cell); }

  // The cells that are yet to be scanned.
  void push(uint32_t entry) { *top_++ = entry; }
  uint32_t pop() { return *--top_; }
  bool isEmpty() const { return top_ == bottom(); }

  std::vector<uint32_t>* weakTables;

 private:
  static uint32_t* bottom() { return reinterpret_cast<uint32_t*>(cageBase + kMarkStack); }

  uint32_t* top_ = bottom();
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
void verifyHeap(bool withSnapshot);

}  // namespace jsnap
