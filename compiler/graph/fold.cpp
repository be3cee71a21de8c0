// Local rewrites, used as nodes are made and again by the reducer.
//
// Canonical forms: a constant operand is on the right; a value is unboxed straight from what was
// boxed; a condition that the types decide is a constant. Every rule gives a constant, an input, or a
// node nearer to the leaves or without an exit, so folding ends.
#include <cmath>
#include <optional>

#include "compiler/graph/graph.h"
#include "runtime/bytecode/instruction.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/math-functions.h"

namespace jsnap::compiler {
namespace {

bool isInt32(const Node* node, int32_t value) { return node->isConstant() && node->int32() == value; }
bool isExactInt32(const Node* node) { return node->isConstant() && Value::number(node->float64()).isInt32(); }

/// The int32 that this float is known to equal.
Node* asInt32(Graph& graph, Node* node) {
  if (node->is(Op::Int32ToFloat64)) return (*node)[0];
  return isExactInt32(node) ? graph.int32(static_cast<int32_t>(node->float64())) : nullptr;
}

/// The low 32 bits of a sum of wide integers. `terms` is how many it is known to have.
Node* wrappedSum(Graph& graph, Node* node, unsigned& terms) {
  if (node->is(Op::Int32ToFloat64) || node->is(Op::Uint32ToFloat64)) return (*node)[0];
  if (node->is(Op::IntegerToFloat64)) return graph.pure(Op::WordLow, {(*node)[0]});
  if (node->isConstant()) {
    const double value = node->float64();
    return std::fabs(value) <= 0x1p32 && value == std::trunc(value) ? graph.int32(doubleToInt32(value)) : nullptr;
  }
  if (++terms > hint::kMostWideTerms || (!node->is(Op::Float64Add) && !node->is(Op::Float64Subtract))) return nullptr;
  Node* left = wrappedSum(graph, (*node)[0], terms);
  Node* right = left != nullptr ? wrappedSum(graph, (*node)[1], terms) : nullptr;
  return right != nullptr ? graph.pure(node->is(Op::Float64Add) ? Op::Int32Add : Op::Int32Subtract, {left, right})
                          : nullptr;
}

int32_t evaluateInt32(Op op, uint32_t left, uint32_t right) {
  switch (op) {
    case Op::Int32Add: return static_cast<int32_t>(left + right);
    case Op::Int32Subtract: return static_cast<int32_t>(left - right);
    case Op::Int32Multiply: return static_cast<int32_t>(left * right);
    case Op::Int32And: return static_cast<int32_t>(left & right);
    case Op::Int32Or: return static_cast<int32_t>(left | right);
    case Op::Int32Xor: return static_cast<int32_t>(left ^ right);
    case Op::Int32ShiftLeft: return static_cast<int32_t>(left << (right & 31));
    case Op::Int32ShiftRight: return static_cast<int32_t>(left) >> (right & 31);
    default: return static_cast<int32_t>(left >> (right & 31));
  }
}

Node* foldInt32(Graph& graph, Op op, Node* left, Node* right) {
  if (!right->isConstant()) return nullptr;
  const auto constant = static_cast<uint32_t>(right->int32());
  if (left->isConstant()) return graph.int32(evaluateInt32(op, left->int32(), constant));
  if (op == Op::Int32Multiply) {
    return std::has_single_bit(constant)
               ? graph.pure(Op::Int32ShiftLeft, {left, graph.int32(std::countr_zero(constant))})
               : nullptr;
  }
  if (op != Op::Int32And) return constant == 0 ? left : nullptr;
  const bool keepsAll = constant == UINT32_MAX ||
                        (std::has_single_bit(constant + 1) && left->type.min >= 0 && left->type.max <= right->int32());
  return keepsAll ? left : nullptr;
}

Node* foldFloat64(Graph& graph, Op op, Node* left, Node* right) {
  if (!right->isConstant()) return nullptr;
  const double second = right->float64();
  if (left->isConstant()) {
    const auto kind = static_cast<Arithmetic>(static_cast<int>(op) - static_cast<int>(Op::Float64Add));
    return graph.float64((*applyArithmetic(kind, Value::number(left->float64()), Value::number(second))).asNumber());
  }
  if (op == Op::Float64Multiply && second == 1) return left;
  if (op == Op::Float64Power && second == 2) return graph.pure(Op::Float64Multiply, {left, left});
  int exponent = 0;
  if (op == Op::Float64Divide && std::frexp(second, &exponent) == 0.5 && std::isnormal(1 / second)) {
    return graph.pure(Op::Float64Multiply, {left, graph.float64(1 / second)});
  }
  return nullptr;
}

Node* foldChecked(Graph& graph, Node* node, Node* left, Node* right) {
  if (left->type.isNone() || right->type.isNone()) return nullptr;
  if (node->is(Op::CheckedRemainder)) {
    const bool isMask =
        right->isConstant() && right->int32() > 0 && std::has_single_bit(static_cast<uint32_t>(right->int32()));
    return isMask && left->type.min >= 0 ? graph.pure(Op::Int32And, {left, graph.int32(right->int32() - 1)}) : nullptr;
  }
  if (mayOverflow(node->op, left->type, right->type)) return nullptr;
  if (!node->is(Op::CheckedMultiply))
    return graph.pure(node->is(Op::CheckedAdd) ? Op::Int32Add : Op::Int32Subtract, {left, right});
  const bool mayBeMinusZero =
      (left->type.min < 0 && right->type.min <= 0) || (right->type.min < 0 && left->type.min <= 0);
  return mayBeMinusZero ? nullptr : graph.pure(Op::Int32Multiply, {left, right});
}

Node* foldNumber(Graph& graph, Node* input) {
  if (input->is(Op::BoxFloat64)) return (*input)[0];
  if (input->isConstant() && input->type.is(Type::kNumber)) return graph.float64(input->value().asNumber());
  return input->is(Op::BoxInt32) ? graph.pure(Op::Int32ToFloat64, {(*input)[0]}) : nullptr;
}

Node* foldInteger(Graph& graph, Node* input, bool wraps) {
  if (input->type.is(Type::kInt32)) return graph.pure(Op::Int32ToWord, {graph.pure(Op::UnboxInt32, {input})});
  Node* number = wraps ? foldNumber(graph, input) : nullptr;
  return number != nullptr ? graph.pure(Op::Int32ToWord, {graph.pure(Op::WrapFloat64, {number})}) : nullptr;
}

Node* foldWrap(Graph& graph, Node* input) {
  if (input->isConstant()) return graph.int32(doubleToInt32(input->float64()));
  if (input->is(Op::Float64Truncate)) return graph.pure(Op::WrapFloat64, {(*input)[0]});
  unsigned terms = 1;
  return wrappedSum(graph, input, terms);
}

Node* foldExtreme(Graph& graph, bool isMax, Node* leftFloat, Node* rightFloat) {
  Node* left = asInt32(graph, leftFloat);
  Node* right = asInt32(graph, rightFloat);
  if (left == nullptr || right == nullptr) return nullptr;
  Node* isLess = graph.pure(Op::Int32Less, {left, right});
  return graph.pure(Op::Int32ToFloat64, {graph.pure(Op::Select, {isLess, isMax ? right : left, isMax ? left : right})});
}

Node* foldClamp(Graph& graph, Node* input) {
  if (asInt32(graph, input) == nullptr) return nullptr;
  Node* positive = graph.pure(Op::Float64Max, {input, graph.float64(0)});
  return graph.pure(Op::WrapFloat64, {graph.pure(Op::Float64Min, {positive, graph.float64(UINT8_MAX)})});
}

Node* foldWordEqual(Graph& graph, Node* left, Node* right) {
  if (left == right) return graph.bit(true);
  if (left->isConstant() && right->isConstant()) return graph.bit(left->payload == right->payload);
  if (!left->type.maybe(right->type.bits)) return graph.bit(false);
  if (left->is(Op::BoxBit) && right->isConstant() && right->value().isBoolean()) {
    return right->value().isTrue() ? (*left)[0] : graph.pure(Op::Not, {(*left)[0]});
  }
  if (left->is(Op::Allocate) && (right->is(Op::Allocate) || right->isConstant())) return graph.bit(false);
  return nullptr;
}

Node* foldLess(Graph& graph, Op op, Node* leftNode, Node* rightNode) {
  const Type left = leftNode->type;
  const Type right = rightNode->type;
  if (leftNode == rightNode) return graph.bit(false);
  if (op == Op::Uint32Less && (left.min < 0 || right.min < 0))
    return left.max < 0 && right.min >= 0 ? graph.bit(false) : nullptr;
  return left.max < right.min ? graph.bit(true) : left.min >= right.max ? graph.bit(false) : nullptr;
}

Node* foldFloatCondition(Graph& graph, Op op, Node* leftFloat, Node* rightFloat) {
  if (leftFloat == rightFloat && !leftFloat->type.maybe(Type::kNaN)) return graph.bit(op != Op::Float64Less);
  if (leftFloat->type.is(Type::kNaN) || rightFloat->type.is(Type::kNaN)) return graph.bit(false);
  Node* left = asInt32(graph, leftFloat);
  Node* right = asInt32(graph, rightFloat);
  if (left == nullptr || right == nullptr) return nullptr;
  if (op == Op::Float64LessEqual) return graph.pure(Op::Not, {graph.pure(Op::Int32Less, {right, left})});
  return graph.pure(op == Op::Float64Equal ? Op::Int32Equal : Op::Int32Less, {left, right});
}

Node* foldIsType(Graph& graph, Node* input, unsigned kinds) {
  if (input->type.is(kinds) || !input->type.maybe(kinds)) return graph.bit(input->type.is(kinds));
  return nullptr;
}

Node* foldTruthy(Graph& graph, Node* input) {
  if (input->is(Op::BoxBit)) return (*input)[0];
  if (input->type.is(Type::kInt32))
    return graph.pure(Op::Not, {graph.pure(Op::Int32Equal, {graph.pure(Op::UnboxInt32, {input}), graph.int32(0)})});
  if (input->is(Op::BoxFloat64))
    return graph.pure(Op::Float64Less, {graph.float64(0), graph.pure(Op::Float64Abs, {(*input)[0]})});
  if (input->type.is(Type::kObject | Type::kTrue | Type::kSymbol)) return graph.bit(true);
  return input->type.is(Type::kNullish | Type::kFalse) ? graph.bit(false) : nullptr;
}

Node* foldStrictEqual(Graph& graph, Node* left, Node* right) {
  if (left->type.is(Type::kComparedByBits) || right->type.is(Type::kComparedByBits))
    return graph.pure(Op::WordEqual, {left, right});
  if (left->type.is(Type::kInt32) && right->type.is(Type::kInt32)) {
    return graph.pure(Op::Int32Equal, {graph.pure(Op::UnboxInt32, {left}), graph.pure(Op::UnboxInt32, {right})});
  }
  if (left == right && !left->type.maybe(Type::kNaN)) return graph.bit(true);
  if (left->is(Op::StringOfUnit) && right->is(Op::StringOfUnit))
    return graph.pure(Op::Int32Equal, {(*left)[0], (*right)[0]});
  return nullptr;
}

Node* foldHasBits(Graph& graph, Node* input, int64_t mask) {
  return input->isConstant() ? graph.bit((input->payload & mask) != 0) : nullptr;
}

Node* foldInt32Equal(Graph& graph, Node* left, Node* right) {
  if (left == right || (left->isConstant() && right->isConstant()))
    return graph.bit(left == right || left->int32() == right->int32());
  if ((left->type & right->type).isNone()) return graph.bit(false);
  if (left->is(Op::Int32And) && (*left)[1]->isConstant() && isInt32(right, 0)) {
    return graph.pure(Op::Not, {graph.pure(Op::HasBits, {(*left)[0]}, (*left)[1]->int32())});
  }
  return nullptr;
}

}  // namespace

Node* fold(Graph& graph, Node* node) {
  if (node->inputs.empty() || !node->has(kPure | kRepeatable)) return nullptr;
  Node* first = (*node)[0];
  Node* last = node->inputs.back();
  if (node->has(kCommutes) && first->isConstant()) std::swap(first, last);
  if (node->op >= Op::Int32Add && node->op <= Op::Int32ShiftRightUnsigned)
    return foldInt32(graph, node->op, first, last);
  if (node->op >= Op::Float64Add && node->op <= Op::Float64Power) return foldFloat64(graph, node->op, first, last);
  switch (node->op) {
    case Op::WordAdd:
      if (!last->isConstant()) return nullptr;
      return first->isConstant() ? graph.word(first->payload + last->payload) : last->payload == 0 ? first : nullptr;
    case Op::WordShiftLeft:
    case Op::WordShiftRight:
    case Op::WordShiftRightUnsigned: return isInt32(last, 0) ? first : nullptr;
    case Op::Float64Min:
    case Op::Float64Max: return foldExtreme(graph, node->is(Op::Float64Max), first, last);
    case Op::ClampFloat64: return foldClamp(graph, first);
    case Op::Float64Floor:
    case Op::Float64Ceil:
    case Op::Float64Truncate: return first->type.maybe(Type::kPlainDouble) ? nullptr : first;
    case Op::Float64Canonical: return first->type.maybe(Type::kNaN) ? nullptr : first;
    case Op::Float64Function:
      return first->isConstant()
                 ? graph.float64(applyMathFunction(first->float64(), static_cast<MathFunction>(node->payload)))
                 : nullptr;
    case Op::Select: return first->isConstant() ? (*node)[first->payload != 0 ? 1 : 2] : nullptr;
    case Op::Int32ToFloat64: return first->isConstant() ? graph.float64(first->int32()) : nullptr;
    case Op::Uint32ToFloat64:
      if (first->isConstant()) return graph.float64(static_cast<uint32_t>(first->int32()));
      return first->type.min >= 0 ? graph.pure(Op::Int32ToFloat64, {first}) : nullptr;
    case Op::WrapFloat64: return foldWrap(graph, first);
    case Op::BoxInt32: return first->isConstant() ? graph.constant(Value::int32(first->int32())) : nullptr;
    case Op::BoxBit: return first->isConstant() ? graph.constant(Value::boolean(first->payload != 0)) : nullptr;
    case Op::BoxFloat64:
      if (first->isConstant()) return graph.constant(Value::number(first->float64()));
      return first->type.is(Type::kInt32) ? graph.pure(Op::BoxInt32, {graph.pure(Op::WrapFloat64, {first})}) : nullptr;
    case Op::TagCell:
      return first->isConstant() ? graph.constant(Rep::Tagged, first->payload | node->payload << 32, node->type)
                                 : nullptr;
    case Op::UnboxInt32:
      if (first->is(Op::BoxFloat64)) return graph.pure(Op::WrapFloat64, {(*first)[0]});
      return first->is(Op::BoxInt32) ? (*first)[0] : first->isConstant() ? graph.int32(first->int32()) : nullptr;
    case Op::Payload:
      return first->is(Op::TagCell) ? (*first)[0]
             : first->isConstant()  ? graph.word(first->value().payload())
                                    : nullptr;
    case Op::Not:
      return first->is(Op::Not) ? (*first)[0] : first->isConstant() ? graph.bit(first->payload == 0) : nullptr;
    case Op::WordEqual: return foldWordEqual(graph, first, last);
    case Op::WordIsOneOf:
      return first->isConstant() ? graph.bit(std::ranges::count(node->inputs, first->payload, &Node::payload) > 1)
                                 : nullptr;
    case Op::Int32Equal: return foldInt32Equal(graph, first, last);
    case Op::Int32Less:
    case Op::Uint32Less: return foldLess(graph, node->op, first, last);
    case Op::Float64Equal:
    case Op::Float64Less:
    case Op::Float64LessEqual: return foldFloatCondition(graph, node->op, first, last);
    case Op::HasBits: return foldHasBits(graph, first, node->payload);
    case Op::IsType: return foldIsType(graph, first, node->payload);
    case Op::Truthy: return foldTruthy(graph, first);
    case Op::StrictEqual: return foldStrictEqual(graph, first, last);
    case Op::EqualsAtom: return last->type.maybe(Type::kString) ? nullptr : graph.bit(false);
    case Op::CheckedAdd:
    case Op::CheckedSubtract:
    case Op::CheckedMultiply:
    case Op::CheckedRemainder: return foldChecked(graph, node, first, last);
    case Op::CheckedExactInt32: return first->type.is(Type::kInt32) ? graph.pure(Op::WrapFloat64, {first}) : nullptr;
    case Op::CheckedNumber: return foldNumber(graph, first);
    case Op::CheckedInteger: return foldInteger(graph, first, node->payload == kWrappedInteger);
    case Op::WordLow: return first->is(Op::Int32ToWord) ? (*first)[0] : nullptr;
    case Op::IntegerToFloat64:
      return first->is(Op::Int32ToWord) ? graph.pure(Op::Int32ToFloat64, {(*first)[0]}) : nullptr;
    default: return nullptr;
  }
}

}  // namespace jsnap::compiler
