// Abstract operations that the methods of buffers and views share.
#pragma once

#include <algorithm>

#include "runtime/objects/conversions.h"
#include "runtime/objects/errors.h"

namespace jsnap {

/// ToIndex. The RangeError's message may show the value as `%`.
inline Result<uint64_t> toIndex(Value value, const char* message) {
  if (value.isInt32() && value.asInt32() >= 0) [[likely]]
    return value.payload();
  const double integer = TRY(toIntegerOrInfinity(value));
  if (integer < 0 || integer >= 0x1p53) return throwRangeError(message, {value});
  return static_cast<uint64_t>(integer);
}

/// Counts from the end when negative, and is clamped to the length.
inline Result<uint32_t> toRelativeIndex(Value value, uint32_t length, uint32_t ifUndefined) {
  if (value.isUndefined()) return ifUndefined;
  const double relative = value.isInt32() ? value.asInt32() : TRY(toIntegerOrInfinity(value));
  return static_cast<uint32_t>(std::clamp<double>(relative < 0 ? relative + length : relative, 0, length));
}

/// SpeciesConstructor.
Result<Value> speciesConstructor(Object* object, Value fallback);

}  // namespace jsnap
