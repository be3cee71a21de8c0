// Loads and stores by index that run no JavaScript.
#include "runtime/interpreter/operations.h"
#include "runtime/objects/element-bits.h"
#include "runtime/objects/prototype-elements.h"

namespace jsnap {

Value loadElement(Value receiver, uint32_t index, uint8_t& seen) {
  if (receiver.isString()) {
    String* string = receiver.asString();
    if (index >= string->length && !builtinPrototypesLackElements()) return Value::hole();
    seen |= hint::kStringElement | (index < string->length ? 0 : hint::kAbsentElement);
    return index < string->length ? String::fromCodeUnit(string->at(index)) : Value::undefined();
  }
  if (!receiver.isObject()) return Value::hole();
  if (auto* array = dynamicCast<TypedArray>(receiver)) {
    const uint32_t length = array->fastLength();
    if (length == 0) return Value::hole();
    seen |= hint::kTypedElement | (index < length ? 0 : hint::kAbsentElement);
    if (index >= length) return Value::undefined();
    return valueFromBits(array->type(), loadBits(array->type(), array->fastData(), index));
  }
  Object* object = receiver.asObject();
  if (object->isExotic()) return Value::hole();
  const OwnProperty element = findElement(object, index);
  if (element ? element.isAccessor() : !prototypesLackElements(object)) return Value::hole();
  seen |= object->elements->isSparse() ? hint::kOther
          : element                    ? hint::kDenseElement
                                       : hint::kDenseElement | hint::kAbsentElement;
  return element ? element.value() : Value::undefined();
}

bool storeElement(Value receiver, uint32_t index, Value value, StoreMode mode, uint8_t& seen) {
  if (!receiver.isObject()) return false;
  if (auto* array = dynamicCast<TypedArray>(receiver)) {
    const ElementType type = array->type();
    const uint32_t length = array->fastLength();
    if (mode == StoreMode::Define || length == 0 || !(holdsBigInts(type) ? value.isBigInt() : value.isNumber()))
      return false;
    seen |= hint::kTypedElement | (index < length ? 0 : hint::kAbsentElement);
    const uint64_t bits = value.isBigInt() ? bigIntToUint64(value.asBigInt()) : bitsFromNumber(type, value.asNumber());
    if (index < length) storeBits(type, array->fastData(), index, bits);
    return true;
  }
  Object* object = receiver.asObject();
  if (object->isExotic() || (object->map()->flags & (Map::kNotExtensible | Map::kPrototype)) != 0) return false;
  const OwnProperty element = findElement(object, index);
  if (element ? element.attributes != attr::kDefault : !prototypesLackElements(object)) return false;
  const bool isSparse = object->elements->isSparse();
  if (!element && isSparse && object->objectClass() == ObjectClass::Array &&
      !findNamed(object, COMMON_ATOM(length)).isWritable())
    return false;
  seen |= isSparse || index > object->elements->length ? hint::kOther
          : element                                    ? hint::kDenseElement
                                                       : hint::kDenseElement | hint::kAbsentElement;
  putElement(object, index, value, attr::kDefault);
  return true;
}

}  // namespace jsnap
