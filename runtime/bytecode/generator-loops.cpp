// Loops.
#include <algorithm>

#include "runtime/bytecode/compile-source.h"
#include "runtime/bytecode/generator.h"
#include "runtime/bytecode/tree-queries.h"
#include "runtime/objects/vm.h"

namespace jsnap::bytecode {
namespace {

Node* boundTarget(ForEach* node) {
  Node* target = node->target;
  return target->is(NodeKind::Declaration) ? target->as<Declaration>()->declarators[0]->as<Binary>()->left : target;
}

}  // namespace

Generator::LoopState Generator::beginLoop() {
  const Label header = out_.here();
  emit(Op::LoopHeader);
  return {header, out_.here(), static_cast<uint32_t>(resumeLabels_.size())};
}

void Generator::endLoop(const LoopState& loop) {
  emit(Op::Loop, {loop.header});
  if (resumeLabels_.size() == loop.firstResume) return;
  // Whatever resumes inside the loop comes in through its header.
  std::vector<Label> targets(resumeLabels_.begin() + loop.firstResume, resumeLabels_.end());
  targets.push_back(loop.afterHeader);
  out_.insertSwitch(loop.afterHeader, resumePoint_, static_cast<int32_t>(loop.firstResume), targets);
  std::fill(resumeLabels_.begin() + loop.firstResume, resumeLabels_.end(), loop.header);
}

void Generator::emitLoopBody(Node* body) {
  Control next;
  pushControl(next, Control::Kind::Continue);
  emitStatement(body);
  popControl(next);
}

void Generator::emitLoop(Loop* node) {
  const size_t contextCount = unit_.contexts.size();
  emitScoped(node->scope, [&] {
    const bool isDeclaration = node->init && node->init->is(NodeKind::Declaration);
    if (node->init) isDeclaration ? emitStatement(node->init) : evaluateForEffect(node->init);
    // Each iteration has its own copy of captured `let` variables.
    const bool copies =
        unit_.contexts.size() > contextCount && node->init->as<Declaration>()->declarationKind == DeclarationKind::Let;
    auto copyContext = [&] { emit(Op::CloneContext, {currentContext(), currentContext()}); };
    if (copies) {
      const NodeList declarators = node->init->as<Declaration>()->declarators;
      auto captures = [](Node* item) {
        return item->as<Binary>()->left->isPattern() || mayCaptureScope(item->as<Binary>()->right);
      };
      if (std::any_of(declarators.begin(), declarators.end(), captures)) copyContext();
    }
    resetCompletion();

    Control exit;
    pushControl(exit, Control::Kind::Break);
    const LoopState loop = beginLoop();
    const bool testsFirst = !node->is(NodeKind::DoWhile);
    if (node->test && testsFirst) branch(node->test, false, exit.label);
    emitLoopBody(node->body);
    if (copies) copyContext();
    if (node->update) evaluateForEffect(node->update);
    if (!testsFirst) branch(node->test, false, exit.label);
    at(node);
    endLoop(loop);
    popControl(exit);
  });
}

/// The loop's own variables are in scope there, and uninitialised.
Register Generator::evaluateSubject(ForEach* node) {
  const Register subject = temporary();
  Scope* scope = makeScope();
  const bool isCaptured = node->scope->firstVariable && mayCaptureScope(node->subject);
  for (const Variable* variable = node->scope->firstVariable; variable; variable = variable->next) {
    addHiddenVariable(scope, variable->name, variable->kind)->isCaptured = isCaptured && variable->isCaptured;
  }
  const OpenScope open = bindScope(scope);
  evaluate(node->subject, subject);
  leaveScope(open);
  resetCompletion();
  return subject;
}

/// The register in which each iteration's value arrives. It is the variable's own, if that is a plain `let` or `const`.
Register Generator::iterationRegister(ForEach* node) {
  const Register value = temporary();
  if (Variable* variable = node->scope->firstVariable; variable && !boundTarget(node)->isPattern()) {
    variable->home = Variable::Home::Register;
    variable->index = value.index;
  }
  return value;
}

void Generator::emitIteration(ForEach* node, Register value) {
  Control next;
  pushControl(next, Control::Kind::Continue);
  emitScoped(node->scope, [&] {
    const DeclarationKind kind = node->target->is(NodeKind::Declaration)
                                     ? node->target->as<Declaration>()->declarationKind
                                     : DeclarationKind::Var;
    if (kind >= DeclarationKind::Using) {
      callInternal("$addResource", {resources_, value, load(Value::boolean(kind == DeclarationKind::AwaitUsing))});
    }
    Node* target = boundTarget(node);
    bindTarget(target, value, kind == DeclarationKind::Var ? Binding::Assign : Binding::Initialize);
    if (node->is(NodeKind::ForIn) && target->is(NodeKind::Identifier)) {
      forInLoop_->key = unit_.resolve(target->as<Identifier>()->name);
    }
    emitStatement(node->body);
  });
  popControl(next);
}

void Generator::emitForIn(ForEach* node) {
  if (node->target->is(NodeKind::Declaration) && node->target->as<Declaration>()->declarators[0]->as<Binary>()->right) {
    emitStatement(node->target);
  }
  Control exit;
  const Register object = evaluateSubject(node);
  pushControl(exit, Control::Kind::Break);
  at(node->subject);
  jumpIfType(object, TypeTest::Nullish, true, exit.label);
  emit(Op::ToObject, {object, object});
  const Variable nothing{};
  ForInLoop forIn{&nothing, temporary(), loadInt(0), forInLoop_};
  emit(Op::ForInKeys, {forIn.keys, object});

  const Register key = iterationRegister(node);
  const Label next = out_.newLabel();
  const LoopState loop = beginLoop();
  emit(Op::ForInKey, {key, object, forIn.keys, forIn.index});
  const Label isKey = out_.newLabel();
  jumpIfType(key, TypeTest::Nullish, false, isKey);
  jumpIfType(key, TypeTest::Null, true, exit.label);
  out_.jump(next);
  out_.bind(isKey);
  forInLoop_ = &forIn;
  emitIteration(node, key);
  forInLoop_ = forIn.outer;
  out_.bind(next);
  emit(Op::Increment, {forIn.index, forIn.index});
  endLoop(loop);
  popControl(exit);
}

void Generator::requireIteratorResult(Register value) {
  const Label isObject = out_.newLabel();
  jumpIfType(value, TypeTest::Object, true, isObject);
  throwError("$typeError", "Iterator result % is not an object", value);
  out_.bind(isObject);
}

void Generator::closeAsyncIterator(Register iterator) {
  const Label done = out_.newLabel();
  const Register close = callInternal("$getMethod", {iterator, loadName(unit_.nameOf("return"))});
  jumpIfType(close, TypeTest::Undefined, true, done);
  emit(Op::Call, {close, close, iterator});
  requireIteratorResult(emitAwait(close));
  out_.bind(done);
}

void Generator::emitForOf(ForEach* node) {
  const bool isAsync = node->is(NodeKind::ForAwaitOf);
  const Register iterator = evaluateSubject(node);
  // A plain array is indexed. It then stands for its iterator, and has the hole for a `next` method.
  const Register next = load(Value::hole());
  const Register index = isAsync ? Register{} : loadInt(0);
  const Register value = iterationRegister(node);
  const Label isReady = out_.newLabel();
  at(node->subject);
  if (!isAsync) jumpIfType(iterator, TypeTest::FastArray, true, isReady);
  if (isAsync || usesOriginals()) {
    callInternal(isAsync ? "$getAsyncIterator" : iterationInternal("$getIterator"), {iterator, describe(node->subject)},
                 iterator);
  } else {
    // The method is found here, so that each loop has feedback of its own.
    const Label hasMethod = out_.newLabel();
    deliver(iterator, next);
    jumpIfType(iterator, TypeTest::Nullish, true, hasMethod);
    emit(Op::GetNamed, {next, iterator, out_.addConstant(WELL_KNOWN(iterator))});
    out_.bind(hasMethod);
    callInternal("$getIteratorFrom", {iterator, next, describe(node->subject)}, iterator);
  }
  getNamed(iterator, "next", next);
  out_.bind(isReady);
  top_ = value.index + 1;

  Control exit;
  pushControl(exit, Control::Kind::Break);
  const LoopState loop = beginLoop();
  const Label isArray = out_.newLabel();
  const Label hasValue = out_.newLabel();
  if (!isAsync) jumpIfType(next, TypeTest::Hole, true, isArray);
  emit(Op::Call, {value, next, iterator});
  if (isAsync) emitAwait(value, value);
  requireIteratorResult(value);
  emit(Op::JumpIfTruthy, {getNamed(value, "done"), true, exit.label});
  getNamed(value, "value", value);
  if (!isAsync) {
    out_.jump(hasValue);
    out_.bind(isArray);
    emit(Op::JumpIfLess, {index, getNamed(iterator, "length"), false, exit.label});
    emit(Op::GetKeyed, {value, iterator, index});
    emit(Op::Increment, {index, index});
  }
  out_.bind(hasValue);
  top_ = value.index + 1;

  Control cleanup;
  pushControl(cleanup, Control::Kind::Cleanup);
  emitIteration(node, value);
  popControl(cleanup);
  at(node);
  endLoop(loop);

  auto closeWith = [&](std::string_view internal) {
    const Label done = out_.newLabel();
    jumpIfType(next, TypeTest::Hole, true, done);
    callInternal(internal, {iterator});
    out_.bind(done);
  };
  auto onExit = [&] { isAsync ? closeAsyncIterator(iterator) : closeWith("$iteratorClose"); };
  auto onThrow = [&] {
    if (!isAsync) return closeWith("$iteratorCloseQuietly");
    const Label start = out_.here();
    closeAsyncIterator(iterator);
    const Label end = out_.here();
    emit(Op::Throw, {cleanup.value});
    out_.bindHandler(start, end, temporary());
  };
  emitCleanups(cleanup, onExit, onThrow);
  popControl(exit);
}

}  // namespace jsnap::bytecode
