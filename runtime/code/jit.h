// What the runtime and the snapshot builder ask of the compiler, which is a shared library that is
// opened on first use.
#pragma once

#include <span>
#include <vector>

#include "runtime/objects/caches.h"

namespace jsnap {

/// In bytes of bytecode.
inline constexpr uint32_t kLargestInlined = 1100;

struct CompileRequest {
  FunctionCode* function;  // Prepared, as are any functions that its feedback names.
  uint32_t loopOffset = MachineCode::kWholeFunction;
  /// For a snapshot: what training did not see takes a slow path where it can, not an exit.
  bool aheadOfTime = false;
  /// While others wait to be compiled, it may get simpler code. Most never gets hot enough to repay more.
  bool mayBeQuick = false;
};

struct Compiler {
  /// Compiles and installs. False if the function is too large.
  bool (*compileFunction)(const CompileRequest& request);
  /// The same, but the backend runs on another thread and installFinished does the installing.
  bool (*startCompiling)(const CompileRequest& request);
  void (*installFinished)();
  /// The same for many, in this order in the code space, on every core.
  void (*compileFunctions)(std::span<const CompileRequest> requests);
  /// Position-independent code for a regexp's program, or nothing if it is too large.
  std::vector<uint8_t> (*compileRegExp)(std::span<const uint8_t> program, bool wideSubject);
};

/// Null if the library cannot be opened. Callers check options.jit themselves.
const Compiler* loadCompiler();

}  // namespace jsnap
