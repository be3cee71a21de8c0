#include "runtime/node/encodings.h"

#include <algorithm>
#include <cstring>

#include "runtime/base/unicode.h"
#include "runtime/objects/errors.h"

namespace jsnap {
namespace {

using Input = std::span<const uint8_t>;
using Output = std::span<uint8_t>;

constexpr uint64_t kHighBits = 0x8080808080808080;

/// How many units from the start are ASCII, counted in whole words.
template <class Char>
size_t asciiWords(std::span<const Char> text) {
  constexpr uint64_t kMask = sizeof(Char) == 1 ? kHighBits : 0xff80ff80ff80ff80;
  constexpr size_t kUnitsPerWord = sizeof(uint64_t) / sizeof(Char);
  size_t count = 0;
  for (; count + kUnitsPerWord <= text.size(); count += kUnitsPerWord) {
    uint64_t word;
    std::memcpy(&word, text.data() + count, sizeof(word));
    if ((word & kMask) != 0) break;
  }
  return count;
}

template <class Char>
char32_t scalarAt(std::span<const Char> text, size_t index) {
  if constexpr (sizeof(Char) == 1) {
    return text[index];
  } else {
    const char32_t c = codePointAt({text.data(), text.size()}, index);
    return isSurrogate(c) ? kReplacementCharacter : c;
  }
}

constexpr unsigned utf8Size(char32_t c) { return 1 + (c >= 0x80) + (c >= 0x800) + (c >= 0x10000); }

template <class Char>
size_t utf8Length(std::span<const Char> text) {
  size_t length = 0;
  for (size_t i = 0; i < text.size();) {
    const size_t run = asciiWords(text.subspan(i));
    length += run;
    i += run;
    if (i == text.size()) break;
    const char32_t c = scalarAt(text, i);
    length += utf8Size(c);
    i += codeUnitCount(c);
  }
  return length;
}

template <class Char>
size_t encodeUtf8(std::span<const Char> text, Output out) {
  constexpr uint8_t kLeadBits[] = {0, 0, 0xc0, 0xe0, 0xf0};
  size_t written = 0;
  for (size_t i = 0; i < text.size();) {
    const size_t run = asciiWords(text.subspan(i, std::min(text.size() - i, out.size() - written)));
    std::copy_n(text.data() + i, run, out.data() + written);
    written += run;
    i += run;
    if (i == text.size()) break;
    char32_t c = scalarAt(text, i);
    const unsigned size = utf8Size(c);
    if (size > out.size() - written) break;
    i += codeUnitCount(c);
    for (unsigned k = size - 1; k > 0; k--, c >>= 6) out[written + k] = 0x80 | (c & 0x3f);
    out[written] = kLeadBits[size] | c;
    written += size;
  }
  return written;
}

template <class Char>
size_t encodeLowBytes(std::span<const Char> text, Output out) {
  const size_t count = std::min(text.size(), out.size());
  std::copy_n(text.data(), count, out.data());
  return count;
}

template <class Char>
size_t encodeUtf16(std::span<const Char> text, Output out) {
  const size_t count = std::min(text.size(), out.size() / 2);
  for (size_t i = 0; i < count; i++) {
    const char16_t unit = text[i];
    std::memcpy(out.data() + 2 * i, &unit, sizeof(unit));
  }
  return 2 * count;
}

/// Stops at the first pair that is not hexadecimal.
template <class Char>
size_t parseHex(std::span<const Char> text, Output out) {
  size_t count = 0;
  for (; count < std::min(text.size() / 2, out.size()); count++) {
    const int high = hexDigitValue(text[2 * count]);
    const int low = hexDigitValue(text[2 * count + 1]);
    if (high < 0 || low < 0) break;
    out[count] = high << 4 | low;
  }
  return count;
}

constexpr char kBase64Digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr char kBase64UrlDigits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

struct Base64Values {
  int8_t of[256];
  constexpr Base64Values() : of() {
    std::fill_n(of, sizeof(of), -1);
    for (int8_t value = 0; value < 64; value++) {
      of[static_cast<uint8_t>(kBase64Digits[value])] = value;
      of[static_cast<uint8_t>(kBase64UrlDigits[value])] = value;
    }
  }
};
constexpr Base64Values kBase64Values;

/// Takes either alphabet, skips anything else, and stops at padding.
template <class Char>
size_t parseBase64(std::span<const Char> text, Output out) {
  size_t written = 0;
  uint32_t bits = 0;
  unsigned bitCount = 0;
  for (const Char unit : text) {
    const auto byte = static_cast<uint8_t>(std::min<unsigned>(unit, 0xff));
    if (byte == '=' || written == out.size()) break;
    if (kBase64Values.of[byte] < 0) continue;
    bits = bits << 6 | kBase64Values.of[byte];
    bitCount += 6;
    if (bitCount >= 8) out[written++] = bits >> (bitCount -= 8);
  }
  return written;
}

template <class Char>
size_t base64Length(std::span<const Char> text) {
  size_t length = text.size();
  for (int i = 0; i < 2 && length > 0 && text[length - 1] == '='; i++) length--;
  return length * 3 / 4;
}

Result<String*> createString(size_t length, bool wide) {
  if (length <= String::kMaxLength) return String::createUninitialized(length, wide);
  const Thrown thrown = throwError(ErrorType::Error, "Cannot create a string longer than 0x1fffffe8 characters");
  defineDirectly(vm().exception.asObject(), atom("code"), atom("ERR_STRING_TOO_LONG"));
  return thrown;
}

Result<String*> decodeMasked(Input bytes, uint8_t mask) {
  String* string = TRY(createString(bytes.size(), false));
  std::transform(bytes.begin(), bytes.end(), string->mutableChars<uint8_t>(), [mask](uint8_t b) { return b & mask; });
  return string;
}

Result<String*> decodeUtf16(Input bytes) {
  String* string = TRY(createString(bytes.size() / 2, true));
  std::copy_n(bytes.data(), size_t{string->length} * 2, string->mutableChars<uint8_t>());
  return string;
}

Result<String*> formatHex(Input bytes) {
  constexpr char kDigits[] = "0123456789abcdef";
  String* string = TRY(createString(bytes.size() * 2, false));
  char* out = string->mutableChars<char>();
  for (const uint8_t byte : bytes) {
    *out++ = kDigits[byte >> 4];
    *out++ = kDigits[byte & 15];
  }
  return string;
}

Result<String*> formatBase64(Input bytes, const char* digits, bool padded) {
  const size_t unpadded = (bytes.size() * 4 + 2) / 3;
  String* string = TRY(createString(padded ? (unpadded + 3) / 4 * 4 : unpadded, false));
  char* out = string->mutableChars<char>();
  char* const end = out + string->length;
  size_t i = 0;
  for (; i + 3 <= bytes.size(); i += 3) {
    const uint32_t group = bytes[i] << 16 | bytes[i + 1] << 8 | bytes[i + 2];
    for (int shift = 18; shift >= 0; shift -= 6) *out++ = digits[group >> shift & 63];
  }
  if (const size_t rest = bytes.size() - i; rest > 0) {
    const uint32_t group = bytes[i] << 16 | (rest == 2 ? bytes[i + 1] << 8 : 0);
    for (size_t k = 0; k <= rest; k++) *out++ = digits[group >> (18 - 6 * k) & 63];
  }
  std::fill(out, end, '=');
  return string;
}

/// The size of the well-formed sequence at the start, or zero.
size_t utf8SequenceSize(Input bytes) {
  const size_t size = std::countl_one(bytes[0]);
  if (size == 0) return 1;
  if (size == 1 || size > 4 || size > bytes.size()) return 0;
  char32_t c = bytes[0] & (0x7f >> size);
  for (const uint8_t byte : bytes.subspan(1, size - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    c = c << 6 | (byte & 0x3f);
  }
  return utf8Size(c) == size && c <= kMaxCodePoint && !isSurrogate(c) ? size : 0;
}

}  // namespace

size_t encodedLength(String* text, Encoding encoding) {
  switch (encoding) {
    case Encoding::Utf8: return text->visitChars([](auto chars) { return utf8Length(chars); });
    case Encoding::Latin1:
    case Encoding::Ascii: return text->length;
    case Encoding::Utf16le: return size_t{text->length} * 2;
    case Encoding::Hex: return text->length / 2;
    case Encoding::Base64:
    case Encoding::Base64url: return text->visitChars([](auto chars) { return base64Length(chars); });
  }
  __builtin_unreachable();
}

size_t encodeInto(String* text, Encoding encoding, Output out) {
  return text->visitChars([&](auto chars) {
    switch (encoding) {
      case Encoding::Utf8: return encodeUtf8(chars, out);
      case Encoding::Latin1:
      case Encoding::Ascii: return encodeLowBytes(chars, out);
      case Encoding::Utf16le: return encodeUtf16(chars, out);
      case Encoding::Hex: return parseHex(chars, out);
      case Encoding::Base64:
      case Encoding::Base64url: return parseBase64(chars, out);
    }
    __builtin_unreachable();
  });
}

Result<String*> decodeBytes(Input bytes, Encoding encoding) {
  switch (encoding) {
    case Encoding::Utf8:
      if (bytes.size() > String::kMaxLength) return createString(bytes.size(), false);
      return String::fromUtf8({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    case Encoding::Latin1: return decodeMasked(bytes, 0xff);
    case Encoding::Ascii: return decodeMasked(bytes, 0x7f);
    case Encoding::Utf16le: return decodeUtf16(bytes);
    case Encoding::Hex: return formatHex(bytes);
    case Encoding::Base64: return formatBase64(bytes, kBase64Digits, true);
    case Encoding::Base64url: return formatBase64(bytes, kBase64UrlDigits, false);
  }
  __builtin_unreachable();
}

bool isAscii(Input bytes) {
  const Input rest = bytes.subspan(asciiWords(bytes));
  return std::all_of(rest.begin(), rest.end(), [](uint8_t byte) { return byte < 0x80; });
}

bool isUtf8(Input bytes) {
  while (!(bytes = bytes.subspan(asciiWords(bytes))).empty()) {
    const size_t size = utf8SequenceSize(bytes);
    if (size == 0) return false;
    bytes = bytes.subspan(size);
  }
  return true;
}

}  // namespace jsnap
