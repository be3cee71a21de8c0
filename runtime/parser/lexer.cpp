#include "runtime/parser/lexer.h"

#include "runtime/base/unicode.h"
#include "runtime/parser/escapes.h"
#include "runtime/parser/unit-blocks.h"

namespace jsnap::parser {
namespace {

bool isWordStart(char32_t c) { return c <= kMaxCodePoint && isIdStart(c); }
bool isWordPart(char32_t c) { return c <= kMaxCodePoint && isIdContinue(c); }

}  // namespace

template <class Char>
const Char* Lexer::skipLineComment(const Char* cursor, const Char* end) {
  for (;; cursor++) {
    cursor = skipUntil(cursor, end, [](UnitBlock block) { return block.mayEndLine(); });
    if (cursor == end || isLineTerminator(*cursor)) return cursor;
  }
}

template <class Char>
const Char* Lexer::skipBlockComment(const Char* cursor, const Char* end) {
  uint32_t start = cursor - static_cast<const Char*>(source_.data);
  bool hasNewline = false;
  for (cursor += 2; cursor + 1 < end; cursor++) {
    cursor = skipUntil(cursor, end - 2,
                       [&](UnitBlock block) { return block.equalTo('*') | (hasNewline ? 0 : block.mayEndLine()); });
    if (*cursor == '*' && cursor[1] == '/') {
      token.newlineBefore |= hasNewline;
      return cursor + 2;
    }
    hasNewline |= isLineTerminator(*cursor);
  }
  failInvalidToken(start);
}

template <class Char>
void Lexer::scanString() {
  const Char* units = static_cast<const Char*>(source_.data);
  const auto quote = static_cast<char>(units[token.start]);
  const auto stops = [quote](UnitBlock block) {
    return block.equalTo(quote) | block.equalTo('\\') | block.mayEndLine();
  };
  for (uint32_t position = token.start + 1; position < limit_;) {
    position = skipUntil(units + position, units + limit_ - 1, stops) - units;
    Char c = units[position];
    if (c == units[token.start]) {
      token.type = Token::String;
      token.end = position + 1;
      return;
    }
    if (c == '\n' || c == '\r') break;
    position = c == '\\' ? skipStringEscape(position) : position + 1;
  }
  failInvalidToken(token.start);
}

uint32_t Lexer::skipStringEscape(uint32_t position) {
  if (position + 1 == limit_) return limit_;
  Escape escape = decodeEscape(source_, position);
  if (escape.error) failure_.raise(position, escape.error);
  token.hasEscape = true;
  if (escape.legacy != Legacy::None) token.legacy = escape.legacy;
  return escape.end;
}

template <class Char>
[[gnu::always_inline]] inline void Lexer::scanWord(const Char* start, const Char* end) {
  NameTable::Chunk chunks[4];
  const Char* cursor = start;
  for (NameTable::Chunk& chunk : chunks) {
    if (end - cursor < UnitBlock::kSize) break;
    const UnitBlock block(cursor);
    const int count = UnitBlock::leadingRun(block.asciiWordParts());
    block.storePrefix(&chunk, count);
    cursor += count;
    if (count == UnitBlock::kSize) continue;
    if (*cursor == '\\' || *cursor > 127) break;
    const auto length = static_cast<uint32_t>(cursor - start);
    token.name = names_.internChunks({chunks, length, false});
    token.type = token.name->token;
    token.end = token.start + length;
    return;
  }
  scanUnusualWord(token.start);
}

template <class Char>
void Lexer::scan() {
  const Char* const base = static_cast<const Char*>(source_.data);
  const Char* const end = base + limit_;
  const Char* cursor = base + token.end;
  token.previousEnd = token.end;
  token.newlineBefore = false;
  token.hasEscape = false;
  token.legacy = Legacy::None;
  auto ahead = [&](int distance) -> Char { return cursor + distance < end ? cursor[distance] : 0; };
  auto found = [&](Token type, int length) {
    token.type = type;
    token.end = token.start + length;
  };
  // An operator that `=` may follow.
  auto foundEither = [&](Token plain, Token withEquals, int length) {
    ahead(length) == '=' ? found(withEquals, length + 1) : found(plain, length);
  };

  for (;;) {
    while (cursor < end && *cursor == ' ') cursor++;
    token.start = cursor - base;
    if (cursor >= end) return found(Token::End, 0);
    Char c = *cursor;
    switch (c) {
      case '\n':
      case '\r':
        token.newlineBefore = true;
        cursor =
            skipUntil(cursor + 1, end, [](UnitBlock block) { return ~(block.equalTo(' ') | block.equalTo('\t')); });
        continue;
      case '\t':
      case '\v':
      case '\f': cursor++; continue;
      case 'a' ... 'z':
      case 'A' ... 'Z':
      case '$':
      case '_': return scanWord(cursor, end);
      case '0' ... '9': return scanNumber();
      case '"':
      case '\'': return scanString<Char>();
      case '`': return found(Token::Backtick, 1);
      case '(': return found(Token::LeftParen, 1);
      case ')': return found(Token::RightParen, 1);
      case '[': return found(Token::LeftBracket, 1);
      case ']': return found(Token::RightBracket, 1);
      case '{': return found(Token::LeftBrace, 1);
      case '}': return found(Token::RightBrace, 1);
      case ';': return found(Token::Semicolon, 1);
      case ',': return found(Token::Comma, 1);
      case ':': return found(Token::Colon, 1);
      case '~': return found(Token::BitNot, 1);
      case '.':
        if (digitValue(ahead(1)) < 10) return scanNumber();
        return ahead(1) == '.' && ahead(2) == '.' ? found(Token::Ellipsis, 3) : found(Token::Dot, 1);
      case '?':
        if (ahead(1) == '?') return foundEither(Token::Coalesce, Token::CoalesceAssign, 2);
        return ahead(1) == '.' && digitValue(ahead(2)) > 9 ? found(Token::QuestionDot, 2) : found(Token::Question, 1);
      case '=':
        if (ahead(1) == '=') return foundEither(Token::Equal, Token::StrictEqual, 2);
        return ahead(1) == '>' ? found(Token::Arrow, 2) : found(Token::Assign, 1);
      case '!': return ahead(1) == '=' ? foundEither(Token::NotEqual, Token::StrictNotEqual, 2) : found(Token::Not, 1);
      case '+': return ahead(1) == '+' ? found(Token::Increment, 2) : foundEither(Token::Plus, Token::PlusAssign, 1);
      case '-':
        if (ahead(1) != '-') return foundEither(Token::Minus, Token::MinusAssign, 1);
        if (ahead(2) != '>' || !allowsHtmlComments_ || !(token.newlineBefore || token.previousEnd == 0)) {
          return found(Token::Decrement, 2);
        }
        cursor = skipLineComment(cursor, end);
        continue;
      case '*':
        return ahead(1) == '*' ? foundEither(Token::Power, Token::PowerAssign, 2)
                               : foundEither(Token::Star, Token::StarAssign, 1);
      case '%': return foundEither(Token::Percent, Token::PercentAssign, 1);
      case '^': return foundEither(Token::BitXor, Token::BitXorAssign, 1);
      case '&':
        return ahead(1) == '&' ? foundEither(Token::And, Token::AndAssign, 2)
                               : foundEither(Token::BitAnd, Token::BitAndAssign, 1);
      case '|':
        return ahead(1) == '|' ? foundEither(Token::Or, Token::OrAssign, 2)
                               : foundEither(Token::BitOr, Token::BitOrAssign, 1);
      case '<':
        if (ahead(1) == '<') return foundEither(Token::ShiftLeft, Token::ShiftLeftAssign, 2);
        if (ahead(1) != '!' || ahead(2) != '-' || ahead(3) != '-' || !allowsHtmlComments_) {
          return foundEither(Token::Less, Token::LessEqual, 1);
        }
        cursor = skipLineComment(cursor, end);
        continue;
      case '>':
        if (ahead(1) != '>') return foundEither(Token::Greater, Token::GreaterEqual, 1);
        return ahead(2) == '>' ? foundEither(Token::ShiftRightUnsigned, Token::ShiftRightUnsignedAssign, 3)
                               : foundEither(Token::ShiftRight, Token::ShiftRightAssign, 2);
      case '/':
        if (ahead(1) != '/' && ahead(1) != '*') return foundEither(Token::Slash, Token::SlashAssign, 1);
        cursor = ahead(1) == '/' ? skipLineComment(cursor, end) : skipBlockComment(cursor, end);
        continue;
      case '#':
        if (token.start == 0 && ahead(1) == '!') {
          cursor = skipLineComment(cursor, end);
          continue;
        }
        return scanUnusualWord(token.start + 1);
      default:
        if (!isLineTerminator(c) && !isWhiteSpace(c)) return scanUnusualWord(token.start);
        token.newlineBefore |= isLineTerminator(c);
        cursor++;
    }
  }
}

template void Lexer::scan<uint8_t>();
template void Lexer::scan<char16_t>();

char32_t Lexer::codePointAt(uint32_t position) const {
  char32_t lead = at(position);
  return isLeadSurrogate(lead) && isTrailSurrogate(at(position + 1)) ? combineSurrogates(lead, at(position + 1)) : lead;
}

/// A private name, or a word that has escapes or characters beyond ASCII, is very long, or is near the end.
void Lexer::scanUnusualWord(uint32_t position) {
  const uint32_t first = position;
  const bool isPrivate = first != token.start;
  wordBuffer_.assign(isPrivate ? u"#" : u"");
  for (;;) {
    auto fits = position == first ? isWordStart : isWordPart;
    char32_t c = codePointAt(position);
    if (c == '\\') {
      Escape escape = at(position + 1) == 'u' ? decodeEscape(source_, position) : Escape{};
      if (escape.error || !fits(escape.value)) failure_.raise(position, "Invalid Unicode escape sequence");
      token.hasEscape = true;
      c = escape.value;
      position = escape.end;
    } else if (fits(c)) {
      position += c > 0xFFFF ? 2 : 1;
    } else {
      break;
    }
    appendCodePoint(wordBuffer_, c);
  }
  if (position == first) failInvalidToken(token.start);
  token.name = names_.intern(Text::of(wordBuffer_));
  token.type = isPrivate ? Token::PrivateName : token.name->token;
  if (token.hasEscape && !isPrivate && token.type != Token::Identifier) token.type = Token::EscapedKeyword;
  token.end = position;
}

void Lexer::finishNumber(uint32_t position, double value) {
  char32_t following = codePointAt(position);
  if (following == '\\' || digitValue(following) < 10 || isWordStart(following)) failInvalidToken(token.start);
  token.number = value;
  token.end = position;
}

uint32_t Lexer::rescanAsRegExp() {
  uint32_t position = token.start + 1;
  for (bool inClass = false; inClass || at(position) != '/'; position++) {
    char32_t c = at(position);
    if (c == '[' || c == ']') inClass = c == '[';
    if (c == '\\') c = at(++position);
    if (c == kNoCharacter || isLineTerminator(c)) failure_.raise(token.start, "Invalid regular expression: missing /");
  }
  uint32_t flagsStart = ++position;
  while (isWordPart(at(position))) position++;
  if (at(position) == '\\') failure_.raise(flagsStart, "Invalid regular expression flags");
  token.end = position;
  return flagsStart;
}

TemplateSpan Lexer::rescanAsTemplateSpan() {
  TemplateSpan span{.start = token.start + 1};
  uint32_t position = span.start;
  while (at(position) != '`' && (at(position) != '$' || at(position + 1) != '{')) {
    if (position + 1 >= limit_) failure_.raise(limit_, "Unexpected end of input");
    if (at(position) != '\\') {
      position++;
      continue;
    }
    Escape escape = decodeEscape(source_, position);
    if (escape.legacy == Legacy::OctalEscape)
      escape.error = "Octal escape sequences are not allowed in template strings";
    if (escape.legacy == Legacy::DecimalEscape) escape.error = "\\8 and \\9 are not allowed in template strings.";
    if (escape.error && !span.escapeError) {
      span.escapeError = escape.error;
      span.errorPosition = position;
    }
    position = escape.end;
  }
  span.end = position;
  span.isLast = at(position) == '`';
  token.end = position + (span.isLast ? 1 : 2);
  return span;
}

}  // namespace jsnap::parser
