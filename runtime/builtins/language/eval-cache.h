// Compiles the text of an eval or of `new Function`, and remembers recent ones by their text and their caller.
#pragma once

#include "runtime/bytecode/compile-source.h"

namespace jsnap {

/// Where the text was compiled from. The new source keeps it in place of a name.
struct EvalOrigin {
  FunctionCode* caller = nullptr;
  uint32_t bytecodeOffset = 0;

  /// The innermost frame of the program's own.
  static EvalOrigin ofStack();
  /// With no caller, for a source that is no eval's.
  static EvalOrigin of(const Source& source);
  bool operator==(const EvalOrigin&) const = default;
};

struct EvalRequest {
  TopLevel how;
  // Of a direct eval.
  bool isDirect = false;
  ScopeInfo* scope = nullptr;
  uint8_t permissions = 0;
};

Result<FunctionCode*> compileEvalText(String* text, const EvalRequest& request);

}  // namespace jsnap
