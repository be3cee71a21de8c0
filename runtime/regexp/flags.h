// The flags of a regular expression.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace jsnap::regexp {

/// Bit i stands for kFlagLetters[i], which is also the order in which flags print.
inline constexpr std::string_view kFlagLetters = "dgimsuvy";
enum Flag : uint8_t {
  kHasIndices = 1 << 0,
  kGlobal = 1 << 1,
  kIgnoreCase = 1 << 2,
  kMultiline = 1 << 3,
  kDotAll = 1 << 4,
  kUnicode = 1 << 5,
  kUnicodeSets = 1 << 6,
  kSticky = 1 << 7,
};
using Flags = uint8_t;

inline constexpr Flags kEitherUnicode = kUnicode | kUnicodeSets;

/// 0 when `letter` names no flag.
constexpr Flags flagOf(char32_t letter) {
  Flags flag = 0;
  for (size_t i = 0; i < kFlagLetters.size(); i++)
    flag |= letter == static_cast<char32_t>(kFlagLetters[i]) ? 1 << i : 0;
  return flag;
}

template <typename CodeUnits>
constexpr std::optional<Flags> parseFlags(const CodeUnits& letters) {
  Flags flags = 0;
  for (const char16_t letter : letters) {
    const Flags flag = flagOf(letter);
    if (!flag || (flags & flag)) return std::nullopt;
    flags |= flag;
  }
  if ((flags & kEitherUnicode) == kEitherUnicode) return std::nullopt;
  return flags;
}

}  // namespace jsnap::regexp
