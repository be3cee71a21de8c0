// The handlers of calls, returns, loops, arguments and coroutines.
#pragma once

#include "runtime/code/stubs.h"
#include "runtime/interpreter/calls.h"
#include "runtime/interpreter/handlers.h"
#include "runtime/interpreter/tiering.h"
#include "runtime/objects/virtual-properties.h"

namespace jsnap::handlers {

/// Goes on at the activation's innermost frame's saved pc.
HANDLER proceed(HANDLER_PARAMETERS);
/// Calls the native or the machine code that is written in the next frame.
HANDLER callOutside(HANDLER_PARAMETERS);

[[gnu::always_inline]] inline void observeCallee(Cache& cache, Function* callee) {
  cache.index += cache.index != UINT16_MAX;
  if (cache.prototype == callee || cache.kind == CacheKind::ManyCodes) [[likely]]
    return;
  // A snapshot cannot name a closure that is born at run time.
  const bool awaitsClosure = cache.kind == CacheKind::OneClosure && !cache.prototype && cache.target == &*callee->code;
  if (cache.kind == CacheKind::Empty || awaitsClosure) {
    cache.kind = CacheKind::OneClosure;
    cache.prototype = callee;
    cache.target = &*callee->code;
    return;
  }
  cache.prototype.init(nullptr);
  const bool isFirst = cache.target.offset == callee->code.offset;
  if (cache.kind == CacheKind::TwoCodes) {
    if (!isFirst && cache.map.offset != callee->code.offset) cache.kind = CacheKind::ManyCodes;
    return;
  }
  cache.kind = isFirst ? CacheKind::OneCode : CacheKind::TwoCodes;
  if (!isFirst) cache.setSecondCode(&*callee->code);
}

#define ENTER(frame, code)                  \
  do {                                      \
    Frame* opened = openFrame(frame, code); \
    SWITCH_TO(opened, code);                \
    pc = (code)->bytecode.field->data();    \
    DISPATCH();                             \
  } while (false)

/// Makes the call in the next frame, whose callee is callable.
#define CALL(callee)                                                                                           \
  do {                                                                                                         \
    FunctionCode* code = &*(callee)->code;                                                                     \
    if (code->realm.offset != vm().realm || offsetOf(nextFrame()) >= kFrameLimit) [[unlikely]]                 \
      GO(enterSlowly);                                                                                         \
    if (code->dispatch == Dispatch::Native || code->dispatch == Dispatch::Machine) GO(callOutside);            \
    if (code->dispatch != Dispatch::Interpret || (code->caches->calls + 1) % kCallsPerCheck == 0) [[unlikely]] \
      GO(enterSlowly);                                                                                         \
    code->caches->calls++;                                                                                     \
    ENTER(nextFrame(), code);                                                                                  \
  } while (false)

SLOW_HANDLER(notCallable) {
  if constexpr (kOp != Opcode::Resume) caches[OPERAND(kOp == Opcode::CallFunction ? 2 : 3)].kind = CacheKind::ManyCodes;
  ATTEMPT(Result<>(throwNotCallable(REGISTER(1), kOp == Opcode::Construct || kOp == Opcode::ConstructSpread)));
  __builtin_unreachable();
}

template <Opcode kOp>
[[gnu::always_inline]] inline Value* writeListedCall(uint8_t* pc, Value* r, Value thisValue, uint32_t newTarget) {
  const std::span<const uint16_t> list = listOf<kOp>(pc);
  Value* window = beginCall(pc, r, after<kOp>(pc), OPERAND(0), list.size(), newTarget);
  window[kCalleeRegister] = REGISTER(1);
  window[kThisRegister] = thisValue;
#pragma clang loop vectorize(disable) unroll(disable)
  for (size_t i = 0; i < list.size(); i++) window[kFirstParameterRegister + i] = r[list[i]];
  return window;
}

OPCODES(Call, CallFunction) {
  if (!isCallable(REGISTER(1))) [[unlikely]]
    GO(notCallable<kOp>);
  auto* callee = REGISTER(1).template as<Function>();
  observeCallee(caches[OPERAND(kOp == Opcode::Call ? 3 : 2)], callee);
  writeListedCall<kOp>(pc, r, kOp == Opcode::Call ? REGISTER(2) : Value::undefined(), 0);
  CALL(callee);
}

OPCODE(Construct) {
  if (!isConstructor(REGISTER(1))) [[unlikely]]
    GO(notCallable<kOp>);
  auto* callee = REGISTER(1).template as<Function>();
  observeCallee(caches[OPERAND(3)], callee);
  const Value receiver =
      callee->code->allocatesThis() ? Value(ATTEMPT(createReceiver(REGISTER(2).asObject()))) : Value::undefined();
  writeListedCall<kOp>(pc, r, receiver, REGISTER(2).payload());
  CALL(callee);
}

OPCODES(CallSpread, ConstructSpread) {
  constexpr bool kConstructs = kOp == Opcode::ConstructSpread;
  if (kConstructs ? !isConstructor(REGISTER(1)) : !isCallable(REGISTER(1))) [[unlikely]]
    GO(notCallable<kOp>);
  auto* callee = REGISTER(1).template as<Function>();
  observeCallee(caches[OPERAND(3)], callee);
  Value receiver = kConstructs ? Value::undefined() : REGISTER(2);
  if (kConstructs && callee->code->allocatesThis()) receiver = ATTEMPT(createReceiver(REGISTER(2).asObject()));
  Value* window = beginCall(pc, r, after<kOp>(pc), OPERAND(0), 0, kConstructs ? REGISTER(2).payload() : 0);
  window[kCalleeRegister] = callee;
  window[kThisRegister] = receiver;
  ATTEMPT(spreadArguments(nextFrame(), REGISTER(4)));
  GO(enterSlowly);
}

inline HeapValue* savedRegisters(Value frame) { return frame.asObject()->elements->data() + kFrameHeader; }

OPCODE(Resume) {
  Value* window = beginCall(pc, r, after<kOp>(pc), OPERAND(0), 0, REGISTER(1).payload());
  std::copy_n(savedRegisters(REGISTER(1)), kFirstParameterRegister, window);
  CALL(window[kCalleeRegister].as<Function>());
}

OPCODE(CreateFrame) { FINISH(createCoroutineFrame(Frame::of(r)->code()->registerCount)); }

OPCODE(SaveRegisters) {
  copyValues(savedRegisters(REGISTER(0)), r, Frame::of(r)->code()->registerCount);
  NEXT();
}

OPCODE(RestoreRegisters) {
  const Value frame = REGISTER(0);
  std::copy_n(savedRegisters(frame), Frame::of(r)->code()->registerCount, r);
  REGISTER(0) = frame;
  NEXT();
}

#define RETURN(value)                                                                                                \
  do {                                                                                                               \
    Frame* frame = Frame::of(r);                                                                                     \
    Value result = value;                                                                                            \
    if (frame->newTarget != 0 && frame->code()->allocatesThis()) result = constructResult(result, r[kThisRegister]); \
    if (frame->caller == 0) return result;                                                                           \
    auto* caller = atOffset<Frame>(frame->caller);                                                                   \
    FunctionCode* callerCode = caller->code();                                                                       \
    SWITCH_TO(caller, callerCode);                                                                                   \
    vm().stackTop = r + callerCode->registerCount;                                                                   \
    pc = atOffset<uint8_t>(frame->returnPc);                                                                         \
    if (frame->result != Frame::kNoResult) [[likely]]                                                                \
      r[frame->result] = result;                                                                                     \
    DISPATCH();                                                                                                      \
  } while (false)

OPCODE(Return) { RETURN(REGISTER(0)); }

OPCODE(Throw) {
  observe(pc, hint::kOther);
  ATTEMPT(Result<>(throwValue(REGISTER(0))));
  __builtin_unreachable();
}

SLOW_HANDLER(loopSlowly) {
  Frame* running = Frame::of(r);
  running->pc = offsetOf(pc);
  if (checkStack().threw()) GO(unwind);
  Cache& loop = caches[OPERAND(1)];
  if (!loop.target) considerCompilingLoop(running->code(), running->bytecodeOffset(), loop);
  if (!loop.target) {
    pc += OPERAND(0);
    DISPATCH();
  }
  running->runsLoopCode = true;
  const Value outcome = *jsnapEnterCode(running->args(), r, static_cast<MachineCode&>(*loop.target).start);
  running->runsLoopCode = false;
  if (outcome.bits() == Value::kException) GO(unwind);
  if (outcome.isHole()) GO(proceed);
  RETURN(outcome);
}

OPCODE(Loop) {
  Cache& loop = caches[OPERAND(1)];
  (reinterpret_cast<Caches*>(caches) - 1)->iterations++;
  if (++loop.index % kIterationsPerCheck == 0 || loop.target) [[unlikely]]
    GO(loopSlowly<kOp>);
  pc += OPERAND(0) + static_cast<int32_t>(kFixedSize<Opcode::LoopHeader>);
  DISPATCH();
}

OPCODE(LoopHeader) { NEXT(); }
OPCODE(Catch) {
  observe(pc, hint::kOther);
  NEXT();
}
OPCODE(LoadNewTarget) { FINISH(Value::fromBits(Frame::of(r)->newTarget)); }

SLOW_HANDLER(coerceThisSlowly) {
  observe(pc, r[kThisRegister].isNullish() ? hint::kOddball : hint::kOther);
  r[kThisRegister] = coerceThis(r[kThisRegister]);
  NEXT();
}
OPCODE(CoerceThis) {
  if (!r[kThisRegister].isObject()) GO(coerceThisSlowly<kOp>);
  NEXT();
}

OPCODE(ArgumentCount) { FINISH(Value::number(Frame::of(r)->argumentCount)); }
OPCODE(GetArgument) {
  observe(pc, REGISTER(1).isInt32() && REGISTER(1).asInt32() >= 0 ? hint::kInt32 : hint::kOther);
  FINISH(ATTEMPT(readArgument(Frame::of(r)->args(), REGISTER(1))));
}
OPCODE(CreateRest) { FINISH(Array::create(Frame::of(r)->args().from(OPERAND(1)))); }
OPCODE(CreateArguments) { FINISH(createArguments(Frame::of(r)->args())); }

#undef CALL
#undef RETURN

}  // namespace jsnap::handlers
