// The language's operators on any values. Every tier falls back on these.
#include <cmath>

#include "runtime/objects/conversions.h"
#include "runtime/objects/has-instance.h"
#include "runtime/objects/upcalls.h"
#include "runtime/objects/virtual-properties.h"

namespace jsnap {
namespace {

Ordering orderingOf(int difference) {
  return difference < 0 ? Ordering::Less : difference == 0 ? Ordering::Equal : Ordering::Greater;
}

Ordering reverse(Ordering ordering) {
  return ordering == Ordering::Less ? Ordering::Greater : ordering == Ordering::Greater ? Ordering::Less : ordering;
}

/// `right` is a primitive.
Result<Ordering> compareBigInt(BigInt* left, Value right) {
  if (right.isString() || right.isBigInt()) {
    BigInt* integer = right.isBigInt() ? right.asBigInt() : BigInt::parse(right.asString());
    return integer != nullptr ? orderingOf(BigInt::compare(left, integer)) : Ordering::Unordered;
  }
  const double number = TRY(toNumber(right));
  return std::isnan(number) ? Ordering::Unordered : orderingOf(BigInt::compare(left, number));
}

Value applyToNumbers(Arithmetic op, double left, double right) {
  const auto shiftCount = [&] { return doubleToInt32(right) & 31; };
  switch (op) {
    case Arithmetic::Add: return Value::number(left + right);
    case Arithmetic::Subtract: return Value::number(left - right);
    case Arithmetic::Multiply: return Value::number(left * right);
    case Arithmetic::Divide: return Value::number(left / right);
    case Arithmetic::Remainder: return Value::number(numberRemainder(left, right));
    case Arithmetic::Exponentiate: return Value::number(numberExponentiate(left, right));
    case Arithmetic::BitAnd: return Value::int32(doubleToInt32(left) & doubleToInt32(right));
    case Arithmetic::BitOr: return Value::int32(doubleToInt32(left) | doubleToInt32(right));
    case Arithmetic::BitXor: return Value::int32(doubleToInt32(left) ^ doubleToInt32(right));
    case Arithmetic::ShiftLeft: return Value::int32(doubleToInt32(left) << shiftCount());
    case Arithmetic::ShiftRight: return Value::int32(doubleToInt32(left) >> shiftCount());
    case Arithmetic::ShiftRightUnsigned:
      return Value::number(static_cast<uint32_t>(doubleToInt32(left)) >> shiftCount());
  }
  UNREACHABLE();
}

}  // namespace

double numberRemainder(double left, double right) {
  // Most operands are positive integers.
  if (left > 0 && right >= 1 && left < 0x1p63 && right < 0x1p63 && left == std::trunc(left) &&
      right == std::trunc(right)) {
    return static_cast<double>(static_cast<int64_t>(left) % static_cast<int64_t>(right));
  }
  // fmod is slow. A quotient that a double can hold is right or one too large, and the remainder is exact either way.
  const double dividend = std::abs(left);
  const double divisor = std::abs(right);
  const double quotient = std::trunc(dividend / divisor);
  if (!(quotient < 0x1p53) || std::isinf(divisor)) return std::fmod(left, right);
  const double rest = std::fma(-quotient, divisor, dividend);
  return std::copysign(rest < 0 ? rest + divisor : rest, left);
}

double numberExponentiate(double base, double exponent) {
  // C gives 1 for these.
  if (std::isnan(exponent) || (std::fabs(base) == 1 && std::isinf(exponent))) return NAN;
  return exponent == 2 ? base * base : std::pow(base, exponent);
}

Result<Value> applyArithmetic(Arithmetic op, Value left, Value right) {
  if (left.isNumber() && right.isNumber()) return applyToNumbers(op, left.asNumber(), right.asNumber());
  if (left.isBigInt() && right.isBigInt()) return BigInt::apply(op, left.asBigInt(), right.asBigInt());
  if (op == Arithmetic::Add) {
    left = TRY(toPrimitive(left, PrimitiveHint::Default));
    right = TRY(toPrimitive(right, PrimitiveHint::Default));
    if (left.isString() || right.isString()) {
      String* first = TRY(toString(left));
      return concat(first, TRY(toString(right)));
    }
  }
  left = TRY(toNumeric(left));
  right = TRY(toNumeric(right));
  if (left.isBigInt() != right.isBigInt())
    return throwTypeError("Cannot mix BigInt and other types, use explicit conversions");
  if (left.isBigInt()) return BigInt::apply(op, left.asBigInt(), right.asBigInt());
  return applyToNumbers(op, left.asNumber(), right.asNumber());
}

bool sameValue(Value left, Value right) {
  if (left.isNumber() && right.isNumber()) return Value::number(left.asNumber()) == Value::number(right.asNumber());
  return strictlyEqual(left, right);
}

bool sameValueZero(Value left, Value right) {
  return strictlyEqual(left, right) ||
         (left.isDouble() && right.isDouble() && std::isnan(left.asDouble()) && std::isnan(right.asDouble()));
}

Result<bool> looselyEqual(Value left, Value right) {
  if (left.isNullish() || right.isNullish()) return left.isNullish() && right.isNullish();
  if (left.isObject() && right.isObject()) return left == right;
  if (left.isObject() || right.isObject()) {
    const Value first = TRY(toPrimitive(left, PrimitiveHint::Default));
    return looselyEqual(first, TRY(toPrimitive(right, PrimitiveHint::Default)));
  }
  if (left.isSymbol() || right.isSymbol() || (left.isString() && right.isString())) return strictlyEqual(left, right);
  return TRY(compareValues(left, right)) == Ordering::Equal;
}

Result<Ordering> compareValues(Value left, Value right) {
  left = TRY(toPrimitive(left, PrimitiveHint::Number));
  right = TRY(toPrimitive(right, PrimitiveHint::Number));
  if (left.isString() && right.isString()) return orderingOf(compare(left.asString(), right.asString()));
  if (left.isBigInt()) return compareBigInt(left.asBigInt(), right);
  if (right.isBigInt()) return reverse(TRY(compareBigInt(right.asBigInt(), left)));
  const double first = TRY(toNumber(left));
  const double second = TRY(toNumber(right));
  return first < second    ? Ordering::Less
         : first > second  ? Ordering::Greater
         : first == second ? Ordering::Equal
                           : Ordering::Unordered;
}

Result<bool> ordinaryHasInstance(Value constructor, Value value) {
  if (!isCallable(constructor)) return false;
  auto* function = constructor.as<Function>();
  if (function->code->dispatch == Dispatch::Bound) {
    TRY(checkStack());
    return instanceOf(value, function->context->slots()[0]);
  }
  if (!value.isObject()) return false;
  const Value prototype = TRY(getPrototypeProperty(function));
  if (!prototype.isObject())
    return throwTypeError("Function has non-object prototype '%' in instanceof check", {prototype});
  uint32_t proxies = 0;
  for (Object* above = value.asObject(); above != nullptr;) {
    if (above->isExotic() && ++proxies == kMaxProxyChain) return throwStackOverflow();
    above = above->isExotic() ? TRY(getPrototypeOf(above)) : above->prototype.get();
    if (above == prototype.asObject()) return true;
  }
  return false;
}

Result<bool> instanceOf(Value value, Value target) {
  if (!target.isObject()) return throwTypeError("Right-hand side of 'instanceof' is not an object");
  const bool isOrdinary = holds(Protector::NoExoticPrototypes) && !target.asObject()->isExotic();
  if (!isOrdinary || !isCallable(target) || overridesHasInstance(target.asObject())) {
    const Value method = TRY(getMethod(target, WELL_KNOWN(hasInstance)));
    if (!method.isUndefined() && method != intrinsic(Intrinsic::FunctionHasInstance))
      return toBoolean(TRY(call(method, target, {value})));
    if (method.isUndefined() && !isCallable(target))
      return throwTypeError("Right-hand side of 'instanceof' is not callable");
  }
  return ordinaryHasInstance(target, value);
}

}  // namespace jsnap
