// The static methods of Object that go through an object's own keys.
#include "runtime/builtins/object/plain-tables.h"
#include "runtime/builtins/realm/core-operations.h"
#include "runtime/interpreter/inline-caches.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {
namespace {

enum class KeyTypes : bool { Strings, StringsAndSymbols };

/// Calls `visit(key)` for each own key that is enumerable when its turn comes. Indices never become strings on the way.
template <class Visitor>
Result<> forEachEnumerableKey(Object* object, KeyTypes types, Visitor visit) {
  ValueArray* names = object->isExotic() ? TRY(ownKeys(object)) : ownNames(object);
  if (!object->isExotic()) {
    for (const uint32_t index : elementIndices(object)) {
      if (TRY(isOwnEnumerable(object, PropertyKey::index(index)))) TRY(visit(PropertyKey::index(index)));
    }
  }
  for (const Value name : names->span()) {
    if (name.isSymbol() && types == KeyTypes::Strings) continue;
    const PropertyKey key = PropertyKey::fromPrimitive(name);
    if (TRY(isOwnEnumerable(object, key))) TRY(visit(key));
  }
  return {};
}

/// The same with `visit(key, value)`, which may run JavaScript, as getters do.
template <class Visitor>
Result<> forEachEnumerable(Object* object, KeyTypes types, Visitor visit) {
  const auto getAndVisit = [&](PropertyKey key) -> Result<> { return visit(key, TRY(get(object, key))); };
  Map* map = object->map();
  Enumeration* cache = cachedEnumeration(object);
  // With as many keys as the map has properties, there are no symbols, and no key is hidden now and shown later.
  if (cache == nullptr || cache->count != map->propertyCount) return forEachEnumerableKey(object, types, getAndVisit);
  for (uint32_t i = 0; i < map->propertyCount; i++) {
    const PropertyKey key = cache->key(i);
    if (object->map() == map) {
      TRY(visit(key, object->slot(i)));
    } else if (TRY(isOwnEnumerable(object, key))) {
      TRY(getAndVisit(key));
    }
  }
  return {};
}

/// The same for strings alone and a visitor that runs no JavaScript, so that only getters can change the object.
template <class Visitor>
Result<> forEachValue(Object* object, Visitor visit) {
  if (Enumeration* cache = cachedEnumeration(object)) {
    for (uint32_t i = 0; i < cache->count; i++) visit(cache->key(i), object->slot(cache->slot(i)));
  } else if (Dictionary* table = plainTableOf(object)) {
    for (const Dictionary::Entry& entry : table->usedEntries()) {
      if (entry.key) visit(&*entry.key, entry.value);
    }
  } else {
    return forEachEnumerable(object, KeyTypes::Strings, [&](PropertyKey key, Value value) -> Result<> {
      visit(key, value);
      return {};
    });
  }
  return {};
}

bool assignTable(Object* target, Object* source) {
  Dictionary* table = plainTableOf(source);
  const auto mayMeetSetter = [](const Dictionary::Entry& entry) { return entry.key && mayBeIntercepted(&*entry.key); };
  return table != nullptr && std::ranges::none_of(table->usedEntries(), mayMeetSetter) && adoptTable(target, table);
}

bool assignByMap(Object* target, Object* source) {
  const auto meetsSetter = [&](Field<Name> key) { return interceptsAdd(target, &*key); };
  return joinedMap(target->map(), source->map()) != nullptr &&
         std::ranges::none_of(source->map()->keys(), meetsSetter) && appendProperties(target, source);
}

Result<> assignProperty(Object* target, PropertyKey key, Value value) {
  return key.isIndex() ? setOrThrow(target, key, value) : assignNamed(target, key.name(), value);
}

Array* createArrayForProperties(Object* object) {
  Map* map = object->map();
  return Array::create(map->isDictionary() ? object->dictionary()->count : map->propertyCount);
}

[[gnu::always_inline]] inline Array* createEntry(Value key, Value value) {
  Elements* pair = Elements::create(2);
  pair->length = 2;
  pair->data()[0].init(key);
  pair->data()[1].init(value);
  return Array::createAround(pair);
}

Array* arrayOfKeys(const Enumeration* own) {
  const uint32_t count = own->count;
  if (count == 0) return Array::create();
  Elements* keys = Elements::create(count);
  keys->length = count;
  const HeapValue* listed = own->keys->data();
  for (uint32_t i = 0; i < count; i++) keys->data()[i].init(listed[i]);
  return Array::createAround(keys);
}

Result<Value> ownKeysOfType(Value value, bool symbols) {
  Object* object = TRY(toObject(value));
  if (const Enumeration* cache = cachedEnumeration(object);
      cache != nullptr && cache->count == object->map()->propertyCount)
    return symbols ? Array::create() : arrayOfKeys(cache);
  ValueArray* names = TRY(ownKeys(object));
  Array* result = Array::create(symbols ? 0 : names->length);
  for (const Value name : names->span()) {
    if (name.isSymbol() == symbols) appendElement(result, name);
  }
  return result;
}

}  // namespace

NATIVE(objectKeys, "Object.keys", 1, kPure) { return arrayOfKeys(TRY(enumerateOwn(TRY(toObject(args[0]))))); }

NATIVE(objectValues, "Object.values", 1, kPure) {
  Object* object = TRY(toObject(args[0]));
  Array* values = createArrayForProperties(object);
  TRY(forEachValue(object, [&](PropertyKey, Value value) { appendElement(values, value); }));
  return values;
}

NATIVE(objectEntries, "Object.entries", 1, kPure) {
  Object* object = TRY(toObject(args[0]));
  Array* entries = createArrayForProperties(object);
  TRY(forEachValue(object,
                   [&](PropertyKey key, Value value) { appendElement(entries, createEntry(key.toValue(), value)); }));
  return entries;
}

NATIVE(objectAssign, "Object.assign", 2, kPure) {
  Object* target = TRY(toObject(args[0]));
  for (const Value source : args.from(1)) {
    if (source.isNullish()) continue;
    if (source.isObject() && (assignByMap(target, source.asObject()) || assignTable(target, source.asObject())))
      continue;
    TRY(forEachEnumerable(TRY(toObject(source)), KeyTypes::StringsAndSymbols,
                          [&](PropertyKey key, Value value) { return assignProperty(target, key, value); }));
  }
  return target;
}

NATIVE(objectGetOwnPropertyNames, "Object.getOwnPropertyNames", 1, kPure) { return ownKeysOfType(args[0], false); }
NATIVE(objectGetOwnPropertySymbols, "Object.getOwnPropertySymbols", 1, kPure) { return ownKeysOfType(args[0], true); }

NATIVE(ownNonIndexKeys, "$ownNonIndexKeys", 2, kPure) {
  Object* object = args[0].asObject();
  const bool isExoticForNames = (object->map()->flags & Map::kExoticNames) != 0;
  Array* keys = Array::create();
  for (const Value name : (isExoticForNames ? TRY(ownKeys(object)) : ownNames(object))->span()) {
    const PropertyKey key = PropertyKey::fromPrimitive(name);
    if (!key.isIndex() && (!args[1].isTrue() || TRY(isOwnEnumerable(object, key)))) appendElement(keys, name);
  }
  return keys;
}

}  // namespace jsnap
