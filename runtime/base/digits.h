// Reading the text of integers in any radix.
#pragma once

#include <span>

#include "runtime/base/unicode.h"

namespace jsnap {

inline constexpr unsigned kMaxRadix = 36;
inline constexpr char kDigitCharacters[] = "0123456789abcdefghijklmnopqrstuvwxyz";

/// kMaxRadix for what is no digit in any radix.
constexpr unsigned radixDigitValue(char32_t c) {
  if (isAsciiDigit(c)) return c - '0';
  return isAsciiLetter(c) ? (c | 0x20) - 'a' + 10 : kMaxRadix;
}

/// For the letter of `0x`, `0o` and `0b`; otherwise zero.
constexpr unsigned radixOfPrefix(char32_t letter) {
  switch (letter | 0x20) {
    case 'x': return 16;
    case 'o': return 8;
    case 'b': return 2;
    default: return 0;
  }
}

template <class Char>
std::span<const Char> skipLeadingSpace(std::span<const Char> text) {
  while (!text.empty() && isWhiteSpaceOrLineTerminator(text.front())) text = text.subspan(1);
  return text;
}

}  // namespace jsnap
