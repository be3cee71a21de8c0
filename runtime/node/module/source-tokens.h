// A rough split of JavaScript into tokens, for finding patterns without parsing. It tells a regular
// expression from a division by what comes before, as Node does when it looks for CommonJS exports.
#pragma once

#include <vector>

#include "runtime/objects/string.h"

namespace jsnap {

struct RoughToken {
  enum class Kind : uint8_t {
    Word,         // A name, a keyword or a number.
    Text,         // A string or a template with no substitution. The range is what lies between the quotes.
    Punctuation,  // One character, or a run of "=", "!", ">", "+" or "." that is one operator.
    Other,
  };
  Kind kind;
  uint32_t start;
  uint32_t end;
};

std::vector<RoughToken> roughTokens(std::string_view utf8);

}  // namespace jsnap
