// Tells util.inspect and util.types how a function was written.
#include "runtime/interpreter/native.h"

namespace jsnap {

NATIVE(functionKindOf, "$functionKindOf", 1, kPure) {
  const Function* function = dynamicCast<Function>(args[0]);
  if (function == nullptr) return atom("");
  const FunctionCode& code = *function->code;
  switch (code.functionKind) {
    case FunctionKind::BaseConstructor:
    case FunctionKind::DerivedConstructor:
      // The language's own constructors are not shown as classes.
      return code.source->has(Source::kHidden) ? atom("Function") : atom("Class");
    case FunctionKind::Generator: return atom("GeneratorFunction");
    case FunctionKind::Async: return atom("AsyncFunction");
    case FunctionKind::AsyncGenerator: return atom("AsyncGeneratorFunction");
    default: return atom("Function");
  }
}

}  // namespace jsnap
