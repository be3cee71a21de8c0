// Unsigned numbers in as few bytes as they need: seven bits to a byte, the lowest first.
#pragma once

#include <cstdint>
#include <vector>

namespace jsnap {

inline void appendVarint(std::vector<uint8_t>& out, uint32_t number) {
  for (; number >= 0x80; number >>= 7) out.push_back(static_cast<uint8_t>(number | 0x80));
  out.push_back(static_cast<uint8_t>(number));
}

inline uint32_t readVarint(const uint8_t*& cursor) {
  uint32_t number = 0;
  for (int shift = 0;; shift += 7) {
    const uint8_t byte = *cursor++;
    number |= static_cast<uint32_t>(byte & 0x7F) << shift;
    if (byte < 0x80) return number;
  }
}

}  // namespace jsnap
