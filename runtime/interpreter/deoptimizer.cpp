// Leaving machine code: its frame becomes interpreter frames, and the interpreter finishes the call.
#include <cstdio>

#include "runtime/base/options.h"
#include "runtime/bytecode/compile.h"
#include "runtime/code/machine-frames.h"
#include "runtime/interpreter/frame.h"
#include "runtime/interpreter/tiering.h"

namespace jsnap {

/// What jsnapLeaveCode tells jsnapResume, in one register.
struct Resumption {
  uint32_t frame;  // The innermost.
  bool throwing;
  bool inLoopCode;
};

namespace {

void trace(const SiteReader& site, MachineCode* code) {
  const auto nameOf = [](FunctionCode* function) { return function->name ? function->name->toUtf8() : std::string(); };
  FunctionCode* origin = site.originFunction();
  if (options.filter != nullptr && nameOf(&*code->function) != options.filter) return;
  const LineAndColumn place = locate(&*origin->source, sourcePositionAt(origin, site.originOffset()));
  std::fprintf(stderr, "[deopt] %s: in %s at %u:%u (%s): %s\n", nameOf(&*code->function).c_str(),
               nameOf(origin).c_str(), place.line, place.column,
               opcodeName(origin->bytecode.load()->data()[site.originOffset()]), describe(site.reason()));
}

/// Does what is left of the instruction whose call has given `result`.
void finishInstruction(Frame* frame, Value result) {
  const Instruction instruction{atOffset<uint8_t>(frame->pc)};
  const Opcode opcode = instruction.opcode();
  frame->pc += instruction.size();
  if (opcode >= Opcode::JumpIfEqual && opcode <= Opcode::JumpIfGreaterEqual) {
    if (result.isTrue() == (instruction.operand(2) != 0))
      frame->pc = offsetOf(instruction.address) + instruction.operand(3);
  } else if (opcode == Opcode::CoerceThis) {
    frame->registers()[kThisRegister] = result;
  } else if (operandsOf(opcode)[0] == 'd' && (opcode != Opcode::Construct || result.isObject())) {
    // A construction's record has the receiver in the result's register.
    frame->registers()[instruction.operand(0)] = result;
  }
}

}  // namespace

extern "C" [[gnu::used]] Resumption jsnapLeaveCode(const SavedRegisters* registers) {
  const MachineFrame machine = exitingFrame(registers);
  const bool inLoopCode = machine.code->loopOffset != MachineCode::kWholeFunction;
  SiteReader site(machine);
  Frame* frame = nullptr;
  for (uint32_t i = 0; i < site.frameCount(); i++) {
    const FrameImage image = site.nextFrame();
    if (i == 0 && inLoopCode) {
      frame = vm().activation->frame;
      frame->runsLoopCode = false;
      frame->pc = offsetOf(frame->bytecode()) + image.bytecodeOffset;
    } else {
      frame = rebuildFrame(frame, image.function(), image.receiver(), image.arguments.span(), image.newTarget,
                           image.bytecodeOffset);
    }
    for (uint32_t pair = 0; pair < image.registers.size(); pair += 2)
      frame->registers()[image.registers[pair].payload()] = image.registers[pair + 1];
  }

  const ExitReason reason = site.reason();
  const Value result = Value::fromBits(registers->general[0]);
  const bool throwing =
      reason == ExitReason::Exception || (reason == ExitReason::Call && result.bits() == Value::kException);
  if (reason == ExitReason::Call && !throwing) finishInstruction(frame, result);
  if (reason != ExitReason::LeftLoop) {
    stats.deopts++;
    if (options.traceDeopt) trace(site, machine.code);
  }
  countExit(machine.code, reason, site.originFunction(), site.originOffset());
  return {offsetOf(frame), throwing, inLoopCode};
}

/// Returns in the machine frame's place. The Loop instruction takes the hole to mean "go on".
Value jsnapResume(Resumption resumption) asm("jsnapResume");
Value jsnapResume(Resumption resumption) {
  auto* frame = atOffset<Frame>(resumption.frame);
  if (resumption.inLoopCode) {
    vm().activation->frame = frame;
    return resumption.throwing ? Value::fromBits(Value::kException) : Value::hole();
  }
  Frame* first = frame;
  while (first->caller != 0) first = first->callerFrame();
  // A function that reads its arguments has its frame above the written call.
  Value* top = first->code()->has(FunctionCode::kReadsArguments)
                   ? reinterpret_cast<Value*>(Frame::of(atOffset<Value>(first->arguments) - kFirstParameterRegister))
                   : reinterpret_cast<Value*>(first);
  const Value result = *runFrames(frame, resumption.throwing);
  vm().stackTop = top;
  return result;
}

}  // namespace jsnap
