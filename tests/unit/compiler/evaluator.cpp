#include "tests/unit/compiler/evaluator.h"

#include <algorithm>
#include <cmath>
#include <compare>

#include "runtime/objects/conversions.h"
#include "runtime/objects/element-bits.h"
#include "runtime/objects/math-functions.h"

namespace jsnap::compiler {
namespace {

Value apply(Arithmetic op, Value left, Value right) {
  return Value::number((*applyArithmetic(op, left, right)).asNumber());
}
Value wrap(Value number) { return apply(Arithmetic::BitOr, number, Value::int32(0)); }
Value asUnsigned(Value number) { return apply(Arithmetic::ShiftRightUnsigned, number, Value::int32(0)); }
Value narrow(Value number) { return Value::number(number.asNumber()); }
std::optional<Value> ifInt32(Value number) { return number.isInt32() ? std::optional(number) : std::nullopt; }

Arithmetic arithmeticOf(Op op, Op first, Arithmetic firstKind) {
  return static_cast<Arithmetic>(static_cast<int>(firstKind) + static_cast<int>(op) - static_cast<int>(first));
}

/// A double cannot hold every product, so the high half is multiplied apart.
Value wrappedProduct(Value left, Value right) {
  const Value high = apply(Arithmetic::BitAnd, right, Value::int32(~0xffff));
  const Value low = apply(Arithmetic::BitAnd, right, Value::int32(0xffff));
  return wrap(
      apply(Arithmetic::Add, wrap(apply(Arithmetic::Multiply, left, high)), apply(Arithmetic::Multiply, left, low)));
}

Value constantOf(const Node* node) {
  switch (node->rep) {
    case Rep::Int32: return Value::int32(node->int32());
    case Rep::Float64: return Value::number(node->float64());
    case Rep::Bit: return Value::boolean(node->payload != 0);
    default: return node->value();
  }
}

std::optional<Value> compute(const Node* node, std::span<const Value> inputs) {
  const Op op = node->op;
  const Value first = inputs.front();
  const Value last = inputs.back();
  if (op >= Op::Int32And && op <= Op::Int32ShiftRightUnsigned)
    return wrap(apply(arithmeticOf(op, Op::Int32And, Arithmetic::BitAnd), first, last));
  if (op >= Op::Float64Add && op <= Op::Float64Power)
    return apply(arithmeticOf(op, Op::Float64Add, Arithmetic::Add), first, last);
  if (op >= Op::CheckedAdd && op <= Op::CheckedRemainder) {
    if (op >= Op::CheckedDivide && last.asInt32() <= 0) return {};
    return ifInt32(apply(arithmeticOf(op, Op::CheckedAdd, Arithmetic::Add), first, last));
  }
  switch (op) {
    case Op::Int32Add: return wrap(apply(Arithmetic::Add, first, last));
    case Op::Int32Subtract: return wrap(apply(Arithmetic::Subtract, first, last));
    case Op::Int32Multiply: return wrappedProduct(first, last);
    case Op::Int32LeadingZeros: return Value::int32(std::countl_zero(first.payload()));
    case Op::Float64Min:
    case Op::Float64Max: {
      if (std::isunordered(first.asNumber(), last.asNumber())) return Value::number(NAN);
      return std::is_lt(std::strong_order(first.asNumber(), last.asNumber())) == (op == Op::Float64Min) ? first : last;
    }
    case Op::ClampFloat64:
      return Value::int32(static_cast<int>(bitsFromNumber(ElementType::Uint8Clamped, first.asNumber())));
    case Op::Float64Abs: return Value::number(std::fabs(first.asNumber()));
    case Op::Float64Floor: return Value::number(std::floor(first.asNumber()));
    case Op::Float64Ceil: return Value::number(std::ceil(first.asNumber()));
    case Op::Float64Truncate: return Value::number(std::trunc(first.asNumber()));
    case Op::Float64Sqrt: return Value::number(std::sqrt(first.asNumber()));
    case Op::Float64RoundToSingle: return Value::number(static_cast<double>(static_cast<float>(first.asNumber())));
    case Op::Float64Function:
      return Value::number(applyMathFunction(first.asNumber(), static_cast<MathFunction>(node->payload)));
    case Op::TypeOf: return typeOf(first);
    case Op::StringOfUnit: return String::fromCodeUnit(first.asInt32());
    case Op::Select: return first.isTrue() ? inputs[1] : last;
    case Op::Uint32ToFloat64: return asUnsigned(first);
    case Op::WrapFloat64: return wrap(first);
    case Op::Float64Canonical:
    case Op::Int32ToFloat64:
    case Op::BoxInt32:
    case Op::BoxFloat64:
    case Op::BoxBit: return first;
    // Its users lie behind a check of the tag.
    case Op::UnboxInt32: return ifInt32(first);
    case Op::Not: return Value::boolean(!toBoolean(first));
    case Op::Truthy: return Value::boolean(toBoolean(first));
    case Op::WordEqual: return Value::boolean(first == last);
    case Op::WordIsOneOf: return Value::boolean(std::ranges::count(inputs.subspan(1), first) != 0);
    case Op::Int32Equal:
    case Op::Float64Equal:
    case Op::StrictEqual: return Value::boolean(strictlyEqual(first, last));
    case Op::Int32Less:
    case Op::Float64Less: return Value::boolean(first.asNumber() < last.asNumber());
    case Op::Float64LessEqual: return Value::boolean(first.asNumber() <= last.asNumber());
    case Op::Uint32Less: return Value::boolean(asUnsigned(first).asNumber() < asUnsigned(last).asNumber());
    case Op::HasBits: return Value::boolean(toBoolean(apply(Arithmetic::BitAnd, first, Value::int32(node->int32()))));
    case Op::IsType: return Value::boolean(contains(Type(node->payload), first));
    case Op::CheckedExactInt32: return ifInt32(first);
    case Op::CheckedNumber:
      if (first.isOddball() && node->payload != 0) return Value::number(*toNumber(first));
      return first.isNumber() ? std::optional(narrow(first)) : std::nullopt;
    default: UNREACHABLE();
  }
}

}  // namespace

Node* variable(Graph& graph, Rep rep, Type type, Value value) {
  Node* node = graph.create(Op::Phi, {}, static_cast<int64_t>(value.bits()), rep);
  node->type = type;
  return node;
}

std::optional<Value> evaluate(const Node* node) {
  if (node->is(Op::Phi)) return node->value();
  if (node->isConstant()) return constantOf(node);
  std::vector<Value> inputs;
  for (const Node* input : node->inputs) {
    const std::optional<Value> value = evaluate(input);
    if (!value) return {};
    inputs.push_back(*value);
  }
  return compute(node, inputs);
}

bool contains(Type type, Value value) {
  const Type own = Type::of(value);
  return (type & own) == own;
}

}  // namespace jsnap::compiler
