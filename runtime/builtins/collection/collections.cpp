// Map and Set. What iterates or calls back is in collections.js and set-methods.js.
#include "runtime/builtins/collection/collections.h"

#include <algorithm>

#include "runtime/builtins/array/array-access.h"
#include "runtime/builtins/weak/weak-table.h"
#include "runtime/objects/ordered-table.h"

namespace jsnap {
namespace {

struct MapObject : OrderedTable {
  static constexpr ObjectClass kClass = ObjectClass::Map;
  static constexpr uint32_t kWidth = 2;
};

struct SetObject : OrderedTable {
  static constexpr ObjectClass kClass = ObjectClass::Set;
  static constexpr uint32_t kWidth = 1;
};

template <class Collection>
[[gnu::always_inline]] Result<Value> has(Args args, const char* method) {
  auto* table = TRY(thisObject<Collection>(args, method));
  return Value::boolean(table->template find<Collection::kWidth>(args[0]) != nullptr);
}

template <class Collection>
Result<Value> remove(Args args, const char* method) {
  return Value::boolean(TRY(thisObject<Collection>(args, method))->template remove<Collection::kWidth>(args[0]));
}

/// Whether `new Map(source)` or `new Set(source)` would do nothing but read the source and add to the table.
template <class Collection>
bool copiesUnobservably(Args args) {
  if (args.newTarget() != Value(args.callee()) || !holds(Protector::CollectionIteration)) return false;
  if (const auto* source = dynamicCast<Collection>(args[0]))
    return Value(source->prototype.get()) == args.callee()->prototypeProperty && source->map()->propertyCount == 0 &&
           !source->map()->isDictionary();
  if (!isFastIterableArray(args[0]) || readableArray(args[0]) == nullptr) return false;
  return Collection::kWidth == 1 || std::ranges::all_of(args[0].asObject()->elements->span(), [](Value entry) {
           return readableArray(entry) != nullptr && entry.asObject()->elements->length >= 2;
         });
}

template <class Collection>
Result<Value> constructOrdered(Args args, AtomLiteral fallback, AtomLiteral fill) {
  if (!args[0].isObject() || !copiesUnobservably<Collection>(args))
    return constructCollection<Collection>(args, fallback, fill);
  auto* table = createObject<Collection>(args.callee()->prototypeProperty.asObject());
  if (auto* source = dynamicCast<Collection>(args[0])) {
    table->copyFrom(source);
    return table;
  }
  for (const Value item : args[0].asObject()->elements->span()) {
    const Value* parts = Collection::kWidth == 1 ? &item : item.asObject()->elements->data();
    HeapValue* entry = TRY(table->template findOrAdd<Collection::kWidth>(holeToUndefined(parts[0])));
    if (Collection::kWidth == 2) entry[1] = holeToUndefined(parts[1]);
  }
  return table;
}

}  // namespace

void rehashCollection(Object* object) {
  switch (object->objectClass()) {
    case ObjectClass::Map:
    case ObjectClass::Set: return static_cast<OrderedTable*>(object)->reindex();
    case ObjectClass::WeakMap:
    case ObjectClass::WeakSet: return static_cast<WeakTable*>(object)->rehash();
    default: return;
  }
}

NATIVE(mapConstructor, "Map", 0, kPure | kConstructor) {
  return constructOrdered<MapObject>(args, "$MapPrototype", "$addEntriesFromIterable");
}

NATIVE(mapGet, "Map.prototype.get", 1, kPure) {
  const HeapValue* entry = TRY(thisObject<MapObject>(args, "Map.prototype.get"))->find<2>(args[0]);
  return entry != nullptr ? Value(entry[1]) : Value::undefined();
}

NATIVE(mapSet, "Map.prototype.set", 2, kPure) {
  MapObject* map = TRY(thisObject<MapObject>(args, "Map.prototype.set"));
  TRY(map->findOrAdd<2>(args[0]))[1] = args[1];
  return map;
}

NATIVE(mapHas, "Map.prototype.has", 1, kPure) { return has<MapObject>(args, "Map.prototype.has"); }
NATIVE(mapDelete, "Map.prototype.delete", 1, kPure) { return remove<MapObject>(args, "Map.prototype.delete"); }

NATIVE(mapClear, "Map.prototype.clear", 0, kPure) {
  TRY(thisObject<MapObject>(args, "Map.prototype.clear"))->clear();
  return Value::undefined();
}

NATIVE(mapSize, "get Map.prototype.size", 0, kPure) {
  return Value::number(TRY(thisObject<MapObject>(args, "get Map.prototype.size"))->count());
}

NATIVE(setConstructor, "Set", 0, kPure | kConstructor) {
  return constructOrdered<SetObject>(args, "$SetPrototype", "$addValuesFromIterable");
}

NATIVE(setHas, "Set.prototype.has", 1, kPure) { return has<SetObject>(args, "Set.prototype.has"); }

NATIVE(setAdd, "Set.prototype.add", 1, kPure) {
  SetObject* set = TRY(thisObject<SetObject>(args, "Set.prototype.add"));
  TRY(set->findOrAdd<1>(args[0]));
  return set;
}

NATIVE(setDelete, "Set.prototype.delete", 1, kPure) { return remove<SetObject>(args, "Set.prototype.delete"); }

NATIVE(setClear, "Set.prototype.clear", 0, kPure) {
  TRY(thisObject<SetObject>(args, "Set.prototype.clear"))->clear();
  return Value::undefined();
}

NATIVE(setSize, "get Set.prototype.size", 0, kPure) {
  return Value::number(TRY(thisObject<SetObject>(args, "get Set.prototype.size"))->count());
}

NATIVE(copySet, "$copySet", 1, kPure) {
  auto* copy = createObject<SetObject>(realm()->internal("$SetPrototype").asObject());
  copy->copyFrom(args[0].as<SetObject>());
  return copy;
}

NATIVE(deletedKey, "$deletedKey", 0, kPure) { return OrderedTable::deletedKey(); }

/// The entries array of a collection whose entries have this width; undefined for anything else.
NATIVE(collectionEntries, "$collectionEntries", 2, kPure) {
  const ObjectClass wanted = args[1].asNumber() == MapObject::kWidth ? ObjectClass::Map : ObjectClass::Set;
  if (!args[0].isObject() || args[0].asObject()->objectClass() != wanted) return Value::undefined();
  return args[0].as<OrderedTable>()->entries();
}

}  // namespace jsnap
