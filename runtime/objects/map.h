// Maps describe where an object keeps its named properties, and nothing else. The prototype is in
// the object, so a map can be made at build time for a class that only exists at run time.
#pragma once

#include "runtime/base/keyed-hash.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/string.h"

namespace jsnap {

enum class ObjectClass : uint8_t {
  Plain,
  Array,
  Function,
  Arguments,
  Error,
  BooleanWrapper,
  NumberWrapper,
  SymbolWrapper,
  BigIntWrapper,
  Date,
  RegExp,
  Map,
  Set,
  WeakMap,
  WeakSet,
  WeakRef,
  ArrayBuffer,
  SharedArrayBuffer,
  DataView,
  RawJson,
  Host,  // Of the stand-in maps of primitives.
  // These have ExoticOps. The last two are exotic for every key, the others for some.
  StringWrapper,
  MappedArguments,
  TypedArray,
  ModuleNamespace,
  Proxy,
  Count,
};

using Attributes = uint8_t;
namespace attr {
inline constexpr Attributes kWritable = 1;
inline constexpr Attributes kEnumerable = 2;
inline constexpr Attributes kConfigurable = 4;
inline constexpr Attributes kAccessor = 8;  // The value is an Accessor.
inline constexpr Attributes kVirtual =
    16;                                    // A data property kept in the object's own fields; see virtual-properties.h.
inline constexpr Attributes kInCell = 32;  // In a dictionary: the value is a PropertyCell that holds it.
inline constexpr Attributes kDefault = kWritable | kEnumerable | kConfigurable;
inline constexpr Attributes kHidden = kWritable | kConfigurable;  // As built-in methods have.
}  // namespace attr

/// Whether for-in and Object.keys list such a property.
inline bool isEnumerated(const Name* name, Attributes attributes) {
  return (attributes & attr::kEnumerable) != 0 && !name->isSymbol();
}

/// Keys in the order added, shared by the maps along one line of transitions. Key i is in slot i.
struct Descriptors : Cell {
  static constexpr CellKind kKind = CellKind::Descriptors;
  uint16_t count;
  uint16_t capacity;
  /// The enum cache: the keys and slots of those maps' Enumerations, filled as far as the longest of them needs.
  Field<ValueArray> enumKeys;
  Field<Bytes> enumSlots;

  Field<Name>* keys() { return reinterpret_cast<Field<Name>*>(this + 1); }
  Attributes* attributes() { return reinterpret_cast<Attributes*>(keys() + capacity); }
};

struct Map;

/// The keys that for-in or Object.keys visits. Neither it nor the first `count` items of its arrays ever change.
struct Enumeration : Cell {
  static constexpr CellKind kKind = CellKind::Enumeration;
  uint32_t count;
  /// Every object with this map has these keys. For keys collected from one object it is a map that none has, and not
  /// null, which is what an oddball's reads as.
  Field<Map> map;
  Field<ValueArray> keys;
  Field<ValueArray> lookups;  // The keys as they are quickest to look up: an index as a number.
  Field<Bytes> slots;         // Only for a map's keys.

  String* key(uint32_t index) const { return keys->at(index).asString(); }
  uint32_t slot(uint32_t index) const { return slots->data<uint16_t>()[index]; }
};

struct Map : Cell {
  static constexpr CellKind kKind = CellKind::Map;
  /// An object with more becomes a dictionary, unless it is an instance of a class that has many fields.
  static constexpr uint32_t kMaxProperties = 128;
  static constexpr uint32_t kMaxFields = 1000;
  static constexpr uint32_t kMaxInlineSlots = 62;
  static constexpr uint32_t kMirroredKeys = 16;
  enum Flags : uint8_t {
    kDictionary = 1,
    kNotExtensible = 2,  // Only with kDictionary, or by restrictedMap.
    kPrototype = 4,      // Only with kDictionary.
    kCallable = 8,       // The object is a Function.
    kConstructor = 16,
    kExoticNames = 32,  // Lookups by name must ask the class's ExoticOps.
    kExoticChain = 64,  // A prototype's names, or those of one of its prototypes, may be exotic; see setPrototype.
  };

  ObjectClass objectClass;
  uint8_t flags;
  uint8_t inlineSlots;  // Only plain objects have any.
  uint8_t variant;      // See TypedArray; otherwise zero.
  uint16_t instanceSize;
  uint16_t propertyCount;
  Field<Map> parent;  // Null in a root, which rootMap can find again from the fields above.
  Field<Descriptors> descriptors;
  Field<Cell> transitions;  // Null, the one next Map, or a Dictionary from key to next Map.
  Field<Map> sibling;       // The parent's next transition by the same key, with other attributes.
  Field<Enumeration> enumeration;
  /// Key i if it is a writable data property in inline slot i. One compare then proves a field's
  /// place in any object, whatever else its map holds.
  Field<Name> inlineKeys[kMirroredKeys];

  bool isDictionary() const { return (flags & kDictionary) != 0; }
  std::span<const Field<Name>> keys() const { return {descriptors->keys(), propertyCount}; }
  Name* keyAt(uint32_t slot) const { return &*descriptors->keys()[slot]; }
  Attributes attributesAt(uint32_t slot) const { return descriptors->attributes()[slot]; }
  /// The slot, or -1.
  int find(const Name* name) const;
  Map* findTransition(const Name* name, Attributes attributes) const;
  /// Finds or makes the map with one more property.
  Map* transition(Name* name, Attributes attributes);
};

/// Everything that tells one root from another.
struct RootKey {
  ObjectClass objectClass;
  uint8_t flags;
  uint16_t instanceSize;
  uint8_t variant = 0;
};
Map* rootMap(RootKey key);
inline RootKey rootKeyOf(const Map* map) { return {map->objectClass, map->flags, map->instanceSize, map->variant}; }
/// The root for plain objects with at least this many inline slots, or the most there can be.
Map* plainMap(uint32_t inlineSlots);

/// The map of a plain object or an array once it is sealed or frozen; null if it must become a dictionary. The line of
/// transitions to it starts at a root of its own, and has the default attributes only for private names, which can
/// still be added.
Map* restrictedMap(const Map* map, Attributes removed);
/// Map::transition with the default attributes, for the engine's own few keys.
Map* extendedMap(Map* map, Name* name);
/// The map of a plain object once all the properties of another are added. Null unless they are new to it, and are as
/// an assignment makes them.
Map* joinedMap(Map* map, const Map* added);

struct Accessor : Cell {
  static constexpr CellKind kKind = CellKind::Accessor;
  Field<Object> getter;
  Field<Object> setter;

  static Accessor* create(Object* getter, Object* setter);
};

/// Names and values in insertion order, with a chained hash index. A deleted entry has a null key.
struct alignas(16) Dictionary : Cell {
  static constexpr CellKind kKind = CellKind::Dictionary;
  /// What a program may give one object. The engine's own few keys fit above it.
  static constexpr uint32_t kMaxCount = 8'000'000;
  /// Its values can be made again, so the collector may drop those that nothing else uses.
  static constexpr uint32_t kCache = 1 << 8;
  struct Bucket {
    uint32_t first : 24;  // An entry, plus one.
    uint32_t length : 8;
  };
  struct Entry {
    Field<Name> key;
    Attributes attributes;
    uint32_t next : 24;  // The next entry of the bucket, plus one.
    HeapValue value;
  };
  uint32_t capacity;  // A power of two.
  uint32_t used;      // With deleted entries.
  uint32_t count;
  uint32_t enumerableCount;  // Never too low.
  /// Of a prototype: a Dictionary from the names looked up through it, and not found in it, to their cells.
  Field<Dictionary> inherited;
  /// With one, names are hashed by their offsets, so the dictionary needs a new one when they move.
  HashSeed seed;

  static Dictionary* create(uint32_t count);
  static Dictionary* createCache(uint32_t count);
  /// Whether caches are worth the collector's trouble yet. Few programs ever make so many maps and cells.
  static bool areCachesWeak();
  Entry* entries() { return reinterpret_cast<Entry*>(this + 1); }
  std::span<Entry> usedEntries() { return {entries(), used}; }
  Bucket* buckets() { return reinterpret_cast<Bucket*>(entries() + capacity); }
  Bucket& bucketOf(const Name* name) {
    if (seed != 0) [[unlikely]]
      return buckets()[keyedHash(offsetOf(name), seed) & (capacity - 1)];
    return buckets()[name->hash & (capacity - 1)];
  }
  Entry* find(const Name* name) {
    for (uint32_t link = bucketOf(name).first; link != 0;) {
      Entry* entry = &entries()[link - 1];
      if (entry->key == name) return entry;
      link = entry->next;
    }
    return nullptr;
  }
  /// The name is not there yet. Gives the dictionary to use from now on.
  [[nodiscard]] Dictionary* add(Name* name, Value value, Attributes attributes);
  void remove(Entry* entry);
  void reseed();

 private:
  /// False if its bucket has become too long.
  bool link(Entry& entry);
};

/// The answer to one lookup through dictionaries, which caches and machine code hold on to. A write
/// to the property updates it; anything else that changes the answer makes it Invalid for good.
struct PropertyCell : Cell {
  static constexpr CellKind kKind = CellKind::PropertyCell;
  enum class State : uint8_t { Data, ReadOnly, Absent, Accessor, Invalid };
  State state;
  bool mutated;         // The value has been overwritten, so it is no constant.
  uint16_t protectors;  // Those that break when this changes.
  HeapValue value;      // Undefined when absent.
};

}  // namespace jsnap
