// How WebAssembly's machine code is called, and what it calls.
//
// It keeps the cage's base in r14 and its first memory's in r15, and may clobber every other register but rbp. A call
// through a FunctionRecord has that in r13. The first result is in rax or xmm0. Arguments for which there is no
// register, and the other results, pass through Area::overflow: so a tail call, or a stub between two functions, has
// nothing to move on the stack.
#pragma once

#include "runtime/builtins/wasm/records.h"
#include "runtime/objects/function.h"

namespace jsnap::wasm {

/// These are in library/stubs.S.
#define JSNAP_WASM_STUBS(X) X(exit) X(switchInstance) X(compileCallee) X(compileReference) X(callHost)

// clang-format off
/// These are C++ functions of the same names.
#define JSNAP_WASM_HELPERS(X) \
  X(referenceTo) X(initTable) X(dropElements) X(copyTable) X(growTable) X(fillTable) \
  X(growMemory) X(initMemory) X(dropData) X(memmove) X(memset) X(waitOn) X(notifyWaiters) \
  X(createException) X(unpackException) X(boxException) X(convertToNumber)

enum class Helper : uint8_t {
#define X(name) name,
  JSNAP_WASM_STUBS(X) JSNAP_WASM_HELPERS(X)
#undef X
  Count,
};
// clang-format on

enum class Unwinding : uint32_t { No, Exception, Trap };

/// A thread's state, at cage::kWasmArea.
struct Area {
  uint32_t instance;  // The running one, and its data, as offsets.
  uint32_t instanceData;
  Unwinding unwinding;
  /// Null until the library is opened.
  Result<Value> (*callExport)(Args args);
  /// Where a callee returns to in the stub that switches instances. That keeps the caller's just below its rbp.
  uintptr_t switchReturn;
  const void* helpers[static_cast<size_t>(Helper::Count)];
  Slot overflow[limits::kParameters];
};
static_assert(cage::kWasmArea + sizeof(Area) <= cage::kCode);

inline Area& area() { return *atOffset<Area>(cage::kWasmArea); }
inline InstanceRecord* runningInstance() { return atOffset<InstanceRecord>(area().instance); }

constexpr int32_t helperOffset(Helper helper) {
  return cage::kWasmArea + offsetof(Area, helpers) + sizeof(void*) * static_cast<size_t>(helper);
}

/// Gives each argument of a call its place, in order.
class ArgumentPlaces {
 public:
  static constexpr uint32_t kGeneralCount = 9;
  static constexpr uint32_t kVectorCount = 8;
  enum Kind : uint8_t { General, Vector, Overflow };
  struct Place {
    Kind kind;
    uint32_t index;
  };

  Place next(ValueType type) {
    const bool isVector = type.isInVectorRegister();
    if (isVector ? vectors_ == kVectorCount : generals_ == kGeneralCount) return {Overflow, overflowed_++};
    return isVector ? Place{Vector, vectors_++} : Place{General, generals_++};
  }

 private:
  uint32_t generals_ = 0;
  uint32_t vectors_ = 0;
  uint32_t overflowed_ = 0;
};

struct MachineFunction {
  std::vector<uint8_t> bytes;
  std::vector<Site> sites;  // By offset.
  std::string listing;
};

/// The JIT library has one, named jsnapWasmCompiler. It touches no heap, so any thread may use it.
struct Compiler {
  /// The module is valid.
  MachineFunction (*compileFunction)(const Module& module, uint32_t function, bool wantsListing);
  /// Empty if the type has none.
  std::vector<uint8_t> (*compileBridge)(Signature signature, Bridge bridge);
};

}  // namespace jsnap::wasm
