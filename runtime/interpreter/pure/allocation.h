// Pure helpers that make cells.
#pragma once

#include "runtime/heap/reservation.h"
#include "runtime/interpreter/calls.h"
#include "runtime/interpreter/pure/pure.h"
#include "runtime/objects/virtual-properties.h"

namespace jsnap::helpers {

PURE uint64_t allocateBytes(uint32_t bytes) { return offsetOf(allocateSlowly(bytes)); }
PURE void reserveCells(Reservation reservation) { jsnap::reserveCells(reservation); }

/// Room for one more; the hole if the object cannot simply have it.
PURE Value growElementsSlowly(Value receiver) {
  if (!receiver.isObject()) return Value::hole();
  auto* object = receiver.as<Array>();
  if (!object->isDenseAndOpen() || object->isExotic() || object->elements->length >= Array::kMaxDenseLength)
    return Value::hole();
  reserveElements(object, object->elements->length + 1);
  return Value::undefined();
}

PURE Value growElements(Value receiver) {
  Object* object = receiver.asObject();
  const bool isNewArray = receiver.isObjectOrOddball() && roots().arrayMap == object->map() && !object->elements;
  auto* elements = isNewArray ? allocateQuickly<Elements>(sizeof(Elements) + kFirstCapacity * sizeof(Value)) : nullptr;
  if (elements == nullptr) return growElementsSlowly(receiver);
  elements->header = Cell::headerFor(CellKind::Elements);
  elements->capacity = kFirstCapacity;
  object->elements = elements;
  return Value::undefined();
}

/// Whether its `prototype` is its own field.
[[gnu::always_inline]] inline bool isPlainConstructor(Value value) {
  return value.isObjectOrOddball() && value.asObject()->objectClass() == ObjectClass::Function &&
         value.as<Function>()->code->isConstructor();
}

PURE Value newObjectSlowly(Function* constructor) {
  return prototypePropertyOf(constructor).isObject() ? Value(*createReceiver(constructor)) : Value::hole();
}
PURE Value newObject(Value newTarget) {
  if (!isPlainConstructor(newTarget) || newTarget.as<Function>()->code->isNative()) return Value::hole();
  auto* constructor = newTarget.as<Function>();
  Map& map = *constructor->code->instanceMap;
  auto* object = constructor->prototypeProperty.isObject() ? allocateQuickly<Object>(map.instanceSize) : nullptr;
  if (object == nullptr) return newObjectSlowly(constructor);
  object->header = offsetOf(&map);
  object->prototype.init(constructor->prototypeProperty.asObject());
  return object;
}
PURE Value newArray(At<ValueArray> values) { return Array::create(values.get()->span()); }
PURE Value newHoles(Value length) {
  if (!length.isInt32() || length.asInt32() < 0) return Value::hole();
  return Array::createWithHoles(length.asInt32(), intrinsic(Intrinsic::ArrayPrototype));
}
PURE Value newRest(Args args, uint32_t first) { return Array::create(args.from(first)); }
PURE Value newArguments(Args args) { return createArguments(args); }
PURE Value newFrame(uint32_t registerCount) { return createCoroutineFrame(registerCount); }

}  // namespace jsnap::helpers
