// Turns TypeScript into JavaScript by writing spaces over its types, so that every position stays. The result goes
// through the ordinary parser, which therefore knows nothing of types, and which finds the errors of JavaScript.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runtime/parser/failure.h"

namespace jsnap::parser {

struct StripError : ParseError {
  /// The source is valid, but has syntax that would need code of its own, such as an enum.
  bool isUnsupported = false;
};

/// Changes the text in place, unless it fails.
std::optional<StripError> stripTypes(std::u16string& text, uintptr_t stackLimit);

}  // namespace jsnap::parser
