// What the allocator and the collector know of each other.
#pragma once

#include "runtime/heap/marker.h"

namespace jsnap {

struct Collection {
  size_t markedBytes;
  size_t dirtyCells;      // Old ones that it had to scan.
  Generation generation;  // All, too, if a step has ended the marking of the old.
};

/// Marks what is reachable and frees the rest. A young collection is told the bytes that were marked before it, and may
/// also scan so many cells toward the next full one; see old-marking.h.
Collection collect(Generation generation, size_t oldBytes, size_t stepCells);

/// The code layer's. A slot that machine code seldom writes may hold an offset from long ago, which would keep its
/// cell.
void clearIdleSlots();

/// Leaves the cage as reserveCage made it.
void clearCage();
/// Counts memory outside the cage toward the next collection, or takes it off again.
void noteExternalBytes(ptrdiff_t change);

/// The program waits for events, so its collections should be short.
void noteWaiting();
/// Those allocated from since the last call.
std::vector<Block*> takeYoungBlocks();
/// Abandons the runs being allocated from. For all generations, the lists of blocks with room too.
void retireAllocators(Generation generation);
/// The block has enough dead cells to be allocated from again.
void offerBlock(Block& block);
/// They stay poisoned.
void zeroFreeCells(uint32_t start, uint32_t bytes);
void zeroDeadCells(const Block& block, uint32_t from);

}  // namespace jsnap
