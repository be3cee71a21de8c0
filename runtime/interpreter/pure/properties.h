// Pure helpers that load, store and test properties.
#pragma once

#include "runtime/interpreter/pure/pure.h"

namespace jsnap::helpers {

[[gnu::always_inline]] inline Value denseElement(Value receiver, Value key) {
  if (!key.isInt32() || !receiver.isObjectOrOddball()) return Value::hole();
  Elements& elements = *receiver.asObject()->elements;
  return key.payload() < elements.length ? Value(elements.data()[key.payload()]) : Value::hole();
}

PURE Value loadNamedSlowly(Value receiver, Name* name, Cache& cache) {
  const Lookup lookup = loadAndLearn(cache, receiver, name);
  return lookup.kind == Lookup::Kind::Data ? lookup.value : Value::hole();
}

PURE Value loadNamed(Value receiver, At<Name> name, At<Cache> cache) {
  const Value value = loadCached(*cache, receiver, name.get());
  return value.isHole() ? loadNamedSlowly(receiver, name.get(), *cache) : value;
}

PURE Value loadSharedSlowly(Value receiver, At<Name> name, At<Cache> cache) {
  Value value = Value::hole();
  if (receiver.isObjectOrOddball()) {
    value = loadByTables(receiver.asObject(), name.get());
  } else if (const PropertyCell* cell =
                 receiver.isString() ? knownInheritedCell(offsetOf(intrinsic(Intrinsic::StringPrototype)), name.get())
                                     : nullptr) {
    if (name.get() != COMMON_ATOM(length)) value = readCell(cell);
  }
  return value.isHole() ? loadNamedSlowly(receiver, name.get(), *cache) : value;
}

/// For a site with more shapes than its code checks for.
PURE Value loadShared(Value receiver, At<Name> name, At<Cache> cache) {
  const Value value = receiver.isObjectOrOddball() ? loadByShape(receiver.asObject(), name.get()) : Value::hole();
  return value.isHole() ? loadSharedSlowly(receiver, name, cache) : value;
}

PURE Value loadKeyedSlowly(Value receiver, Value keyValue, Cache* pair) {
  if (const Name* name = receiver.isObjectOrOddball() ? nameOf(keyValue) : nullptr) {
    if (const Value value = loadByTables(receiver.asObject(), name); !value.isHole()) return value;
  }
  if (!isSimpleKey(keyValue)) return Value::hole();
  const PropertyKey key = keyOf(keyValue);
  if (uint8_t seen = 0; key.isIndex()) return loadElement(receiver, key.asIndex(), seen);
  return loadNamed(receiver, {offsetOf(key.name())}, {offsetOf(&cacheForKey(pair, key.name()))});
}

PURE Value loadKeyed(Value receiver, Value key, At<Cache> pair) {
  if (const Value element = denseElement(receiver, key); !element.isHole()) return element;
  const Name* name = receiver.isObjectOrOddball() ? nameOf(key) : nullptr;
  Object* object = receiver.asObject();
  const Value value = name == nullptr                ? Value::hole()
                      : isOrdinaryDictionary(object) ? loadFromDictionary(object, name)
                                                     : loadByShape(object, name);
  return value.isHole() ? loadKeyedSlowly(receiver, key, pair.get()) : value;
}

PURE Value storeNamedSlowly(Value receiver, Name* name, Cache& cache, Value value, StoreMode mode, KeyOrigin origin) {
  return storeAndLearn(cache, receiver, name, value, mode, origin).kind == Lookup::Kind::Data ? Value::undefined()
                                                                                              : Value::hole();
}

PURE Value storeNamed(Value receiver, At<Name> name, At<Cache> cache, Value value, StoreMode mode) {
  if (storeCached(*cache, receiver, name.get(), value, mode)) return Value::undefined();
  return storeNamedSlowly(receiver, name.get(), *cache, value, mode, KeyOrigin::SourceText);
}

PURE Value storeKeyed(Value receiver, Value keyValue, At<Cache> pair, Value value, StoreMode mode) {
  if (!isSimpleKey(keyValue)) return Value::hole();
  const PropertyKey key = keyOf(keyValue);
  if (uint8_t seen = 0; key.isIndex())
    return storeElement(receiver, key.asIndex(), value, mode, seen) ? Value::undefined() : Value::hole();
  Cache& cache = cacheForKey(pair.get(), key.name());
  if (storeCached(cache, receiver, key.name(), value, mode)) return Value::undefined();
  return storeNamedSlowly(receiver, key.name(), cache, value, mode, KeyOrigin::Computed);
}

PURE Value hasOwn(Value object, Value keyValue) {
  if (!object.isObject() || object.asObject()->isExotic() || !isSimpleKey(keyValue)) return Value::hole();
  return Value::boolean(static_cast<bool>(findOwn(object.asObject(), keyOf(keyValue))));
}

PURE uint64_t hasEntry(At<Dictionary> dictionary, At<Name> name) {
  return dictionary.get()->find(name.get()) != nullptr;
}

/// `in`, by own and inherited properties alike.
PURE Value hasAnywhereSlowly(Value receiver, Value keyValue) {
  if (!receiver.isObject() || !isSimpleKey(keyValue)) return Value::hole();
  const PropertyKey key = keyOf(keyValue);
  if (!key.isIndex() && !receiver.asObject()->map()->isDictionary()) {
    Cache teachesTables{.kind = CacheKind::Megamorphic};
    loadAndLearn(teachesTables, receiver, key.name());
  }
  for (Object* object = receiver.asObject(); object != nullptr;
       object = key.isPrivate() ? nullptr : object->prototype.get()) {
    if (object->isExotic()) return Value::hole();
    if (findOwn(object, key)) return Value::boolean(true);
  }
  return Value::boolean(false);
}

/// The value if the property is plainly there, else the hole.
[[gnu::always_inline]] inline Value presentValue(Value receiver, Value key) {
  const Name* name = receiver.isObjectOrOddball() ? nameOf(key) : nullptr;
  if (name == nullptr) return denseElement(receiver, key);
  const Value found = loadByTables(receiver.asObject(), name);
  return found.isUndefined() ? Value::hole() : found;
}
PURE Value peekKeyed(Value receiver, Value key) { return presentValue(receiver, key); }
PURE Value hasAnywhere(Value receiver, Value key) {
  if (!presentValue(receiver, key).isHole()) return Value::boolean(true);
  const Name* name = receiver.isObject() ? nameOf(key) : nullptr;
  const uint32_t handler = name != nullptr ? LookupCaches::handlerOf(receiver.asObject(), name) : 0;
  if (handler < cage::kCells) return handler != 0 ? Value::boolean(true) : hasAnywhereSlowly(receiver, key);
  const PropertyCell::State state = atOffset<PropertyCell>(handler)->state;
  return state != PropertyCell::State::Invalid ? Value::boolean(state != PropertyCell::State::Absent)
                                               : hasAnywhereSlowly(receiver, key);
}

/// What for-in visits, if the map has it ready.
PURE Value cachedKeys(Value receiver) {
  Object* object = receiver.asObject();
  if (!object->map()->enumeration || object->elements) return Value::hole();
  for (Field<Object> above = object->prototype; above; above.offset = above->prototype.offset) {
    if (above->dictionary()->enumerableCount != 0 || above->elements || above->isExotic()) return Value::hole();
  }
  return Value::internal(&*object->map()->enumeration);
}

PURE Value knownGetter(Value receiver, At<Name> name, At<Cache> cache) {
  return getterByEntries(*cache, receiver, name.get());
}

PURE uint64_t isInterceptedSlowly(Object* object, Name* name) { return interceptsAdd(object, name); }
PURE uint64_t isIntercepted(At<Object> prototype, At<Name> name) {
  Object heir{};
  heir.prototype.offset = prototype.offset;
  return mayInterceptAdd(&heir, name.get()) ? isInterceptedSlowly(&heir, name.get()) : 0;
}

PURE void addOutOfLine(At<Object> object, At<Map> map, Value value) { object.get()->addSlot(map.get(), value); }

}  // namespace jsnap::helpers
