// Escape sequences, and the values of string and template literals.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/base/unicode.h"
#include "runtime/parser/lexer.h"

namespace jsnap::parser {

struct Escape {
  static constexpr char32_t kLineContinuation = 0xFFFFFFFF;

  char32_t value;
  uint32_t end;
  Legacy legacy = Legacy::None;
  const char* error = nullptr;
};

/// Decodes the sequence whose backslash is at `position`, which is not the text's last.
Escape decodeEscape(Text text, uint32_t position);

/// The value of a digit in any radix up to 16; 16 for any other character.
inline int digitValue(char32_t c) { return hexDigitValue(c) < 0 ? 16 : hexDigitValue(c); }

/// Append the value of the valid text between a literal's delimiters.
void appendCooked(std::u16string& out, Text text);
void appendRaw(std::u16string& out, Text text);

}  // namespace jsnap::parser
