// How parsing stops. The first error jumps straight back to the entry point, so no function between the two may
// hold a local with a destructor: state lives in arenas and in the members of the parser.
#pragma once

#include <csetjmp>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "runtime/parser/text.h"

namespace jsnap::parser {

struct ParseError {
  /// Nesting went past the stack limit: a RangeError. Everything else is a SyntaxError.
  bool isStackOverflow = false;
  uint32_t position = 0;
  std::u16string message;

  /// Each % in the format stands for the next detail.
  void describe(uint32_t where, std::string_view format, std::span<const Text> details);
};

class Failure {
 public:
  [[noreturn, gnu::cold]] void raise(uint32_t position, std::string_view message, Text first = {}, Text second = {},
                                     Text third = {});
  [[noreturn, gnu::cold]] void raiseStackOverflow(uint32_t position);

  std::jmp_buf exit;
  ParseError error;
};

}  // namespace jsnap::parser
