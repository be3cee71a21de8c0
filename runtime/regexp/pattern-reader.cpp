#include "runtime/regexp/pattern-reader.h"

#include <algorithm>

namespace jsnap::regexp {

uint64_t PatternReader::readDecimal() {
  uint64_t value = 0;
  while (isAsciiDigit(peek())) value = std::min(value, UINT64_MAX / 10 - 1) * 10 + (next() - '0');
  return value;
}

std::optional<char32_t> PatternReader::readHex(unsigned digits) {
  char32_t value = 0;
  for (unsigned i = 0; i < digits; i++) {
    const int digit = hexDigitValue(peek(i));
    if (digit < 0) return std::nullopt;
    value = value * 16 + digit;
  }
  position += digits;
  return value;
}

std::optional<char32_t> PatternReader::readUnicodeEscape(bool unicode) {
  if (unicode && eat('{')) {
    if (hexDigitValue(peek()) < 0) return std::nullopt;
    char32_t value = 0;
    while (hexDigitValue(peek()) >= 0 && value <= kMaxCodePoint) value = value * 16 + hexDigitValue(next());
    return value <= kMaxCodePoint && eat('}') ? std::optional(value) : std::nullopt;
  }
  const auto unit = readHex(4);
  if (!unicode || !unit || !isLeadSurrogate(*unit)) return unit;
  const size_t afterLead = position;
  if (eat('\\') && eat('u')) {
    if (const auto trail = readHex(4); trail && isTrailSurrogate(*trail)) return combineSurrogates(*unit, *trail);
  }
  position = afterLead;
  return unit;
}

char32_t PatternReader::readControlEscape(bool inClass) {
  if (isAsciiLetter(peek()) || (inClass && !isUnicode() && isAsciiWordCharacter(peek()))) return next() % 32;
  position--;  // The backslash stands for itself, and the `c` is read again.
  if (isUnicode()) fail("Invalid Unicode escape");
  return '\\';
}

char32_t PatternReader::readLegacyOctal(char32_t firstDigit) {
  char32_t value = firstDigit - '0';
  for (int i = 0; i < 2 && value < 32 && peek() - '0' < 8; i++) value = value * 8 + (next() - '0');
  return value;
}

char32_t PatternReader::identityEscape(char32_t c, bool inClass) {
  if (!isUnicode()) {
    if (c == 'k' && hasNamedGroups()) fail("Invalid escape");
    return c;
  }
  const bool isPunctuator = flags & kUnicodeSets ? isOneOf(c, U"&-!#%,:;<=>@`~") : c == '-';
  if (!isSyntaxCharacter(c) && c != '/' && !(inClass && isPunctuator)) fail("Invalid escape");
  return c;
}

char32_t PatternReader::readCharacterEscape(bool inClass) {
  if (atEnd()) {
    fail("\\ at end of pattern");
    return 0;
  }
  const char32_t c = next();
  switch (c) {
    case 'b': return '\b';
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'v': return '\v';
    case 'c': return readControlEscape(inClass);
    case 'x':
      if (const auto value = readHex(2)) return *value;
      break;
    case 'u':
      if (const auto value = readUnicodeEscape(isUnicode())) return *value;
      if (isUnicode()) fail("Invalid Unicode escape");
      return c;
    default:
      if (c - '0' >= 8) break;
      if (isUnicode() && (c != '0' || isAsciiDigit(peek()))) fail("Invalid decimal escape");
      return readLegacyOctal(c);
  }
  return identityEscape(c, inClass);
}

std::u16string PatternReader::readGroupName() {
  std::u16string name;
  while (!error && (name.empty() || !eat('>'))) {
    std::optional<char32_t> c = atEnd() ? kEnd : nextCodePoint();
    if (c == '\\' && eat('u')) c = readUnicodeEscape(true);
    if (!c) {
      fail("Invalid Unicode escape");
    } else if (name.empty() ? isIdStart(*c) : isIdContinue(*c)) {
      appendCodePoint(name, *c);
    } else {
      fail("Invalid capture group name");
    }
  }
  return name;
}

std::optional<std::u16string_view> PatternReader::readBraces() {
  if (!eat('{')) return std::nullopt;
  const size_t start = position;
  while (isAsciiWordCharacter(peek()) || peek() == '=') position++;
  if (!eat('}')) return std::nullopt;
  return pattern_.substr(start, position - 1 - start);
}

const PatternReader::Groups& PatternReader::scanGroups() {
  if (groups_) return *groups_;
  Groups& groups = groups_.emplace(Groups{});
  unsigned classDepth = 0;
  for (size_t i = 0; i < pattern_.size(); i++) {
    const char16_t c = pattern_[i];
    if (c == '\\') i++;
    if (c == '[') classDepth = flags & kUnicodeSets ? classDepth + 1 : 1;
    if (c == ']' && classDepth > 0) classDepth--;
    if (c != '(' || classDepth > 0) continue;
    const auto rest = pattern_.substr(i + 1);
    const bool named = rest.starts_with(u"?<") && !rest.starts_with(u"?<=") && !rest.starts_with(u"?<!");
    groups.count += named || !rest.starts_with('?');
    groups.named |= named;
  }
  return groups;
}

}  // namespace jsnap::regexp
