// Marking, and what the collector needs from the objects layer, which knows where cells keep references.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <span>
#include <vector>

#include "runtime/heap/blocks.h"

namespace jsnap {

/// Small, so that a loop can keep a copy in registers.
class Marker {
 public:
  /// `weakTables` gets the scanned cells that have references which were not followed.
  Marker(std::vector<uint32_t>& weakTables, uint32_t* stack, uint64_t* marks = &markWordAt(0))
      : weakTables(&weakTables), bottom_(stack), top_(stack), marks_(marks) {}

  /// Whether it was unmarked. Any offset outside the collected heap is ignored, null too.
  [[gnu::always_inline]] bool setMark(uint32_t cell) const {
    if (cell < heapStart_) return false;
    const std::atomic_ref word(marks_[cell / kBytesPerMarkWord]);
    const uint64_t marks = word.load(std::memory_order_relaxed);
    if ((marks & markBitOf(cell)) != 0) return false;
    if (isShared) return (word.fetch_or(markBitOf(cell), std::memory_order_relaxed) & markBitOf(cell)) == 0;
    word.store(marks | markBitOf(cell), std::memory_order_relaxed);
    return true;
  }
  [[gnu::always_inline]] void mark(uint32_t cell) {
    if (setMark(cell)) push(cell);
  }
  bool isLive(uint32_t cell) const {
    return cell < heapStart_ ||
           (std::atomic_ref(marks_[cell / kBytesPerMarkWord]).load(std::memory_order_relaxed) & markBitOf(cell)) != 0;
  }

  // The cells that are yet to be scanned.
  void push(uint32_t entry) { *top_++ = entry; }
  uint32_t pop() { return *--top_; }
  size_t depth() const { return top_ - bottom_; }
  bool isEmpty() const { return top_ == bottom_; }
  /// Moves the older half out. Those tend to lead to the most cells.
  void giveHalf(std::vector<uint32_t>& taker) {
    const size_t count = std::min<size_t>((top_ - bottom_) / 2, kMostGiven);
    taker.assign(bottom_, bottom_ + count);
    top_ -= count;
    std::copy_n(top_, count, bottom_);
  }

  std::vector<uint32_t>* weakTables;
  bool isShared = false;  // Another thread may be marking.

 private:
  static constexpr size_t kMostGiven = 1 << 14;

  uint32_t* bottom_;
  uint32_t* top_;
  uint64_t* marks_;
  uint32_t heapStart_ = heapBlocks.start;
};

enum class Generation : bool { Young, All };

struct RootRange {
  const void* start;
  const void* end;
};

struct FoundRoots {
  std::vector<uint32_t> cells;
  std::vector<uint32_t> observers;  // A snapshot's cells with feedback that names collected ones.

  void markWith(Marker& marker) const {
    for (const uint32_t cell : cells) marker.mark(cell);
    marker.weakTables->insert(marker.weakTables->end(), observers.begin(), observers.end());
  }
};

// The objects layer defines these.
/// The Vm's references and the interpreter's stack.
RootRange vmRoots();
RootRange interpreterRoots();
/// Marks what an old cell names; of a long one, only from its dirty cards.
void scanDirtyCell(Marker& marker, uint32_t cell);
/// The same for a snapshot's cell, whose weak tables keep their entries alive.
void listDirtyReferences(uint32_t cell, FoundRoots& found);
/// For a snapshot's mapped cells with references, and for its copied ones: the offset of their first card. Then, for
/// each card from there, a bit for each place where one starts.
std::array<std::span<const uint32_t>, 2> snapshotCellStarts();
/// Scans so many of the marker's cells, or all that there are.
void scanMarkedCells(Marker& marker, uint32_t most);
/// Once there are none: follows the ephemerons, then clears the weak references to the rest, and the caches.
void finishMarking(Marker& marker, Generation generation);
/// Makes the entries of the stack, above the first `settled`, such that they stay valid while the program runs.
void settleMarkedCells(Marker& marker, size_t settled);
/// Ends the process if a marked cell is malformed or names a dead one.
void verifyHeap(bool withSnapshot);

}  // namespace jsnap
