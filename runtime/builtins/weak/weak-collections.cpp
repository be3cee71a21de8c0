// WeakMap and WeakSet, and the weak cells that weak-references.js builds on.
#include "runtime/base/options.h"
#include "runtime/builtins/realm/core-operations.h"
#include "runtime/builtins/weak/weak-table.h"

namespace jsnap {
namespace {

struct WeakMapObject : WeakTable {
  static constexpr ObjectClass kClass = ObjectClass::WeakMap;
};

struct WeakSetObject : WeakTable {
  static constexpr ObjectClass kClass = ObjectClass::WeakSet;
};

struct WeakCell : Object {
  static constexpr ObjectClass kClass = ObjectClass::WeakRef;
  HeapValue pair;
};

Result<> checkWeakMapKey(Value key) {
  if (!canBeHeldWeakly(key)) return throwTypeError("Invalid value used as weak map key");
  return {};
}

}  // namespace

NATIVE(weakMapConstructor, "WeakMap", 0, kPure | kConstructor) {
  return constructCollection<WeakMapObject>(args, "$WeakMapPrototype", "$addEntriesFromIterable");
}

NATIVE(weakMapDelete, "WeakMap.prototype.delete", 1, kPure) {
  return Value::boolean(TRY(thisObject<WeakMapObject>(args, "WeakMap.prototype.delete"))->remove(args[0]));
}

NATIVE(weakMapGet, "WeakMap.prototype.get", 1, kPure) {
  const HeapValue* pair = TRY(thisObject<WeakMapObject>(args, "WeakMap.prototype.get"))->find(args[0]);
  return pair != nullptr ? Value(pair[1]) : Value::undefined();
}

NATIVE(weakMapSet, "WeakMap.prototype.set", 2, kPure) {
  WeakMapObject* map = TRY(thisObject<WeakMapObject>(args, "WeakMap.prototype.set"));
  TRY(checkWeakMapKey(args[0]));
  map->put(args[0], args[1]);
  return map;
}

NATIVE(weakMapHas, "WeakMap.prototype.has", 1, kPure) {
  return Value::boolean(TRY(thisObject<WeakMapObject>(args, "WeakMap.prototype.has"))->find(args[0]) != nullptr);
}

NATIVE(weakMapGetOrInsert, "WeakMap.prototype.getOrInsert", 2, kPure) {
  WeakMapObject* map = TRY(thisObject<WeakMapObject>(args, "WeakMap.prototype.getOrInsert"));
  TRY(checkWeakMapKey(args[0]));
  if (const HeapValue* pair = map->find(args[0])) return pair[1];
  map->put(args[0], args[1]);
  return args[1];
}

NATIVE(weakMapGetOrInsertComputed, "WeakMap.prototype.getOrInsertComputed", 2, kPure) {
  WeakMapObject* map = TRY(thisObject<WeakMapObject>(args, "WeakMap.prototype.getOrInsertComputed"));
  TRY(checkWeakMapKey(args[0]));
  if (!isCallable(args[1])) return throwNotCallable(args[1]);
  if (const HeapValue* pair = map->find(args[0])) return pair[1];
  const Value value = TRY(call(args[1], Value::undefined(), {args[0]}));
  map->put(args[0], value);
  return value;
}

NATIVE(weakSetConstructor, "WeakSet", 0, kPure | kConstructor) {
  return constructCollection<WeakSetObject>(args, "$WeakSetPrototype", "$addValuesFromIterable");
}

NATIVE(weakSetDelete, "WeakSet.prototype.delete", 1, kPure) {
  return Value::boolean(TRY(thisObject<WeakSetObject>(args, "WeakSet.prototype.delete"))->remove(args[0]));
}

NATIVE(weakSetHas, "WeakSet.prototype.has", 1, kPure) {
  return Value::boolean(TRY(thisObject<WeakSetObject>(args, "WeakSet.prototype.has"))->find(args[0]) != nullptr);
}

NATIVE(weakSetAdd, "WeakSet.prototype.add", 1, kPure) {
  WeakSetObject* set = TRY(thisObject<WeakSetObject>(args, "WeakSet.prototype.add"));
  if (!canBeHeldWeakly(args[0])) return throwTypeError("Invalid value used in weak set");
  set->put(args[0], Value::undefined());
  return set;
}

/// [the keys, with their values for a WeakMap; whether it is one]. What is left depends on the collector.
NATIVE(previewWeakEntries, "$previewWeakEntries", 1, kLooks) {
  const bool isMap = dynamicCast<WeakMapObject>(args[0]) != nullptr;
  CHECK(isMap || dynamicCast<WeakSetObject>(args[0]) != nullptr);
  const std::span<HeapValue> pairs = args[0].as<WeakTable>()->pairs();
  Array* entries = Array::create(pairs.size());
  for (size_t i = 0; i < pairs.size(); i += 2) {
    if (pairs[i].isOddball()) continue;
    appendElement(entries, pairs[i]);
    if (isMap) appendElement(entries, pairs[i + 1]);
  }
  const Value preview[] = {entries, Value::boolean(isMap)};
  return Array::create(preview);
}

NATIVE(canHoldWeakly, "$canBeHeldWeakly", 1, kPure) { return Value::boolean(canBeHeldWeakly(args[0])); }

NATIVE(createWeakCell, "$createWeakCell", 1, kPure) {
  WeakPairs* pair = createWeakPairs(1);
  pair->at(WeakPairs::kPrefix) = args[0];
  auto* cell = createObject<WeakCell>(nullptr);
  cell->pair = Value::internal(pair);
  return cell;
}

// What a collection keeps depends on addresses; until the first, nothing has died.
NATIVE(readWeakCell, "$readWeakCell", 1, kPure) {
  if (stats.collections != 0) noteLook("a weak reference");
  const Value target = args[0].as<WeakCell>()->pair.as<WeakPairs>()->at(WeakPairs::kPrefix);
  return target.isHole() ? Value::undefined() : target;
}

NATIVE(collectionCount, "$collectionCount", 0, kPure) {
  if (stats.collections != 0) noteLook("a weak reference");
  return Value::number(stats.collections);
}

}  // namespace jsnap
