// The methods of String.prototype that read characters, take parts and search.
#include <cmath>

#include "runtime/base/unicode.h"
#include "runtime/builtins/regexp/regexp-exec.h"
#include "runtime/builtins/string/string-arguments.h"
#include "runtime/builtins/string/string-search.h"

namespace jsnap {
namespace {

bool isInside(String* string, int64_t position) { return position >= 0 && position < string->length; }

Result<String*> convertSearchString(Args args) {
  if (!TRY(isRegExp(args[0]))) return toString(args[0]);
  return throwTypeError("First argument to String.prototype.% must not be a regular expression",
                        {args.callee()->code->name.get()});
}

/// The first argument of includes, startsWith and endsWith.
[[gnu::always_inline]] inline Result<String*> searchString(Args args) {
  return args[0].isString() ? args[0].asString() : convertSearchString(args);
}

template <bool kStart, bool kEnd>
Result<Value> trimString(Args args) {
  String* string = TRY(thisString(args));
  uint32_t start = 0;
  uint32_t end = string->length;
  string->visitChars([&](auto chars) {
    while (kStart && start < end && isWhiteSpaceOrLineTerminator(chars[start])) start++;
    while (kEnd && start < end && isWhiteSpaceOrLineTerminator(chars[end - 1])) end--;
  });
  return substring(string, start, end);
}

}  // namespace

NATIVE(stringAt, "String.prototype.at", 1, kPure) {
  String* string = TRY(thisString(args));
  const int64_t relative = TRY(toPosition(args[0]));
  const int64_t position = relative < 0 ? relative + string->length : relative;
  return isInside(string, position) ? Value(String::fromCodeUnit(string->at(position))) : Value::undefined();
}

NATIVE(stringCharAt, "String.prototype.charAt", 1, kPure) {
  String* string = TRY(thisString(args));
  const int64_t position = TRY(toPosition(args[0]));
  return isInside(string, position) ? String::fromCodeUnit(string->at(position)) : emptyString();
}

NATIVE(stringCharCodeAt, "String.prototype.charCodeAt", 1, kPure) {
  String* string = TRY(thisString(args));
  const int64_t position = TRY(toPosition(args[0]));
  return isInside(string, position) ? Value::int32(string->at(position)) : Value::number(double{NAN});
}

NATIVE(stringCodePointAt, "String.prototype.codePointAt", 1, kPure) {
  String* string = TRY(thisString(args));
  const int64_t position = TRY(toPosition(args[0]));
  if (!isInside(string, position)) return Value::undefined();
  return Value::int32(
      static_cast<int32_t>(string->isWide() ? codePointAt(wideText(string), position) : string->at(position)));
}

NATIVE(stringSlice, "String.prototype.slice", 2, kPure) {
  String* string = TRY(thisString(args));
  const uint32_t start = TRY(relativePosition(args[0], string->length));
  const uint32_t end = TRY(relativePosition(args[1], string->length, string->length));
  return substring(string, start, std::max(start, end));
}

NATIVE(stringSubstring, "String.prototype.substring", 2, kPure) {
  String* string = TRY(thisString(args));
  const uint32_t start = TRY(clampedPosition(args[0], string->length));
  const uint32_t end = TRY(clampedPosition(args[1], string->length, string->length));
  return substring(string, std::min(start, end), std::max(start, end));
}

NATIVE(stringSubstr, "String.prototype.substr", 2, kPure) {
  String* string = TRY(thisString(args));
  const uint32_t start = TRY(relativePosition(args[0], string->length));
  const uint32_t rest = string->length - start;
  return substring(string, start, start + TRY(clampedPosition(args[1], rest, rest)));
}

NATIVE(stringTrim, "String.prototype.trim", 0, kPure) { return trimString<true, true>(args); }
NATIVE(stringTrimStart, "String.prototype.trimStart", 0, kPure) { return trimString<true, false>(args); }
NATIVE(stringTrimEnd, "String.prototype.trimEnd", 0, kPure) { return trimString<false, true>(args); }

NATIVE(stringIndexOf, "String.prototype.indexOf", 1, kPure) {
  String* string = TRY(thisString(args));
  String* needle = TRY(toString(args[0]));
  return Value::int32(indexOf(string, needle, TRY(clampedPosition(args[1], string->length))));
}

NATIVE(stringLastIndexOf, "String.prototype.lastIndexOf", 1, kPure) {
  String* string = TRY(thisString(args));
  String* needle = TRY(toString(args[0]));
  const double position = args[1].isUndefined() ? NAN : TRY(toNumber(args[1]));
  const double from = std::isnan(position) ? string->length : std::clamp<double>(position, 0, string->length);
  return Value::int32(lastIndexOf(string, needle, static_cast<uint32_t>(from)));
}

NATIVE(stringIncludes, "String.prototype.includes", 1, kPure) {
  String* string = TRY(thisString(args));
  String* needle = TRY(searchString(args));
  return Value::boolean(indexOf(string, needle, TRY(clampedPosition(args[1], string->length))) >= 0);
}

NATIVE(stringStartsWith, "String.prototype.startsWith", 1, kPure) {
  String* string = TRY(thisString(args));
  String* needle = TRY(searchString(args));
  const uint32_t start = TRY(clampedPosition(args[1], string->length));
  return Value::boolean(needle->length <= string->length - start && occursAt(string, needle, start));
}

NATIVE(stringEndsWith, "String.prototype.endsWith", 1, kPure) {
  String* string = TRY(thisString(args));
  String* needle = TRY(searchString(args));
  const uint32_t end = TRY(clampedPosition(args[1], string->length, string->length));
  return Value::boolean(needle->length <= end && occursAt(string, needle, end - needle->length));
}

}  // namespace jsnap
