// More of the tables that tools/unicode-tables writes: for normalisation, graphemes and widths.
#pragma once

#include <algorithm>

#include "runtime/base/unicode-tables.h"

namespace jsnap::unicode {

struct ValueRange {
  char32_t first;
  char32_t last : 24;
  char32_t value : 8;
};

inline unsigned valueIn(std::span<const ValueRange> table, char32_t c, unsigned usual = 0) {
  const auto found = std::ranges::partition_point(table, [c](ValueRange range) { return range.last < c; });
  return found != table.end() && found->first <= c ? found->value : usual;
}

/// One step: its parts may decompose again. Hangul is left to arithmetic.
struct Decomposition {
  char32_t from;
  uint16_t firstPart;
  uint8_t partCount;
  bool isCanonical;
};

struct Composition {
  char32_t first;
  char32_t second;
  char32_t composed;
};

std::span<const ValueRange> combiningClasses();
std::span<const Decomposition> decompositions();
std::span<const char32_t> decompositionParts();
std::span<const Composition> compositions();

/// The characters that fail a form's quick check or have a combining class. Text can be cut before any other.
std::span<const Range> unstableInNFC();
std::span<const Range> unstableInNFD();
std::span<const Range> unstableInNFKC();
std::span<const Range> unstableInNFKD();

/// Grapheme_Cluster_Break, divided further by Indic_Conjunct_Break and Extended_Pictographic.
enum class GraphemeClass : uint8_t {
  Other,
  Cr,
  Lf,
  Control,
  Prepend,
  SpacingMark,
  RegionalIndicator,
  L,
  V,
  T,
  Lv,
  Lvt,
  Extend,
  ConjunctExtend,
  Linker,
  Joiner,
  Consonant,
  Pictographic,
};
std::span<const ValueRange> graphemeClasses();

/// The characters that do not take one column of a terminal.
std::span<const ValueRange> unusualWidths();

}  // namespace jsnap::unicode
