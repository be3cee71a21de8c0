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

/// Sixteen Latin-1 characters, of which some may lie past the string's end.
[[gnu::no_sanitize_address, gnu::always_inline]] inline __m128i charsFrom(const String* string, uint32_t start = 0) {
  __m128i chars;
  __builtin_memcpy(&chars, atOffset<void>(string->chars + start), sizeof chars);
  return chars;
}
inline __m128i charPlaces() { return _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15); }

/// The same for Latin-1 text that is too short to be shared.
inline String* initializeShort(String* flat, __m128i chars, uint32_t length) {
  static_assert(kMinIndirectLength - 1 == sizeof(__m128i));
  static_assert(sizeof(String) + sizeof(__m128i) == alignCell(sizeof(IndirectString)));
  flat->header = Cell::headerFor(CellKind::FlatString);
  flat->length = length;
  flat->chars = offsetOf(flat + 1);
  const __m128i isUsed = _mm_cmplt_epi8(charPlaces(), _mm_set1_epi8(static_cast<char>(length)));
  _mm_storeu_si128(reinterpret_cast<__m128i*>(flat + 1), _mm_and_si128(chars, isUsed));
  return flat;
}

/// Neither is a rope, since they are short.
[[gnu::no_sanitize_address]] inline String* initializeShort(String* flat, String* left, String* right) {
  // A negative place selects the left string.
  const __m128i inRight = _mm_sub_epi8(charPlaces(), _mm_set1_epi8(static_cast<char>(left->length)));
  const __m128i both = _mm_blendv_epi8(_mm_shuffle_epi8(charsFrom(right), inRight), charsFrom(left), inRight);
  return initializeShort(flat, both, left->length + right->length);
}

}  // namespace jsnap
