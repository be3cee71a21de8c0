// Loads and stores by index that run no JavaScript.
#include <algorithm>
#include <cmath>

#include "runtime/interpreter/operations.h"
#include "runtime/objects/prototype-elements.h"

namespace jsnap {
namespace {

template <class Visit>
auto visitElementType(ElementType type, Visit visit) {
  switch (type) {
    case ElementType::Int8: return visit(int8_t{});
    case ElementType::Uint8:
    case ElementType::Uint8Clamped: return visit(uint8_t{});
    case ElementType::Int16: return visit(int16_t{});
    case ElementType::Uint16: return visit(uint16_t{});
    case ElementType::Int32: return visit(int32_t{});
    case ElementType::Uint32: return visit(uint32_t{});
    case ElementType::Float32: return visit(float{});
    default: return visit(double{});
  }
}

bool hasFastElement(TypedArray* array, uint32_t index) {
  return array->type() <= ElementType::Float64 && index < array->fastLength();
}

void storeTyped(TypedArray* array, uint32_t index, double number) {
  if (array->type() == ElementType::Uint8Clamped) number = number > 0 ? std::nearbyint(std::min(number, 255.0)) : 0;
  visitElementType(array->type(), [&]<class T>(T) {
    reinterpret_cast<T*>(array->fastData())[index] =
        std::is_integral_v<T> ? static_cast<T>(doubleToInt32(number)) : static_cast<T>(number);
  });
}

}  // namespace

Value loadElement(Value receiver, uint32_t index, uint8_t& seen) {
  if (receiver.isString()) {
    String* string = receiver.asString();
    if (index >= string->length && !builtinPrototypesLackElements()) return Value::hole();
    seen |= hint::kStringElement | (index < string->length ? 0 : hint::kAbsentElement);
    return index < string->length ? String::fromCodeUnit(string->at(index)) : Value::undefined();
  }
  if (!receiver.isObject()) return Value::hole();
  if (auto* array = dynamicCast<TypedArray>(receiver)) {
    if (!hasFastElement(array, index)) {
      if (!hasFastElement(array, 0)) return Value::hole();
      seen |= hint::kTypedElement | hint::kAbsentElement;
      return Value::undefined();
    }
    seen |= hint::kTypedElement;
    return visitElementType(array->type(),
                            [&]<class T>(T) { return Value::number(reinterpret_cast<T*>(array->fastData())[index]); });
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
    if (mode == StoreMode::Define || !value.isNumber()) return false;
    const bool isInside = hasFastElement(array, index);
    if (!isInside && !hasFastElement(array, 0)) return false;
    seen |= hint::kTypedElement | (isInside ? 0 : hint::kAbsentElement);
    if (isInside) storeTyped(array, index, value.asNumber());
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
