// Huffman codes of limited length, as RFC 1951 numbers them.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace jsnap::flate {

struct HuffmanCode {
  static constexpr unsigned kMostSymbols = 288;

  /// The best code for `counts`. Among equally good ones it is zlib's, which Node's output shows.
  static HuffmanCode forCounts(std::span<const uint32_t> counts, unsigned longest);

  /// Fills `bits` from `lengths`.
  constexpr void number() {
    std::array<uint16_t, 17> next{};
    for (unsigned symbol = 0; symbol < size; symbol++) next[lengths[symbol] + 1]++;
    next[1] = 0;
    for (unsigned length = 2; length < next.size(); length++) next[length] = (next[length - 1] + next[length]) * 2;
    for (unsigned symbol = 0; symbol < size; symbol++)
      if (const unsigned length = lengths[symbol])
        bits[symbol] = __builtin_bitreverse16(next[length]++) >> (16 - length);
  }

  /// How many bits those symbols take.
  uint64_t cost(std::span<const uint32_t> counts) const;

  unsigned size = 0;  // One past the last symbol that has a code.
  std::array<uint8_t, kMostSymbols> lengths{};
  std::array<uint16_t, kMostSymbols> bits{};  // In the order in which they are written.
};

}  // namespace jsnap::flate
