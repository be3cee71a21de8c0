// Strings to and from UTF-8, by ICU's header-only macros.
#include <smmintrin.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <utility>

#include "runtime/objects/string.h"

namespace jsnap {
namespace {

uint8_t largestOf(Latin1Span bytes) {
  uint8_t largest = 0;
  for (const uint8_t byte : bytes) largest = std::max(largest, byte);
  return largest;
}

bool isAscii(Latin1Span bytes) {
  uint8_t seen = 0;
  for (const uint8_t byte : bytes) seen |= byte;
  return seen < 0x80;
}

/// Text that is not all ASCII mostly still is, so it is converted in runs of this many characters where it can be.
constexpr size_t kRun = 16;

template <class Char>
bool startsWithAsciiRun(std::span<const Char> text) {
  if (text.size() < kRun) return false;
  const auto* blocks = reinterpret_cast<const __m128i*>(text.data());
  if constexpr (sizeof(Char) == 1) return _mm_movemask_epi8(_mm_loadu_si128(blocks)) == 0;
  const __m128i either = _mm_or_si128(_mm_loadu_si128(blocks), _mm_loadu_si128(blocks + 1));
  return _mm_testz_si128(either, _mm_set1_epi16(~0x7f)) != 0;
}

template <class From, class To>
void copyRun(const From* __restrict from, To* __restrict to) {
  for (size_t i = 0; i < kRun; i++) to[i] = static_cast<To>(from[i]);
}

template <class VisitRun, class VisitCodePoint>
void decode(Latin1Span bytes, VisitRun visitRun, VisitCodePoint visitCodePoint) {
  const uint8_t* data = bytes.data();
  for (size_t next = 0; next < bytes.size();) {
    for (; startsWithAsciiRun(bytes.subspan(next)); next += kRun) visitRun(data + next);
    for (const size_t end = std::min(next + kRun, bytes.size()); next < end;) {
      UChar32 codePoint = 0;
      U8_NEXT_OR_FFFD(data, next, bytes.size(), codePoint);
      visitCodePoint(codePoint);
    }
  }
}

template <class Char>
void decodeInto(Latin1Span bytes, Char* units) {
  size_t end = 0;
  decode(
      bytes, [&](const uint8_t* run) { copyRun(run, units + std::exchange(end, end + kRun)); },
      [&](UChar32 codePoint) { U16_APPEND_UNSAFE(units, end, codePoint); });
}

/// Gives up at the first byte that is not part of a well-formed sequence.
template <class Char>
bool decodeWellFormed(Latin1Span bytes, Char* units) {
  const uint8_t* data = bytes.data();
  size_t end = 0;
  for (size_t next = 0; next < bytes.size();) {
    for (; startsWithAsciiRun(bytes.subspan(next)); next += kRun, end += kRun) copyRun(data + next, units + end);
    for (const size_t stop = std::min(next + kRun, bytes.size()); next < stop;) {
      if (data[next] < 0x80) {
        units[end++] = data[next++];
        continue;
      }
      UChar32 codePoint = 0;
      U8_NEXT(data, next, bytes.size(), codePoint);
      if (codePoint < 0) return false;
      U16_APPEND_UNSAFE(units, end, codePoint);
    }
  }
  return true;
}

/// Well-formed text can be measured without decoding it. Null for any other.
String* fromWellFormed(Latin1Span bytes) {
  constexpr uint8_t kFirstWideLead = 0xc4;
  uint32_t length = 0;
  for (const uint8_t byte : bytes) length += !U8_IS_TRAIL(byte) + (byte >= 0xf0);
  if (length == 0 || length > bytes.size()) return nullptr;
  String* string = String::createUninitialized(length, largestOf(bytes) >= kFirstWideLead);
  const bool isWellFormed = string->isWide() ? decodeWellFormed(bytes, string->mutableChars<char16_t>())
                                             : decodeWellFormed(bytes, string->mutableChars<uint8_t>());
  return isWellFormed ? string : nullptr;
}

}  // namespace

String* String::fromUtf8(std::string_view text) {
  const Latin1Span bytes(reinterpret_cast<const uint8_t*>(text.data()), text.size());
  if (isAscii(bytes)) return create(bytes);
  if (String* string = fromWellFormed(bytes)) return string;
  size_t length = 0;
  UChar32 seen = 0;
  decode(
      bytes, [&](const uint8_t*) { length += kRun; },
      [&](UChar32 codePoint) {
        length += U16_LENGTH(codePoint);
        seen |= codePoint;
      });
  String* string = createUninitialized(length, seen > 0xff);
  if (string->isWide()) {
    decodeInto(bytes, string->mutableChars<char16_t>());
  } else {
    decodeInto(bytes, string->mutableChars<uint8_t>());
  }
  return string;
}

std::string String::toUtf8() {
  if (!isWide() && isAscii(latin1())) return {reinterpret_cast<const char*>(latin1().data()), length};
  return visitChars([](auto text) {
    uint32_t bound = 0;  // At most three times kMaxLength.
    for (const char16_t unit : text) bound += 1 + (unit >= 0x80) + (unit >= 0x800);
    std::string bytes(bound, 0);
    char* out = bytes.data();
    size_t end = 0;
    for (size_t next = 0; next < text.size();) {
      for (; startsWithAsciiRun(text.subspan(next)); next += kRun, end += kRun) copyRun(&text[next], out + end);
      for (const size_t stop = std::min(next + kRun, text.size()); next < stop;) {
        UChar32 codePoint = 0;
        U16_NEXT_OR_FFFD(text, next, text.size(), codePoint);
        U8_APPEND_UNSAFE(out, end, codePoint);
      }
    }
    bytes.resize(end);
    return bytes;
  });
}

}  // namespace jsnap
