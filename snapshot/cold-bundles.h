// A function's constants are read only after its bytecode is loaded. So when that is cold, so can be
// all that only they reach: inner functions above all, which are most of a large program's cells.
#pragma once

#include <span>
#include <vector>

#include "snapshot/heap-walk.h"

namespace jsnap {

/// Cells that must be loaded together: a function's bytecode first, then what only that function reaches.
using Bundle = std::vector<uint32_t>;

/// `isCold` is not zero for cold bytecode. No cell of `pinned` goes in a bundle, nor anything that those name.
std::vector<Bundle> findColdBundles(const CellTable& isCold, std::vector<uint32_t> pinned);

}  // namespace jsnap
