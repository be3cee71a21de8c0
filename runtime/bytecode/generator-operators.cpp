// Unary, binary and logical operators, as values and as conditions.
#include "runtime/bytecode/generator.h"
#include "runtime/objects/conversions.h"

namespace jsnap::bytecode {
namespace {

bool isArithmetic(const Node* node) { return node->is(NodeKind::Binary) && node->op <= Token::Power; }
bool isNegated(Token op) { return op == Token::NotEqual || op == Token::StrictNotEqual; }

std::optional<Relation> relationOf(Token op) {
  switch (op) {
    case Token::Equal:
    case Token::NotEqual: return Relation::Equal;
    case Token::StrictEqual:
    case Token::StrictNotEqual: return Relation::StrictEqual;
    case Token::Less: return Relation::Less;
    case Token::LessEqual: return Relation::LessEqual;
    case Token::Greater: return Relation::Greater;
    case Token::GreaterEqual: return Relation::GreaterEqual;
    default: return std::nullopt;
  }
}

Opcode opcodeFor(Opcode first, Relation relation) {
  return static_cast<Opcode>(static_cast<int>(first) + static_cast<int>(relation));
}

std::optional<TypeTest> testForTypeName(Text name) {
  if (name.equals("undefined")) return TypeTest::Undefined;
  if (name.equals("string")) return TypeTest::String;
  if (name.equals("number")) return TypeTest::Number;
  if (name.equals("function")) return TypeTest::Callable;
  if (name.equals("object")) return TypeTest::TypeofObject;
  if (name.equals("boolean")) return TypeTest::Boolean;
  if (name.equals("symbol")) return TypeTest::Symbol;
  if (name.equals("bigint")) return TypeTest::BigInt;
  return std::nullopt;
}

}  // namespace

Opcode Generator::arithmeticOpcode(Token op) {
  switch (op) {
    case Token::Plus: return Op::Add;
    case Token::Minus: return Op::Subtract;
    case Token::Star: return Op::Multiply;
    case Token::Slash: return Op::Divide;
    case Token::Percent: return Op::Remainder;
    case Token::Power: return Op::Exponentiate;
    case Token::BitAnd: return Op::BitAnd;
    case Token::BitOr: return Op::BitOr;
    case Token::BitXor: return Op::BitXor;
    case Token::ShiftLeft: return Op::ShiftLeft;
    case Token::ShiftRight: return Op::ShiftRight;
    case Token::ShiftRightUnsigned: return Op::ShiftRightUnsigned;
    default: UNREACHABLE();
  }
}

/// Recognises `x == null`, `x === undefined`, `typeof x === 'string'`, `$isObject(x)` and their like.
std::optional<Generator::TypeCheck> Generator::asTypeCheck(Node* node) {
  if (node->is(NodeKind::Call)) {
    auto* call = node->as<Call>();
    const std::string_view name = intrinsicName(call->callee);
    if (name.empty() || call->arguments.size() != 1) return std::nullopt;
    if (name == "$isObject") return TypeCheck{call->arguments[0], TypeTest::Object, true};
    if (name == "$isCallable") return TypeCheck{call->arguments[0], TypeTest::Callable, true};
  }
  if (!node->is(NodeKind::Binary) || node->op < Token::Equal || node->op > Token::StrictNotEqual) return std::nullopt;
  const bool sense = !isNegated(node->op);
  Node* operand = node->as<Binary>()->left;
  Node* other = node->as<Binary>()->right;
  for (int side = 0; side < 2; side++, std::swap(operand, other)) {
    if (other->is(NodeKind::String)) {
      if (!operand->is(NodeKind::Unary) || operand->op != Token::Typeof) continue;
      if (auto test = testForTypeName(unit_.cookedText(other->as<Literal>()))) {
        return TypeCheck{operand->as<Unary>()->operand, *test, sense, true};
      }
    } else if (const std::optional<Value> value = constantValue(other); value && value->isNullish()) {
      const TypeTest exact = value->isNull() ? TypeTest::Null : TypeTest::Undefined;
      return TypeCheck{operand, relationOf(node->op) == Relation::Equal ? TypeTest::Nullish : exact, sense};
    }
  }
  return std::nullopt;
}

Register Generator::evaluateTested(Node* operand, bool inTypeof) {
  if (inTypeof && operand->is(NodeKind::Identifier)) return loadIdentifier(operand->as<Identifier>(), {}, true);
  return evaluate(operand);
}

void Generator::branch(Node* node, bool sense, Label target) {
  if (!hasStack()) return;
  const uint32_t mark = top_;
  if (const std::optional<Value> value = constantValue(node)) {
    if (toBoolean(*value) == sense) out_.jump(target);
  } else if (node->is(NodeKind::Unary) && node->op == Token::Not) {
    branch(node->as<Unary>()->operand, !sense, target);
  } else if (node->is(NodeKind::Logical) && node->op != Token::Coalesce) {
    const bool decides = node->op == Token::Or;
    const Label skip = decides == sense ? target : out_.newLabel();
    branch(node->as<Binary>()->left, decides, skip);
    branch(node->as<Binary>()->right, sense, target);
    if (decides != sense) out_.bind(skip);
  } else if (node->is(NodeKind::Sequence)) {
    const NodeList items = node->as<ListNode>()->items;
    for (Node* item : items.first(items.size() - 1)) evaluateForEffect(item);
    branch(items.back(), sense, target);
  } else if (const std::optional<TypeCheck> check = asTypeCheck(node)) {
    jumpIfType(evaluateTested(check->operand, check->inTypeof), check->test, check->sense == sense, target);
  } else if (!node->is(NodeKind::Binary) || !branchOnComparison(node->as<Binary>(), sense, target)) {
    emit(Op::JumpIfTruthy, {evaluate(node), sense, target});
  }
  top_ = mark;
}

bool Generator::branchOnComparison(Binary* node, bool sense, Label target) {
  const std::optional<Relation> relation = relationOf(node->op);
  if (!relation) return false;
  const Register left = evaluateBefore(node->left, node->right);
  const Register right = evaluate(node->right);
  at(node);
  emit(opcodeFor(Op::JumpIfEqual, *relation), {left, right, sense != isNegated(node->op), target});
  return true;
}

Register Generator::evaluateUnary(Unary* node, Register wanted) {
  if (const std::optional<Value> value = constantValue(node)) return load(*value, wanted);
  if (node->op == Token::Delete) return evaluateDelete(node->operand, wanted);
  if (node->op == Token::Void) {
    evaluateForEffect(node->operand);
    return load(Value::undefined(), wanted);
  }
  const uint32_t mark = top_;
  const Register operand = evaluateTested(node->operand, node->op == Token::Typeof);
  const Register target = result(wanted, mark);
  at(node);
  switch (node->op) {
    case Token::Not: emit(Op::Not, {target, operand}); break;
    case Token::BitNot: emit(Op::BitNot, {target, operand}); break;
    case Token::Plus: emit(Op::ToNumber, {target, operand}); break;
    case Token::Minus: emit(Op::Negate, {target, operand}); break;
    default: emit(Op::TypeOf, {target, operand});
  }
  return target;
}

/// Generated code has sums of many thousand terms, so the left side is walked in a loop.
Register Generator::evaluateBinary(Binary* node, Register wanted) {
  if (!isArithmetic(node)) return evaluateComparison(node, wanted);
  const size_t base = spine_.size();
  for (spine_.push_back(node); isArithmetic(spine_.back()->left);) spine_.push_back(spine_.back()->left->as<Binary>());
  const uint32_t mark = top_;
  Register value = evaluateBefore(spine_.back()->left, spine_.back()->right);
  while (spine_.size() > base) {
    const Binary* step = spine_.back();
    spine_.pop_back();
    const Register right = evaluate(step->right);
    const Register target = result(step == node ? wanted : Register{}, mark);
    at(step);
    emit(arithmeticOpcode(step->op), {target, value, right});
    value = target;
  }
  return value;
}

Register Generator::evaluateComparison(Binary* node, Register wanted) {
  const uint32_t mark = top_;
  Register target;
  if (const std::optional<TypeCheck> check = asTypeCheck(node)) {
    const Register operand = evaluateTested(check->operand, check->inTypeof);
    emit(Op::TestType, {target = result(wanted, mark), operand, check->test});
  } else {
    const Register left = evaluateBefore(node->left, node->right);
    const Register right = evaluate(node->right);
    const std::optional<Relation> relation = relationOf(node->op);
    const Op opcode = relation ? opcodeFor(Op::Equal, *relation) : node->op == Token::In ? Op::In : Op::InstanceOf;
    at(node);
    emit(opcode, {target = result(wanted, mark), left, right});
  }
  if (isNegated(node->op)) emit(Op::Not, {target, target});
  return target;
}

/// Jumps if the left side of `&&`, `||` or `??` is the result.
void Generator::jumpIfDecided(Token op, Register left, Label target) {
  if (op == Token::Coalesce) return jumpIfType(left, TypeTest::Nullish, false, target);
  emit(Op::JumpIfTruthy, {left, op == Token::Or, target});
}

Register Generator::evaluateLogical(Binary* node, Register wanted) {
  const Register target = scratch(wanted);
  const uint32_t mark = top_;
  const Label done = out_.newLabel();
  const size_t base = spine_.size();
  spine_.push_back(node);
  while (spine_.back()->left->is(NodeKind::Logical) && spine_.back()->left->op == node->op) {
    spine_.push_back(spine_.back()->left->as<Binary>());
  }
  evaluate(spine_.back()->left, target);
  while (spine_.size() > base) {
    Node* right = spine_.back()->right;
    spine_.pop_back();
    top_ = mark;
    jumpIfDecided(node->op, target, done);
    evaluate(right, target);
  }
  top_ = mark;
  out_.bind(done);
  return deliver(target, wanted);
}

}  // namespace jsnap::bytecode
