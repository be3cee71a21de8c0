// What the parts of JSON share.
#pragma once

#include <emmintrin.h>

#include "runtime/objects/object.h"

namespace jsnap {

/// What the text said, for a reviver's `context.source`: a ValueArray of these.
namespace json_record {
inline constexpr uint32_t kValue = 0;
/// A primitive's text, an array of an array's records, or an object of an object's.
inline constexpr uint32_t kDetail = 1;
}  // namespace json_record

/// A SyntaxError in V8's words if the text is no JSON.
Result<Value> parseJson(String* text);
/// Gives the record of the whole text in place of its value.
Result<Value> parseJsonWithRecords(String* text);

/// A bit for each quote, backslash and control character.
inline unsigned jsonSpecialsIn(__m128i chars) {
  const __m128i controls = _mm_cmpeq_epi8(_mm_min_epu8(chars, _mm_set1_epi8(0x1f)), chars);
  const __m128i marks = _mm_cmpeq_epi8(chars, _mm_set1_epi8('"')) | _mm_cmpeq_epi8(chars, _mm_set1_epi8('\\'));
  return _mm_movemask_epi8(controls | marks);
}

/// The first of those, or `end`.
inline const uint8_t* findJsonSpecial(const uint8_t* at, const uint8_t* end) {
  for (; end - at >= 16; at += 16) {
    if (const unsigned found = jsonSpecialsIn(_mm_loadu_si128(reinterpret_cast<const __m128i*>(at))))
      return at + std::countr_zero(found);
  }
  while (at != end && *at >= ' ' && *at != '"' && *at != '\\') at++;
  return at;
}
inline const char16_t* findJsonSpecial(const char16_t* at, const char16_t* end) {
  while (at != end && *at >= ' ' && *at != '"' && *at != '\\') at++;
  return at;
}

}  // namespace jsnap
