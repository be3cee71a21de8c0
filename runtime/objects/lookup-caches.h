// The tables behind all megamorphic sites. They keep no cell alive: a collection drops the entries that name dead ones.
#pragma once

#include <bit>

#include "runtime/objects/caches.h"

namespace jsnap {

struct LookupCaches {
  struct OwnEntry {
    uint32_t map;
    uint32_t name;
    uint32_t target;
    CacheKind kind;
    uint16_t index;
  };
  struct alignas(16) InheritedEntry {
    uint32_t prototype;
    uint32_t name;
    uint32_t cell;
  };
  /// For a map, a prototype and a name: a PropertyCell's offset, or else a CacheKind << 16 | slot.
  struct LoadEntry {
    uint64_t shape;
    uint32_t name;
    uint32_t handler;
  };
  /// What becomes of a map when a name or the keys of another map are added to it, or some Attributes are taken from
  /// its own.
  struct alignas(16) DerivedEntry {
    uint32_t map;
    uint32_t change;
    uint32_t result;  // Zero if no map does.
  };
  struct LiteralEntry {
    const char* chars;
    uint32_t atom;
  };
  LoadEntry loads[4096];
  OwnEntry stores[2048];
  InheritedEntry inherited[2048];
  DerivedEntry derived[128];
  LiteralEntry literals[128];

  static LookupCaches& get() { return *atOffset<LookupCaches>(cage::kLookupCaches); }
  static uint64_t shapeOf(const Object* object) { return object->header | uint64_t{object->prototype.offset} << 32; }
  // Machine code finds a load's entry too. One product serves all the names that it asks of an object.
  static constexpr uint64_t kShapeFactor = 0x9e3779b97f4a7c15;
  static constexpr unsigned kShapeShift = 48;
  static constexpr uint32_t kLoadMask = sizeof loads - sizeof(LoadEntry);
  static uint32_t bitsOf(const Name* name) { return offsetOf(name) * 0x9e3779b1U >> 16; }
  static LoadEntry& loadEntry(uint64_t shape, const Name* name) {
    return *atOffset<LoadEntry>(cage::kLookupCaches +
                                ((shape * kShapeFactor >> kShapeShift ^ bitsOf(name)) & kLoadMask));
  }
  /// Zero if there is no entry.
  [[gnu::always_inline]] static uint32_t handlerOf(const Object* object, const Name* name) {
    const uint64_t shape = shapeOf(object);
    const LoadEntry& entry = loadEntry(shape, name);
    return entry.shape == shape && entry.name == offsetOf(name) ? entry.handler : 0;
  }
  static constexpr uint32_t kKeyFactor = 3;
  static constexpr uint32_t kProbeFactor = 0x9e3779b1;
  template <class Entry, size_t kSize>
  static Entry& probe(Entry (&table)[kSize], uint32_t holder, uint32_t key) {
    return table[(holder + key * kKeyFactor) * kProbeFactor >> (32 - std::countr_zero(kSize))];
  }
  static auto& probe(auto& table, uint32_t holder, const Name* name) { return probe(table, holder, offsetOf(name)); }
};
static_assert(sizeof(LookupCaches) <= cage::kLookupCachesEnd - cage::kLookupCaches);

inline PropertyCell* knownInheritedCell(uint32_t prototype, const Name* name) {
  const auto& entry = LookupCaches::probe(LookupCaches::get().inherited, prototype, name);
  return entry.prototype == prototype && entry.name == offsetOf(name) ? atOffset<PropertyCell>(entry.cell) : nullptr;
}
/// findPropertyCell for an heir of this prototype, by way of the table.
PropertyCell* inheritedCell(Object* prototype, Name* name);

}  // namespace jsnap
