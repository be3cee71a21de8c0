// Room for several small cells at once, so that machine code can make them with no collection in between.
#pragma once

#include <algorithm>

#include "runtime/heap/heap.h"

namespace jsnap {

/// Fits a register.
struct Reservation {
  static constexpr size_t kMaxCells = 8;

  /// Each cell's size in units of kCellAlignment, then zeros.
  uint8_t units[kMaxCells] = {};

  void add(size_t bytes) { *std::ranges::find(units, 0) = alignCell(bytes) / kCellAlignment; }

  /// Visits each size once, with the bytes that the cells of that size take together.
  template <class Visit>
  void forEachSize(Visit visit) const {
    for (const uint8_t& size : units) {
      if (size != 0 && std::ranges::find(units, size) == &size)
        visit(size * kCellAlignment, std::ranges::count(units, size) * size * kCellAlignment);
    }
  }
};

/// Leaves each size's Allocator with a run that is long enough. May collect first.
void reserveCells(Reservation reservation);

}  // namespace jsnap
