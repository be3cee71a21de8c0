// The methods of String.prototype that make new text: joining, repeating, case, and Unicode forms.
#include <cstring>

#include "runtime/base/normalization.h"
#include "runtime/base/unicode.h"
#include "runtime/builtins/string/string-arguments.h"

namespace jsnap {
namespace {

/// Up to here a repetition is written out. Beyond it, doubling a rope takes logarithmic time and space.
constexpr uint32_t kMaxFlatRepetition = 256;

/// The first `length` characters of `unit` repeated. `unit` is not empty.
Result<String*> repeatTo(String* unit, uint32_t length) {
  if (length <= unit->length) return substring(unit, 0, length);
  if (length > kMaxFlatRepetition && length / 2 >= unit->length) {
    String* half = TRY(repeatTo(unit, length / 2 / unit->length * unit->length));
    return concat(TRY(concat(half, half)), TRY(repeatTo(unit, length - 2 * half->length)));
  }
  String* result = String::createUninitialized(length, unit->flatten()->isWide());
  const unsigned shift = unit->isWide() ? 1 : 0;
  auto* bytes = result->mutableChars<uint8_t>();
  if (unit->length == 1 && !unit->isWide()) {
    std::memset(bytes, unit->at(0), length);
    return result;
  }
  std::memcpy(bytes, unit->mutableChars<uint8_t>(), size_t{unit->length} << shift);
  for (size_t done = unit->length; done < length; done *= 2) {
    std::memcpy(bytes + (done << shift), bytes, std::min(done, length - done) << shift);
  }
  return result;
}

Result<Value> padString(Args args, bool atStart) {
  String* string = TRY(thisString(args));
  const int64_t length = TRY(toPosition(args[0]));
  if (length <= string->length) return string;
  String* filler = args[1].isUndefined() ? String::fromCodeUnit(' ') : TRY(toString(args[1]));
  if (filler->length == 0) return string;
  if (length > String::kMaxLength) return throwRangeError("Invalid string length");
  String* padding = TRY(repeatTo(filler, length - string->length));
  return atStart ? concat(padding, string) : concat(string, padding);
}

enum class Case : bool { Lower, Upper };

template <Case kTo, typename Char>
constexpr bool isOtherAsciiCase(Char c) {
  return static_cast<Char>(c - (kTo == Case::Lower ? 'A' : 'a')) < 26;
}

/// Null unless the text is ASCII. Both loops are plain enough for the compiler to vectorise.
template <Case kTo, typename Char>
String* convertAsciiCase(String* string, std::span<const Char> chars) {
  Char bits = 0;
  Char changes = 0;
  for (const Char c : chars) {
    bits |= c;
    changes |= isOtherAsciiCase<kTo>(c) ? 1 : 0;
  }
  if (bits >= 0x80) return nullptr;
  if (!changes) return string;
  if (chars.size() == 1) return String::fromCodeUnit(chars[0] ^ 0x20);
  String* result = String::createUninitialized(chars.size(), false);
  std::transform(chars.begin(), chars.end(), result->mutableChars<uint8_t>(),
                 [](Char c) { return isOtherAsciiCase<kTo>(c) ? c ^ 0x20 : c; });
  return result;
}

template <Case kTo>
Result<Value> convertCase(Args args) {
  String* string = TRY(thisString(args));
  if (String* ascii = string->visitChars([&](auto chars) { return convertAsciiCase<kTo>(string, chars); }))
    return ascii;
  const std::u16string text = string->toUtf16();
  std::u16string result;
  result.reserve(text.size());
  for (size_t i = 0; i < text.size();) {
    if (text[i] < 0x80) {
      result.push_back(isOtherAsciiCase<kTo>(text[i]) ? text[i] ^ 0x20 : text[i]);
      i++;
      continue;
    }
    const std::u16string_view mapped = kTo == Case::Lower ? lowerCaseAt(text, i) : upperCaseAt(text, i);
    const unsigned count = codeUnitCount(codePointAt(text, i));
    result.append(mapped.empty() ? std::u16string_view(text).substr(i, count) : mapped);
    i += count;
  }
  if (result.size() > String::kMaxLength) return throwRangeError("Invalid string length");
  return String::create(WideSpan(result));
}

/// The string's length if there is none.
size_t nextLoneSurrogate(String* string, size_t from) {
  if (!string->isWide()) return string->length;
  const std::u16string_view text = wideText(string);
  while (from < text.size() && !isSurrogate(codePointAt(text, from))) from += codeUnitCount(codePointAt(text, from));
  return from;
}

struct NamedForm {
  char name[5];
  NormalForm form;
  char16_t firstAffected;  // Text with no character from here up is in this form already.
};
constexpr NamedForm kNormalForms[] = {
    {"NFC", {true, false}, 0x300},
    {"NFD", {false, false}, 0xC0},
    {"NFKC", {true, true}, 0xA0},
    {"NFKD", {false, true}, 0xA0},
};

Result<String*> normalize(String* string, const NamedForm& named) {
  const auto isAffected = [&](char16_t c) { return c >= named.firstAffected; };
  if (string->visitChars([&](auto chars) { return std::none_of(chars.begin(), chars.end(), isAffected); }))
    return string;
  const std::optional<std::u16string> result = normalizeText(string->toUtf16(), named.form, String::kMaxLength);
  if (!result) return string;
  if (result->size() > String::kMaxLength) return throwRangeError("Invalid string length");
  return String::create(WideSpan(*result));
}

}  // namespace

NATIVE(stringConcat, "String.prototype.concat", 1, kPure) {
  String* result = TRY(thisString(args));
  for (const Value next : args.from(0)) result = TRY(concat(result, TRY(toString(next))));
  return result;
}

NATIVE(stringRepeat, "String.prototype.repeat", 1, kPure) {
  String* string = TRY(thisString(args));
  const double count = args[0].isInt32() ? args[0].asInt32() : TRY(toIntegerOrInfinity(args[0]));
  if (count < 0 || count == __builtin_inf()) return throwRangeError("Invalid count value: %", {args[0]});
  if (string->length == 0) return string;
  if (count * string->length > String::kMaxLength) return throwRangeError("Invalid string length");
  return repeatTo(string, static_cast<uint32_t>(count) * string->length);
}

NATIVE(stringPadStart, "String.prototype.padStart", 1, kPure) { return padString(args, true); }
NATIVE(stringPadEnd, "String.prototype.padEnd", 1, kPure) { return padString(args, false); }

NATIVE(stringToLowerCase, "String.prototype.toLowerCase", 0, kPure) { return convertCase<Case::Lower>(args); }
NATIVE(stringToUpperCase, "String.prototype.toUpperCase", 0, kPure) { return convertCase<Case::Upper>(args); }

NATIVE(stringIsWellFormed, "String.prototype.isWellFormed", 0, kPure) {
  String* string = TRY(thisString(args));
  return Value::boolean(nextLoneSurrogate(string, 0) == string->length);
}

NATIVE(stringToWellFormed, "String.prototype.toWellFormed", 0, kPure) {
  String* string = TRY(thisString(args));
  size_t lone = nextLoneSurrogate(string, 0);
  if (lone == string->length) return string;
  String* result = String::createUninitialized(string->length, true);
  std::copy_n(string->wide().data(), string->length, result->mutableChars<char16_t>());
  for (; lone < string->length; lone = nextLoneSurrogate(string, lone + 1)) {
    result->mutableChars<char16_t>()[lone] = kReplacementCharacter;
  }
  return result;
}

NATIVE(stringNormalize, "String.prototype.normalize", 0, kPure) {
  String* string = TRY(thisString(args));
  const std::string name = args[0].isUndefined() ? "NFC" : TRY(toString(args[0]))->toUtf8();
  for (const NamedForm& form : kNormalForms) {
    if (name == form.name) return normalize(string, form);
  }
  return throwRangeError("The normalization form should be one of NFC, NFD, NFKC, NFKD.");
}

}  // namespace jsnap
