// Reading the frames of machine code that is on the stack.
#pragma once

#include "runtime/code/deopt-records.h"
#include "runtime/code/stubs.h"
#include "runtime/objects/caches.h"

namespace jsnap {

struct MachineFrame {
  MachineCode* code;
  uint32_t returnOffset;
  const uint64_t* framePointer;
  const SavedRegisters* registers = nullptr;  // Only an exit has values in them.
};

/// What a frame pointer points at, in C++ and in machine code alike.
struct FrameLink {
  FrameLink* caller;
  uintptr_t returnAddress;
};

/// The frame that `link` returns to; its code is null if that is C++.
MachineFrame machineFrameAbove(const FrameLink* link);
/// The frame that the exit stub was called from.
MachineFrame exitingFrame(const SavedRegisters* registers);
/// Makes each live frame of invalid code leave it when its call returns.
void redirectInvalidFrames();

/// One interpreter frame that a machine frame stands for.
struct FrameImage {
  uint32_t bytecodeOffset;
  Value newTarget;
  ValueList arguments;  // Only of a function that reads them.
  ValueList registers;  // Pairs: an int32 index and its value. The callee and `this` come first.

  Function* function() const { return registers[1].as<Function>(); }
  Value receiver() const { return registers[3]; }
};

/// Decodes the record of a machine frame's current call or exit.
class SiteReader {
 public:
  /// The builder inlines no deeper.
  static constexpr uint32_t kMaxFrames = 12;

  explicit SiteReader(const MachineFrame& frame);
  ExitReason reason() const { return reason_; }
  /// The instruction whose speculation failed, which may come after the one to resume at.
  FunctionCode* originFunction() const { return originFunction_; }
  uint32_t originOffset() const { return originOffset_; }
  uint32_t frameCount() const { return frameCount_; }
  /// Call it once for each frame; the outermost comes first.
  FrameImage nextFrame();

 private:
  Value readValue(const uint8_t*& cursor);
  Value readVirtual(const uint8_t*& cursor, uint32_t id);
  uint64_t readInput();

  MachineFrame frame_;
  ExitReason reason_;
  FunctionCode* originFunction_;
  uint32_t originOffset_;
  const uint8_t* locations_;
  const uint8_t* frames_[kMaxFrames];  // Innermost first.
  uint32_t frameCount_ = 0;
  uint32_t framesRead_ = 0;
  ValueList virtuals_;  // Pairs: id, cell.
};

}  // namespace jsnap
