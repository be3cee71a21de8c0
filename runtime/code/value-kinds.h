// The kinds of values that the compiler's types are sets of. Machine code is checked against them under --verify.
#pragma once

#include <cmath>

#include "runtime/objects/object.h"

namespace jsnap {

struct ValueKinds {
  enum Bits : uint16_t {
    // The first five are 1 << their Value::Oddball.
    kUndefined = 1 << 0,
    kNull = 1 << 1,
    kFalse = 1 << 2,
    kTrue = 1 << 3,
    kHole = 1 << 4,
    kInt32 = 1 << 5,
    kPlainDouble = 1 << 6,  // Any double but the next two. That is by its tag: it may be integral.
    kMinusZero = 1 << 7,
    kNaN = 1 << 8,
    kString = 1 << 9,
    kSymbol = 1 << 10,
    kBigInt = 1 << 11,
    kFunction = 1 << 12,
    kArray = 1 << 13,
    kOtherObject = 1 << 14,
    kInternal = 1 << 15,

    kNullish = kUndefined | kNull,
    kBoolean = kFalse | kTrue,
    kOddball = kNullish | kBoolean | kHole,
    kDouble = kPlainDouble | kMinusZero | kNaN,
    kPlainNumber = kInt32 | kPlainDouble,
    kNumber = kInt32 | kDouble,
    kObject = kFunction | kArray | kOtherObject,
    kObjectOrOddball = kObject | kOddball,
    kComparedByBits = kObjectOrOddball | kSymbol | kInternal,
    kAny = UINT16_MAX,
  };

  static Bits kindOf(Value value) {
    if (value.isOddball()) return static_cast<Bits>(1 << value.bits());
    if (value.isDouble()) {
      return std::isnan(value.asDouble()) ? kNaN : value == Value::rawDouble(-0.0) ? kMinusZero : kPlainDouble;
    }
    if (value.isObject()) {
      const Object* object = value.asObject();
      return object->isCallable() ? kFunction : object->objectClass() == ObjectClass::Array ? kArray : kOtherObject;
    }
    return value.isInt32()    ? kInt32
           : value.isString() ? kString
           : value.isSymbol() ? kSymbol
           : value.isBigInt() ? kBigInt
                              : kInternal;
  }
  constexpr bool operator==(const ValueKinds&) const = default;
};

}  // namespace jsnap
