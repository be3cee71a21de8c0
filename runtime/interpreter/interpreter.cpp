// The dispatch tables, and the handlers that belong to no one opcode.
#include "runtime/interpreter/interpreter.h"

#include "runtime/base/options.h"
#include "runtime/interpreter/call-handlers.h"
#include "runtime/interpreter/operator-handlers.h"
#include "runtime/interpreter/property-handlers.h"

namespace jsnap {
namespace handlers {
namespace {

constinit thread_local bool (*stepHook)() = nullptr;

constexpr Table kPlain{{
#define X(name, operands) handle<Opcode::name>,
    JSNAP_OPCODES(X)
#undef X
}};

/// Comes before each instruction, while they are counted or watched.
HANDLER step(HANDLER_PARAMETERS) {
  stats.interpretedBytecodes++;
  if (stepHook != nullptr && vm().activation->previous->previous == nullptr) {
    Frame::of(r)->pc = offsetOf(pc);
    if (stepHook()) {
      suspendFrames();
      return Value::hole();
    }
  }
  GO(kPlain.handlers[*pc]);
}

constexpr Table kStepping{{
#define X(name, operands) step,
    JSNAP_OPCODES(X)
#undef X
}};

const ExceptionHandler* findHandler(Frame* frame) {
  const uint32_t offset = frame->bytecodeOffset();
  for (const ExceptionHandler& handler : frame->code()->handlers->span<ExceptionHandler>()) {
    if (offset >= handler.start && offset < handler.end) return &handler;
  }
  return nullptr;
}

void observeNativeCall(uint8_t* pc, Args args, Value result) {
  if (static_cast<Opcode>(*pc) != Opcode::Call && static_cast<Opcode>(*pc) != Opcode::CallFunction) return;
  uint8_t seen = hintFor(result) & hint::kResultTypes;
  for (uint32_t i = 0; i < args.count; i++) {
    if (!args[i].isInt32()) seen |= hint::kArgumentNotInt32 | (args[i].isDouble() ? 0 : hint::kArgumentNotNumber);
  }
  observe(pc, seen);
}

void observePassedCall(Instruction call, Cache* caches, FunctionCode* reached) {
  if (call.opcode() != Opcode::Call && call.opcode() != Opcode::CallFunction) return;
  Cache& cache = caches[call.operand(call.opcode() == Opcode::Call ? 3 : 2)];
  if (cache.kind > CacheKind::OneCode || cache.secondCode() == reached || (cache.flags & Cache::kIncomplete) != 0)
    return;
  if (cache.map) cache.flags |= Cache::kIncomplete;
  cache.setSecondCode(cache.map ? nullptr : reached);
}

/// Follows bound functions, `call` and `apply`, and readies the function that is left.
Result<> resolveCall(Frame* frame) {
  Value* top = vm().stackTop;
  TRY(checkStack());
  for (;;) {
    FunctionCode* code = frame->code();
    if (!hasRoomFor(frame->registers(), frame->argumentCount)) return throwStackOverflow();
    if (code->realm.offset != vm().realm) return {};
    vm().stackTop = frame->registers() + kFirstParameterRegister + frame->argumentCount;
    if (code->dispatch == Dispatch::Prepare) {
      TRY(prepareToRun(code));
    } else if (code->dispatch >= Dispatch::Bound) {
      TRY(redirectCall(frame));
      vm().stackTop = frame->registers() + kFirstParameterRegister + frame->argumentCount;
      if (frame->newTarget != 0) TRY(prepareConstruct(frame->window()));
    } else {
      if (code->dispatch == Dispatch::Interpret && countCall(code)) considerCompiling(code);
      vm().stackTop = top;
      return {};
    }
    vm().stackTop = top;
  }
}

}  // namespace

HANDLER proceed(HANDLER_PARAMETERS) {
  Frame* frame = vm().activation->frame;
  SWITCH_TO(frame, frame->code());
  vm().stackTop = frame->end();
  pc = atOffset<uint8_t>(frame->pc);
  DISPATCH();
}

HANDLER unwind(HANDLER_PARAMETERS) {
  for (Frame* frame = vm().activation->frame; frame != nullptr && !vm().isTerminating; frame = frame->callerFrame()) {
    if (const ExceptionHandler* handler = findHandler(frame)) {
      frame->registers()[handler->exceptionRegister] = takeException();
      frame->pc = offsetOf(frame->bytecode()) + handler->handler;
      vm().activation->frame = frame;
      GO(proceed);
    }
  }
  return Value::fromBits(Value::kException);
}

HANDLER enterSlowly(HANDLER_PARAMETERS) {
  Frame* frame = nextFrame();
  const bool isPassedOn = frame->code()->dispatch >= Dispatch::Bound;
  if (resolveCall(frame).threw()) GO(unwind);
  FunctionCode* code = frame->code();
  if (isPassedOn) observePassedCall({pc}, caches, code);
  if (code->dispatch != Dispatch::Interpret || code->realm.offset != vm().realm) GO(callOutside);
  ENTER(frame, code);
}

HANDLER callOutside(HANDLER_PARAMETERS) {
  Frame* frame = nextFrame();
  const FunctionCode* code = frame->code();
  const Args args = frame->window();
  const bool isNative = code->dispatch == Dispatch::Native;
  vm().stackTop = frame->registers() + kFirstParameterRegister + args.count;
  const Result<Value> outcome = code->realm.offset != vm().realm ? invoke(args)
                                : isNative                       ? callNative(code, args)
                                                                 : enterMachineCode(code, args);
  vm().stackTop = reinterpret_cast<Value*>(frame);
  if (outcome.threw()) [[unlikely]]
    GO(unwind);
  if (isNative) observeNativeCall(pc, args, *outcome);
  const bool checksResult = frame->newTarget != 0 && frame->code()->allocatesThis();
  if (frame->result != Frame::kNoResult)
    r[frame->result] = checksResult ? constructResult(*outcome, frame->registers()[kThisRegister]) : *outcome;
  pc = atOffset<uint8_t>(frame->returnPc);
  DISPATCH();
}

}  // namespace handlers

void setStepHook(bool (*hook)()) { handlers::stepHook = hook; }

Result<Value> runFrames(Frame* innermost, bool throwing) {
  const Activation activation(innermost);
  const handlers::Table* table =
      options.stats || handlers::stepHook != nullptr ? &handlers::kStepping : &handlers::kPlain;
  return (throwing ? handlers::unwind : handlers::proceed)(nullptr, nullptr, nullptr, nullptr, table);
}

}  // namespace jsnap
