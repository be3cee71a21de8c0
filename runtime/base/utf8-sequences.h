// The sizes of UTF-8's sequences.
#pragma once

#include <bit>
#include <span>

#include "runtime/base/unicode.h"

namespace jsnap {

constexpr unsigned utf8Size(char32_t c) { return 1 + (c >= 0x80) + (c >= 0x800) + (c >= 0x10000); }

/// The size of the well-formed sequence at the start, or zero.
inline size_t utf8SequenceSize(std::span<const uint8_t> bytes) {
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

}  // namespace jsnap
