// Generators and async functions. What drives them is in builtins/language/language-coroutines.js.
#include "runtime/bytecode/generator.h"

namespace jsnap::bytecode {

constexpr int32_t kNotResuming = -1;
/// In kGeneratorState.
constexpr int32_t kCompleted = 3;

void Generator::generateCoroutine(Emitter prologue, Emitter body) {
  frame_ = temporary();
  resumePoint_ = temporary();
  coroutineObject_ = temporary();
  const Label isFirstCall = out_.newLabel();
  emit(Op::LoadNewTarget, {frame_});
  jumpIfType(frame_, TypeTest::Undefined, true, isFirstCall);
  emit(Op::RestoreRegisters, {frame_});
  out_.bind(isFirstCall);
  load(Value::int32(kNotResuming), resumePoint_);
  function_->isGenerator ? generateGenerator(prologue, body) : generateAsyncFunction(prologue, body);
  if (resumeLabels_.size() > UINT16_MAX) unit_.failOverflow();
  if (!resumeLabels_.empty()) out_.insertSwitch(isFirstCall, resumePoint_, 0, resumeLabels_);
}

void Generator::generateAsyncFunction(Emitter prologue, Emitter body) {
  // Into its own register, so that those of the variables stay fresh.
  getInternal("$newPromise", coroutineObject_);
  emit(Op::CallFunction, {coroutineObject_, coroutineObject_});
  const Label start = out_.here();
  const Register value = emitWithEpilogue([&] {
    prologue();
    body();
  });
  const Label end = out_.here();
  callInternal("$resolvePromise", {coroutineObject_, value});
  emit(Op::Return, {coroutineObject_});
  out_.bindHandler(start, end, value);
  callInternal("$rejectPromise", {coroutineObject_, value});
  emit(Op::Return, {coroutineObject_});
}

void Generator::generateGenerator(Emitter prologue, Emitter body) {
  const bool isAsync = function_->isAsync;
  prologue();
  const uint32_t mark = top_;
  emit(Op::CreateFrame, {frame_});
  callInternal(isAsync ? "$createAsyncGenerator" : "$createGenerator", {{kCalleeRegister}, frame_}, coroutineObject_);
  suspend(coroutineObject_);
  top_ = mark;

  const Label start = out_.here();
  const Register value = emitWithEpilogue(body);
  const Label end = out_.here();
  if (!isAsync) {
    emit(Op::SetKeyed, {frame_, loadInt(kGeneratorState), loadInt(kCompleted)});
    return emit(Op::Return, {createIteratorResult(value, true)});
  }
  emit(Op::Return, {callInternal("$finishAsyncGenerator", {coroutineObject_, value, load(Value::boolean(false))})});
  out_.bindHandler(start, end, value);
  emit(Op::Return, {callInternal("$finishAsyncGenerator", {coroutineObject_, value, load(Value::boolean(true))})});
}

/// Returns the value to whoever called or resumed the function. What follows runs when it is resumed.
void Generator::suspend(Register value) {
  const Label resumed = out_.newLabel();
  load(Value::int32(static_cast<int32_t>(resumeLabels_.size())), resumePoint_);
  resumeLabels_.push_back(resumed);
  emit(Op::SaveRegisters, {frame_});
  emit(Op::Return, {value});
  out_.bind(resumed);
  load(Value::int32(kNotResuming), resumePoint_);
}

Register Generator::readFrame(FramePlace place, Register wanted) {
  const uint32_t mark = top_;
  const Register index = loadInt(place);
  const Register target = result(wanted, mark);
  emit(Op::GetKeyed, {target, frame_, index});
  return target;
}

Register Generator::emitAwait(Register value, Register wanted) {
  const uint32_t mark = top_;
  if (!function_->isGenerator) {
    // Many async functions return without ever waiting.
    const Label hasFrame = out_.newLabel();
    jumpIfType(frame_, TypeTest::Undefined, false, hasFrame);
    emit(Op::CreateFrame, {frame_});
    out_.bind(hasFrame);
  }
  callInternal("$await", {frame_, value});
  suspend(coroutineObject_);
  const Label isFulfilled = out_.newLabel();
  emit(Op::JumpIfTruthy, {readFrame(kResumeMode), false, isFulfilled});
  emit(Op::Throw, {readFrame(kSentValue)});
  out_.bind(isFulfilled);
  top_ = mark;
  return readFrame(kSentValue, wanted);
}

/// A generator yields a result object, and an async generator a value.
void Generator::yieldAsIs(Register value) {
  if (!function_->isAsync) return suspend(value);
  const Label hasRequest = out_.newLabel();
  emit(Op::JumpIfTruthy, {callInternal("$yieldAsync", {coroutineObject_, value}), true, hasRequest});
  suspend(coroutineObject_);
  out_.bind(hasRequest);
}

Register Generator::evaluateYield(Unary* node, Register wanted) {
  const uint32_t mark = top_;
  const Register value = node->operand ? evaluate(node->operand) : load(Value::undefined());
  at(node);
  yieldAsIs(function_->isAsync ? emitAwait(value) : createIteratorResult(value, false));
  top_ = mark;
  const Register sent = readFrame(kSentValue);
  const Label targets[] = {out_.newLabel(), out_.newLabel(), out_.newLabel()};
  out_.emitSwitch(readFrame(kResumeMode), 0, targets);
  out_.bind(targets[kResumeThrow]);
  emit(Op::Throw, {sent});
  out_.bind(targets[kResumeReturn]);
  exitTo(nullptr, function_->isAsync ? emitAwait(sent) : sent);
  out_.bind(targets[kResumeNext]);
  top_ = sent.index + 1;
  return deliver(sent, wanted);
}

Register Generator::evaluateYieldStar(Unary* node, Register wanted) {
  const bool isAsync = function_->isAsync;
  const Register sent = temporary();
  const Register iterator = evaluate(node->operand, temporary());
  at(node->operand->is(NodeKind::Identifier) ? node : node->operand);
  callInternal(isAsync ? "$getAsyncIterator" : iterationInternal("$getIterator"), {iterator, describe(node->operand)},
               iterator);
  const Register next = getNamed(iterator, "next");
  const Register mode = loadInt(kResumeNext);
  const Register step = temporary();
  load(Value::undefined(), sent);
  const Label lacksMethod = out_.newLabel();
  const Label isDone = out_.newLabel();
  const Label hasMethod = out_.newLabel();
  const Label again = out_.newLabel();

  const LoopState loop = beginLoop();
  deliver(next, step);
  emit(Op::JumpIfTruthy, {mode, false, hasMethod});
  callInternal("$delegatedMethod", {iterator, mode}, step);
  jumpIfType(step, TypeTest::Undefined, true, lacksMethod);
  out_.bind(hasMethod);
  out_.emit(Op::Call, {step, step, iterator}, {&sent, 1});
  if (isAsync) emitAwait(step, step);
  requireIteratorResult(step);
  emit(Op::JumpIfTruthy, {getNamed(step, "done"), true, isDone});
  yieldAsIs(isAsync ? getNamed(step, "value") : step);
  readFrame(kSentValue, sent);
  readFrame(kResumeMode, mode);
  if (isAsync) {
    emit(Op::JumpIfStrictEqual, {mode, loadInt(kResumeReturn), false, again});
    const Label start = out_.here();
    emitAwait(sent, sent);
    const Label end = out_.here();
    out_.jump(again);
    out_.bindHandler(start, end, sent);
    load(Value::int32(kResumeThrow), mode);
  }
  out_.bind(again);
  endLoop(loop);

  const Label returns = out_.newLabel();
  const Label lacksThrow = out_.newLabel();
  const Label continues = out_.newLabel();
  out_.bind(lacksMethod);
  emit(Op::JumpIfStrictEqual, {mode, loadInt(kResumeThrow), true, lacksThrow});
  if (isAsync) emitAwait(sent, sent);
  out_.jump(returns);
  out_.bind(lacksThrow);
  isAsync ? closeAsyncIterator(iterator) : void(callInternal("$iteratorClose", {iterator}));
  throwError("$typeError", "The iterator does not provide a 'throw' method");

  out_.bind(isDone);
  getNamed(step, "value", sent);
  emit(Op::JumpIfStrictEqual, {mode, loadInt(kResumeReturn), false, continues});
  out_.bind(returns);
  exitTo(nullptr, sent);
  out_.bind(continues);
  top_ = sent.index + 1;
  return deliver(sent, wanted);
}

}  // namespace jsnap::bytecode
