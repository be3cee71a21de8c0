// Leaving statements early: break, continue, return and exceptions, and the code that must run on the way.
#include <algorithm>
#include <utility>

#include "runtime/bytecode/generator.h"

namespace jsnap::bytecode {

void Generator::pushControl(Control& control, Control::Kind kind) {
  control.kind = kind;
  control.name = nullptr;
  control.outer = std::exchange(control_, &control);
  if (kind == Control::Kind::Cleanup) {
    control.value = temporary();
    control.start = out_.here();
  } else {
    control.label = out_.newLabel();
  }
}

void Generator::popControl(Control& control) {
  control_ = control.outer;
  if (control.kind == Control::Kind::Cleanup) {
    control.end = out_.here();
  } else {
    out_.bind(control.label);
  }
}

void Generator::emitBreakOrContinue(Identifier* node) {
  const bool isBreak = node->is(NodeKind::Break);
  const Control::Kind kind = isBreak ? Control::Kind::Break : Control::Kind::Continue;
  Control* outermostLoop = nullptr;
  Control* control = control_;
  for (; node->name ? control->name != node->name : control->kind != kind; control = control->outer) {
    if (control->kind == Control::Kind::Continue) outermostLoop = control;
  }
  exitTo(node->name && !isBreak ? outermostLoop : control);
}

/// With no target it returns the value.
void Generator::exitTo(Control* target, Register value) {
  Control* control = control_;
  while (control != target && control->kind != Control::Kind::Cleanup) control = control->outer;
  if (control == target) return target ? out_.jump(target->label) : emit(Op::Return, {value});

  if (!target) deliver(value, control->value);
  std::vector<Control::Exit>& exits = control->exits;
  auto exit = std::find_if(exits.begin(), exits.end(), [target](const auto& other) { return other.target == target; });
  if (exit == exits.end()) exit = exits.insert(exit, {target, out_.newLabel()});
  out_.jump(exit->label);
}

void Generator::emitCleanups(Control& cleanup, Emitter onExit, Emitter onThrow) {
  const uint32_t mark = top_;
  for (const Control::Exit& exit : cleanup.exits) {
    out_.bind(exit.label);
    onExit();
    exitTo(exit.target, cleanup.value);
    top_ = mark;
  }
  out_.bindHandler(cleanup.start, cleanup.end, cleanup.value);
  onThrow();
  emit(Op::Throw, {cleanup.value});
  top_ = mark;
}

void Generator::emitTry(Try* node) {
  resetCompletion();
  if (!node->finalizer) return emitTryCatch(node);
  auto body = [&] { node->handler ? emitTryCatch(node) : emitStatement(node->block); };
  auto finalizer = [&] {
    // Its value counts only if it leaves early.
    const Register saved = completion_ ? copy(completion_) : Register{};
    resetCompletion();
    emitStatement(node->finalizer);
    if (saved) deliver(saved, completion_);
  };
  emitFinally(body, finalizer, temporary(), [] {});
}

void Generator::emitTryCatch(Try* node) {
  const Label done = out_.newLabel();
  const Label start = out_.here();
  emitStatement(node->block);
  const Label end = out_.here();
  out_.jump(done);

  const Register exception = temporary();
  out_.bindHandler(start, end, exception);
  resetCompletion();
  if (Variable* variable = node->catchScope->firstVariable;
      variable && variable->kind == VariableKind::CatchParameter) {
    variable->home = Variable::Home::Register;
    variable->index = exception.index;
  }
  const OpenScope open = bindScope(node->catchScope);
  if (node->catchParameter) bindTarget(node->catchParameter, exception, Binding::Initialize);
  emitStatement(node->handler);
  leaveScope(open);
  out_.bind(done);
}

/// The finalizer is generated once. A token says where to go after it.
void Generator::emitFinally(Emitter body, Emitter finalizer, Register exception, Emitter onThrow) {
  const Register token = temporary();
  const Label finalize = out_.newLabel();
  Control cleanup;
  pushControl(cleanup, Control::Kind::Cleanup);
  body();
  popControl(cleanup);

  // The exits in their order, then the throw, then falling through.
  std::vector<Label> targets;
  auto enter = [&](size_t number) {
    load(Value::int32(static_cast<int32_t>(number)), token);
    targets.push_back(out_.newLabel());
  };
  const size_t exitCount = cleanup.exits.size();
  enter(exitCount + 1);
  for (size_t i = 0; i < exitCount; i++) {
    out_.jump(finalize);
    out_.bind(cleanup.exits[i].label);
    enter(i);
  }
  out_.jump(finalize);
  out_.bindHandler(cleanup.start, cleanup.end, exception);
  enter(exitCount);
  onThrow();
  out_.bind(finalize);
  finalizer();

  out_.emitSwitch(token, 0, targets);
  for (size_t i = 0; i < exitCount; i++) {
    out_.bind(targets[i]);
    exitTo(cleanup.exits[i].target, cleanup.value);
  }
  out_.bind(targets[exitCount]);
  emit(Op::Throw, {exception});
  out_.bind(targets.back());
}

void Generator::emitWithDisposal(const Scope* scope, Emitter body) {
  if (!scope->hasUsing) return body();
  const Register resources = callInternal("$createResources", {});
  const Register outer = std::exchange(resources_, resources);
  const Register exception = temporary();
  auto noteError = [&] { callInternal("$noteDisposalError", {resources, exception}); };
  auto dispose = [&] {
    if (!scope->hasAwaitUsing) return void(callInternal("$disposeUntilAwait", {resources}));
    const Label done = out_.newLabel();
    const Label again = out_.newLabel();
    const LoopState loop = beginLoop();
    emit(Op::JumpIfTruthy, {callInternal("$disposeUntilAwait", {resources}), false, done});
    const Label start = out_.here();
    emitAwait(getNamed(resources, "awaited"));
    const Label end = out_.here();
    out_.jump(again);
    out_.bindHandler(start, end, exception);
    noteError();
    out_.bind(again);
    endLoop(loop);
    out_.bind(done);
  };
  emitFinally(body, dispose, exception, noteError);
  resources_ = outer;
}

}  // namespace jsnap::bytecode
