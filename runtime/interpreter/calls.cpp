#include "runtime/interpreter/calls.h"

#include <cstring>

#include "runtime/base/options.h"
#include "runtime/bytecode/compile.h"
#include "runtime/code/stubs.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/tiering.h"
#include "runtime/objects/array.h"
#include "runtime/objects/conversions.h"

namespace jsnap {
namespace {

/// Keeps a written call below the stack's top while C++ may run JavaScript or collect.
class HeldCall {
 public:
  explicit HeldCall(Frame* frame) : previous_(vm().stackTop) { hold(frame); }
  HeldCall(const HeldCall&) = delete;
  HeldCall& operator=(const HeldCall&) = delete;
  ~HeldCall() { vm().stackTop = previous_; }
  static void hold(Frame* frame) {
    vm().stackTop = frame->registers() + kFirstParameterRegister + frame->argumentCount;
  }

 private:
  Value* previous_;
};

Result<Frame*> pushCall(Value callee, Value thisValue, std::span<const Value> arguments, uint32_t newTarget) {
  TRY(checkStack());
  if (!hasRoomFor(vm().stackTop, arguments.size())) return throwStackOverflow();
  return writeCall(callee, thisValue, arguments, newTarget);
}

[[gnu::noinline]] Result<Value> interpret(FunctionCode* code, Args args) {
  Value* top = vm().stackTop;
  const uint32_t needed =
      code->has(FunctionCode::kReadsArguments) ? args.count : std::min<uint32_t>(args.count, code->parameterCount);
  Frame* frame =
      openFrame(TRY(pushCall(args.callee(), args.thisValue(), {args.values, needed}, args.newTargetOffset)), code);
  frame->pc = offsetOf(frame->bytecode());
  if (countCall(code)) [[unlikely]]
    considerCompiling(code);
  const Result<Value> result = runFrames(frame);
  vm().stackTop = top;
  return result;
}

[[gnu::noinline]] Result<Value> invokeRedirected(Args args) {
  TRY(checkStack());
  const Dispatch dispatch = args.callee()->code->dispatch;
  if (dispatch == Dispatch::FunctionCall && args.count != 0) return callWindow({args.values + 1, args.count - 1});
  if (SmallCall call(args.thisValue(), args[0]);
      dispatch == Dispatch::FunctionApply && isCallable(args.thisValue()) && call.appendList(args[1]))
    return invoke(call.args());
  if (SmallCall call(args[0], args[1]);
      dispatch == Dispatch::ReflectApply && isCallable(args[0]) && call.appendList(args[2]))
    return invoke(call.args());
  if (dispatch == Dispatch::Bound && args.newTarget().isUndefined()) {
    Context& bound = *args.callee()->context;
    const std::span<const Value> slots(static_cast<const Value*>(bound.slots()), bound.slotCount);
    if (SmallCall call(slots[kCalleeRegister], slots[kThisRegister]);
        call.append(slots.subspan(kFirstParameterRegister)) && call.append(args.from(0)))
      return invoke(call.args());
  }
  Frame* frame = TRY(pushCall(args.callee(), args.thisValue(), args.from(0), args.newTargetOffset));
  const HeldCall held(frame);
  TRY(redirectCall(frame));
  HeldCall::hold(frame);
  return frame->newTarget != 0 ? constructWindow(frame->window()) : callWindow(frame->window());
}

Result<> unbind(Frame* frame) {
  Value* registers = frame->registers();
  Context& bound = *frame->function()->context;
  const uint32_t extra = bound.slotCount - kFirstParameterRegister;
  if (!hasRoomFor(registers, size_t{frame->argumentCount} + extra)) return throwStackOverflow();
  if (frame->newTarget == registers[kCalleeRegister].payload())
    frame->newTarget = bound.slots()[kCalleeRegister].payload();
  std::memmove(registers + bound.slotCount, registers + kFirstParameterRegister, frame->argumentCount * sizeof(Value));
  std::copy_n(bound.slots(), bound.slotCount, registers);
  frame->argumentCount += extra;
  return {};
}

Result<Value> runWindow(Value callee, Value thisValue, std::span<const Value> arguments, Value newTarget) {
  if (vm().activation == nullptr) [[unlikely]] {
    const Activation outermost(nullptr);
    return runWindow(callee, thisValue, arguments, newTarget);
  }
  if (SmallCall call(callee, thisValue); newTarget.isUndefined() && call.append(arguments)) {
    TRY(checkStack());
    return invoke(call.args());
  }
  Frame* frame = TRY(pushCall(callee, thisValue, arguments, newTarget.payload()));
  const HeldCall held(frame);
  return newTarget.isUndefined() ? invoke(frame->window()) : constructWindow(frame->window());
}

}  // namespace

Result<> prepare(FunctionCode* code) {
  if (code->dispatch != Dispatch::Prepare) return {};
  const RealmScope scope(&*code->realm);
  TRY(ensureBytecode(code));
  code->bytecode.load();
  if (!code->caches) {
    code->caches = Caches::create(code->cacheCount);
    if (firstRunHook != nullptr) firstRunHook(code);
  }
  code->dispatch = Dispatch::Interpret;
  return {};
}

[[gnu::noinline]] static Result<Value> invokeSlowly(Args args) {
  FunctionCode* code = &*args.callee()->code;
  // A proxy has no realm of its own.
  const RealmScope scope(args.callee()->objectClass() == ObjectClass::Proxy ? realm() : &*code->realm);
  if (code->dispatch == Dispatch::Prepare) TRY(prepareToRun(code));
  return code->dispatch == Dispatch::Native ? callNative(code, args) : invoke(args);
}

Result<Value> invoke(Args args) {
  FunctionCode* code = &*args.callee()->code;
  if (code->realm.offset != vm().realm) [[unlikely]]
    return invokeSlowly(args);
  if (code->dispatch == Dispatch::Machine) return enterMachineCode(code, args);
  if (code->dispatch == Dispatch::Native && !code->has(FunctionCode::kLooks)) return callNative(code, args);
  if (code->dispatch == Dispatch::Interpret) return interpret(code, args);
  return code->dispatch >= Dispatch::Bound ? invokeRedirected(args) : invokeSlowly(args);
}

Result<Value> callWindow(Args args) {
  return isCallable(args.values[-2]) ? invoke(args) : throwNotCallable(args.values[-2], false);
}

Result<> prepareConstruct(Args args) {
  if (!isConstructor(args.values[-2])) return throwNotCallable(args.values[-2], true);
  const Value receiver = args.callee()->code->allocatesThis() ? Value(TRY(createReceiver(args.newTarget().asObject())))
                                                              : Value::undefined();
  const_cast<Value*>(args.values)[-1] = receiver;
  return {};
}

Result<Value> constructWindow(Args args) {
  TRY(prepareConstruct(args));
  return constructResult(TRY(invoke(args)), args.thisValue());
}

Result<> spreadArguments(Frame* frame, Value list) {
  const auto* array = dynamicCast<Array>(list);
  std::span<const Value> values = array != nullptr ? array->elements->span() : std::span<const Value>();
  if (array == nullptr || array->elements->isSparse() ||
      std::find(values.begin(), values.end(), Value::hole()) != values.end()) {
    const HeldCall held(frame);
    values = TRY(listFromArrayLike(list))->span();
  }
  if (!hasRoomFor(frame->registers(), values.size())) return throwStackOverflow();
  std::copy(values.begin(), values.end(), frame->registers() + kFirstParameterRegister);
  frame->argumentCount = values.size();
  return {};
}

Result<> redirectCall(Frame* frame) {
  const Dispatch dispatch = frame->code()->dispatch;
  if (dispatch == Dispatch::Bound) return unbind(frame);
  Value* registers = frame->registers();
  const Args args = frame->window();
  const uint32_t skipped = dispatch == Dispatch::ReflectApply;
  const Value target = skipped != 0 ? args[0] : args.thisValue();
  const Value thisValue = args[skipped];
  const Value list = args[skipped + 1];
  if (!isCallable(target)) {
    if (dispatch == Dispatch::FunctionCall) return throwNotCallable(target, false);
    return throwTypeError("Function.prototype.apply was called on %, which is % and not a function",
                          {target, typeOf(target)});
  }
  registers[kCalleeRegister] = target;
  registers[kThisRegister] = thisValue;
  if (dispatch == Dispatch::FunctionCall) {
    frame->argumentCount -= frame->argumentCount != 0;
    std::copy_n(args.values + 1, frame->argumentCount, registers + kFirstParameterRegister);
    return {};
  }
  frame->argumentCount = 0;
  return dispatch == Dispatch::FunctionApply && list.isNullish() ? Result<>() : spreadArguments(frame, list);
}

Thrown throwNotCallable(Value callee, bool constructing) {
  StackFrame top{};
  walkStack(
      [](const StackFrame& frame, void* found) {
        *static_cast<StackFrame*>(found) = frame;
        return false;
      },
      &top);
  String* text = top.function != nullptr ? describeCallee(&*top.function->code, top.bytecodeOffset) : nullptr;
  return throwTypeError(constructing ? "% is not a constructor" : "% is not a function",
                        {text != nullptr ? Value(text) : callee});
}

Result<Value> call(Value callee, Value thisValue, std::span<const Value> arguments) {
  if (!isCallable(callee)) return throwTypeError("% is not a function", {callee});
  return runWindow(callee, thisValue, arguments, Value::undefined());
}

Result<Value> construct(Value callee, std::span<const Value> arguments, Value newTarget) {
  if (!isConstructor(callee)) return throwTypeError("% is not a constructor", {callee});
  return runWindow(callee, Value::undefined(), arguments, newTarget);
}

}  // namespace jsnap
