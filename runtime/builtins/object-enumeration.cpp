// The static methods of Object that go through an object's own keys.
#include "runtime/builtins/core-operations.h"

namespace jsnap {
namespace {

bool hasOnlyNames(Object* object) {
  return !object->isExotic() && !object->elements->isSparse() && object->elements->length == 0;
}

enum class KeyTypes : bool { Strings, StringsAndSymbols };

/// Calls `visit(name, key, value)` for each own enumerable property. It may run JavaScript, as getters do.
template <class Visitor>
Result<> forEachEnumerable(Object* object, KeyTypes types, Visitor visit) {
  Map* map = object->map();
  ValueArray* cache = ownEnumCache(object);
  // With as many keys as the map has properties, there are no symbols, and no key is hidden now and shown later.
  const bool cached = cache != nullptr && enum_cache::count(cache) == map->propertyCount;
  ValueArray* names = cached ? nullptr : TRY(ownKeys(object));
  const uint32_t count = cached ? enum_cache::count(cache) : names->length;
  for (uint32_t i = 0; i < count; i++) {
    const Value name = cached ? Value(enum_cache::key(cache, i)) : names->at(i);
    if (cached && object->map() == map) {
      TRY(visit(name, name.asString(), object->slot(enum_cache::slot(cache, i))));
      continue;
    }
    if (name.isSymbol() && types == KeyTypes::Strings) continue;
    const PropertyKey key = PropertyKey::fromPrimitive(name);
    if (TRY(isOwnEnumerable(object, key))) TRY(visit(name, key, TRY(get(object, key))));
  }
  return {};
}

Array* createArrayForProperties(Object* object) {
  Map* map = object->map();
  return Array::create(map->isDictionary() ? object->dictionary()->count : map->propertyCount);
}

Result<Value> ownKeysOfType(Value value, bool symbols) {
  ValueArray* names = TRY(ownKeys(TRY(toObject(value))));
  Array* result = Array::create(symbols ? 0 : names->length);
  for (const Value name : names->span()) {
    if (name.isSymbol() == symbols) appendElement(result, name);
  }
  return result;
}

}  // namespace

NATIVE(objectKeys, "Object.keys", 1, kPure) {
  Object* object = TRY(toObject(args[0]));
  if (ValueArray* cache = ownEnumCache(object)) {
    Array* keys = Array::create(enum_cache::count(cache));
    for (uint32_t i = 0; i < enum_cache::count(cache); i++) appendElement(keys, enum_cache::key(cache, i));
    return keys;
  }
  Array* keys = createArrayForProperties(object);
  if (object->map()->isDictionary() && hasOnlyNames(object)) {
    for (const Dictionary::Entry& entry : object->dictionary()->usedEntries()) {
      if (entry.key && (entry.attributes & attr::kEnumerable) != 0 && !entry.key->isSymbol())
        appendElement(keys, entry.key->toValue());
    }
    return keys;
  }
  for (const Value name : TRY(ownKeys(object))->span()) {
    if (name.isString() && TRY(isOwnEnumerable(object, PropertyKey::fromPrimitive(name)))) appendElement(keys, name);
  }
  return keys;
}

NATIVE(objectValues, "Object.values", 1, kPure) {
  Object* object = TRY(toObject(args[0]));
  Array* values = createArrayForProperties(object);
  TRY(forEachEnumerable(object, KeyTypes::Strings, [&](Value, PropertyKey, Value value) -> Result<> {
    appendElement(values, value);
    return {};
  }));
  return values;
}

NATIVE(objectEntries, "Object.entries", 1, kPure) {
  Object* object = TRY(toObject(args[0]));
  Array* entries = createArrayForProperties(object);
  TRY(forEachEnumerable(object, KeyTypes::Strings, [&](Value name, PropertyKey, Value value) -> Result<> {
    const Value entry[] = {name, value};
    appendElement(entries, Array::create(entry));
    return {};
  }));
  return entries;
}

NATIVE(objectAssign, "Object.assign", 2, kPure) {
  Object* target = TRY(toObject(args[0]));
  for (const Value source : args.from(1)) {
    if (source.isNullish()) continue;
    TRY(forEachEnumerable(TRY(toObject(source)), KeyTypes::StringsAndSymbols,
                          [&](Value, PropertyKey key, Value value) { return setOrThrow(target, key, value); }));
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
