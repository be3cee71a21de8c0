// The specification's type conversions and comparisons, and its operators on any values.
#pragma once

#include "runtime/objects/bigint.h"
#include "runtime/objects/object.h"
#include "runtime/objects/vm.h"

namespace jsnap {

inline bool toBoolean(Value value) {
  if (value.isObjectOrOddball()) return value.bits() > Value::kFalse;
  if (value.isInt32()) return value.asInt32() != 0;
  if (value.isDouble()) return value.asDouble() < 0 || value.asDouble() > 0;
  // A string's length and a BigInt's limb count are in the same place.
  return value.isSymbol() || value.as<Name>()->length != 0;
}

enum class PrimitiveHint : uint8_t { Default, Number, String };
Result<Value> toPrimitive(Value value, PrimitiveHint hint);
Result<Value> ordinaryToPrimitive(Object* object, PrimitiveHint hint);

double stringToNumber(String* string);
Result<double> toNumberSlowly(Value value);
inline Result<double> toNumber(Value value) { return value.isNumber() ? value.asNumber() : toNumberSlowly(value); }
/// A number or a BigInt.
Result<Value> toNumeric(Value value);
Result<double> toIntegerOrInfinity(Value value);
Result<uint64_t> toLength(Value value);
Result<uint64_t> lengthOfArrayLike(Object* object);

int32_t wrapLargeDouble(double value);
inline int32_t doubleToInt32(double value) {
  constexpr double kInt64Range = 0x1p63;
  if (value > -kInt64Range && value < kInt64Range) [[likely]]
    return static_cast<int32_t>(static_cast<int64_t>(value));
  return wrapLargeDouble(value);
}
inline Result<int32_t> toInt32(Value value) {
  if (value.isInt32()) return value.asInt32();
  return doubleToInt32(TRY(toNumber(value)));
}
inline Result<uint32_t> toUint32(Value value) { return static_cast<uint32_t>(TRY(toInt32(value))); }

String* numberToString(double value);
Result<String*> toStringSlowly(Value value);
inline Result<String*> toString(Value value) { return value.isString() ? value.asString() : toStringSlowly(value); }
Result<PropertyKey> toPropertyKey(Value value);
Result<Object*> toObjectSlowly(Value value);
inline Result<Object*> toObject(Value value) { return value.isObject() ? value.asObject() : toObjectSlowly(value); }
/// Where a primitive other than null and undefined finds its methods.
Object* prototypeOfPrimitive(Value value);
[[gnu::always_inline]] inline String* typeOf(Value value) {
  if (value.isNumber()) return COMMON_ATOM(number);
  if (value.isString()) return COMMON_ATOM(string);
  if (value.isObject()) return value.asObject()->isCallable() ? COMMON_ATOM(function) : COMMON_ATOM(object);
  if (value.isBoolean()) return COMMON_ATOM(boolean);
  if (value.isOddball()) return value.isNull() ? COMMON_ATOM(object) : COMMON_ATOM(undefined);
  return value.isSymbol() ? COMMON_ATOM(symbol) : COMMON_ATOM(bigint);
}
/// CreateListFromArrayLike.
Result<ValueArray*> listFromArrayLike(Value value);

inline bool strictlyEqual(Value left, Value right) {
  if (left.isObjectOrOddball() || right.isObjectOrOddball()) return left == right;
  if (left.isString()) return right.isString() && equal(left.asString(), right.asString());
  if (left.isNumber()) return right.isNumber() && left.asNumber() == right.asNumber();
  return left.isBigInt() && right.isBigInt() ? BigInt::compare(left.asBigInt(), right.asBigInt()) == 0 : left == right;
}
bool sameValue(Value left, Value right);
bool sameValueZero(Value left, Value right);
Result<bool> looselyEqual(Value left, Value right);

enum class Ordering : uint8_t { Less, Equal, Greater, Unordered };
/// Converts the left first.
Result<Ordering> compareValues(Value left, Value right);
Result<Value> applyArithmetic(Arithmetic op, Value left, Value right);
double numberRemainder(double left, double right);
double numberExponentiate(double base, double exponent);

Result<bool> instanceOf(Value value, Value target);
Result<bool> ordinaryHasInstance(Value constructor, Value value);

}  // namespace jsnap
