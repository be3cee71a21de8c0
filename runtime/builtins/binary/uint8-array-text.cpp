// Uint8Array to and from base64 and hexadecimal text.
#include <array>

#include "runtime/base/bytes-as-text.h"
#include "runtime/base/unicode.h"
#include "runtime/builtins/binary/typed-array.h"
#include "runtime/interpreter/native.h"

namespace jsnap {
namespace {

constexpr uint8_t kNoDigit = 64;
using DigitTable = std::array<uint8_t, 128>;

consteval DigitTable digitsOf(const char* alphabet) {
  DigitTable table{};
  table.fill(kNoDigit);
  for (uint8_t digit = 0; digit < kNoDigit; digit++) table[alphabet[digit]] = digit;
  return table;
}
constexpr DigitTable kStandardDigits = digitsOf(kBase64Digits);
constexpr DigitTable kUrlDigits = digitsOf(kBase64UrlDigits);

enum class LastChunk : uint8_t { Loose, Strict, StopBeforePartial };

struct Base64Options {
  bool urlSafe;
  LastChunk lastChunk;
};

/// How far decoding got. What was written stays, even after an error.
struct Progress {
  size_t read;
  size_t written;
  const char* error = nullptr;
};

Result<Value> readOption(Value options, AtomLiteral name) {
  if (options.isUndefined()) return options;
  if (!options.isObject()) return throwTypeError("options must be an object");
  return get(options.asObject(), atom(name));
}

/// The position of the option's value among the choices, of which the first is the default.
Result<int> readChoice(Value options, AtomLiteral name, std::initializer_list<AtomLiteral> choices) {
  const Value value = TRY(readOption(options, name));
  for (int position = 0; const AtomLiteral choice : choices) {
    if (value.isUndefined() || strictlyEqual(value, atom(choice))) return position;
    position++;
  }
  return throwTypeError("invalid option % for %", {value, atom(name)});
}

Result<bool> wantsUrlAlphabet(Value options) {
  return TRY(readChoice(options, "alphabet", {"base64", "base64url"})) == 1;
}

Result<Base64Options> readDecodeOptions(Value options) {
  const bool urlSafe = TRY(wantsUrlAlphabet(options));
  const int lastChunk = TRY(readChoice(options, "lastChunkHandling", {"loose", "strict", "stop-before-partial"}));
  return Base64Options{urlSafe, static_cast<LastChunk>(lastChunk)};
}

template <class Char>
Progress decodeBase64(std::span<const Char> text, Base64Options options, ByteSpan out, bool stopsWhenFull) {
  static constexpr char kInvalid[] = "Found a character that cannot be part of a valid base64 string.";
  static constexpr char kIncomplete[] = "The base64 input terminates with an incomplete chunk.";
  const DigitTable& digits = options.urlSafe ? kUrlDigits : kStandardDigits;
  Progress done{0, 0};
  size_t index = 0;
  uint32_t chunk = 0;
  unsigned count = 0;
  const auto failure = [&](const char* error) { return Progress{done.read, done.written, error}; };
  const auto atEnd = [&] {
    while (index < text.size() && text[index] <= ' ' && text[index] != '\v' &&
           isWhiteSpaceOrLineTerminator(text[index]))
      index++;
    return index == text.size();
  };
  const auto flush = [&] {
    chunk <<= 6 * (4 - count);
    for (unsigned i = 1; i < count; i++) out[done.written++] = chunk >> (24 - 8 * i);
    done.read = index;
    chunk = count = 0;
  };
  if (stopsWhenFull && out.empty()) return done;
  while (!atEnd() && text[index] != '=') {
    const Char c = text[index++];
    if (c >= digits.size() || digits[c] == kNoDigit) return failure(kInvalid);
    if (count >= 2 && out.size() - done.written < count) return done;
    chunk = chunk << 6 | digits[c];
    if (++count < 4) continue;
    flush();
    if (stopsWhenFull && done.written == out.size()) return done;
  }
  if (atEnd()) {
    if (count != 0 && options.lastChunk == LastChunk::StopBeforePartial) return done;
    if (count == 1 || (count != 0 && options.lastChunk == LastChunk::Strict)) return failure(kIncomplete);
  } else {
    if (count < 2) return failure(kInvalid);
    index++;
    if (count == 2 && atEnd()) return options.lastChunk == LastChunk::StopBeforePartial ? done : failure(kIncomplete);
    if (count == 2 && text[index] == '=') index++;
    if (!atEnd()) return failure(kInvalid);
    if (options.lastChunk == LastChunk::Strict && (chunk & (count == 2 ? 15 : 3)) != 0)
      return failure("The base64 input terminates with non-zero padding bits.");
  }
  flush();
  return done;
}

Progress decodeHex(String* string, ByteSpan out) {
  static constexpr char kInvalid[] = "Input string must contain hex characters in even length";
  if (string->length % 2 != 0) return {0, 0, kInvalid};
  return string->visitChars([&](auto text) -> Progress {
    const size_t count = std::min(out.size(), text.size() / 2);
    for (size_t i = 0; i < count; i++) {
      const int high = hexDigitValue(text[2 * i]);
      const int low = hexDigitValue(text[2 * i + 1]);
      if (high < 0 || low < 0) return {2 * i, i, kInvalid};
      out[i] = high << 4 | low;
    }
    return {2 * count, count};
  });
}

Result<Progress> requireSuccess(Progress progress) {
  if (progress.error != nullptr) return throwError(ErrorType::SyntaxError, progress.error);
  return progress;
}

Result<Value> report(Progress progress) {
  TRY(requireSuccess(progress));
  Object* result = createPlainObject();
  defineDirectly(result, atom("read"), Value::number(progress.read));
  defineDirectly(result, atom("written"), Value::number(progress.written));
  return result;
}

Result<TypedArray*> thisUint8Array(Args args, const char* method) {
  auto* array = dynamicCast<TypedArray>(args.thisValue());
  if (array != nullptr && array->type() == ElementType::Uint8) return array;
  return throwTypeError("Method Uint8Array.prototype.% called on incompatible receiver %", {method, args.thisValue()});
}

Result<ByteSpan> validBytes(const TypedArray* array, const char* method) {
  TRY(validLength(array, method));
  return bytesOf(array);
}

Result<String*> requireString(Value value) {
  if (!value.isString()) return throwTypeError("input argument must be a string");
  return value.asString();
}

Result<String*> allocateText(size_t length) {
  if (length > String::kMaxLength) return throwRangeError("Invalid string length");
  return String::createUninitialized(length, false);
}

}  // namespace

NATIVE(fromBase64, "Uint8Array.fromBase64", 1, kPure) {
  String* string = TRY(requireString(args[0]));
  const Base64Options options = TRY(readDecodeOptions(args[1]));
  const ByteSpan out = Bytes::create(string->length / 4 * 3 + 3)->span();
  const Progress progress = string->visitChars([&](auto text) { return decodeBase64(text, options, out, false); });
  return createUint8Array(out.first(TRY(requireSuccess(progress)).written));
}

NATIVE(setFromBase64, "Uint8Array.prototype.setFromBase64", 1, kPure) {
  const TypedArray* array = TRY(thisUint8Array(args, "setFromBase64"));
  String* string = TRY(requireString(args[0]));
  const Base64Options options = TRY(readDecodeOptions(args[1]));
  const ByteSpan out = TRY(validBytes(array, "setFromBase64"));
  return report(string->visitChars([&](auto text) { return decodeBase64(text, options, out, true); }));
}

NATIVE(toBase64, "Uint8Array.prototype.toBase64", 0, kPure) {
  const TypedArray* array = TRY(thisUint8Array(args, "toBase64"));
  const char* alphabet = TRY(wantsUrlAlphabet(args[0])) ? kBase64UrlDigits : kBase64Digits;
  const bool padded = !toBoolean(TRY(readOption(args[0], "omitPadding")));
  const ByteSpan bytes = TRY(validBytes(array, "toBase64"));
  String* string = TRY(allocateText(base64Size(bytes.size(), padded)));
  writeBase64(bytes, alphabet, {string->mutableChars<char>(), string->length});
  return string;
}

NATIVE(fromHex, "Uint8Array.fromHex", 1, kPure) {
  String* string = TRY(requireString(args[0]));
  TypedArray* array = TRY(createTypedArray(ElementType::Uint8, string->length / 2));
  TRY(requireSuccess(decodeHex(string, bytesOf(array))));
  return array;
}

NATIVE(setFromHex, "Uint8Array.prototype.setFromHex", 1, kPure) {
  const TypedArray* array = TRY(thisUint8Array(args, "setFromHex"));
  String* string = TRY(requireString(args[0]));
  return report(decodeHex(string, TRY(validBytes(array, "setFromHex"))));
}

NATIVE(toHex, "Uint8Array.prototype.toHex", 0, kPure) {
  const ByteSpan bytes = TRY(validBytes(TRY(thisUint8Array(args, "toHex")), "toHex"));
  String* string = TRY(allocateText(2 * bytes.size()));
  writeHex(bytes, string->mutableChars<char>());
  return string;
}

}  // namespace jsnap
