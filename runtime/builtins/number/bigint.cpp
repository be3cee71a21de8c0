// The BigInt constructor and its methods.
#include <cmath>

#include "runtime/builtins/binary/buffer-operations.h"
#include "runtime/builtins/number/number.h"
#include "runtime/interpreter/native.h"
#include "runtime/objects/bigint-conversions.h"

namespace jsnap {
namespace {

Result<BigInt*> thisBigInt(Value value, const char* method) {
  if (value.isObject() && value.asObject()->objectClass() == ObjectClass::BigIntWrapper)
    value = value.as<Wrapper>()->primitive;
  if (!value.isBigInt()) return throwTypeError("BigInt.prototype.% requires that 'this' be a BigInt", {method});
  return value.asBigInt();
}

Result<BigInt*> wrapArgument(Args args, bool isSigned) {
  if (args[0].isInt32() && args[0].asInt32() >= 0 && args[1].isBigInt())
    return wrapBigInt(args[1].asBigInt(), args[0].asInt32(), isSigned);
  const uint64_t bits = TRY(toIndex(args[0], "Invalid value: not (convertible to) a safe integer"));
  return wrapBigInt(TRY(toBigInt(args[1])), bits, isSigned);
}

}  // namespace

NATIVE(bigIntConstructor, "BigInt", 1, kPure | kConstructor) {
  if (!args.newTarget().isUndefined()) return throwTypeError("BigInt is not a constructor");
  if (args[0].isInt32()) return BigInt::fromInt64(args[0].asInt32());
  const Value primitive = args[0].isObject() ? TRY(toPrimitive(args[0], PrimitiveHint::Number)) : args[0];
  if (!primitive.isNumber()) return toBigInt(primitive);
  if (!isIntegral(primitive.asNumber()))
    return throwRangeError("The number % cannot be converted to a BigInt because it is not an integer", {primitive});
  return bigIntFromDouble(primitive.asNumber());
}

NATIVE(bigIntAsUintN, "BigInt.asUintN", 2, kPure) { return wrapArgument(args, false); }
NATIVE(bigIntAsIntN, "BigInt.asIntN", 2, kPure) { return wrapArgument(args, true); }

NATIVE(bigIntToString, "BigInt.prototype.toString", 0, kPure) {
  BigInt* value = TRY(thisBigInt(args.thisValue(), "toString"));
  const unsigned radix = TRY(toRadix(args[0]));
  if ((value->limbCount + 1) * 64.0 > String::kMaxLength * std::log2(radix))
    return throwRangeError("Invalid string length");
  return value->toString(radix);
}

NATIVE(bigIntValueOf, "BigInt.prototype.valueOf", 0, kPure) { return thisBigInt(args.thisValue(), "valueOf"); }

}  // namespace jsnap
