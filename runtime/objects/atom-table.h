// The set of atoms. The Vm has two tables: the snapshot's, which is only read, and one for new atoms.
#pragma once

#include "runtime/base/keyed-hash.h"
#include "runtime/objects/string.h"

namespace jsnap {

/// Open addressing with linear probing from `hash & (capacity - 1)`. It holds its atoms weakly: the
/// collector nulls a dead entry's `atom` and leaves its `hash`, which makes it a tombstone.
struct alignas(8) AtomTable : Cell {
  static constexpr CellKind kKind = CellKind::AtomTable;
  struct Entry {
    uint32_t hash;  // The atom's own, or the keyed one if there is a seed. Never zero.
    uint32_t atom;
  };
  uint32_t capacity;
  uint32_t used;  // With tombstones.
  HashSeed seed;

  /// With room for this many atoms.
  static AtomTable* create(uint32_t count);
  std::span<Entry> entries() { return {reinterpret_cast<Entry*>(this + 1), capacity}; }
  /// There is room, and the atom is not there yet.
  void add(String* atom);
  /// It is there.
  void remove(String* atom);
  /// Into an empty table.
  void addAll(AtomTable* source);

 private:
  Entry entryFor(String* atom) const;
  /// False if the entry had to go too far.
  bool insert(Entry entry);
  void reseed();
};

class Marker;
/// Takes the atoms that are not marked out of the table.
void sweepAtoms(const Marker& marker, bool onlyYoung);

}  // namespace jsnap
