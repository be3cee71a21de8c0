// Looks at sixteen code units at a time. Each mask has bit i set if unit i passes the test.
#pragma once

#include <emmintrin.h>

#include <cstdint>

namespace jsnap::parser {

class UnitBlock {
 public:
  static constexpr int kSize = 16;

  explicit UnitBlock(const uint8_t* units) : bytes_(load(units)) {}
  /// A unit above 0xFF becomes 0xFF, or zero if its top bit is set.
  explicit UnitBlock(const char16_t* units) : bytes_(_mm_packus_epi16(load(units), load(units + kSize / 2))) {}

  uint32_t equalTo(char unit) const { return _mm_movemask_epi8(_mm_cmpeq_epi8(bytes_, _mm_set1_epi8(unit))); }
  /// With U+2028 and U+2029, and some units that are no line terminators.
  uint32_t mayEndLine() const { return equalTo('\n') | equalTo('\r') | equalTo('\xFF'); }

  uint32_t asciiWordParts() const {
    const __m128i letters = inRange(_mm_or_si128(bytes_, _mm_set1_epi8(0x20)), 'a', 'z');
    return _mm_movemask_epi8(_mm_or_si128(letters, inRange(bytes_, '0', '9'))) | equalTo('_') | equalTo('$');
  }

  /// Stores sixteen bytes: the first `count` units, and then zeros.
  void storePrefix(void* out, int count) const {
    const __m128i places = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const __m128i kept = _mm_cmplt_epi8(places, _mm_set1_epi8(static_cast<char>(count)));
    _mm_storeu_si128(static_cast<__m128i*>(out), _mm_and_si128(bytes_, kept));
  }

  /// How many units pass before the first that does not.
  static int leadingRun(uint32_t mask) { return __builtin_ctz(~mask); }
  /// How many units fail before the first that passes.
  static int firstOf(uint32_t mask) { return __builtin_ctz(mask | 1U << kSize); }

 private:
  static __m128i load(const void* units) { return _mm_loadu_si128(static_cast<const __m128i*>(units)); }
  static __m128i inRange(__m128i bytes, char low, char high) {
    return _mm_and_si128(_mm_cmpgt_epi8(bytes, _mm_set1_epi8(static_cast<char>(low - 1))),
                         _mm_cmplt_epi8(bytes, _mm_set1_epi8(static_cast<char>(high + 1))));
  }

  __m128i bytes_;
};

/// Advances over whole blocks, up to the first unit that `stops` selects. It may also stop near the end.
template <class Char, class Stops>
const Char* skipUntil(const Char* cursor, const Char* end, Stops stops) {
  while (end - cursor >= UnitBlock::kSize) {
    const int skipped = UnitBlock::firstOf(stops(UnitBlock(cursor)));
    cursor += skipped;
    if (skipped < UnitBlock::kSize) break;
  }
  return cursor;
}

}  // namespace jsnap::parser
