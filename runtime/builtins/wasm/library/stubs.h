// What stubs.S and C++ know of each other.
#pragma once

#define AREA_INSTANCE 0x3fb000
#define AREA_UNWINDING 0x3fb008
#define FUNCTION_CODE 16
#define FUNCTION_INSTANCE 24
#define INSTANCE_DATA 16
#define DATA_FIRST_MEMORY 16
#define REGISTERS_GENERAL 128
#define REGISTERS_SIZE 208

#ifndef __ASSEMBLER__
#include "runtime/builtins/wasm/convention.h"
#include "runtime/code/machine-frames.h"

namespace jsnap::wasm {

/// A call's arguments. Its first result takes the place of the first of its kind.
struct Registers {
  Slot vectors[ArgumentPlaces::kVectorCount];
  uint64_t general[ArgumentPlaces::kGeneralCount];
};

static_assert(AREA_INSTANCE == cage::kWasmArea + offsetof(Area, instance) &&
              AREA_INSTANCE + 4 == cage::kWasmArea + offsetof(Area, instanceData) &&
              AREA_UNWINDING == cage::kWasmArea + offsetof(Area, unwinding));
static_assert(FUNCTION_CODE == offsetof(FunctionRecord, code) &&
              FUNCTION_INSTANCE == offsetof(FunctionRecord, instance));
static_assert(INSTANCE_DATA == offsetof(InstanceRecord, data) && DATA_FIRST_MEMORY == sizeof(Bytes));
static_assert(REGISTERS_GENERAL == offsetof(Registers, general) && REGISTERS_SIZE == sizeof(Registers));

extern "C" {
/// Area::unwinding tells whether it failed.
void jsnapWasmEnter(Registers* registers, uint32_t function, char* cage);
void jsnapWasmSwitchReturn();
#define X(name) void jsnapWasm_##name();
JSNAP_WASM_STUBS(X)
#undef X

// The stubs call these. False or zero is a failure, with Area::unwinding set.
[[gnu::visibility("hidden")]] bool jsnapWasmCallHost(Registers* registers, uint32_t function);
/// Both give the offset of the code.
[[gnu::visibility("hidden")]] uint32_t jsnapWasmCompileCallee(uintptr_t returnAddress);
[[gnu::visibility("hidden")]] uint32_t jsnapWasmCompileReference(uint32_t function);
[[gnu::visibility("hidden")]] void jsnapWasmRaise(uintptr_t returnAddress);
/// The innermost link, from this one out, that returns to a handler or to a stub.
[[gnu::visibility("hidden")]] const FrameLink* jsnapWasmFindCatcher(const FrameLink* link);
}

}  // namespace jsnap::wasm
#endif
