// Listing an object's keys: OrdinaryOwnPropertyKeys, the enum cache, and what for-in visits.
#include <algorithm>
#include <cstdio>

#include "runtime/base/options.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/errors.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {
namespace {

/// In the order added.
template <class Visit>
[[gnu::always_inline]] inline void forEachNamed(Object* object, Visit visit) {
  if (const Map* map = object->map(); !map->isDictionary()) {
    for (uint32_t slot = 0; slot < map->propertyCount; slot++) visit(map->keyAt(slot), map->attributesAt(slot));
    return;
  }
  for (const Dictionary::Entry& entry : object->dictionary()->usedEntries()) {
    if (entry.key) visit(&*entry.key, entry.attributes);
  }
}

bool mayHaveElements(Object* object) {
  return object->isExotic() || object->elements->length != 0 || object->elements->isSparse();
}

/// The nearest prototype that may add keys, or null.
Object* nextWithKeys(Object* object) {
  Object* above = object->prototype.get();
  while (above != nullptr && above->dictionary()->enumerableCount == 0 && !mayHaveElements(above))
    above = above->prototype.get();
  return above;
}

Enumeration* createEnumeration(uint32_t count, ValueArray* keys, ValueArray* lookups) {
  auto* enumeration = allocateCell<Enumeration>();
  enumeration->count = count;
  enumeration->map.init(&*roots().otherPrimitiveMap);
  enumeration->keys.init(keys);
  enumeration->lookups.init(lookups);
  return enumeration;
}

/// The maps that share descriptors differ only in how many they have, so each one's keys begin the next one's.
Enumeration* enumerateMap(Map* map) {
  Descriptors& shared = *map->descriptors;
  uint32_t count = 0;
  for (uint32_t slot = 0; slot < map->propertyCount; slot++) {
    if (!isEnumerated(map->keyAt(slot), map->attributesAt(slot))) continue;
    if ((map->attributesAt(slot) & (attr::kAccessor | attr::kVirtual)) != 0) return nullptr;
    if (!shared.enumKeys) {
      shared.enumSlots = Bytes::create(shared.capacity * sizeof(uint16_t));
      shared.enumKeys = ValueArray::create(shared.capacity);
    }
    if (shared.enumKeys->at(count).isUndefined()) {
      shared.enumKeys->at(count) = map->keyAt(slot)->toValue();
      shared.enumSlots->data<uint16_t>()[count] = slot;
    }
    count++;
  }
  Enumeration* enumeration = createEnumeration(count, shared.enumKeys.get(), shared.enumKeys.get());
  enumeration->map.init(map);
  enumeration->slots.init(shared.enumSlots.get());
  return enumeration;
}

/// Calls visit(key, enumerable) for each own string key, in order. for-in asks a proxy about each key as its turn
/// comes.
template <class Visit>
Result<> forEachStringKey(Object* object, bool isForIn, Visit visit) {
  if (object->isExotic()) {
    const bool asksLater = isForIn && object->objectClass() == ObjectClass::Proxy;
    for (const Value key : TRY(ownKeys(object))->span()) {
      if (!key.isString()) continue;
      PropertyDescriptor found;
      if (asksLater || TRY(getOwnProperty(object, PropertyKey::fromPrimitive(key), found)))
        visit(key.asString(), asksLater || found.enumerable());
    }
    return {};
  }
  for (const uint32_t index : elementIndices(object)) {
    visit(numberToString(index), (findElement(object, index).attributes & attr::kEnumerable) != 0);
  }
  forEachNamed(object, [&](Name* name, Attributes attributes) {
    if (!name->isSymbol()) visit(static_cast<String*>(name), isEnumerated(name, attributes));
  });
  return {};
}

/// For a chain with nothing exotic, and no elements above the first object.
[[gnu::flatten]] Enumeration* collectOrdinaryKeys(Object* first, bool withPrototypes) {
  Object* const end = withPrototypes ? nullptr : first->prototype.get();
  const std::vector<uint32_t> indices = first->elements->isSparse() ? elementIndices(first) : std::vector<uint32_t>();
  size_t most = indices.size() + first->elements->length;
  const bool hasIndices = most != 0;
  for (Object* object = first; object != end; object = object->prototype.get()) {
    most += object->map()->isDictionary() ? object->dictionary()->enumerableCount : object->map()->propertyCount;
  }
  ValueArray* keys = ValueArray::create(most);
  ValueArray* lookups = hasIndices ? ValueArray::create(most) : keys;
  uint32_t count = 0;
  const auto add = [&](String* key, Value forLookup) {
    keys->at(count) = key;
    lookups->at(count++).init(forLookup);  // A number, or a cell that `keys` holds.
  };
  for (const uint32_t index : indices) {
    if ((findElement(first, index).attributes & attr::kEnumerable) != 0)
      add(numberToString(index), Value::number(index));
  }
  for (uint32_t index = 0; index < first->elements->length; index++) {
    if (!first->elements->data()[index].isHole()) add(numberToString(index), Value::number(index));
  }
  for (Object* object = first; object != end; object = object->prototype.get()) {
    if (object->map()->isDictionary() && object->dictionary()->enumerableCount == 0) continue;
    forEachNamed(object, [&](Name* name, Attributes attributes) __attribute__((always_inline)) {
      if (!isEnumerated(name, attributes)) return;
      Object* nearer = first;
      while (nearer != object && !findNamed(nearer, name)) nearer = nearer->prototype.get();
      if (nearer == object) add(static_cast<String*>(name), name->toValue());
    });
  }
  return createEnumeration(count, keys, lookups);
}

/// For a short array with no holes and no other keys; else null.
Enumeration* enumerateIndices(Object* object) {
  constexpr uint32_t kMostShared = 1024;
  const std::span<const Value> elements = object->elements->span();
  if (roots().arrayMap != object->map() || object->elements->isSparse() || elements.size() > kMostShared ||
      std::ranges::find(elements, Value::hole()) != elements.end())
    return nullptr;
  Field<Enumeration>& shared = roots().indexKeys;
  if (shared->count < elements.size()) {
    const uint32_t count = std::bit_ceil(elements.size());
    ValueArray* keys = ValueArray::create(count);
    ValueArray* lookups = ValueArray::create(count);
    for (uint32_t index = 0; index < count; index++) {
      keys->at(index) = numberToString(index);
      lookups->at(index).init(Value::number(index));
    }
    shared = createEnumeration(count, keys, lookups);
  }
  return createEnumeration(elements.size(), shared->keys.get(), shared->lookups.get());
}

bool isShortOrdinaryChain(Object* object) {
  constexpr uint32_t kLongest = 8;  // Shadowing is checked against each nearer object.
  uint32_t length = 0;
  for (Object* above = object->prototype.get(); above != nullptr; above = above->prototype.get()) {
    if (mayHaveElements(above) || ++length == kLongest) return false;
  }
  return !object->isExotic();
}

Result<Enumeration*> collectKeys(Object* object, bool withPrototypes) {
  ValueList list;
  Dictionary* seen = withPrototypes ? Dictionary::create(Map::kMirroredKeys) : nullptr;
  Object* withKeys = object;
  for (uint32_t exotics = 0; object != nullptr;) {
    if (object->isExotic() && ++exotics == kMaxProxyChain) return throwStackOverflow();
    TRY(forEachStringKey(object, withPrototypes, [&](String* key, bool enumerable) {
      if (withPrototypes) {
        key = atomize(key);
        if (seen->find(key) != nullptr || seen->count > Dictionary::kMaxCount) return;
        seen = seen->add(key, {}, 0);
      }
      if (enumerable) list.push(key);
    }));
    if (withPrototypes && seen->count > Dictionary::kMaxCount)
      return throwRangeError("Too many properties to enumerate");
    if (!withPrototypes) break;
    if (object->isExotic()) {
      withKeys = object = TRY(getPrototypeOf(object));
    } else {
      if (object == withKeys) withKeys = nextWithKeys(object);
      object = withKeys != nullptr ? object->prototype.get() : nullptr;
    }
  }
  ValueArray* keys = list.toArray();
  return createEnumeration(keys->length, keys, keys);
}

}  // namespace

Result<ValueArray*> ordinary::ownKeys(Object* object) {
  ValueList keys;
  for (const uint32_t index : elementIndices(object)) keys.push(numberToString(index));
  for (const bool symbols : {false, true}) {
    forEachNamed(object, [&](Name* name, Attributes) {
      if (name->isSymbol() == symbols && !name->has(Name::kPrivate)) keys.push(name->toValue());
    });
  }
  return keys.toArray();
}

Enumeration* enumerationOf(Map* map) {
  if (!map->enumeration && !map->isDictionary()) {
    if (Enumeration* built = enumerateMap(map)) map->enumeration = built;
  }
  return map->enumeration.get();
}

Enumeration* cachedEnumerationSlowly(Object* object) {
  return mayHaveElements(object) ? nullptr : enumerationOf(object->map());
}

Result<Enumeration*> enumerateOwn(Object* object) {
  if (Enumeration* cache = cachedEnumeration(object)) return cache;
  if (Enumeration* indices = enumerateIndices(object)) return indices;
  return object->isExotic() ? collectKeys(object, false) : collectOrdinaryKeys(object, false);
}

Result<Enumeration*> enumerate(Object* object) {
  const bool withPrototypes = object->objectClass() == ObjectClass::Proxy || nextWithKeys(object) != nullptr;
  if (options.traceForIn) [[unlikely]] {
    const bool wasCached = static_cast<bool>(object->map()->enumeration);
    const char* outcome = withPrototypes                         ? "keys from prototypes"
                          : object->map()->isDictionary()        ? "dictionary"
                          : cachedEnumeration(object) == nullptr ? "elements or accessors"
                          : wasCached                            ? "enum cache hit"
                                                                 : "enum cache miss";
    std::fprintf(stderr, "[for-in] map %x: %s\n", object->header, outcome);
  }
  if (!withPrototypes) return enumerateOwn(object);
  return isShortOrdinaryChain(object) ? collectOrdinaryKeys(object, true) : collectKeys(object, true);
}

}  // namespace jsnap
