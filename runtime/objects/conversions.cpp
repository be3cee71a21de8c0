#include "runtime/objects/conversions.h"

#include <double-conversion/double-to-string.h>
#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "runtime/base/unicode.h"
#include "runtime/objects/array.h"
#include "runtime/objects/number-strings.h"
#include "runtime/objects/upcalls.h"

namespace jsnap {
namespace {

constexpr double kMaxSafeInteger = 0x1p53 - 1;

double parseDecimal(std::string_view text) {
  if (text.empty()) return 0;
  const double sign = text[0] == '-' ? -1 : 1;
  if (text[0] == '-' || text[0] == '+') text.remove_prefix(1);
  if (text == "Infinity") return sign * INFINITY;
  // The library would also take a second sign, "inf" and "nan".
  if (text.empty() || !(isAsciiDigit(text[0]) || text[0] == '.')) return NAN;
  double value = 0;
  return fast_float::from_chars(text.begin(), text.end(), value).ptr == text.end() ? sign * value : NAN;
}

/// The text has no white space around it.
double parseNumber(String* text) {
  const bool hasPrefix = text->length > 2 && text->at(0) == '0' &&
                         std::u16string_view(u"xXoObB").find(text->at(1)) != std::u16string_view::npos;
  if (hasPrefix) {
    BigInt* integer = BigInt::parse(text);
    return integer != nullptr ? integer->toDouble() : NAN;
  }
  if (text->isWide()) return parseDecimal(text->toUtf8());
  return parseDecimal({reinterpret_cast<const char*>(text->latin1().data()), text->length});
}

String* formatNumber(Value number) {
  char digits[32];
  if (number.isInt32())
    return String::fromLatin1({digits, std::to_chars(digits, std::end(digits), number.asInt32()).ptr});
  double_conversion::StringBuilder builder(digits, sizeof digits);
  double_conversion::DoubleToStringConverter::EcmaScriptConverter().ToShortest(number.asDouble(), &builder);
  return String::fromLatin1(builder.Finalize());
}

}  // namespace

Result<Value> ordinaryToPrimitive(Object* object, PrimitiveHint hint) {
  String* names[] = {COMMON_ATOM(valueOf), COMMON_ATOM(toString)};
  if (hint == PrimitiveHint::String) std::swap(names[0], names[1]);
  for (String* name : names) {
    const Value method = TRY(getCommon(object, name));
    if (!isCallable(method)) continue;
    if (const Value result = TRY(call(method, object)); !result.isObject()) return result;
  }
  return throwTypeError("Cannot convert object to primitive value");
}

Result<Value> toPrimitive(Value value, PrimitiveHint hint) {
  if (!value.isObject()) return value;
  const Value method = TRY(getMethod(value, WELL_KNOWN(toPrimitive)));
  if (method.isUndefined()) return ordinaryToPrimitive(value.asObject(), hint);
  String* hintName = hint == PrimitiveHint::String   ? COMMON_ATOM(string)
                     : hint == PrimitiveHint::Number ? COMMON_ATOM(number)
                                                     : atom("default");
  const Value result = TRY(call(method, value, {hintName}));
  if (result.isObject()) return throwTypeError("Cannot convert object to primitive value");
  return result;
}

double stringToNumber(String* string) {
  constexpr uint32_t kMaxExactDigits = 15;
  if (string->length <= kMaxExactDigits && !string->isWide()) {
    const Latin1Span text = string->latin1();
    int64_t integer = 0;
    size_t digits = 0;
    for (; digits < text.size() && isAsciiDigit(text[digits]); digits++) integer = integer * 10 + (text[digits] - '0');
    if (digits == text.size()) return static_cast<double>(integer);
  }
  uint32_t start = 0;
  uint32_t end = string->length;
  while (start < end && isWhiteSpaceOrLineTerminator(string->at(start))) start++;
  while (start < end && isWhiteSpaceOrLineTerminator(string->at(end - 1))) end--;
  return parseNumber(substring(string, start, end));
}

Result<double> toNumberSlowly(Value value) {
  if (value.isString()) return stringToNumber(value.asString());
  if (value.isOddball()) return value.isUndefined() ? NAN : static_cast<double>(value.isTrue());
  if (value.isSymbol()) return throwTypeError("Cannot convert a Symbol value to a number");
  if (value.isBigInt()) return throwTypeError("Cannot convert a BigInt value to a number");
  return toNumber(TRY(toPrimitive(value, PrimitiveHint::Number)));
}

Result<Value> toNumeric(Value value) {
  const Value primitive = TRY(toPrimitive(value, PrimitiveHint::Number));
  return primitive.isNumber() || primitive.isBigInt() ? primitive : Value::number(TRY(toNumberSlowly(primitive)));
}

Result<double> toIntegerOrInfinity(Value value) {
  if (value.isInt32()) return value.asInt32();
  const double number = TRY(toNumber(value));
  return std::isnan(number) ? 0 : std::trunc(number) + 0.0;
}

Result<uint64_t> toLength(Value value) {
  return static_cast<uint64_t>(std::clamp(TRY(toIntegerOrInfinity(value)), 0.0, kMaxSafeInteger));
}

Result<uint64_t> lengthOfArrayLike(Object* object) {
  if (const auto* array = dynamicCast<Array>(object)) return array->length();
  return toLength(TRY(get(object, COMMON_ATOM(length))));
}

int32_t wrapLargeDouble(double value) {
  return std::isfinite(value) ? static_cast<int32_t>(static_cast<int64_t>(std::fmod(value, 0x1p32))) : 0;
}

String* numberToString(double value) {
  const Value number = Value::number(value);
  const uint64_t bits = number.bits();
  // Neighbouring integers never collide.
  const uint32_t hash = number.isInt32() ? number.payload() : hashChars(&bits, 1);
  Value* cached = numberStringEntry(hash);
  if (cached[0] != number) {
    cached[1] = formatNumber(number);
    cached[0] = number;
  }
  return cached[1].asString();
}

Result<String*> toStringSlowly(Value value) {
  if (value.isNumber()) return numberToString(value.asNumber());
  if (value.isBoolean()) return value.isTrue() ? atom("true") : atom("false");
  if (value.isOddball()) return value.isNull() ? atom("null") : COMMON_ATOM(undefined);
  if (value.isSymbol()) return throwTypeError("Cannot convert a Symbol value to a string");
  if (value.isBigInt()) return value.asBigInt()->toString();
  return toString(TRY(toPrimitive(value, PrimitiveHint::String)));
}

Result<PropertyKey> toPropertyKey(Value value) {
  if (value.isObject()) value = TRY(toPrimitive(value, PrimitiveHint::String));
  if (value.isString() || value.isNumber() || value.isSymbol()) return PropertyKey::fromPrimitive(value);
  return PropertyKey::fromString(TRY(toStringSlowly(value)));
}

Object* prototypeOfPrimitive(Value value) {
  if (value.isString()) return intrinsic(Intrinsic::StringPrototype);
  if (value.isNumber()) return intrinsic(Intrinsic::NumberPrototype);
  if (value.isBoolean()) return intrinsic(Intrinsic::BooleanPrototype);
  return intrinsic(value.isSymbol() ? Intrinsic::SymbolPrototype : Intrinsic::BigIntPrototype);
}

Result<Object*> toObjectSlowly(Value value) {
  if (value.isNullish()) return throwTypeError("Cannot convert undefined or null to object");
  return Wrapper::create(value, prototypeOfPrimitive(value));
}

Result<ValueArray*> listFromArrayLike(Value value) {
  if (!value.isObject()) return throwTypeError("CreateListFromArrayLike called on non-object");
  Object* object = value.asObject();
  const uint64_t length = TRY(lengthOfArrayLike(object));
  if (length > Array::kMaxDenseLength) return throwRangeError("Invalid array length");
  ValueArray* list = ValueArray::create(length);
  for (uint32_t i = 0; i < length; i++) {
    const Value stored = i < object->elements->length ? object->elements->data()[i] : Value::hole();
    list->at(i) = stored.isHole() ? TRY(get(object, PropertyKey::index(i))) : stored;
  }
  return list;
}

}  // namespace jsnap
