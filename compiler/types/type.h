// What is known about a value: a set of kinds, and bounds for its int32s.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "runtime/code/value-kinds.h"

namespace jsnap::compiler {

struct Type : ValueKinds {
  uint16_t bits = 0;
  int32_t min = INT32_MIN;
  int32_t max = INT32_MAX;

  constexpr Type() = default;
  constexpr Type(unsigned kinds) : bits(kinds) {}
  /// The part of the range that an int32 can hold.
  static constexpr Type range(int64_t low, int64_t high) {
    Type type(low <= high && low <= INT32_MAX && high >= INT32_MIN ? kInt32 : 0);
    if (type.bits == 0) return type;
    type.min = static_cast<int32_t>(std::max<int64_t>(low, INT32_MIN));
    type.max = static_cast<int32_t>(std::min<int64_t>(high, INT32_MAX));
    return type;
  }

  /// Reads a cell's map.
  static Type of(Value value) { return value.isInt32() ? range(value.asInt32(), value.asInt32()) : kindOf(value); }

  constexpr bool isNone() const { return bits == 0; }
  constexpr bool is(unsigned kinds) const { return (bits & ~kinds) == 0; }
  constexpr bool maybe(unsigned kinds) const { return (bits & kinds) != 0; }
  constexpr bool operator==(const Type&) const = default;

  constexpr Type operator|(Type other) const {
    Type joined = maybe(kInt32) ? *this : other;
    if (maybe(kInt32) && other.maybe(kInt32)) joined = range(std::min(min, other.min), std::max(max, other.max));
    joined.bits = bits | other.bits;
    return joined;
  }
  constexpr Type operator&(Type other) const {
    Type met =
        maybe(kInt32) && other.maybe(kInt32) ? range(std::max(min, other.min), std::min(max, other.max)) : Type();
    met.bits |= bits & other.bits & ~kInt32;
    return met;
  }

  std::string describe() const;
};

}  // namespace jsnap::compiler
