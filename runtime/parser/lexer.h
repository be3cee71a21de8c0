// Cuts source into tokens, one at a time. Whether a slash starts a regexp, and whether a brace continues a template,
// only the parser knows: it asks for those to be scanned again.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/parser/failure.h"
#include "runtime/parser/names.h"

namespace jsnap::parser {

/// Syntax that strict code and templates refuse.
enum class Legacy : uint8_t { None, OctalNumber, LeadingZero, OctalEscape, DecimalEscape };

struct Lexeme {
  Token type = Token::End;
  bool newlineBefore = false;
  bool hasEscape = false;
  Legacy legacy = Legacy::None;
  uint32_t start = 0;
  uint32_t end = 0;
  uint32_t previousEnd = 0;
  union {
    Name* name = nullptr;
    double number;
  };
};

struct TemplateSpan {
  uint32_t start;
  uint32_t end;
  bool isLast;
  /// Set if the span has an invalid escape, which only a tagged template may have.
  const char* escapeError;
  uint32_t errorPosition;
};

class Lexer {
 public:
  Lexer(Text source, NameTable& names, Failure& failure)
      : source_(source), limit_(source.length), names_(names), failure_(failure) {}

  void next() { source_.isWide ? scan<char16_t>() : scan<uint8_t>(); }

  /// Makes the first token at or after `position` the current one.
  void seek(uint32_t position) {
    token.end = position;
    next();
  }

  Lexeme peek() {
    Lexeme current = token;
    next();
    Lexeme result = token;
    token = current;
    return result;
  }

  char32_t unitAfterToken() const { return at(token.end); }
  void setLimit(uint32_t limit) { limit_ = limit; }
  void forbidHtmlComments() { allowsHtmlComments_ = false; }

  /// Extends the current `/` or `/=` over a regexp literal, and returns where its flags start.
  uint32_t rescanAsRegExp();
  /// Extends the current backtick or `}` over the template text that follows it.
  TemplateSpan rescanAsTemplateSpan();

  Lexeme token;

 private:
  static constexpr char32_t kNoCharacter = 0xFFFFFFFF;

  template <class Char>
  void scan();
  template <class Char>
  const Char* skipLineComment(const Char* cursor, const Char* end);
  template <class Char>
  const Char* skipBlockComment(const Char* cursor, const Char* end);
  template <class Char>
  void scanString();
  template <class Char>
  void scanWord(const Char* start, const Char* end);
  void scanUnusualWord(uint32_t position);
  void scanNumber();
  uint32_t scanDigits(uint32_t position, int radix);
  void finishNumber(uint32_t position, double value);
  uint32_t skipStringEscape(uint32_t position);

  char32_t at(uint32_t position) const { return position < limit_ ? source_[position] : kNoCharacter; }
  char32_t codePointAt(uint32_t position) const;
  [[noreturn]] void failInvalidToken(uint32_t position) { failure_.raise(position, "Invalid or unexpected token"); }

  Text source_;
  uint32_t limit_;
  bool allowsHtmlComments_ = true;
  NameTable& names_;
  Failure& failure_;
  std::u16string wordBuffer_;
  std::string digitBuffer_;
};

}  // namespace jsnap::parser
