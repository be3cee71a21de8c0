// What the allocator and the collector know of each other.
#pragma once

#include "runtime/heap/blocks.h"

namespace jsnap {

enum class Generation : bool { Young, All };

struct Collection {
  size_t markedBytes;
  size_t dirtyCells;  // Old ones that it had to scan.
};

/// Marks what is reachable and frees the rest.
Collection collect(Generation generation);

/// Leaves the cage as reserveCage made it.
void clearCage();
/// Counts memory outside the cage toward the next collection, or takes it off again.
void noteExternalBytes(ptrdiff_t change);

/// Abandons the runs being allocated from. For all generations, the lists of blocks with room too.
void retireAllocators(Generation generation);
/// The block has enough dead cells to be allocated from again.
void offerBlock(Block& block);
/// They stay poisoned.
void zeroFreeCells(uint32_t start, uint32_t bytes);
void zeroDeadCells(const Block& block, uint32_t from);

}  // namespace jsnap
