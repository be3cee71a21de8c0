// The hash table of a Map or a Set.
//
// The entries are an ordinary array in insertion order, so that collections.js iterates with no
// call into C++. A deleted entry stays, with deletedKey() as its key, until the table is rebuilt;
// the old array then names the new one, and iterators follow.
#pragma once

#include "runtime/objects/array.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/vm.h"

namespace jsnap {

/// For keys that are equal by identity or by content. That of an object holds for one SavedState::layoutEpoch.
uint32_t hashKeySlowly(Value key, HashSeed seed);
inline uint32_t hashBits(uint64_t bits) { return (bits * 0x9e3779b97f4a7c15) >> 32; }

struct OrderedTable : Object {
  /// The start of the entries array: its successor or undefined, and where the first entry that may be live is.
  enum : uint32_t { kSuccessor, kFirstLive, kFirstEntry };
  static constexpr uint32_t kMaxCount = 1 << 24;

  /// Open addressing. A slot is zero, kTombstone, or the hash's bits above `mask` with the entry's number from one.
  struct Index {
    static constexpr uint32_t kTombstone = UINT32_MAX;
    uint32_t mask;
    uint32_t count;
    uint32_t layoutEpoch;
    HashSeed seed;
    static bool matches(uint32_t slot, uint32_t hash, uint32_t mask) {
      return (slot ^ hash) <= mask && slot != kTombstone;
    }
    uint32_t* slots() { return reinterpret_cast<uint32_t*>(this + 1); }
  };

  HeapValue entriesArray;  // Undefined until there is an entry or an iterator.
  HeapValue indexBytes;    // Undefined while the table is empty.

  static Value deletedKey();
  /// Values in each entry.
  uint32_t width() const { return objectClass() == ObjectClass::Map ? 2 : 1; }
  uint32_t count() const { return indexBytes.isUndefined() ? 0 : index().count; }
  Array* entries();

  /// The entry, which starts with its key, or null.
  template <uint32_t kWidth>
  [[gnu::always_inline]] HeapValue* find(Value key) {
    if (indexBytes.isUndefined()) return nullptr;
    return lookUp<kWidth>(key).entry;
  }
  /// The same with no call, or nothing where that takes one.
  template <uint32_t kWidth>
  [[gnu::always_inline]] std::optional<HeapValue*> findQuickly(Value key) {
    if (indexBytes.isUndefined()) return nullptr;
    const uint32_t hash = readyHash(key);
    if (hash == 0 || index().seed != 0 || (key.isObjectOrOddball() && index().layoutEpoch != vm().saved.layoutEpoch))
      return std::nullopt;
    const uint32_t mask = index().mask;
    for (uint32_t at = hash; at - hash != kLongestProbe; at++) {
      const uint32_t slot = index().slots()[at & mask];
      if (slot == 0) return nullptr;
      if (!Index::matches(slot, hash, mask)) continue;
      HeapValue* entry = entryOf<kWidth>(slot & mask);
      return *entry == key ? std::optional(entry) : std::nullopt;
    }
    return std::nullopt;
  }
  /// Finds the entry or appends it, with undefined as its value.
  template <uint32_t kWidth>
  [[gnu::always_inline]] Result<HeapValue*> findOrAdd(Value key) {
    if (indexBytes.isUndefined()) rebuild();
    const Found found = lookUp<kWidth>(key);
    return found.entry != nullptr ? found.entry : add(found.key, found.hash);
  }
  template <uint32_t kWidth>
  bool remove(Value key) {
    if (indexBytes.isUndefined()) return false;
    const Found found = lookUp<kWidth>(key);
    if (found.entry != nullptr) removeFound(found);
    return found.entry != nullptr;
  }
  void clear();
  /// Into a new table.
  void copyFrom(OrderedTable* source);
  /// Hashes every key again, in place.
  void reindex();

 private:
  struct Found {
    Value key;  // As the table stores it.
    uint32_t hash;
    uint32_t* slot = nullptr;
    HeapValue* entry = nullptr;
  };

  Index& index() const { return *indexBytes.as<Bytes>()->data<Index>(); }
  Elements& store() const { return *entriesArray.asObject()->elements; }

  template <uint32_t kWidth>
  HeapValue* entryOf(uint32_t number) const {
    return store().data() + kFirstEntry + (number - 1) * kWidth;
  }

  /// Without a seed; zero if it has to be worked out.
  static uint32_t readyHash(Value key) {
    if (key.isObjectOrOddball() || key.isInt32()) return hashBits(key.bits());
    if (!key.isString()) return 0;
    const String* text = key.asString();
    return text->has(Name::kForwarded) ? atOffset<String>(text->hash)->hash : text->hash;
  }
  static uint32_t hashKey(Value key, HashSeed seed) {
    const uint32_t hash = seed == 0 ? readyHash(key) : 0;
    return hash != 0 ? hash : hashKeySlowly(key, seed);
  }

  template <uint32_t kWidth>
  [[gnu::always_inline]] Found lookUp(Value key) {
    Index& table = index();
    if (key.isObjectOrOddball()) {
      if (table.layoutEpoch != vm().saved.layoutEpoch) [[unlikely]]
        reindex();
    } else if (key.isDouble()) {
      key = key.asDouble() == 0 ? Value::int32(0) : Value::number(key.asDouble());
    }
    uint32_t hash = hashKey(key, table.seed);
    const uint32_t mask = table.mask;
    for (uint32_t at = hash;; at++) {
      const uint32_t slot = table.slots()[at & mask];
      if (slot == 0) return {key, hash};
      if (Index::matches(slot, hash, mask)) {
        HeapValue* entry = entryOf<kWidth>(slot & mask);
        if (*entry == key || ((key.isString() || key.isBigInt()) && equalByContent(*entry, key)))
          return {key, hash, table.slots() + (at & mask), entry};
      }
      if (at - hash == kLongestProbe) [[unlikely]] {
        hash = reseedAndHash(key);
        at = hash - 1;
      }
    }
  }

  static bool equalByContent(Value left, Value right);
  Result<HeapValue*> add(Value key, uint32_t hash);
  void removeFound(const Found& found);
  /// False if it had to go too far.
  bool enter(uint32_t hash, uint32_t number);
  bool tryReindex();
  uint32_t reseedAndHash(Value key);
  /// Drops deleted entries, and makes an index with room for at least one more.
  void rebuild();
  void replaceEntries(Array* successor);
};

}  // namespace jsnap
