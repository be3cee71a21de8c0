// Character classes, surrogates and case mapping. Nothing here loads ICU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace jsnap {

inline constexpr char32_t kMaxCodePoint = 0x10FFFF;
inline constexpr char16_t kReplacementCharacter = 0xFFFD;

constexpr bool isAsciiDigit(char32_t c) { return c - U'0' < 10; }
constexpr bool isAsciiLetter(char32_t c) { return (c | 0x20) - U'a' < 26; }
constexpr bool isAsciiWordCharacter(char32_t c) { return isAsciiLetter(c) || isAsciiDigit(c) || c == '_'; }
/// -1 when `c` is no hexadecimal digit.
constexpr int hexDigitValue(char32_t c) {
  if (isAsciiDigit(c)) return static_cast<int>(c - '0');
  return (c | 0x20) - U'a' < 6 ? static_cast<int>((c | 0x20) - 'a' + 10) : -1;
}

constexpr bool isSurrogate(char32_t c) { return c - 0xD800 < 0x800; }
constexpr bool isLeadSurrogate(char32_t c) { return c - 0xD800 < 0x400; }
constexpr bool isTrailSurrogate(char32_t c) { return c - 0xDC00 < 0x400; }
constexpr char32_t combineSurrogates(char32_t lead, char32_t trail) {
  return 0x10000 + ((lead - 0xD800) << 10) + (trail - 0xDC00);
}
constexpr char16_t leadSurrogate(char32_t c) { return static_cast<char16_t>(0xD800 + ((c - 0x10000) >> 10)); }
constexpr char16_t trailSurrogate(char32_t c) { return static_cast<char16_t>(0xDC00 + (c & 0x3FF)); }
constexpr unsigned codeUnitCount(char32_t c) { return c > 0xFFFF ? 2 : 1; }

/// The code point that starts at `index`, or that ends just before it. A lone surrogate is itself.
constexpr char32_t codePointAt(std::u16string_view text, size_t index) {
  const char16_t unit = text[index];
  const bool paired = isLeadSurrogate(unit) && index + 1 < text.size() && isTrailSurrogate(text[index + 1]);
  return paired ? combineSurrogates(unit, text[index + 1]) : unit;
}
constexpr char32_t codePointBefore(std::u16string_view text, size_t index) {
  const char16_t unit = text[index - 1];
  const bool paired = isTrailSurrogate(unit) && index > 1 && isLeadSurrogate(text[index - 2]);
  return paired ? combineSurrogates(text[index - 2], unit) : unit;
}

/// `out` is any container of UTF-16 code units.
template <typename Units>
void appendCodePoint(Units& out, char32_t c) {
  if (c > 0xFFFF) out.push_back(leadSurrogate(c));
  out.push_back(c > 0xFFFF ? trailSurrogate(c) : static_cast<char16_t>(c));
}

constexpr bool isLineTerminator(char32_t c) { return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029; }
/// The grammar's WhiteSpace, which has no line terminators.
constexpr bool isWhiteSpace(char32_t c) {
  if (c < 0x1680) return c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == 0xA0;
  return c == 0x1680 || c - 0x2000 <= 0xA || c == 0x202F || c == 0x205F || c == 0x3000 || c == 0xFEFF;
}
constexpr bool isWhiteSpaceOrLineTerminator(char32_t c) { return isWhiteSpace(c) || isLineTerminator(c); }

bool isNonAsciiIdStart(char32_t c);
bool isNonAsciiIdContinue(char32_t c);
/// The grammar's IdentifierStartChar and IdentifierPartChar: with `$` and `_`, and the joiners in the second.
inline bool isIdStart(char32_t c) { return c < 0x80 ? isAsciiLetter(c) || c == '$' || c == '_' : isNonAsciiIdStart(c); }
inline bool isIdContinue(char32_t c) {
  return c < 0x80 ? isAsciiWordCharacter(c) || c == '$' : isNonAsciiIdContinue(c);
}

/// What the code point at `index` becomes, in any locale; empty when it stays as it is.
std::u16string_view lowerCaseAt(std::u16string_view text, size_t index);
std::u16string_view upperCaseAt(std::u16string_view text, size_t index);

}  // namespace jsnap
