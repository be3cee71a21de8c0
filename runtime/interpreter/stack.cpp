// Whole-stack operations: limits, walking, and moving frames to and from a checkpoint.
#include "runtime/base/thread-stack.h"
#include "runtime/code/foreign-frames.h"
#include "runtime/code/machine-frames.h"
#include "runtime/interpreter/frame.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/machine-helpers.h"
#include "runtime/interpreter/native.h"
#include "runtime/interpreter/tiering.h"

namespace jsnap {
namespace {

using Visitor = bool (*)(const StackFrame&, void*);

StackFrame describeFrame(Function* function, Value receiver, uint32_t bytecodeOffset, Value newTarget) {
  return {function, receiver, bytecodeOffset, newTarget.isObject() && function->code->isConstructor()};
}

bool visitInterpreted(Frame* frame, Visitor visit, void* state) {
  for (; frame != nullptr; frame = frame->callerFrame()) {
    if (frame->runsLoopCode) continue;
    const Value receiver = frame->registers()[kThisRegister];
    if (!visit(describeFrame(frame->function(), receiver, frame->bytecodeOffset(), Value::fromBits(frame->newTarget)),
               state))
      return false;
  }
  return true;
}

bool visitMachine(const MachineFrame& machine, Visitor visit, void* state) {
  SiteReader reader(machine);
  StackFrame frames[SiteReader::kMaxFrames];
  for (uint32_t i = 0; i < reader.frameCount(); i++) {
    const FrameImage image = reader.nextFrame();
    frames[i] = describeFrame(image.function(), image.receiver(), image.bytecodeOffset, image.newTarget);
  }
  for (uint32_t i = reader.frameCount(); i > 0; i--) {
    if (!visit(frames[i - 1], state)) return false;
  }
  return true;
}

/// A suspended frame is a ValueArray of these.
enum SuspendedField : uint8_t { kOffset, kNewTarget, kArguments, kRegisters, kFieldCount };

}  // namespace

uintptr_t machineStackLimit() {
  constexpr uintptr_t kReserve = 256 << 10;  // For natives, the compiler and the collector.
  const ThreadStack stack = threadStack();
  return stack.lowest + std::min(kReserve, (stack.end - stack.lowest) / 2);
}

void attachVm() {
  Vm& state = vm();
  state.stackLimit = machineStackLimit();
  if (state.activation == nullptr) state.stackTop = atOffset<Value>(cage::kInterpreterStack);
  state.natives = allNatives().data();
  state.realm = state.roots.mainRealm.offset;
  startTicks();
  installFullHelpers();
  installPureHelpers();
}

void forgetFrames() {
  vm().activation = nullptr;
  vm().stackTop = atOffset<Value>(cage::kInterpreterStack);
  vm().realm = roots().mainRealm.offset;
  ForeignCall::innermost = nullptr;
}

[[gnu::noinline]] void walkStack(Visitor visit, void* state, bool (*visitOther)(const FrameLink*, void*)) {
  const Activation* activation = vm().activation;
  for (auto* link = static_cast<const FrameLink*>(__builtin_frame_address(0)); activation != nullptr;
       link = link->caller) {
    const MachineFrame machine = machineFrameAbove(link);
    if (machine.code != nullptr ? !visitMachine(machine, visit, state) : visitOther && !visitOther(link, state)) return;
    for (; activation != nullptr && static_cast<const void*>(activation) < link->caller;
         activation = activation->previous) {
      if (!visitInterpreted(activation->frame, visit, state)) return;
    }
  }
}

Frame* rebuildFrame(Frame* caller, Function* function, Value receiver, std::span<const Value> arguments,
                    Value newTarget, uint32_t bytecodeOffset) {
  FunctionCode* code = &*function->code;
  // The space above kFrameLimit takes what machine code had not needed so far.
  if (offsetOf(vm().stackTop) + (arguments.size() + code->registerCount + 16) * sizeof(Value) >
      cage::kInterpreterStackEnd) {
    fatal("the stack has no room for a function that leaves machine code");
  }
  code->bytecode.load();
  if (!code->caches) code->caches = Caches::create(code->cacheCount);
  Frame* frame = writeCall(function, receiver, arguments, newTarget.payload());
  if (caller != nullptr) {
    const Instruction call{atOffset<uint8_t>(caller->pc)};
    frame->caller = offsetOf(caller);
    frame->returnPc = offsetOf(call.next().address);
    frame->result = operandsOf(call.opcode())[0] == 'd' ? call.operand(0) : Frame::kNoResult;
  }
  frame = openFrame(frame, code);
  frame->pc = offsetOf(frame->bytecode()) + bytecodeOffset;
  return frame;
}

void suspendFrames() {
  ValueList frames;
  for (Frame* frame = vm().activation->frame; frame != nullptr; frame = frame->callerFrame()) {
    const bool hasArguments = frame->code()->has(FunctionCode::kReadsArguments);
    ValueArray* saved = ValueArray::create(kFieldCount);
    saved->at(kOffset) = Value::number(frame->bytecodeOffset());
    saved->at(kNewTarget) = Value::fromBits(frame->newTarget);
    saved->at(kArguments) =
        Value::internal(ValueArray::copyOf(hasArguments ? frame->args().from(0) : std::span<const Value>()));
    saved->at(kRegisters) = Value::internal(ValueArray::copyOf({frame->registers(), frame->end()}));
    frames.push(Value::internal(saved));
  }
  roots().suspendedFrames = frames.toArray();
}

Result<Value> resumeSuspendedFrames() {
  const Activation outermost(nullptr);
  const std::span<const Value> frames = roots().suspendedFrames->span();
  Frame* frame = nullptr;
  for (auto next = frames.rbegin(); next != frames.rend(); ++next) {
    auto* saved = next->as<ValueArray>();
    const std::span<const Value> registers = saved->at(kRegisters).as<ValueArray>()->span();
    frame = rebuildFrame(frame, registers[kCalleeRegister].as<Function>(), registers[kThisRegister],
                         saved->at(kArguments).as<ValueArray>()->span(), saved->at(kNewTarget),
                         saved->at(kOffset).payload());
    std::copy(registers.begin(), registers.end(), frame->registers());
  }
  roots().suspendedFrames.init(nullptr);
  return runFrames(frame);
}

void walkSuspendedFrames(Visitor visit, void* state) {
  for (const Value entry : roots().suspendedFrames->span()) {
    auto* saved = entry.as<ValueArray>();
    auto* registers = saved->at(kRegisters).as<ValueArray>();
    auto* function = registers->at(kCalleeRegister).as<Function>();
    if (!visit(
            describeFrame(function, registers->at(kThisRegister), saved->at(kOffset).payload(), saved->at(kNewTarget)),
            state))
      return;
  }
}

}  // namespace jsnap
