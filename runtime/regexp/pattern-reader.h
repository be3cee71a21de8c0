// The lexical level of a pattern: a cursor, escapes, numbers and names. The first error ends the input.
#pragma once

#include <optional>
#include <string>

#include "runtime/base/unicode.h"
#include "runtime/regexp/flags.h"

namespace jsnap::regexp {

class PatternReader {
 public:
  static constexpr char32_t kEnd = kMaxCodePoint + 1;
  /// Groups and classes nest no deeper, since every pass over them recurses.
  static constexpr unsigned kMaxDepth = 400;

  PatternReader(std::u16string_view pattern, Flags initialFlags) : flags(initialFlags), pattern_(pattern) {}

  /// A code unit, or kEnd.
  char32_t peek(size_t ahead = 0) const {
    return position + ahead < pattern_.size() ? pattern_[position + ahead] : kEnd;
  }
  bool atEnd() const { return position >= pattern_.size(); }
  bool eat(char32_t c) {
    if (peek() != c) return false;
    position++;
    return true;
  }
  bool eatTwice(char32_t c) { return peek(1) == c && eat(c) && eat(c); }
  /// A code unit, or with a Unicode flag a code point.
  char32_t next() { return isUnicode() ? nextCodePoint() : pattern_[position++]; }

  bool isUnicode() const { return flags & kEitherUnicode; }
  void fail(const char* reason) {
    if (!error) error = reason;
    position = pattern_.size();
  }

  /// One or more digits; a value that does not fit is the greatest that does.
  uint64_t readDecimal();
  /// What follows a backslash and stands for one character.
  char32_t readCharacterEscape(bool inClass);
  /// The name and its closing `>`.
  std::u16string readGroupName();
  /// The text between the braces that follow \p.
  std::optional<std::u16string_view> readBraces();

  /// These look at the whole pattern, since references may come before their groups.
  uint32_t totalGroups() { return scanGroups().count; }
  bool hasNamedGroups() { return scanGroups().named; }

  size_t position = 0;
  Flags flags;  // Modifiers change them on the way.
  unsigned depth = 0;
  const char* error = nullptr;

 private:
  struct Groups {
    uint32_t count = 0;
    bool named = false;
  };

  char32_t nextCodePoint() {
    const char32_t c = codePointAt(pattern_, position);
    position += codeUnitCount(c);
    return c;
  }
  const Groups& scanGroups();
  std::optional<char32_t> readHex(unsigned digits);
  std::optional<char32_t> readUnicodeEscape(bool unicode);
  char32_t readControlEscape(bool inClass);
  char32_t readLegacyOctal(char32_t firstDigit);
  char32_t identityEscape(char32_t c, bool inClass);

  std::u16string_view pattern_;
  std::optional<Groups> groups_;
};

constexpr bool isOneOf(char32_t c, std::u32string_view characters) { return characters.find(c) != characters.npos; }
constexpr bool isSyntaxCharacter(char32_t c) { return isOneOf(c, U"^$\\.*+?()[]{}|"); }

}  // namespace jsnap::regexp
