#include "runtime/base/bytes-as-text.h"

#include <smmintrin.h>

#include <algorithm>
#include <bit>

#include "runtime/base/digits.h"

namespace jsnap {
namespace {

/// Twelve bytes at a time. Gives how many it took.
size_t writeBase64Blocks(std::span<const uint8_t> bytes, const char* digits, char* out) {
  const auto load = [](const void* place) { return _mm_loadu_si128(static_cast<const __m128i*>(place)); };
  const __m128i toGroups = _mm_setr_epi8(2, 1, 0, -1, 5, 4, 3, -1, 8, 7, 6, -1, 11, 10, 9, -1);
  const __m128i quarters[] = {load(digits), load(digits + 16), load(digits + 32), load(digits + 48)};
  size_t taken = 0;
  for (; taken + sizeof(__m128i) <= bytes.size(); taken += 12, out += sizeof(__m128i)) {
    const auto groups = std::bit_cast<__v4su>(_mm_shuffle_epi8(load(bytes.data() + taken), toGroups));
    const auto values = std::bit_cast<__m128i>((groups >> 18 | (groups >> 4 & 0x3f00)) |
                                               ((groups << 10 & 0x3f0000) | (groups << 24 & 0x3f000000)));
    // The low four bits choose within a quarter of the alphabet, and the other two the quarter.
    const auto within = [&](int quarter) { return _mm_shuffle_epi8(quarters[quarter], values); };
    const __m128i isOdd = _mm_slli_epi32(values, 3);
    const __m128i chosen = _mm_blendv_epi8(_mm_blendv_epi8(within(0), within(1), isOdd),
                                           _mm_blendv_epi8(within(2), within(3), isOdd), _mm_slli_epi32(values, 2));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(out), chosen);
  }
  return taken;
}

}  // namespace

void writeBase64(std::span<const uint8_t> bytes, const char* digits, std::span<char> text) {
  char* out = text.data();
  size_t i = writeBase64Blocks(bytes, digits, out);
  out += i / 3 * 4;
  for (; i + 3 <= bytes.size(); i += 3) {
    const uint32_t group = bytes[i] << 16 | bytes[i + 1] << 8 | bytes[i + 2];
    for (int shift = 18; shift >= 0; shift -= 6) *out++ = digits[group >> shift & 63];
  }
  if (const size_t rest = bytes.size() - i; rest > 0) {
    const uint32_t group = bytes[i] << 16 | (rest == 2 ? bytes[i + 1] << 8 : 0);
    for (size_t k = 0; k <= rest; k++) *out++ = digits[group >> (18 - 6 * k) & 63];
  }
  std::fill(out, text.data() + text.size(), '=');
}

void writeHex(std::span<const uint8_t> bytes, char* out) {
  for (const uint8_t byte : bytes) {
    *out++ = kDigitCharacters[byte >> 4];
    *out++ = kDigitCharacters[byte & 15];
  }
}

}  // namespace jsnap
