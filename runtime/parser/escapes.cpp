#include "runtime/parser/escapes.h"

namespace jsnap::parser {
namespace {

constexpr const char* kInvalidUnicodeEscape = "Invalid Unicode escape sequence";

char16_t unitAt(Text text, uint32_t position) { return position < text.length ? text[position] : 0; }

Escape decodeFixedHex(Text text, uint32_t position, int count, const char* error) {
  char32_t value = 0;
  for (; count > 0; count--, position++) {
    int digit = digitValue(unitAt(text, position));
    if (digit == 16) return {.end = position, .error = error};
    value = value * 16 + digit;
  }
  return {value, position};
}

Escape decodeBracedHex(Text text, uint32_t start) {
  char32_t value = 0;
  uint32_t position = start;
  for (; digitValue(unitAt(text, position)) < 16; position++) {
    value = value * 16 + digitValue(text[position]);
    if (value > 0x10FFFF) return {.end = position, .error = "Undefined Unicode code-point"};
  }
  if (position == start || unitAt(text, position) != '}') return {.end = position, .error = kInvalidUnicodeEscape};
  return {value, position + 1};
}

Escape decodeOctal(Text text, uint32_t start) {
  if (text[start] == '0' && digitValue(unitAt(text, start + 1)) > 9) return {0, start + 1};
  uint32_t limit = start + (text[start] < '4' ? 3 : 2);
  char32_t value = 0;
  uint32_t position = start;
  for (; position < limit && digitValue(unitAt(text, position)) < 8; position++) {
    value = value * 8 + digitValue(text[position]);
  }
  return {value, position, Legacy::OctalEscape};
}

/// Appends one unit, turning CR and CR LF into LF, and returns the position after it.
uint32_t appendNormalised(std::u16string& out, Text text, uint32_t position) {
  char16_t unit = text[position++];
  out.push_back(unit == '\r' ? u'\n' : unit);
  return unit == '\r' && unitAt(text, position) == '\n' ? position + 1 : position;
}

}  // namespace

Escape decodeEscape(Text text, uint32_t position) {
  char16_t letter = text[position + 1];
  uint32_t after = position + 2;
  switch (letter) {
    case 'b': return {'\b', after};
    case 'f': return {'\f', after};
    case 'n': return {'\n', after};
    case 'r': return {'\r', after};
    case 't': return {'\t', after};
    case 'v': return {'\v', after};
    case 'x': return decodeFixedHex(text, after, 2, "Invalid hexadecimal escape sequence");
    case 'u':
      return unitAt(text, after) == '{' ? decodeBracedHex(text, after + 1)
                                        : decodeFixedHex(text, after, 4, kInvalidUnicodeEscape);
    case '8':
    case '9': return {letter, after, Legacy::DecimalEscape};
    case '\r': return {Escape::kLineContinuation, unitAt(text, after) == '\n' ? after + 1 : after};
    default:
      if (digitValue(letter) < 8) return decodeOctal(text, position + 1);
      return {isLineTerminator(letter) ? Escape::kLineContinuation : letter, after};
  }
}

void appendCooked(std::u16string& out, Text text) {
  for (uint32_t position = 0; position < text.length;) {
    if (text[position] != '\\') {
      position = appendNormalised(out, text, position);
      continue;
    }
    Escape escape = decodeEscape(text, position);
    if (escape.value != Escape::kLineContinuation) appendCodePoint(out, escape.value);
    position = escape.end;
  }
}

void appendRaw(std::u16string& out, Text text) {
  for (uint32_t position = 0; position < text.length;) position = appendNormalised(out, text, position);
}

}  // namespace jsnap::parser
