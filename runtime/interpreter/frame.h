// The interpreter's frames, on their own stack in the cage. A call writes the callee, `this` and the
// arguments where the new frame's first registers are, so natives and machine code read them in place.
#pragma once

#include <algorithm>

#include "runtime/bytecode/instruction.h"
#include "runtime/code/activation.h"
#include "runtime/objects/caches.h"

namespace jsnap {

struct alignas(8) Frame {
  static constexpr uint16_t kNoResult = UINT16_MAX;
  uint32_t caller;     // A cage offset, as are the next three; zero in an activation's first frame.
  uint32_t pc;         // The instruction in progress. Set before anything that may throw or call.
  uint32_t returnPc;   // Where the caller goes on.
  uint32_t arguments;  // Valid if the function reads them.
  uint32_t argumentCount;
  uint32_t newTarget;
  uint16_t result;    // The caller's register for it.
  bool runsLoopCode;  // Machine code stands for this frame at present.

  static Frame* of(Value* registers) { return reinterpret_cast<Frame*>(registers) - 1; }
  Value* registers() { return reinterpret_cast<Value*>(this + 1); }
  Function* function() { return registers()[kCalleeRegister].as<Function>(); }
  FunctionCode* code() { return &*function()->code; }
  Frame* callerFrame() const { return caller != 0 ? atOffset<Frame>(caller) : nullptr; }
  Value* end() { return registers() + code()->registerCount; }
  uint8_t* bytecode() { return code()->bytecode.field->data(); }
  uint32_t bytecodeOffset() { return pc - offsetOf(bytecode()); }
  /// The call as it was written here, before the frame was entered.
  Args window() { return {registers() + kFirstParameterRegister, argumentCount, newTarget}; }
  Args args() const { return {atOffset<Value>(arguments), argumentCount, newTarget}; }
};

/// Above this is room for one more frame, or for the arguments that one instruction can list.
inline constexpr uint32_t kFrameLimit = cage::kInterpreterStackEnd - (UINT16_MAX + 16) * sizeof(Value);

inline bool hasRoomFor(const Value* start, size_t values) {
  return offsetOf(start) + values * sizeof(Value) < kFrameLimit;
}

/// The place of the next call's frame.
inline Frame* nextFrame() { return reinterpret_cast<Frame*>(vm().stackTop); }

/// Writes a call into the next frame. The caller has checked for room.
inline Frame* writeCall(Value callee, Value thisValue, std::span<const Value> arguments, uint32_t newTarget) {
  Frame* frame = nextFrame();
  frame->caller = 0;
  frame->argumentCount = arguments.size();
  frame->newTarget = newTarget;
  Value* registers = frame->registers();
  registers[kCalleeRegister] = callee;
  registers[kThisRegister] = thisValue;
#pragma clang loop vectorize(disable) unroll(disable)
  for (size_t i = 0; i < arguments.size(); i++) registers[kFirstParameterRegister + i] = arguments[i];
  return frame;
}

/// Turns a written call into a frame of the prepared `code`, which it gives: the same one, or one
/// above the arguments if they must be kept. The caller has checked that the call is below the limit.
inline Frame* openFrame(Frame* frame, const FunctionCode* code) {
  const uint32_t given = kFirstParameterRegister + std::min<uint32_t>(frame->argumentCount, code->parameterCount);
  if (code->has(FunctionCode::kReadsArguments)) [[unlikely]] {
    auto* above = reinterpret_cast<Frame*>(frame->registers() + kFirstParameterRegister + frame->argumentCount);
    *above = *frame;
    above->arguments = offsetOf(frame->window().values);
    for (uint32_t i = 0; i < given; i++) above->registers()[i] = frame->registers()[i];
    frame = above;
  }
  frame->runsLoopCode = false;
  Value* end = frame->registers() + code->registerCount;
  // Four at a time, and past the end: no memset call, and few branches to mispredict.
  for (Value* next = frame->registers() + given; next < end; next += 4) {
    __builtin_memset_inline(static_cast<void*>(next), 0, 4 * sizeof(Value));
    asm volatile("");
  }
  vm().stackTop = end;
  return frame;
}

/// Pushes a frame that is in the middle of its run, with every register past `this` undefined. Its
/// caller, if any, is at the instruction that called it.
Frame* rebuildFrame(Frame* caller, Function* function, Value receiver, std::span<const Value> arguments,
                    Value newTarget, uint32_t bytecodeOffset);

/// Runs an activation whose innermost frame this is, until its first frame returns.
Result<Value> runFrames(Frame* innermost, bool throwing = false);

/// Moves the current activation's frames to roots().suspendedFrames.
void suspendFrames();

}  // namespace jsnap
