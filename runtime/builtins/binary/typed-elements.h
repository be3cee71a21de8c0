// Elements of typed arrays, as the specification reads and writes them.
#pragma once

#include "runtime/builtins/binary/array-buffer.h"
#include "runtime/objects/element-bits.h"

namespace jsnap {

// clang-format off
#define JSNAP_ELEMENT_TYPES(X) \
  X(Int8) X(Uint8) X(Uint8Clamped) X(Int16) X(Uint16) X(Int32) X(Uint32) X(Float32) X(Float64) X(Float16) \
  X(BigInt64) X(BigUint64)
// clang-format on

inline Result<uint64_t> bitsFromValue(ElementType type, Value value) {
  if (holdsBigInts(type)) return bigIntToUint64(TRY(toBigInt(value)));
  return bitsFromNumber(type, TRY(toNumber(value)));
}

/// Undefined when the index is not valid now.
inline Value loadElement(const TypedArray* array, uint64_t index) {
  if (index >= currentLength(array)) return Value::undefined();
  return valueFromBits(array->type(), loadBits(array->type(), bytesOf(array).data(), index));
}

/// TypedArraySetElement: converts, and then stores if the index is valid.
inline Result<> storeElement(const TypedArray* array, uint64_t index, Value value) {
  const uint64_t bits = TRY(bitsFromValue(array->type(), value));
  if (index < currentLength(array)) storeBits(array->type(), bytesOf(array).data(), index, bits);
  return {};
}

}  // namespace jsnap
