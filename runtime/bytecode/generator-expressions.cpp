// Dispatch on expressions, constants, and the forms that only choose or sequence other expressions.
#include "runtime/bytecode/generator.h"
#include "runtime/bytecode/source.h"
#include "runtime/bytecode/tree-queries.h"
#include "runtime/objects/conversions.h"

namespace jsnap::bytecode {
namespace {

/// As messages show it. False for an expression that has no short text.
bool appendDescription(std::u16string& out, Node* node, int depth) {
  if (depth == 0) return false;
  switch (node->kind) {
    case NodeKind::Identifier:
    case NodeKind::This: node->as<Identifier>()->name->text.appendTo(out); return true;
    case NodeKind::Member:
    case NodeKind::PrivateMember:
      if (!appendDescription(out, node->as<Member>()->object, depth - 1)) return false;
      out += node->isOptional ? u"?." : u".";
      node->as<Member>()->name->text.appendTo(out);
      return true;
    case NodeKind::Index:
      if (!appendDescription(out, node->as<Binary>()->left, depth - 1)) return false;
      out += u'[';
      if (!appendDescription(out, node->as<Binary>()->right, depth - 1)) return false;
      out += u']';
      return true;
    case NodeKind::Call:
      if (!appendDescription(out, node->as<Call>()->callee, depth - 1)) return false;
      out += u"(...)";
      return true;
    default: return false;
  }
}

}  // namespace

Register Generator::evaluate(Node* node, Register wanted) {
  if (!hasStack()) return result(wanted, top_);
  switch (node->kind) {
    case NodeKind::Identifier:
      if (node->as<Identifier>()->name->word == Word::Undefined && constantValue(node)) return load({}, wanted);
      return loadIdentifier(node->as<Identifier>(), wanted);
    case NodeKind::String: {
      constexpr uint32_t kLongestShared = 64;
      const Text text = unit_.cookedText(node->as<Literal>());
      if (text.length <= kLongestShared) return loadName(unit_.parse.names.intern(text), wanted);
      return load(unit_.stringValue(text), wanted);
    }
    case NodeKind::Null:
    case NodeKind::True:
    case NodeKind::False:
    case NodeKind::Elision:
    case NodeKind::Number:
    case NodeKind::BigInt: return load(*constantValue(node), wanted);
    case NodeKind::This: at(node); return loadThis(wanted);
    case NodeKind::NewTarget: return loadVariable(unit_.resolve(implicit_.newTarget), wanted);
    case NodeKind::PrivateName: return loadVariable(unit_.resolve(node->as<Identifier>()->name), wanted);
    case NodeKind::Intrinsic: {
      const Register target = result(wanted, top_);
      emit(Op::GetInternal, {target, constantFor(unit_.concatenate("$", node->as<Identifier>()->name->text))});
      return target;
    }
    case NodeKind::ImportMeta: return callInternal("$importMeta", {loadModule()}, wanted);
    case NodeKind::ImportCall: {
      auto* call = node->as<Binary>();
      const Register specifier = evaluateBefore(call->left, call->right);
      const Register attributes = call->right ? evaluate(call->right) : load(Value::undefined());
      at(node);
      return callInternal("$importDynamically", {{kCalleeRegister}, specifier, attributes}, wanted);
    }
    case NodeKind::RegExp: return evaluateRegExp(node->as<parser::RegExp>(), wanted);
    case NodeKind::Template: return evaluateTemplate(node->as<ListNode>(), wanted);
    case NodeKind::Array: return evaluateArray(node->as<ListNode>()->items, wanted);
    case NodeKind::Object: return evaluateObject(node->as<ListNode>(), wanted);
    case NodeKind::Function: return createClosure(node->as<Function>(), wanted);
    case NodeKind::Class: return evaluateClass(node->as<Class>(), wanted);
    case NodeKind::Sequence: {
      const NodeList items = node->as<ListNode>()->items;
      for (Node* item : items.first(items.size() - 1)) evaluateForEffect(item);
      return evaluate(items.back(), wanted);
    }
    case NodeKind::Unary: return evaluateUnary(node->as<Unary>(), wanted);
    case NodeKind::Update: return evaluateUpdate(node->as<Unary>(), wanted, true);
    case NodeKind::Await: {
      const Register value = evaluate(node->as<Unary>()->operand);
      at(node);
      return emitAwait(value, wanted);
    }
    case NodeKind::Yield: return evaluateYield(node->as<Unary>(), wanted);
    case NodeKind::YieldStar: return evaluateYieldStar(node->as<Unary>(), wanted);
    case NodeKind::OptionalChain: {
      const Register target = scratch(wanted);
      evaluateOptionalChain(Value::undefined(), target, [&] { evaluate(node->as<Unary>()->operand, target); });
      return deliver(target, wanted);
    }
    case NodeKind::Binary: return evaluateBinary(node->as<Binary>(), wanted);
    case NodeKind::Logical: return evaluateLogical(node->as<Binary>(), wanted);
    case NodeKind::Assign: return evaluateAssignment(node->as<Binary>(), wanted);
    case NodeKind::Index:
    case NodeKind::Member:
    case NodeKind::PrivateMember: return evaluateProperty(node, wanted);
    case NodeKind::Call: return evaluateCall(node->as<Call>(), wanted);
    case NodeKind::New: {
      const uint32_t mark = top_;
      const Register function = evaluateBefore(node->as<Call>()->callee, node->as<Call>()->arguments);
      return emitConstruct(node->as<Call>(), function, function, wanted, mark);
    }
    case NodeKind::TaggedTemplate: return evaluateTaggedTemplate(node->as<Call>(), wanted);
    case NodeKind::Conditional: return evaluateConditional(node->as<Conditional>(), wanted);
    default: UNREACHABLE();
  }
}

Register Generator::preserve(Register value, NodeList later) {
  return value.isMutable && mayAssignRegister(later, value.index) ? copy(value) : value;
}

Register Generator::evaluateBefore(Node* node, NodeList later) { return preserve(evaluate(node), later); }

Register Generator::evaluateNamed(Node* node, Name* name, Register wanted) {
  if (name && isAnonymousDefinition(node)) {
    if (name->text.equals("*default*")) name = unit_.nameOf("default");
    (node->is(NodeKind::Class) ? node->as<Class>()->name : node->as<Function>()->name) = name;
  }
  return evaluate(node, wanted);
}

/// The same, for a name that is only known at run time.
Register Generator::evaluateKeyed(Node* node, Register key, Register wanted) {
  if (!isAnonymousDefinition(node)) return evaluate(node, wanted);
  if (node->is(NodeKind::Class)) return evaluateClass(node->as<Class>(), wanted, key);
  const Register function = evaluate(node, wanted);
  callInternal("$setFunctionName", {function, key});
  return function;
}

void Generator::evaluateForEffect(Node* node) {
  if (!hasStack()) return;
  const uint32_t mark = top_;
  if (node->is(NodeKind::Update)) {
    evaluateUpdate(node->as<Unary>(), {}, false);
  } else if (node->is(NodeKind::Sequence)) {
    for (Node* item : node->as<ListNode>()->items) evaluateForEffect(item);
  } else if (node->is(NodeKind::Logical) && node->op != Token::Coalesce) {
    const Label done = out_.newLabel();
    branch(node->as<Binary>()->left, node->op == Token::Or, done);
    evaluateForEffect(node->as<Binary>()->right);
    out_.bind(done);
  } else if (node->is(NodeKind::Conditional)) {
    auto* conditional = node->as<Conditional>();
    const Label otherwise = out_.newLabel();
    const Label done = out_.newLabel();
    branch(conditional->test, false, otherwise);
    evaluateForEffect(conditional->consequent);
    out_.jump(done);
    out_.bind(otherwise);
    evaluateForEffect(conditional->alternate);
    out_.bind(done);
  } else if (node->is(NodeKind::Unary) && (node->op == Token::Not || node->op == Token::Void)) {
    evaluateForEffect(node->as<Unary>()->operand);
  } else if (!node->is(NodeKind::String) && !node->is(NodeKind::Number)) {
    evaluate(node);
  }
  top_ = mark;
}

std::optional<Value> Generator::constantValue(Node* node) {
  switch (node->kind) {
    case NodeKind::Null: return Value::null();
    case NodeKind::True:
    case NodeKind::False: return Value::boolean(node->is(NodeKind::True));
    case NodeKind::Elision: return Value::hole();
    case NodeKind::Number: return Value::number(node->as<Number>()->value);
    case NodeKind::String: return unit_.stringValue(unit_.cookedText(node->as<Literal>()));
    case NodeKind::BigInt: {
      std::u16string digits;
      unit_.cookedText(node->as<Literal>()).appendTo(digits);
      std::erase(digits, u'_');
      if (const BigInt* value = BigInt::parse(stringOf(Text::of(digits)))) return value;
      unit_.fail(node->position, "Maximum BigInt size exceeded");
      return Value::undefined();
    }
    case NodeKind::Identifier: {
      Name* name = node->as<Identifier>()->name;
      if (name->word != Word::Undefined) return std::nullopt;
      const Variable* variable = unit_.resolve(name);
      if (variable->home != Variable::Home::Global || mayBeShadowed(variable)) return std::nullopt;
      return Value::undefined();
    }
    case NodeKind::Unary: {
      Node* operand = node->as<Unary>()->operand;
      if (!operand->is(NodeKind::Number)) return std::nullopt;
      const double number = operand->as<Number>()->value;
      if (node->op == Token::Minus) return Value::number(-number);
      if (node->op == Token::Not) return Value::boolean(number == 0);
      if (node->op == Token::Void) return Value::undefined();
      return std::nullopt;
    }
    default: return std::nullopt;
  }
}

Register Generator::evaluateConditional(Conditional* node, Register wanted) {
  const Register target = result(wanted, top_);
  const uint32_t mark = top_;
  const Label otherwise = out_.newLabel();
  const Label done = out_.newLabel();
  branch(node->test, false, otherwise);
  evaluate(node->consequent, target);
  top_ = mark;
  out_.jump(done);
  out_.bind(otherwise);
  evaluate(node->alternate, target);
  top_ = mark;
  out_.bind(done);
  return target;
}

/// `chain` leaves its value in `wanted`, unless one of its links finds null or undefined.
Register Generator::evaluateOptionalChain(Value shortCircuit, Register wanted, Emitter chain) {
  const uint32_t mark = top_;
  const Label outer = optionalExit_;
  const Label exit = optionalExit_ = out_.newLabel();
  const Label done = out_.newLabel();
  chain();
  optionalExit_ = outer;
  out_.jump(done);
  out_.bind(exit);
  load(shortCircuit, wanted);
  out_.bind(done);
  top_ = mark;
  return wanted;
}

void Generator::checkOptional(const Node* link, Register value) {
  if (link->isOptional) jumpIfType(value, TypeTest::Nullish, true, optionalExit_);
}

/// Loads the expression's text for a message, or undefined.
Register Generator::describe(Node* node) {
  constexpr int kDeepestShown = 6;
  // A built-in's own variables mean nothing to its caller.
  if (unit_.isSelfHosted()) return load(Value::undefined());
  if (node && node->is(NodeKind::Identifier)) return loadName(node->as<Identifier>()->name);
  std::u16string text;
  if (!node || !appendDescription(text, node, kDeepestShown)) return load(Value::undefined());
  return loadName(unit_.parse.names.intern(Text::of(text)));
}

}  // namespace jsnap::bytecode
