// The few places where control crosses between C++ and machine code.
//
// Machine code takes Args in rdi and rsi, and code for a loop the frame's registers in rdx. It keeps
// the cage's base in r14 and 2^32 in r15, and may clobber every other register but rbp.
#pragma once

#include "runtime/objects/function.h"

namespace jsnap {

/// What the exit stub saves, by hardware number. Above it lies the exit's return address.
struct SavedRegisters {
  uint64_t general[16];
  uint64_t floats[16];
  uintptr_t returnAddress;
};

Result<Value> jsnapEnterCode(Args args, Value* registers, uint32_t entry) asm("jsnapEnterCode");
extern "C" {
/// Saves the registers, calls jsnapLeaveCode, drops the machine frame and goes on in jsnapResume.
void jsnapExitStub();
/// The same, for a call that returns into invalidated code.
void jsnapLazyExitStub();
}

}  // namespace jsnap
