// The type rule of each operator. Each is sound and monotone; an input of no type gives no type.
#include <bit>

#include "compiler/types/rules.h"

namespace jsnap::compiler {
namespace {

struct Range {
  int64_t low;
  int64_t high;
};

Range exactRange(Op op, Type left, Type right) {
  if (op == Op::Int32Add || op == Op::CheckedAdd) return {int64_t{left.min} + right.min, int64_t{left.max} + right.max};
  if (op == Op::Int32Subtract || op == Op::CheckedSubtract)
    return {int64_t{left.min} - right.max, int64_t{left.max} - right.min};
  const auto [low, high] = std::minmax({int64_t{left.min} * right.min, int64_t{left.min} * right.max,
                                        int64_t{left.max} * right.min, int64_t{left.max} * right.max});
  return {low, high};
}

bool fits(Range range) { return range.low >= INT32_MIN && range.high <= INT32_MAX; }
Type clamped(Range range) { return Type::range(range.low, range.high); }
Type wrapped(Range range) { return fits(range) ? clamped(range) : Type::kInt32; }

Type typeOfAnd(Type left, Type right) {
  if (left.min < 0 && right.min < 0) return Type::kInt32;
  return Type::range(0, std::min(left.min >= 0 ? left.max : INT32_MAX, right.min >= 0 ? right.max : INT32_MAX));
}

Type typeOfOr(Type left, Type right) {
  if (left.min < 0 || right.min < 0) return Type::kInt32;
  return Type::range(0, int64_t{std::bit_ceil(static_cast<uint32_t>(left.max | right.max) + 1)} - 1);
}

Type typeOfShift(Op op, Type left, Type right) {
  const bool countIsPlain = right.min >= 0 && right.max < 32;
  const int least = countIsPlain ? right.min : 0;
  const int most = countIsPlain ? right.max : 31;
  if (op == Op::Int32ShiftLeft) {
    return wrapped({std::min(int64_t{left.min} << least, int64_t{left.min} << most),
                    std::max(int64_t{left.max} << least, int64_t{left.max} << most)});
  }
  if (op == Op::Int32ShiftRightUnsigned && left.min < 0)
    return least > 0 ? Type::range(0, UINT32_MAX >> least) : Type::kInt32;
  return Type::range(std::min(left.min >> least, left.min >> most), std::max(left.max >> least, left.max >> most));
}

Type typeOfRemainder(Type left, Type right) {
  // The operator exits unless the divisor is positive.
  const int64_t largest = std::max<int64_t>(int64_t{right.max} - 1, 0);
  return Type::range(left.min >= 0 ? 0 : -largest, left.max <= 0 ? 0 : std::min<int64_t>(left.max, largest));
}

Type typeOfPhi(const Node* phi) {
  Type joined;
  for (const Node* input : phi->inputs) joined = joined | input->type;
  return joined & phi->bound;
}

}  // namespace

bool mayOverflow(Op op, Type left, Type right) { return !fits(exactRange(op, left, right)); }
Type rangeOfResult(Op op, Type left, Type right) { return clamped(exactRange(op, left, right)); }

Type inferType(const Node* node) {
  if (node->is(Op::Phi)) return typeOfPhi(node);
  if (!hasTypeRule(node)) return node->type;
  for (const Node* input : node->inputs) {
    if (input->type.isNone()) return {};
  }
  if (node->rep == Rep::Float64) return typeOfFloat(node);
  const Type first = node->inputs[0]->type;
  const Type last = node->inputs.back()->type;
  switch (node->op) {
    case Op::Int32Add:
      if (node->payload != 0) return clamped(exactRange(node->op, first, last));
      [[fallthrough]];
    case Op::Int32Subtract:
    case Op::Int32Multiply: return wrapped(exactRange(node->op, first, last));
    case Op::CheckedAdd:
    case Op::CheckedSubtract:
    case Op::CheckedMultiply: return clamped(exactRange(node->op, first, last));
    case Op::CheckedRemainder: return typeOfRemainder(first, last);
    case Op::Int32And: return typeOfAnd(first, last);
    case Op::Int32Or:
    case Op::Int32Xor: return typeOfOr(first, last);
    case Op::Int32ShiftLeft:
    case Op::Int32ShiftRight:
    case Op::Int32ShiftRightUnsigned: return typeOfShift(node->op, first, last);
    case Op::Int32LeadingZeros: return Type::range(0, 32);
    case Op::Select: return node->inputs[1]->type | last;
    case Op::BoxInt32:
    case Op::BoxBit: return first;
    case Op::BoxFloat64: return (first | Type::kPlainDouble) & (node->payload != 0 ? Type::kNumber : Type::kDouble);
    case Op::WrapFloat64: return typeOfWrap(first);
    case Op::ClampFloat64: return Type::range(0, UINT8_MAX);
    case Op::CheckedExactInt32: return first & Type::kInt32;
    // Its users lie behind a check of the tag.
    case Op::UnboxInt32: return first & Type::kInt32;
    case Op::TypeOf:
    case Op::StringOfUnit: return Type::kString;
    case Op::TagCell:
      if (static_cast<Value::Tag>(node->payload) == Value::Tag::String) return Type::kString;
      return static_cast<Value::Tag>(node->payload) == Value::Tag::BigInt ? Type::kBigInt : Type::kInternal;
    default: return node->rep == Rep::Int32 ? Type::kInt32 : Type::kAny;
  }
}

std::string Type::describe() const {
  constexpr const char* kNames[] = {"undefined",    "null",  "false",  "true",    "hole",   "int32",
                                    "plain-double", "-0",    "NaN",    "string",  "symbol", "bigint",
                                    "function",     "array", "object", "internal"};
  if (*this == Type(kAny) || *this == Type(kAny & ~kHole)) return "any";
  const bool hasAllDoubles = (bits & kDouble) == kDouble;
  std::string text;
  for (unsigned i = 0; i < std::size(kNames); i++) {
    const unsigned kind = 1U << i;
    if (!maybe(kind) || (hasAllDoubles && (kind == kMinusZero || kind == kNaN))) continue;
    text += text.empty() ? "" : "|";
    const bool isRange = kind == kInt32 && (min != INT32_MIN || max != INT32_MAX);
    text += isRange                                 ? std::to_string(min) + ".." + std::to_string(max)
            : hasAllDoubles && kind == kPlainDouble ? "double"
                                                    : kNames[i];
  }
  return text.empty() ? "none" : text;
}

}  // namespace jsnap::compiler
