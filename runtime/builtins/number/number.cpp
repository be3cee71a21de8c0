// The Number constructor, printing numbers, and the global functions that read them.
#include "runtime/builtins/number/number.h"

#include <double-conversion/double-to-string.h>
#include <fast_float/fast_float.h>

#include <algorithm>

#include "runtime/base/digits.h"
#include "runtime/interpreter/native.h"
#include "runtime/objects/bigint-conversions.h"
#include "runtime/objects/conversions.h"

namespace jsnap {
namespace {

using Printer = double_conversion::DoubleToStringConverter;
constexpr int kMaxDigits = 100;

Result<double> thisNumber(Value value, const char* method) {
  if (value.isObject() && value.asObject()->objectClass() == ObjectClass::NumberWrapper)
    value = value.as<Wrapper>()->primitive;
  if (!value.isNumber()) return throwTypeError("Number.prototype.% requires that 'this' be a Number", {method});
  return value.asNumber();
}

String* print(bool (Printer::*format)(double, int, double_conversion::StringBuilder*) const, double value,
              double digits) {
  char buffer[2 * kMaxDigits];
  double_conversion::StringBuilder text(buffer, sizeof buffer);
  CHECK((Printer::EcmaScriptConverter().*format)(value, static_cast<int>(digits), &text));
  return String::fromLatin1(text.Finalize());
}

/// The digits after the point, as few as tell `value` from its neighbours. True if they round up to one.
bool fractionDigits(double value, unsigned radix, std::string& digits) {
  double rest = value - std::floor(value);
  double tolerance = std::max((std::nextafter(value, INFINITY) - value) / 2, std::nextafter(0.0, 1.0));
  while (rest >= tolerance) {
    rest *= radix;
    tolerance *= radix;
    const auto digit = static_cast<unsigned>(rest);
    rest -= digit;
    digits.push_back(kDigitCharacters[digit]);
    const bool nearerAbove = rest > 0.5 || (rest == 0.5 && digit % 2 == 1);
    if (!nearerAbove || rest + tolerance <= 1) continue;
    digits.erase(digits.find_last_not_of(kDigitCharacters[radix - 1]) + 1);
    if (digits.empty()) return true;
    digits.back() = kDigitCharacters[radixDigitValue(digits.back()) + 1];
    break;
  }
  return false;
}

String* printInRadix(double value, unsigned radix) {
  std::string fraction;
  double whole = std::floor(std::abs(value));
  if (whole != std::abs(value) && fractionDigits(std::abs(value), radix, fraction)) whole++;
  std::string text;
  // Digits below the precision of a double are zeros.
  for (; whole / radix >= 0x1p53; whole /= radix) text.push_back('0');
  while (whole >= 0x1p53) {
    const double digit = std::fmod(whole, radix);
    text.push_back(kDigitCharacters[static_cast<unsigned>(digit)]);
    whole = (whole - digit) / radix;
  }
  auto rest = static_cast<uint64_t>(whole);
  do {
    text.push_back(kDigitCharacters[rest % radix]);
    rest /= radix;
  } while (rest != 0);
  if (value < 0) text.push_back('-');
  std::reverse(text.begin(), text.end());
  if (!fraction.empty()) text.append(".").append(fraction);
  return String::fromLatin1(text);
}

template <class Char>
double parseIntPrefix(std::span<const Char> text, unsigned radix) {
  text = skipLeadingSpace(text);
  const bool negative = !text.empty() && text[0] == '-';
  if (negative || (!text.empty() && text[0] == '+')) text = text.subspan(1);
  if ((radix == 0 || radix == 16) && text.size() >= 2 && text[0] == '0' && radixOfPrefix(text[1]) == 16) {
    text = text.subspan(2);
    radix = 16;
  }
  if (radix == 0) radix = 10;
  if (radix < 2 || radix > kMaxRadix) return NAN;
  double value = 0;
  size_t count = 0;
  for (; count < text.size() && radixDigitValue(text[count]) < radix; count++)
    value = value * radix + radixDigitValue(text[count]);
  if (count == 0) return NAN;
  // From here on the loop has rounded more than once.
  if (value >= 0x1p53 && std::isfinite(value)) value = bigIntFromDigits(text.first(count), radix, false)->toDouble();
  return negative ? -value : value;
}

double parseFloatPrefix(Latin1Span chars) {
  std::string_view text(reinterpret_cast<const char*>(chars.data()), chars.size());
  const double sign = text.starts_with('-') ? -1 : 1;
  if (sign < 0 || text.starts_with('+')) text.remove_prefix(1);
  if (text.starts_with("Infinity")) return sign * INFINITY;
  double value = NAN;
  if (text.starts_with('.') || (!text.empty() && isAsciiDigit(text[0])))
    fast_float::from_chars(text.data(), text.data() + text.size(), value);
  return sign * value;
}

double parseFloatPrefix(WideSpan chars) {
  const auto mayBelong = [](char16_t c) { return isAsciiWordCharacter(c) || c == '.' || c == '+' || c == '-'; };
  const std::string narrow(chars.begin(), std::find_if_not(chars.begin(), chars.end(), mayBelong));
  return parseFloatPrefix(Latin1Span(reinterpret_cast<const uint8_t*>(narrow.data()), narrow.size()));
}

}  // namespace

Result<unsigned> toRadix(Value value) {
  const double radix = value.isUndefined() ? 10 : TRY(toIntegerOrInfinity(value));
  if (radix < 2 || radix > kMaxRadix) return throwRangeError("toString() radix argument must be between 2 and 36");
  return static_cast<unsigned>(radix);
}

NATIVE(numberConstructor, "Number", 1, kPure | kConstructor) {
  Value number = args.count == 0 ? Value::int32(0) : TRY(toNumeric(args[0]));
  if (number.isBigInt()) number = Value::number(number.asBigInt()->toDouble());
  if (args.newTarget().isUndefined()) return number;
  return Wrapper::create(number, TRY(prototypeFromConstructor(args.newTarget(), "$NumberPrototype")));
}

NATIVE(numberToExponential, "Number.prototype.toExponential", 1, kPure) {
  const double value = TRY(thisNumber(args.thisValue(), "toExponential"));
  const double digits = TRY(toIntegerOrInfinity(args[0]));
  if (!std::isfinite(value)) return numberToString(value);
  if (digits < 0 || digits > kMaxDigits) return throwRangeError("toExponential() argument must be between 0 and 100");
  return print(&Printer::ToExponential, value, args[0].isUndefined() ? -1 : digits);
}

NATIVE(numberToFixed, "Number.prototype.toFixed", 1, kPure) {
  const double value = TRY(thisNumber(args.thisValue(), "toFixed"));
  const double digits = TRY(toIntegerOrInfinity(args[0]));
  if (digits < 0 || digits > kMaxDigits) return throwRangeError("toFixed() digits argument must be between 0 and 100");
  return std::abs(value) < 1e21 ? print(&Printer::ToFixed, value, digits) : numberToString(value);
}

NATIVE(numberToPrecision, "Number.prototype.toPrecision", 1, kPure) {
  const double value = TRY(thisNumber(args.thisValue(), "toPrecision"));
  const double digits = TRY(toIntegerOrInfinity(args[0]));
  if (args[0].isUndefined() || !std::isfinite(value)) return numberToString(value);
  if (digits < 1 || digits > kMaxDigits) return throwRangeError("toPrecision() argument must be between 1 and 100");
  return print(&Printer::ToPrecision, value, digits);
}

NATIVE(numberPrototypeToString, "Number.prototype.toString", 1, kPure) {
  const double value = TRY(thisNumber(args.thisValue(), "toString"));
  const unsigned radix = TRY(toRadix(args[0]));
  return radix == 10 || !std::isfinite(value) ? numberToString(value) : printInRadix(value, radix);
}

NATIVE(numberValueOf, "Number.prototype.valueOf", 0, kPure) {
  return Value::number(TRY(thisNumber(args.thisValue(), "valueOf")));
}

NATIVE(globalParseInt, "parseInt", 2, kPure) {
  if (args[0].isInt32() && (args[1].isUndefined() || args[1] == Value::int32(10))) return args[0];
  String* text = TRY(toString(args[0]));
  const uint32_t radix = TRY(toUint32(args[1]));
  return Value::number(text->visitChars([&](auto chars) { return parseIntPrefix(chars, radix); }));
}

NATIVE(globalParseFloat, "parseFloat", 1, kPure) {
  String* text = TRY(toString(args[0]));
  return Value::number(text->visitChars([](auto chars) { return parseFloatPrefix(skipLeadingSpace(chars)); }));
}

}  // namespace jsnap
