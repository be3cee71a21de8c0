// Setting the heap up, and steering its collector.
#pragma once

#include <cstddef>
#include <cstdint>

namespace jsnap {

/// Sets cageBase, which the compiler takes for a constant: a function that calls this must not
/// itself touch the cage, nor inline one that does.
void reserveCage();

/// Gives the whole cage back, at the end of its thread.
void releaseCage();
/// Whether a fork has this heap. For one that only starts another program, leaving it out spares copying its page
/// tables, and a fault at the next write to each page.
void shareCageWithForks(bool shares);
/// The cage is only reserved, and reads as zeros. This lets cells be written up to an offset, or ends the process.
void commitCells(uint32_t end);

/// Cells below `firstFree` are a snapshot's and stay for good; new ones go from there up.
void startHeap(uint32_t firstFree);
/// Asks for huge pages from this offset up, which is a multiple of their size.
void preferHugePages(uint32_t from);
/// Zeroes the whole cage and forgets every cell, the snapshot's too.
void resetHeap();

/// For this thread's heap, in place of the option. `onFull` is called when nothing more fits, and does not return.
void limitHeap(size_t bytes, void (*onFull)());

/// Collects if so many more bytes would be reason to. Allocation does so itself, but not under a CollectionPause.
void collectIfDue(size_t bytes);
/// No collection happens before this many bytes are allocated.
void postponeFirstCollection(size_t bytes);

/// Until endLinearAllocation, new cells lie one after another in this range, and none is collected.
void beginLinearAllocation(uint32_t start, uint32_t end);
/// Gives the offset past the last cell.
uint32_t endLinearAllocation();

struct HeapUsage {
  size_t usedBytes;      // By cells that are not yet known to be dead, the snapshot's apart.
  size_t reservedBytes;  // Up to the highest block ever used.
  size_t limitBytes;
  size_t externalBytes;  // What cells own outside the cage.
};
HeapUsage heapUsage();
/// By cells, since this heap began.
size_t allocatedBytes();

/// Nothing is collected while one of these lives, so malloc memory may name cells.
class CollectionPause {
 public:
  CollectionPause() { depth++; }
  CollectionPause(const CollectionPause&) = delete;
  CollectionPause& operator=(const CollectionPause&) = delete;
  ~CollectionPause() { depth--; }

  static constinit inline thread_local unsigned depth = 0;
};

}  // namespace jsnap
