// Numeric literals.
#include <fast_float/fast_float.h>

#include <cmath>

#include "runtime/base/digits.h"
#include "runtime/parser/escapes.h"
#include "runtime/parser/lexer.h"

namespace jsnap::parser {
namespace {

/// Digits beyond 64 bits only matter as a sticky bit, so that the one conversion at the end rounds correctly.
double valueInPowerOfTwoRadix(std::string_view digits, int radix) {
  int bitsPerDigit = __builtin_ctz(radix);
  uint64_t mantissa = 0;
  int exponent = 0;
  for (char digit : digits) {
    if (mantissa >> 60 == 0) {
      mantissa = mantissa << bitsPerDigit | digitValue(digit);
    } else {
      mantissa |= digit != '0' ? 1 : 0;
      if (exponent < 2048) exponent += bitsPerDigit;
    }
  }
  return std::ldexp(static_cast<double>(mantissa), exponent);
}

double decimalValue(std::string_view text) {
  double value = 0;
  fast_float::from_chars(text.begin(), text.end(), value);
  return value;
}

}  // namespace

/// Appends one or more digits to the buffer, without their separators.
uint32_t Lexer::scanDigits(uint32_t position, int radix) {
  if (digitValue(at(position)) >= radix) failInvalidToken(token.start);
  for (; digitValue(at(position)) < radix; position++) {
    digitBuffer_.push_back(static_cast<char>(at(position)));
    if (at(position + 1) != '_') continue;
    position++;
    if (at(position + 1) == '_') failure_.raise(position, "Only one underscore is allowed as numeric separator");
    if (digitValue(at(position + 1)) >= radix) {
      failure_.raise(position, "Numeric separators are not allowed at the end of numeric literals");
    }
  }
  return position;
}

void Lexer::scanNumber() {
  const uint32_t start = token.start;
  token.type = Token::Number;

  uint32_t position = start;
  uint64_t integer = 0;
  while (at(position) - '0' < 10) integer = integer * 10 + (at(position++) - '0');
  const bool hasLeadingZero = at(start) == '0' && position > start + 1;
  const char32_t following = at(position);
  if (position - start < 16 && !hasLeadingZero && following < 'A' && following != '.') {
    token.number = static_cast<double>(integer);
    token.end = position;
    return;
  }

  digitBuffer_.clear();
  const bool hasPrefix = at(start) == '0' && radixOfPrefix(at(start + 1)) != 0;
  const int radix = hasPrefix ? static_cast<int>(radixOfPrefix(at(start + 1))) : 10;
  if (hasLeadingZero) {
    for (uint32_t i = start; i < position; i++) digitBuffer_.push_back(static_cast<char>(at(i)));
    token.legacy = digitBuffer_.find_first_of("89") == std::string::npos ? Legacy::OctalNumber : Legacy::LeadingZero;
    if (token.legacy == Legacy::OctalNumber) return finishNumber(position, valueInPowerOfTwoRadix(digitBuffer_, 8));
  } else if (at(start) != '.') {
    if (at(start) == '0' && following == '_')
      failure_.raise(start, "Numeric separator can not be used after leading 0");
    position = scanDigits(hasPrefix ? start + 2 : start, radix);
    if (at(position) == 'n') {
      token.type = Token::BigInt;
      return finishNumber(position + 1, 0);
    }
    if (hasPrefix) return finishNumber(position, valueInPowerOfTwoRadix(digitBuffer_, radix));
  }
  if (at(position) == '.') {
    digitBuffer_.push_back('.');
    if (digitValue(at(++position)) < 10) position = scanDigits(position, 10);
  }
  if ((at(position) | 0x20) == 'e') {
    digitBuffer_.push_back('e');
    if (at(++position) == '+' || at(position) == '-') digitBuffer_.push_back(static_cast<char>(at(position++)));
    position = scanDigits(position, 10);
  }
  finishNumber(position, decimalValue(digitBuffer_));
}

}  // namespace jsnap::parser
