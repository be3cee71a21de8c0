// The defence of hash tables against keys that were chosen to collide.
//
// A snapshot fixes the plain hashes, so anyone can compute them. A table therefore watches how far its searches go.
// When one goes too far, the table takes a secret seed and places all its keys again by the hashes here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace jsnap {

/// Zero in a table that uses plain hashes.
using HashSeed = uint32_t;

/// By chance, a search of an open-addressed table that is half full goes this far less than once in 10^11.
inline constexpr uint32_t kLongestProbe = 128;

/// Never zero. A build must be repeatable, so its seeds follow from the previous one; a table from a snapshot that is
/// flooded again takes a random one.
HashSeed nextSeed(HashSeed previous);

inline uint32_t keyedHash(uint64_t bits, HashSeed seed) {
  bits = (bits ^ seed * 0x9e3779b97f4a7c15) * 0xd6e8feb86659fd93;
  bits = (bits ^ bits >> 32 ^ seed) * 0xd6e8feb86659fd93;
  return (bits ^ bits >> 32) * 0xd6e8feb86659fd93 >> 32;
}

/// The same for equal units of any width, which is at most 32 bits. It is a polynomial modulo a prime, at a point that
/// the seed chooses, so no two texts collide for all seeds.
template <class Unit>
uint32_t keyedHash(std::span<const Unit> units, HashSeed seed) {
  static_assert(sizeof(Unit) <= sizeof(uint32_t));
  constexpr uint64_t kPrime = (uint64_t{1} << 61) - 1;
  const uint64_t point = seed * 0x9e3779b97f4a7c15 >> 4;
  uint64_t value = 1;
  for (const Unit unit : units) {
    const auto product = static_cast<unsigned __int128>(value) * point;
    value = (static_cast<uint64_t>(product) & kPrime) + static_cast<uint64_t>(product >> 61) + unit;
  }
  return keyedHash(value, seed);
}

/// Whether a used slot lies in a run of them that is too long. This is for tables whose searches cannot move keys.
template <class IsUsed>
bool isInLongRun(uint32_t slot, uint32_t slotCount, IsUsed isUsed) {
  if (slotCount <= kLongestProbe) return false;
  const uint32_t mask = slotCount - 1;
  uint32_t length = 1;
  for (uint32_t at = slot + 1; length <= kLongestProbe && isUsed(at & mask); at++) length++;
  for (uint32_t at = slot - 1; length <= kLongestProbe && isUsed(at & mask); at--) length++;
  return length > kLongestProbe;
}

}  // namespace jsnap
