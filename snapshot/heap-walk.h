// Finding every cell that the roots reach, in an order that depends only on the shape of the heap.
#pragma once

#include <vector>

#include "runtime/objects/layout.h"

namespace jsnap {

/// A number for each cell, zero at first. Only the pages in use take memory.
class CellTable {
 public:
  CellTable();
  CellTable(const CellTable&) = delete;
  CellTable& operator=(const CellTable&) = delete;
  ~CellTable();

  uint32_t& operator[](uint32_t cell) const { return entries_[cell / kCellAlignment]; }

 private:
  uint32_t* entries_;
};

struct ReachableCells {
  /// Depth first, but that what only functions' code reaches comes after the program's data.
  std::vector<uint32_t> cells;
  /// Those that a ColdBytes names, which are loaded but not among the others.
  std::vector<uint32_t> coldBytes;
};
/// Atom tables keep nothing alive, and feedback forgets the objects that only it names; WeakPairs keep everything.
/// Nothing may be collected while the result is used.
ReachableCells findReachableCells(std::span<const uint32_t> extraRoots = {});

/// Gives bytecode to every function that the heap holds or whose text lies in one.
void generateAllBytecode(std::span<const uint32_t> extraRoots = {});

}  // namespace jsnap
