// Making RegExp objects, and reading their source and flags.
#include <cstdio>

#include "runtime/base/unicode.h"
#include "runtime/builtins/regexp/regexp-exec.h"
#include "runtime/builtins/string/string-arguments.h"
#include "runtime/regexp/parser.h"

namespace jsnap {
namespace {

using regexp::Flags;
using regexp::Pattern;

std::optional<Flags> flagsFrom(String* letters) {
  return letters->visitChars([](auto chars) { return regexp::parseFlags(chars); });
}

String* flagsToString(Flags flags) {
  char letters[regexp::kFlagLetters.size()];
  size_t count = 0;
  for (size_t i = 0; i < sizeof letters; i++) {
    if (flags >> i & 1) letters[count++] = regexp::kFlagLetters[i];
  }
  return String::fromLatin1({letters, count});
}

Result<String*> toStringOrEmpty(Value value) { return value.isUndefined() ? emptyString() : toString(value); }

/// The steps of RegExpInitialize that can fail.
Result<Pattern*> checkedPattern(Value sourceValue, Value flagsValue) {
  String* source = TRY(toStringOrEmpty(sourceValue));
  String* letters = TRY(toStringOrEmpty(flagsValue));
  const auto flags = flagsFrom(letters);
  if (!flags) return throwError(ErrorType::SyntaxError, "Invalid flags supplied to RegExp constructor '%'", {letters});
  const char* error = Pattern::find(source, *flags) ? nullptr : regexp::parse(source->toUtf16(), *flags, nullptr);
  if (!error) return Pattern::findOrCreate(source, *flags);
  return throwError(ErrorType::SyntaxError, "Invalid regular expression: /%/%: %",
                    {source, flagsToString(*flags), error});
}

/// What stands for a line terminator after a backslash, or nothing.
std::string_view lineTerminatorEscape(char16_t c) {
  return c == '\n' ? "n" : c == '\r' ? "r" : c == 0x2028 ? "u2028" : c == 0x2029 ? "u2029" : "";
}

/// EscapeRegExpPattern.
Result<String*> escapePattern(String* source) {
  if (source->length == 0) return atom("(?:)");
  StringBuilder escaped;
  uint32_t copied = 0;
  source->visitChars([&](auto chars) {
    bool inClass = false;
    bool afterBackslash = false;
    for (uint32_t i = 0; i < chars.size(); i++) {
      const char16_t c = chars[i];
      if (isLineTerminator(c) || (c == '/' && !inClass && !afterBackslash)) {
        escaped.append(source, copied, i);
        if (!afterBackslash) escaped.append(u'\\');
        escaped.append(c == '/' ? "/" : lineTerminatorEscape(c));
        copied = i + 1;
      }
      if (!afterBackslash && (c == '[' || c == ']')) inClass = c == '[';
      afterBackslash = !afterBackslash && c == '\\';
    }
  });
  if (copied == 0) return source;
  escaped.append(source, copied, source->length);
  return escaped.finish();
}

/// Null for RegExp.prototype itself.
Result<RegExp*> getterReceiver(Args args, const char* property) {
  const Value receiver = args.thisValue();
  auto* regExp = dynamicCast<RegExp>(receiver);
  if (regExp || receiver == Value(intrinsic(Intrinsic::RegExpPrototype))) return regExp;
  if (receiver.isObject()) return throwTypeError("RegExp.prototype.% getter called on non-RegExp object", {property});
  return throwTypeError("RegExp.prototype.% getter called on non-object %", {property, receiver});
}

/// In the order of the bits.
constexpr char kFlagProperties[][12] = {"hasIndices", "global",  "ignoreCase",  "multiline",
                                        "dotAll",     "unicode", "unicodeSets", "sticky"};

/// RegExpHasFlag.
Result<Value> hasFlag(Args args, regexp::Flag flag) {
  const RegExp* regExp = TRY(getterReceiver(args, kFlagProperties[std::countr_zero(unsigned{flag})]));
  return regExp ? Value::boolean(regExp->flags() & flag) : Value::undefined();
}

void appendHexEscape(StringBuilder& text, char16_t c) {
  char escape[sizeof "\\uffff"];
  std::snprintf(escape, sizeof escape, c <= 0xFF ? "\\x%02x" : "\\u%04x", unsigned{c});
  text.append(std::string_view(escape));
}

/// EncodeForRegExpEscape.
void appendEscaped(StringBuilder& text, char32_t c) {
  const auto isOneOf = [c](std::u32string_view characters) { return characters.find(c) != characters.npos; };
  if (isOneOf(U"^$\\.*+?()[]{}|/\t\n\v\f\r")) {
    text.append(u'\\');
    text.appendCodePoint(c <= '\r' ? U"tnvfr"[c - '\t'] : c);
  } else if (isOneOf(U",-=<>#&!%:;@~'`\"") || isWhiteSpaceOrLineTerminator(c) || isSurrogate(c)) {
    appendHexEscape(text, static_cast<char16_t>(c));
  } else {
    text.appendCodePoint(c);
  }
}

}  // namespace

Result<bool> isRegExp(Value value) {
  if (!value.isObject()) return false;
  if (asPlainRegExp(value)) return true;
  const Value matcher = TRY(get(value.asObject(), WELL_KNOWN(match)));
  return matcher.isUndefined() ? dynamicCast<RegExp>(value) != nullptr : toBoolean(matcher);
}

Result<RegExp*> createRegExp(Value source, Value flags) {
  return RegExp::create(TRY(checkedPattern(source, flags)), intrinsic(Intrinsic::RegExpPrototype));
}

NATIVE(regExpConstructor, "RegExp", 2, kPure | kConstructor) {
  Value source = args[0];
  Value flags = args[1];
  Value newTarget = args.newTarget();
  const bool sourceIsRegExp = TRY(isRegExp(source));
  if (newTarget.isUndefined()) {
    newTarget = args.callee();
    if (sourceIsRegExp && flags.isUndefined() && TRY(get(source.asObject(), COMMON_ATOM(constructor))) == newTarget)
      return source;
  }
  Pattern* pattern = nullptr;
  if (const auto* original = dynamicCast<RegExp>(source)) {
    if (flags.isUndefined()) pattern = original->pattern();
    source = original->pattern()->source();
  } else if (sourceIsRegExp) {
    source = TRY(get(args[0].asObject(), atom("source")));
    if (flags.isUndefined()) flags = TRY(get(args[0].asObject(), atom("flags")));
  }
  Object* prototype = intrinsic(Intrinsic::RegExpPrototype);
  if (newTarget != Value(args.callee())) prototype = TRY(prototypeFromConstructor(newTarget, "$RegExpPrototype"));
  makePrototype(prototype);
  return RegExp::create(pattern ? pattern : TRY(checkedPattern(source, flags)), prototype);
}

/// The parser has checked the source and the flags.
NATIVE(regExpLiteral, "$regExpLiteral", 2, kPure) {
  Pattern* pattern = Pattern::findOrCreate(args[0].asString(), flagsFrom(args[1].asString()).value_or(0));
  return RegExp::create(pattern, intrinsic(Intrinsic::RegExpPrototype));
}

NATIVE(regExpCreate, "$regExpCreate", 2, kPure) { return createRegExp(args[0], args[1]); }
NATIVE(regExpIs, "$isRegExp", 1, kPure) { return Value::boolean(TRY(isRegExp(args[0]))); }

NATIVE(regExpCompile, "RegExp.prototype.compile", 2, kPure) {
  auto* regExp = dynamicCast<RegExp>(args.thisValue());
  if (!regExp)
    return throwTypeError("Method RegExp.prototype.compile called on incompatible receiver %", {args.thisValue()});
  const auto* original = dynamicCast<RegExp>(args[0]);
  if (original && !args[1].isUndefined())
    return throwTypeError("Cannot supply flags when constructing one RegExp from another");
  regExp->patternValue = Value::internal(original ? original->pattern() : TRY(checkedPattern(args[0], args[1])));
  TRY(setOrThrow(regExp, COMMON_ATOM(lastIndex), Value::int32(0)));
  return regExp;
}

NATIVE(regExpEscape, "RegExp.escape", 1, kPure) {
  if (!args[0].isString()) return throwTypeError("input argument must be a string");
  const std::u16string text = args[0].asString()->toUtf16();
  StringBuilder escaped;
  for (size_t i = 0; i < text.size(); i += codeUnitCount(codePointAt(text, i))) {
    // A leading letter or digit could extend an escape that comes before it.
    if (i == 0 && (isAsciiLetter(text[0]) || isAsciiDigit(text[0]))) {
      appendHexEscape(escaped, text[0]);
    } else {
      appendEscaped(escaped, codePointAt(text, i));
    }
  }
  return escaped.finish();
}

NATIVE(regExpSource, "get RegExp.prototype.source", 0, kPure) {
  const RegExp* regExp = TRY(getterReceiver(args, "source"));
  return escapePattern(regExp ? regExp->pattern()->source() : emptyString());
}

NATIVE(regExpFlags, "get RegExp.prototype.flags", 0, kPure) {
  const Value receiver = args.thisValue();
  if (const RegExp* regExp = asPlainRegExp(receiver)) return flagsToString(regExp->flags());
  if (!receiver.isObject()) return throwTypeError("RegExp.prototype.flags getter called on non-object %", {receiver});
  Flags flags = 0;
  for (size_t i = 0; i < std::size(kFlagProperties); i++) {
    const PropertyKey key = PropertyKey::fromString(String::fromLatin1(kFlagProperties[i]));
    if (toBoolean(TRY(get(receiver.asObject(), key)))) flags |= 1 << i;
  }
  return flagsToString(flags);
}

NATIVE(regExpHasIndices, "get RegExp.prototype.hasIndices", 0, kPure) { return hasFlag(args, regexp::kHasIndices); }
NATIVE(regExpGlobal, "get RegExp.prototype.global", 0, kPure) { return hasFlag(args, regexp::kGlobal); }
NATIVE(regExpIgnoreCase, "get RegExp.prototype.ignoreCase", 0, kPure) { return hasFlag(args, regexp::kIgnoreCase); }
NATIVE(regExpMultiline, "get RegExp.prototype.multiline", 0, kPure) { return hasFlag(args, regexp::kMultiline); }
NATIVE(regExpDotAll, "get RegExp.prototype.dotAll", 0, kPure) { return hasFlag(args, regexp::kDotAll); }
NATIVE(regExpUnicode, "get RegExp.prototype.unicode", 0, kPure) { return hasFlag(args, regexp::kUnicode); }
NATIVE(regExpUnicodeSets, "get RegExp.prototype.unicodeSets", 0, kPure) { return hasFlag(args, regexp::kUnicodeSets); }
NATIVE(regExpSticky, "get RegExp.prototype.sticky", 0, kPure) { return hasFlag(args, regexp::kSticky); }

}  // namespace jsnap
