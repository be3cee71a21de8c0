// The set of atoms. The Vm has two tables: the snapshot's, which is only read, and one for new atoms.
#pragma once

#include "runtime/objects/string.h"

namespace jsnap {

/// Open addressing with linear probing from `hash & (capacity - 1)`. It holds its atoms weakly: the
/// collector nulls a dead entry's `atom` and leaves its `hash`, which makes it a tombstone.
struct alignas(8) AtomTable : Cell {
  static constexpr CellKind kKind = CellKind::AtomTable;
  struct Entry {
    uint32_t hash;
    uint32_t atom;
  };
  uint32_t capacity;
  uint32_t used;  // With tombstones.

  /// With room for this many atoms.
  static AtomTable* create(uint32_t count);
  std::span<Entry> entries() { return {reinterpret_cast<Entry*>(this + 1), capacity}; }
  void insert(Entry entry);
};

}  // namespace jsnap
