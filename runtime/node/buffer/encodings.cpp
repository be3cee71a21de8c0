#include "runtime/node/buffer/encodings.h"

#include <smmintrin.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "runtime/base/bytes-as-text.h"
#include "runtime/base/utf8-sequences.h"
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

/// Without branches, so that it is vectorised. A lone surrogate takes three bytes, and a pair four.
template <class Char>
size_t utf8Length(std::span<const Char> text) {
  uint32_t extra = 0;  // At most twice kMaxLength.
  bool hasSurrogate = false;
  for (const Char unit : text) {
    extra += (unit >= 0x80) + (unit >= 0x800);
    hasSurrogate |= (unit & 0xf800) == 0xd800;
  }
  for (size_t i = 1; hasSurrogate && i < text.size(); i++) {
    extra -= 2 * (((text[i - 1] & 0xfc00) == 0xd800) && ((text[i] & 0xfc00) == 0xdc00));
  }
  return text.size() + extra;
}

template <class Char>
size_t encodeUtf8(std::span<const Char> text, Output out) {
  constexpr size_t kBlock = 16;
  uint8_t* cursor = out.data();
  uint8_t* const end = cursor + out.size();
  const auto put = [&](char32_t bits) { *cursor++ = bits; };
  for (size_t i = 0; i < text.size();) {
    const size_t run = asciiWords(text.subspan(i, std::min<size_t>(text.size() - i, end - cursor)));
    cursor = std::copy_n(text.data() + i, run, cursor);
    i += run;
    const bool mayFill = static_cast<size_t>(end - cursor) < 4 * kBlock;
    for (const size_t stop = std::min(i + kBlock, text.size()); i < stop; i++) {
      if (mayFill && utf8Size(scalarAt(text, i)) > end - cursor) return cursor - out.data();
      if (text[i] < 0x80) {
        put(text[i]);
        continue;
      }
      const char32_t c = scalarAt(text, i);
      if (c < 0x800) {
        put(0xc0 | c >> 6);
      } else if (c < 0x10000) {
        put(0xe0 | c >> 12);
        put(0x80 | (c >> 6 & 0x3f));
      } else {
        put(0xf0 | c >> 18);
        put(0x80 | (c >> 12 & 0x3f));
        put(0x80 | (c >> 6 & 0x3f));
        i++;
      }
      put(0x80 | (c & 0x3f));
    }
  }
  return cursor - out.data();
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

/// Sixteen digits to twelve bytes. False, having written nothing, if there is anything else.
bool parseBase64Block(const uint8_t* text, uint8_t* out) {
  const auto c = std::bit_cast<__v16qu>(_mm_loadu_si128(reinterpret_cast<const __m128i*>(text)));
  const __v16qu none = {};
  const __v16qu sign = ((c == '+') | (c == '-')) ? none + 62 : ((c == '/') | (c == '_')) ? none + 63 : ~none;
  const __v16qu values = c - 'A' < 26 ? c - 'A' : c - 'a' < 26 ? c - 'a' + 26 : c - '0' < 10 ? c - '0' + 52 : sign;
  if (_mm_movemask_epi8(std::bit_cast<__m128i>(values)) != 0) return false;
  const __m128i pairs = _mm_maddubs_epi16(std::bit_cast<__m128i>(values), _mm_set1_epi16(0x0140));
  const __m128i groups = _mm_madd_epi16(pairs, _mm_set1_epi32(0x00011000));
  const __m128i bytes = _mm_shuffle_epi8(groups, _mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1, -1, -1, -1));
  std::memcpy(out, &bytes, 12);
  return true;
}

/// Takes either alphabet, skips anything else, and stops at padding.
template <class Char>
size_t parseBase64(std::span<const Char> text, Output out) {
  size_t written = 0;
  const auto valueAt = [&text](size_t i) { return int{kBase64Values.of[std::min<unsigned>(text[i], 0xff)]}; };
  // Whole groups first, for as long as there is nothing to skip.
  if constexpr (sizeof(Char) == 1) {
    for (; text.size() >= 16 && written + 12 <= out.size() && parseBase64Block(text.data(), &out[written]);
         written += 12)
      text = text.subspan(16);
  }
  for (; text.size() >= 4 && written + 3 <= out.size(); text = text.subspan(4), written += 3) {
    const int group = valueAt(0) << 18 | valueAt(1) << 12 | valueAt(2) << 6 | valueAt(3);
    if (group < 0) break;
    out[written] = group >> 16;
    out[written + 1] = group >> 8;
    out[written + 2] = group;
  }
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
  String* string = TRY(createString(bytes.size() * 2, false));
  writeHex(bytes, string->mutableChars<char>());
  return string;
}

Result<String*> formatBase64(Input bytes, const char* digits, bool padded) {
  String* string = TRY(createString(base64Size(bytes.size(), padded), false));
  writeBase64(bytes, digits, {string->mutableChars<char>(), string->length});
  return string;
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
