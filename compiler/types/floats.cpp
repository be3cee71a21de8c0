// The type rules of float operators. An unboxed float has no tag, so kInt32 and its range stand for the values that
// are such integers, and kPlainDouble for every other number but -0 and NaN. It never comes without all of kInt32.
#include "compiler/types/rules.h"

namespace jsnap::compiler {
namespace {

bool mayBeAnyPlain(Type type) { return type.maybe(Type::kPlainDouble); }
bool mayBePlusZero(Type type) { return !(type & Type::range(0, 0)).isNone(); }
bool mayBeZero(Type type) { return mayBePlusZero(type) || type.maybe(Type::kMinusZero); }
bool mayBeBelowZero(Type type) { return type.maybe(Type::kInt32) && type.min < 0; }
bool mayHaveSign(Type type) { return mayBeBelowZero(type) || type.maybe(Type::kMinusZero); }

/// Its int32s, where -0 counts as zero.
Type integersOf(Type type) { return (type & Type::kInt32) | (type.maybe(Type::kMinusZero) ? Type::range(0, 0) : 0); }

Type withSpecials(Type plain, bool minusZero, bool nan) {
  return plain | ((minusZero ? Type::kMinusZero : 0) | (nan ? Type::kNaN : 0));
}

/// `exact` is the same operator on int32s.
Type plainResult(Op exact, Type left, Type right) {
  if (mayBeAnyPlain(left | right)) return Type::kPlainNumber;
  const Type first = integersOf(left);
  const Type second = integersOf(right);
  if (first.isNone() || second.isNone()) return {};
  return mayOverflow(exact, first, second) ? Type::kPlainNumber : rangeOfResult(exact, first, second);
}

Type typeOfArithmetic(Op op, Type left, Type right) {
  const bool hasNaN = (left | right).maybe(Type::kNaN);
  // Infinities are plain numbers, and so is what can underflow.
  const bool bothInfinite = mayBeAnyPlain(left) && mayBeAnyPlain(right);
  const auto eitherWay = [&](auto holds) { return holds(left, right) || holds(right, left); };
  switch (op) {
    case Op::Float64Add:
      return withSpecials(plainResult(Op::Int32Add, left, right), (left & right).maybe(Type::kMinusZero),
                          hasNaN || bothInfinite);
    case Op::Float64Subtract:
      return withSpecials(plainResult(Op::Int32Subtract, left, right),
                          left.maybe(Type::kMinusZero) && mayBePlusZero(right), hasNaN || bothInfinite);
    case Op::Float64Multiply:
      return withSpecials(
          plainResult(Op::Int32Multiply, left, right), eitherWay([](Type one, Type other) {
            return one.maybe(Type::kMinusZero) || (mayBeZero(one) && mayHaveSign(other));
          }),
          hasNaN || eitherWay([](Type one, Type other) { return mayBeZero(one) && mayBeAnyPlain(other); }));
    case Op::Float64Divide:
      return withSpecials(
          Type::kPlainNumber,
          mayBeAnyPlain(left | right) || left.maybe(Type::kMinusZero) || (mayBeZero(left) && mayHaveSign(right)),
          hasNaN || (mayBeZero(left) && mayBeZero(right)));
    case Op::Float64Remainder:
      return withSpecials(Type::kPlainNumber, mayHaveSign(left), hasNaN || mayBeAnyPlain(left) || mayBeZero(right));
    default: return Type::kNumber;
  }
}

Type typeOfAbs(Type input) {
  const Type integers = integersOf(input);
  const Type plain = integers.isNone()           ? Type()
                     : integers.min == INT32_MIN ? Type::kPlainNumber
                                                 : Type::range(0, std::max(-integers.min, integers.max));
  return withSpecials(plain, false, input.maybe(Type::kNaN));
}

}  // namespace

Type floatTypeOf(Type tagged) { return (tagged & Type::kNumber) | (mayBeAnyPlain(tagged) ? Type::kInt32 : 0); }

Type typeOfWrap(Type input) {
  return (input & Type::kInt32) | (input.maybe(Type::kMinusZero | Type::kNaN) ? Type::range(0, 0) : 0);
}

Type typeOfFloat(const Node* node) {
  const Type first = (*node)[0]->type;
  const bool hasNaN = first.maybe(Type::kNaN);
  const bool mayRoundToMinusZero = first.maybe(Type::kMinusZero | Type::kPlainDouble);
  switch (node->op) {
    case Op::Int32ToFloat64:
    case Op::Float64Canonical:
    case Op::Float64Floor: return first;
    case Op::Uint32ToFloat64: return first.min >= 0 ? first : Type::kPlainNumber;
    case Op::Float64Ceil:
    case Op::Float64Truncate: return withSpecials(first, mayRoundToMinusZero, hasNaN);
    case Op::Float64RoundToSingle: return withSpecials(Type::kPlainNumber, mayRoundToMinusZero, hasNaN);
    case Op::Float64Min:
    case Op::Float64Max: return first | node->inputs.back()->type;
    case Op::IntegerToFloat64: return Type::kPlainNumber;
    case Op::FloatOfBits: return Type::kNumber;
    case Op::Float64Abs: return typeOfAbs(first);
    case Op::Float64Sqrt:
      return withSpecials(Type::kPlainNumber, first.maybe(Type::kMinusZero), hasNaN || mayBeBelowZero(first));
    case Op::CheckedNumber:
      return floatTypeOf(first) |
             (node->payload != 0 && first.maybe(Type::kOddball) ? Type::range(0, 1) | Type::kNaN : 0);
    default: return typeOfArithmetic(node->op, first, node->inputs.back()->type);
  }
}

}  // namespace jsnap::compiler
