// Starting the engine, seeing its stack, and stopping it for a checkpoint. call and construct are
// declared in objects/upcalls.h.
#pragma once

#include "runtime/objects/upcalls.h"

namespace jsnap {

/// Sets what the Vm holds of this process: stack limits, helper tables, the current realm. Call it
/// once the cage is reserved, and again after the roots are loaded or the main realm is made.
void attachVm();
/// After a jump out of every frame that JavaScript had.
void forgetFrames();
/// What Vm::stackLimit is on this thread, but for an interrupt.
uintptr_t machineStackLimit();

struct FrameLink;

struct StackFrame {
  Function* function;
  Value receiver;
  uint32_t bytecodeOffset;
  bool constructing;
};
/// Innermost first, inlined functions included and natives not, until `visit` returns false.
/// `visitOther` gets each link that returns to no JavaScript.
void walkStack(bool (*visit)(const StackFrame& frame, void* state), void* state,
               bool (*visitOther)(const FrameLink* link, void* state) = nullptr);

/// Runs before each instruction of the outermost run of the interpreter: at those points no C++
/// frame holds any of the program's state. If it returns true the frames move to
/// roots().suspendedFrames, and the outermost `call` returns the hole. Null removes it.
void setStepHook(bool (*hook)());
/// Carries on with roots().suspendedFrames, and gives what the outermost `call` would have.
Result<Value> resumeSuspendedFrames();
/// The functions and bytecode offsets in roots().suspendedFrames, innermost first.
void walkSuspendedFrames(bool (*visit)(const StackFrame& frame, void* state), void* state);

/// Gives the function its bytecode and caches, so that calls can interpret it.
Result<> prepare(FunctionCode* code);
/// Told of each function that is prepared and has no feedback yet.
constinit inline thread_local void (*firstRunHook)(FunctionCode* code) = nullptr;

/// Runs with another current realm, for as long as it lives.
class RealmScope {
 public:
  explicit RealmScope(Realm* other) : previous_(vm().realm) { vm().realm = offsetOf(other); }
  RealmScope(const RealmScope&) = delete;
  RealmScope& operator=(const RealmScope&) = delete;
  ~RealmScope() { vm().realm = previous_; }

 private:
  uint32_t previous_;
};

}  // namespace jsnap
