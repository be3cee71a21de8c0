// How the String built-ins read their receiver and arguments.
#pragma once

#include <algorithm>

#include "runtime/interpreter/native.h"
#include "runtime/objects/array.h"
#include "runtime/objects/conversions.h"

namespace jsnap {

inline String* emptyString() { return &*roots().emptyString; }

/// RequireObjectCoercible on the receiver of a method of String.prototype.
inline Result<> requireCoercibleReceiver(Args args) {
  if (!args.thisValue().isNullish()) return {};
  return throwTypeError("String.prototype.% called on null or undefined", {args.callee()->code->name.get()});
}

inline Result<String*> thisString(Args args) {
  if (args.thisValue().isString()) [[likely]]
    return args.thisValue().asString();
  TRY(requireCoercibleReceiver(args));
  return toString(args.thisValue());
}

/// ToIntegerOrInfinity, cut down to a range that is still far beyond any string.
inline Result<int64_t> toPosition(Value value) {
  if (value.isInt32()) [[likely]]
    return int64_t{value.asInt32()};
  return static_cast<int64_t>(std::clamp(TRY(toIntegerOrInfinity(value)), -0x1p53, 0x1p53));
}

/// A position clamped to 0...length.
inline Result<uint32_t> clampedPosition(Value value, uint32_t length, uint32_t ifUndefined = 0) {
  if (value.isUndefined()) return ifUndefined;
  return static_cast<uint32_t>(std::clamp<int64_t>(TRY(toPosition(value)), 0, length));
}

/// The same, but counted from the end when negative.
inline Result<uint32_t> relativePosition(Value value, uint32_t length, uint32_t ifUndefined = 0) {
  if (value.isUndefined()) return ifUndefined;
  const int64_t position = TRY(toPosition(value));
  return static_cast<uint32_t>(std::clamp<int64_t>(position < 0 ? position + length : position, 0, length));
}

/// Adds to a new array that holds the pieces of a string.
inline Result<> appendPiece(Array* array, Value piece) {
  if (array->elements->length == Array::kMaxDenseLength) return throwRangeError("Invalid array length");
  appendElement(array, piece);
  return {};
}

inline std::u16string_view wideText(String* string) { return {string->wide().data(), string->length}; }

}  // namespace jsnap
