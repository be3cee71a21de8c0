#include "runtime/node/base/system-calls.h"
#include "runtime/objects/errors.h"
#include "runtime/parser/typescript/strip.h"

namespace jsnap {

/// Gives the JavaScript, or else what is wrong and where.
PURE_SYSTEM_NATIVE(stripTypes) {
  std::u16string text = args[0].asString()->toUtf16();
  const std::optional<parser::StripError> error = parser::stripTypes(text, vm().stackLimit);
  if (!error) return Value(String::create(WideSpan(text)));
  if (error->isStackOverflow) return throwStackOverflow();
  return arrayOf(
      {String::create(WideSpan(error->message)), Value::number(error->position), Value::boolean(error->isUnsupported)});
}

}  // namespace jsnap
