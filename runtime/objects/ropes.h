// When text is shared instead of copied.
#pragma once

#include <smmintrin.h>

#include "runtime/objects/string.h"

namespace jsnap {

/// Shorter text is copied: that is no larger than a rope or a slice, and keeps nothing else alive.
inline constexpr uint32_t kMinIndirectLength = 17;

/// Fills a zeroed cell.
inline String* initializeRope(IndirectString* rope, String* left, String* right) {
  rope->header = Cell::headerFor(CellKind::RopeString) | ((left->header | right->header) & Name::kWide);
  rope->length = left->length + right->length;
  rope->left.init(left);
  rope->right.init(right);
  return rope;
}

/// The same for two Latin-1 strings that are too short for a rope, and so neither is one. It reads past their ends.
[[gnu::no_sanitize_address]] inline String* initializeShort(String* flat, String* left, String* right) {
  static_assert(kMinIndirectLength - 1 == sizeof(__m128i));
  static_assert(sizeof(String) + sizeof(__m128i) == alignCell(sizeof(IndirectString)));
  const uint32_t length = left->length + right->length;
  const auto charsOf = [](const String* string) __attribute__((no_sanitize_address, always_inline)) {
    __m128i chars;
    __builtin_memcpy(&chars, atOffset<void>(string->chars), sizeof chars);
    return chars;
  };
  const __m128i places = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  // A negative place selects the left string.
  const __m128i inRight = _mm_sub_epi8(places, _mm_set1_epi8(static_cast<char>(left->length)));
  const __m128i both = _mm_blendv_epi8(_mm_shuffle_epi8(charsOf(right), inRight), charsOf(left), inRight);
  flat->header = Cell::headerFor(CellKind::FlatString);
  flat->length = length;
  flat->chars = offsetOf(flat + 1);
  const __m128i isUsed = _mm_cmplt_epi8(places, _mm_set1_epi8(static_cast<char>(length)));
  _mm_storeu_si128(reinterpret_cast<__m128i*>(flat + 1), _mm_and_si128(both, isUsed));
  return flat;
}

}  // namespace jsnap
