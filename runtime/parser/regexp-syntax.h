// The parser's one upward call: runtime/regexp defines it.
#pragma once

#include <string_view>

namespace jsnap {
/// Why a literal is invalid ("Unterminated group"), or nullptr. The text is static.
const char* checkRegExpSyntax(std::u16string_view pattern, std::u16string_view flags);
}  // namespace jsnap
