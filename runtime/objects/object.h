// Objects, and the specification's internal methods on them.
#pragma once

#include <optional>
#include "runtime/objects/map.h"

namespace jsnap {

/// Dense indexed properties; a hole is an absent one. A null reference reads as an empty store.
/// Removing from the front moves this header forward inside its cell: the cell then starts with a
/// TrimmedElements, and `trimmed` counts the values between there and here.
struct Elements : Cell {
  static constexpr CellKind kKind = CellKind::Elements;
  static constexpr unsigned kTrimmedShift = 8;
  uint32_t length;               // A dense array's own. Nothing past it has meaning.
  uint32_t capacity;             // Zero when sparse or not extensible, so that fast paths store nothing.
  Attributes removedAttributes;  // What sealing or freezing took from every element.

  static Elements* create(uint32_t capacity) {
    capacity += capacity % 2;  // The cell has room for an even number anyway.
    auto* elements = allocateCell<Elements>(size_t{capacity} * sizeof(Value));
    elements->capacity = capacity;
    return elements;
  }
  uint32_t trimmed() const { return header >> kTrimmedShift; }
  bool isSparse() const { return is(CellKind::SparseElements); }
  HeapValue* data() { return reinterpret_cast<HeapValue*>(this + 1); }
  std::span<const Value> span() { return {static_cast<const Value*>(data()), length}; }
};

struct TrimmedElements : Cell {
  uint32_t trimmed;
};

/// Indexed properties in a hash table, for scattered indices or unusual attributes. Its `length`
/// and `capacity` are zero.
struct SparseElements : Elements {
  static constexpr CellKind kKind = CellKind::SparseElements;
  Field<ValueArray> table;  // Pairs: an int32 index or undefined or the hole, then its value.
  Field<Bytes> attributes;  // One for each pair.
  uint32_t count;
  uint32_t used;
  uint32_t arrayLength;
  HashSeed seed;
};

/// Whatever follows these 16 bytes, up to the map's instanceSize, is HeapValues: the inline slots of
/// a plain object, or the fields of a subclass. Only Function and TypedArray are laid out otherwise.
/// A subclass has a `kClass`, and keeps any other cell as Value::internal.
struct Object : Cell {
  static constexpr ObjectClass kClass = ObjectClass::Plain;
  Field<Object> prototype;
  Field<Cell> properties;  // A ValueArray of the slots that are not inline, or a Dictionary.
  Field<Elements> elements;

  /// The prototype is null or has been through makePrototype.
  static Object* createRaw(Map* map, Object* prototype) {
    auto* object = static_cast<Object*>(allocate(map->instanceSize));
    object->header = offsetOf(map);
    object->prototype.init(prototype);
    return object;
  }
  static Object* create(Map* map, Object* prototype);
  static Object* create(Object* prototype, uint32_t inlineSlots = 4) {
    return create(plainMap(inlineSlots), prototype);
  }

  Map* map() const { return atOffset<Map>(header); }
  void setMap(Map* map) {
    header = offsetOf(map);
    markCard(this);
  }
  ObjectClass objectClass() const { return map()->objectClass; }
  bool isCallable() const { return (map()->flags & Map::kCallable) != 0; }
  bool isExotic() const { return objectClass() >= ObjectClass::StringWrapper; }
  HeapValue* inlineSlots() { return reinterpret_cast<HeapValue*>(this + 1); }
  ValueArray* outOfLineSlots() const { return atOffset<ValueArray>(properties.offset); }
  Dictionary* dictionary() const { return atOffset<Dictionary>(properties.offset); }
  HeapValue& slot(uint32_t index) {
    const uint32_t inlined = map()->inlineSlots;
    return index < inlined ? inlineSlots()[index] : outOfLineSlots()->at(index - inlined);
  }
  /// `next` is a transition of this object's map.
  void addSlot(Map* next, Value value);
};

template <class T>
T* createObject(Object* prototype) {
  return static_cast<T*>(Object::create(rootMap({T::kClass, 0, sizeof(T)}), prototype));
}

/// Null unless the value is an object of that class.
template <class T>
T* dynamicCast(Value value) {
  return value.isObject() && value.asObject()->objectClass() == T::kClass ? value.as<T>() : nullptr;
}

inline bool isCallable(Value value) { return value.isObject() && value.asObject()->isCallable(); }
inline bool isConstructor(Value value) {
  return value.isObject() && (value.asObject()->map()->flags & Map::kConstructor) != 0;
}

/// A Boolean, Number, String, Symbol or BigInt object.
struct Wrapper : Object {
  HeapValue primitive;

  static Wrapper* create(Value primitive, Object* prototype);
};

/// `stack` is a virtual property, formatted from `trace` on first use; until then it is the hole.
struct ErrorObject : Object {
  static constexpr ObjectClass kClass = ObjectClass::Error;
  HeapValue stack;
  HeapValue trace;

  static ErrorObject* create(Object* prototype);
};

/// `lastIndex` is a virtual property. A subclass has the rest, and takes its map from mapFor.
struct RegExpBase : Object {
  static constexpr ObjectClass kClass = ObjectClass::RegExp;
  HeapValue lastIndex;

  static Map* mapFor(uint16_t instanceSize);
};

struct PropertyDescriptor {
  enum Has : uint8_t { kWritable = 1, kEnumerable = 2, kConfigurable = 4, kValue = 8, kGetter = 16, kSetter = 32 };
  Value value;
  Value getter;
  Value setter;
  Attributes attributes = 0;  // Writable, enumerable and configurable only.
  uint8_t has = 0;

  static PropertyDescriptor data(Value value, Attributes attributes = attr::kDefault) {
    return {value, {}, {}, attributes, kWritable | kEnumerable | kConfigurable | kValue};
  }
  static PropertyDescriptor accessor(Value getter, Value setter, Attributes attributes) {
    return {{}, getter, setter, attributes, kEnumerable | kConfigurable | kGetter | kSetter};
  }
  bool isAccessor() const { return (has & (kGetter | kSetter)) != 0; }
  bool isData() const { return (has & (kValue | kWritable)) != 0; }
  bool writable() const { return (attributes & attr::kWritable) != 0; }
  bool enumerable() const { return (attributes & attr::kEnumerable) != 0; }
  bool configurable() const { return (attributes & attr::kConfigurable) != 0; }
};

/// A proxy can make a prototype chain endless, so a walk overflows the stack after this many.
inline constexpr uint32_t kMaxProxyChain = 100000;

/// With Throw, a refusal is a TypeError that names the cause instead of `false`.
enum class OnRefusal : bool { ReturnFalse, Throw };

// The internal methods, for any object. Null is a null prototype.
Result<Object*> getPrototypeOf(Object* object);
Result<bool> setPrototypeOf(Object* object, Object* prototype, OnRefusal onRefusal);
Result<bool> isExtensible(Object* object);
Result<bool> preventExtensions(Object* object, OnRefusal onRefusal);
Result<bool> getOwnProperty(Object* object, PropertyKey key, PropertyDescriptor& found);
Result<bool> defineOwnProperty(Object* object, PropertyKey key, const PropertyDescriptor& wanted, OnRefusal onRefusal);
Result<bool> hasProperty(Object* object, PropertyKey key);
Result<Value> get(Object* object, PropertyKey key, Value receiver);
Result<bool> set(Object* object, PropertyKey key, Value value, Value receiver, OnRefusal onRefusal);
Result<bool> deleteProperty(Object* object, PropertyKey key, OnRefusal onRefusal);
/// Strings and symbols, with indices as strings.
Result<ValueArray*> ownKeys(Object* object);

// Their ordinary forms, for exotic objects to fall back on. They ignore only `object`'s own ExoticOps.
namespace ordinary {
Result<bool> setPrototypeOf(Object* object, Object* prototype, OnRefusal onRefusal);
Result<bool> preventExtensions(Object* object, OnRefusal onRefusal);
Result<bool> getOwnProperty(Object* object, PropertyKey key, PropertyDescriptor& found);
Result<bool> defineOwnProperty(Object* object, PropertyKey key, const PropertyDescriptor& wanted, OnRefusal onRefusal);
Result<bool> hasProperty(Object* object, PropertyKey key);
Result<Value> get(Object* object, PropertyKey key, Value receiver);
Result<bool> set(Object* object, PropertyKey key, Value value, Value receiver, OnRefusal onRefusal);
Result<bool> deleteProperty(Object* object, PropertyKey key, OnRefusal onRefusal);
Result<ValueArray*> ownKeys(Object* object);
}  // namespace ordinary

/// A null entry means the ordinary method, which for has, get and set works through this class's
/// getOwnProperty and defineOwnProperty. Private symbols never come here. An exotic object that
/// keeps indexed properties of its own behind these keeps them sparse (makeSparse).
struct ExoticOps {
  Result<Object*> (*getPrototypeOf)(Object*);
  Result<bool> (*setPrototypeOf)(Object*, Object*, OnRefusal);
  Result<bool> (*isExtensible)(Object*);
  Result<bool> (*preventExtensions)(Object*, OnRefusal);
  Result<bool> (*getOwnProperty)(Object*, PropertyKey, PropertyDescriptor&);
  Result<bool> (*defineOwnProperty)(Object*, PropertyKey, const PropertyDescriptor&, OnRefusal);
  Result<bool> (*hasProperty)(Object*, PropertyKey);
  Result<Value> (*get)(Object*, PropertyKey, Value);
  Result<bool> (*set)(Object*, PropertyKey, Value, Value, OnRefusal);
  Result<bool> (*deleteProperty)(Object*, PropertyKey, OnRefusal);
  Result<ValueArray*> (*ownKeys)(Object*);
};

bool isCompatibleDescriptor(const PropertyDescriptor& wanted, const PropertyDescriptor& current);

inline Result<Value> get(Object* object, PropertyKey key) { return get(object, key, object); }
/// For the few names that the engine itself asks for, whose answers are worth caching. It gives the value of a plain
/// data property, the hole for an absent one, and nothing if only a full lookup can tell.
std::optional<Value> peekCommon(Object* object, Name* name);
/// `get` for those names.
Result<Value> getCommon(Object* object, Name* name);
/// GetV: a TypeError for null and undefined.
Result<Value> getV(Value value, PropertyKey key);
/// Undefined for null and undefined, a TypeError for what is not callable.
Result<Value> getMethod(Value value, PropertyKey key);
Result<> setOrThrow(Object* object, PropertyKey key, Value value);
Result<bool> hasOwnProperty(Object* object, PropertyKey key);
Result<bool> createDataProperty(Object* object, PropertyKey key, Value value, OnRefusal onRefusal = OnRefusal::Throw);
/// Adds or replaces with no checks, for objects that the engine is setting up. With attr::kAccessor
/// the value is an internal Accessor.
void defineDirectly(Object* object, PropertyKey key, Value value, Attributes attributes = attr::kDefault);
/// An own data property's value with no side effect, else undefined. For private slots and messages.
Value peekOwn(Object* object, PropertyKey key);
enum class Integrity : bool { Sealed, Frozen };
inline Attributes attributesRemovedBy(Integrity level) {
  return attr::kConfigurable | (level == Integrity::Frozen ? attr::kWritable : 0);
}
Result<> setIntegrityLevel(Object* object, Integrity level);

/// Moves the named properties into a Dictionary. Lookups on a constant dictionary fold in machine code.
void makeDictionary(Object* object, uint8_t extraFlags = 0);
void makePrototypeSlowly(Object* object);
inline void makePrototype(Object* object) {
  if (object != nullptr && (object->map()->flags & (Map::kPrototype | Map::kExoticChain)) != Map::kPrototype)
    makePrototypeSlowly(object);
}
/// A plain object that gets a proxy in its chain, and has no heirs yet, is marked and kept off the fast paths: its
/// names are in a dictionary, and its elements sparse. So the protectors go on holding for all other objects.
void setPrototype(Object* heir, Object* prototype);
inline bool hasExoticChain(const Object* object) {
  return (object->map()->flags & (Map::kExoticNames | Map::kExoticChain)) != 0;
}

/// The enumerable string keys that a map holds, if all are plain data properties.
Enumeration* enumerationOf(Map* map);
/// The own enumerable string keys, if the map alone tells them and all are plain data properties.
Enumeration* cachedEnumerationSlowly(Object* object);
inline Enumeration* cachedEnumeration(Object* object) {
  const bool isReady = object->map()->enumeration && !object->elements;
  return isReady ? &*object->map()->enumeration : cachedEnumerationSlowly(object);
}
/// The same keys, of any object.
Result<Enumeration*> enumerateOwn(Object* object);
/// What for-in visits.
Result<Enumeration*> enumerate(Object* object);

}  // namespace jsnap
