#include "runtime/builtins/string/string-search.h"

#include <emmintrin.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace jsnap {
namespace {

template <typename Visit>
auto visitBoth(String* text, String* needle, Visit visit) {
  return text->visitChars([&](auto a) { return needle->visitChars([&](auto b) { return visit(a, b); }); });
}

/// Most needles are too short to be worth a call of memcmp.
template <typename Char, typename NeedleChar>
bool equalChars(const Char* text, std::span<const NeedleChar> needle) {
  constexpr size_t kMaxShortLength = 8;
  if (needle.size() > kMaxShortLength) return text[0] == needle[0] && std::equal(needle.begin(), needle.end(), text);
  return std::mismatch(needle.begin(), needle.end(), text).first == needle.end();
}

/// All ones in each of the lanes at `chars` whose character is `wanted`.
template <typename Char>
__m128i equalLanes(const Char* chars, Char wanted) {
  const __m128i block = _mm_loadu_si128(reinterpret_cast<const __m128i*>(chars));
  if constexpr (sizeof(Char) == 1) return _mm_cmpeq_epi8(block, _mm_set1_epi8(static_cast<char>(wanted)));
  return _mm_cmpeq_epi16(block, _mm_set1_epi16(static_cast<int16_t>(wanted)));
}

/// Knuth-Morris-Pratt, for input on which the quick search keeps finding near misses. Gives how much of the text comes
/// before the match, or -1.
template <typename Text, typename Needle>
int32_t searchInLinearTime(Text text, size_t textLength, Needle needle, size_t needleLength) {
  std::vector<uint32_t> border(needleLength);
  const auto extend = [&](uint32_t matched, char16_t c) {
    while (matched > 0 && needle[matched] != c) matched = border[matched - 1];
    return matched + (needle[matched] == c ? 1 : 0);
  };
  for (size_t i = 1; i < needleLength; i++) border[i] = extend(border[i - 1], needle[i]);
  uint32_t matched = 0;
  for (size_t i = 0; i < textLength; i++) {
    matched = extend(matched, text[i]);
    if (matched == needleLength) return static_cast<int32_t>(i + 1 - needleLength);
  }
  return -1;
}

/// Beyond the first few, near misses may cost this many comparisons for each character passed.
constexpr size_t kMissAllowance = 8;
constexpr size_t kFreeMisses = 32;
bool missesCostTooMuch(size_t misses, size_t needleLength, size_t passed) {
  return misses > kFreeMisses && (misses - kFreeMisses) * needleLength > kMissAllowance * passed;
}

/// Looks for two characters of the needle, a block at a time, and compares it all only where both are found. One is its
/// first, and the other the one that made the latest near miss fail.
template <typename Char, typename NeedleChar>
int32_t searchForwards(std::span<const Char> text, std::span<const NeedleChar> needle, size_t from) {
  static_assert(sizeof(String) >= 16);
  constexpr size_t kLanes = 16 / sizeof(Char);
  const size_t starts = text.size() - needle.size() + 1;
  const auto first = static_cast<Char>(needle.front());
  size_t probe = needle.size() - 1;
  auto probed = static_cast<Char>(needle[probe]);
  const auto candidates = [&](const Char* block) {
    return equalLanes(block, first) & equalLanes(block + probe, probed);
  };
  size_t misses = 0;
  for (size_t i = from; i < starts; i += kLanes) {
    // Far matches are passed a cache line at a time.
    for (; i != from && (i - from) % (4 * kLanes) == 0 && i + 4 * kLanes <= starts; i += 4 * kLanes) {
      const Char* line = &text[i];
      if (_mm_movemask_epi8(candidates(line) | candidates(line + kLanes) | candidates(line + 2 * kLanes) |
                            candidates(line + 3 * kLanes)) != 0)
        break;
    }
    if (i == starts) break;
    // The last block ends with the text. It may start before it, in the header of the string's cell.
    const size_t overlap = std::max(i + kLanes, starts) - starts;
    constexpr unsigned kBitPerLane = sizeof(Char) == 1 ? 0xffff : 0x5555;
    unsigned lanes = (_mm_movemask_epi8(candidates(&text[i] - overlap)) & kBitPerLane) >> (overlap * sizeof(Char));
    if (lanes == 0) continue;
    for (; lanes != 0; lanes &= lanes - 1, misses++) {
      const size_t start = i + std::countr_zero(lanes) / sizeof(Char);
      const auto differing = std::mismatch(needle.begin(), needle.end(), &text[start]).first;
      if (differing == needle.end()) return static_cast<int32_t>(start);
      probe = differing - needle.begin();
      probed = static_cast<Char>(*differing);
    }
    if (missesCostTooMuch(misses, needle.size(), i - from + kLanes)) {
      const int32_t found = searchInLinearTime(&text[i], text.size() - i, needle.data(), needle.size());
      return found < 0 ? -1 : static_cast<int32_t>(i + found);
    }
  }
  return -1;
}

template <typename Char, typename NeedleChar>
int32_t searchBackwards(std::span<const Char> text, std::span<const NeedleChar> needle, size_t from) {
  size_t misses = 0;
  for (size_t i = from + 1; i-- > 0;) {
    if (text[i] != needle[0]) continue;
    if (equalChars(&text[i], needle)) return static_cast<int32_t>(i);
    if (missesCostTooMuch(++misses, needle.size(), from - i)) {
      const auto rest = text.first(i + needle.size());
      const int32_t found = searchInLinearTime(rest.rbegin(), rest.size(), needle.rbegin(), needle.size());
      return found < 0 ? -1 : static_cast<int32_t>(i - found);
    }
  }
  return -1;
}

}  // namespace

int32_t indexOfUnit(String* text, char16_t unit, uint32_t from) {
  if (text->isWide()) return searchForwards(text->wide(), WideSpan(&unit, 1), from);
  if (unit > 0xFF) return -1;
  const Latin1Span chars = text->latin1();
  const void* found = std::memchr(chars.data() + from, unit, chars.size() - from);
  return found ? static_cast<int32_t>(static_cast<const uint8_t*>(found) - chars.data()) : -1;
}

int32_t indexOf(String* text, String* needle, uint32_t from) {
  if (needle->length > text->length - from) return -1;
  if (needle->length == 0) return static_cast<int32_t>(from);
  if (needle->length == 1) return indexOfUnit(text, needle->at(0), from);
  return visitBoth(text, needle, [=](auto a, auto b) { return searchForwards(a, b, from); });
}

int32_t lastIndexOf(String* text, String* needle, uint32_t from) {
  if (needle->length > text->length) return -1;
  from = std::min(from, text->length - needle->length);
  if (needle->length == 0) return static_cast<int32_t>(from);
  return visitBoth(text, needle, [=](auto a, auto b) { return searchBackwards(a, b, from); });
}

bool occursAt(String* text, String* needle, uint32_t position) {
  return visitBoth(text, needle, [=](auto a, auto b) { return equalChars(a.data() + position, b); });
}

}  // namespace jsnap
