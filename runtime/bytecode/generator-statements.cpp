// Statements, but for loops and those that leave early.
#include <algorithm>

#include "runtime/bytecode/generator.h"

namespace jsnap::bytecode {

void Generator::emitStatements(NodeList statements) {
  for (Node* statement : statements) emitStatement(statement);
}

void Generator::resetCompletion() {
  if (completion_) load(Value::undefined(), completion_);
}

void Generator::emitStatement(Node* node) {
  if (!hasStack()) return;
  const uint32_t mark = top_;
  switch (node->kind) {
    case NodeKind::Empty: break;
    case NodeKind::ExpressionStatement:
      completion_ ? void(evaluate(node->as<Unary>()->operand, completion_))
                  : evaluateForEffect(node->as<Unary>()->operand);
      break;
    case NodeKind::Declaration: emitDeclaration(node->as<Declaration>()); break;
    case NodeKind::FunctionDeclaration: {
      auto* declaration = node->as<FunctionDeclaration>();
      Variable* target = declaration->hoistedTo;
      if (!target) break;
      const Register function = loadVariable(declaration->name->binding);
      target->home == Variable::Home::Global ? storeInVarScope(declaration->name, function, true)
                                             : writeVariable(target, function, Binding::Assign);
      break;
    }
    case NodeKind::Block: emitScoped(node->as<Block>()->scope, [&] { emitStatements(node->as<Block>()->body); }); break;
    case NodeKind::If: emitIf(node->as<Conditional>()); break;
    case NodeKind::Return: emitReturn(node->as<Unary>()); break;
    case NodeKind::Throw: {
      const Register value = evaluate(node->as<Unary>()->operand);
      at(node);
      emit(Op::Throw, {value});
      break;
    }
    case NodeKind::Break:
    case NodeKind::Continue: emitBreakOrContinue(node->as<Identifier>()); break;
    case NodeKind::For:
    case NodeKind::While:
    case NodeKind::DoWhile: emitLoop(node->as<Loop>()); break;
    case NodeKind::ForIn: emitForIn(node->as<ForEach>()); break;
    case NodeKind::ForOf:
    case NodeKind::ForAwaitOf: emitForOf(node->as<ForEach>()); break;
    case NodeKind::Labelled: {
      Control control;
      pushControl(control, Control::Kind::Labelled);
      control.name = node->as<Labelled>()->label;
      emitStatement(node->as<Labelled>()->body);
      popControl(control);
      break;
    }
    case NodeKind::Switch: emitSwitch(node->as<parser::Switch>()); break;
    case NodeKind::Try:
      tryDepth_++;
      emitTry(node->as<Try>());
      tryDepth_--;
      break;
    case NodeKind::With: emitWith(node->as<With>()); break;
    default: UNREACHABLE();
  }
  top_ = mark;
}

void Generator::emitScoped(Scope* scope, Emitter body) {
  if (!scope || !scope->firstVariable) return body();
  const OpenScope open = enterScope(scope);
  emitWithDisposal(scope, body);
  leaveScope(open);
}

void Generator::emitDeclaration(Declaration* node) {
  const DeclarationKind kind = node->declarationKind;
  const uint32_t mark = top_;
  for (Node* item : node->declarators) {
    auto* declarator = item->as<Binary>();
    Node* target = declarator->left;
    if (kind >= DeclarationKind::Using) {
      const Register value = evaluateNamed(declarator->right, target->as<Identifier>()->name);
      at(target);
      callInternal("$addResource", {resources_, value, load(Value::boolean(kind == DeclarationKind::AwaitUsing))});
      bindTarget(target, value, Binding::Initialize);
    } else if (declarator->right) {
      bindValue(target, declarator->right, kind == DeclarationKind::Var ? Binding::Assign : Binding::Initialize);
    } else if (kind != DeclarationKind::Var) {
      Variable* variable = unit_.resolve(target->as<Identifier>()->name);
      storeVariable(variable, load(Value::undefined(), directRegister(variable, Binding::Initialize)),
                    Binding::Initialize);
    }
    top_ = mark;
  }
}

void Generator::emitIf(Conditional* node) {
  resetCompletion();
  const Label done = out_.newLabel();
  Node* rest = node;
  for (; rest && rest->is(NodeKind::If); rest = node->alternate) {
    node = rest->as<Conditional>();
    const Label otherwise = node->alternate ? out_.newLabel() : done;
    branch(node->test, false, otherwise);
    emitStatement(node->consequent);
    if (!node->alternate) continue;
    out_.jump(done);
    out_.bind(otherwise);
  }
  if (rest) emitStatement(rest);
  out_.bind(done);
}

/// Only if every case is a small integer, and they lie close enough together.
bool Generator::emitJumpTable(NodeList cases, Register value, std::span<const Label> bodies, Label otherwise) {
  constexpr size_t kFewestCases = 4;
  constexpr int64_t kMostEntriesPerCase = 12;
  if (cases.size() < kFewestCases) return false;
  int64_t low = INT32_MAX;
  int64_t high = INT32_MIN;
  for (Node* clause : cases) {
    Node* test = clause->as<Case>()->test;
    if (!test) continue;
    const std::optional<Value> constant = test->is(NodeKind::String) ? std::nullopt : constantValue(test);
    if (!constant || !constant->isInt32()) return false;
    low = std::min<int64_t>(low, constant->asInt32());
    high = std::max<int64_t>(high, constant->asInt32());
  }
  const int64_t size = high - low + 1;
  if (size > UINT16_MAX || size > kMostEntriesPerCase * static_cast<int64_t>(cases.size())) return false;
  std::vector<Label> targets(size + 1, otherwise);
  for (size_t i = cases.size(); i-- > 0;) {
    if (Node* test = cases[i]->as<Case>()->test) targets[constantValue(test)->asInt32() - low] = bodies[i];
  }
  out_.emitSwitch(value, static_cast<int32_t>(low), targets);
  return true;
}

void Generator::emitSwitch(parser::Switch* node) {
  std::vector<Node*> tests;
  for (Node* clause : node->cases) {
    Node* test = clause->as<Case>()->test;
    if (test && !test->is(NodeKind::Number) && !test->is(NodeKind::String)) tests.push_back(test);
  }
  const Register value = evaluateBefore(node->discriminant, tests);
  resetCompletion();
  const OpenScope open = enterScope(node->scope);
  Control exit;
  pushControl(exit, Control::Kind::Break);
  std::vector<Label> bodies;
  Label otherwise = exit.label;
  for (Node* clause : node->cases) {
    bodies.push_back(out_.newLabel());
    if (!clause->as<Case>()->test) otherwise = bodies.back();
  }
  if (!emitJumpTable(node->cases, value, bodies, otherwise)) {
    const uint32_t mark = top_;
    for (size_t i = 0; i < bodies.size(); i++) {
      if (Node* test = node->cases[i]->as<Case>()->test)
        emit(Op::JumpIfStrictEqual, {value, evaluate(test), true, bodies[i]});
      top_ = mark;
    }
    out_.jump(otherwise);
  }
  // Variables are declared in the order of the clauses, and each is in doubt once its clause is over.
  Variable* undecided = node->scope->firstVariable;
  for (size_t i = 0; i < bodies.size(); i++) {
    for (; undecided && undecided->position < node->cases[i]->position; undecided = undecided->next) {
      if (undecided->startsAsHole) undecided->state = Variable::State::Unknown;
    }
    out_.bind(bodies[i]);
    emitStatements(node->cases[i]->as<Case>()->body);
  }
  popControl(exit);
  leaveScope(open);
}

void Generator::emitWith(With* node) {
  const Register object = temporary();
  const Register value = evaluate(node->object);
  at(node);
  emit(Op::ToObject, {object, value});
  resetCompletion();
  const OpenScope open = bindScope(node->scope);
  storeSlot(unit_.contexts.size(), 0, object, Binding::Initialize);
  emitStatement(node->body);
  leaveScope(open);
}

void Generator::emitReturn(Unary* node) {
  if (!node->operand) return exitTo(nullptr, load(Value::undefined()));
  if (!control_ && node->operand->is(NodeKind::Conditional)) {
    // Each arm returns by itself, without a move and a jump.
    auto* choice = node->operand->as<Conditional>();
    const Label otherwise = out_.newLabel();
    Unary arm = *node;
    branch(choice->test, false, otherwise);
    arm.operand = choice->consequent;
    emitStatement(&arm);
    out_.bind(otherwise);
    arm.operand = choice->alternate;
    return emitStatement(&arm);
  }
  const Register value = evaluate(node->operand);
  at(node);
  exitTo(nullptr, function_->isAsync && function_->isGenerator ? emitAwait(value) : value);
}

}  // namespace jsnap::bytecode
