// Unicode data that the build copies out of ICU (tools/unicode-tables), so that it costs no loading.
// Rows hold no pointers, and each table is sorted by its first field.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace jsnap::unicode {

/// Both ends are included.
struct Range {
  char32_t first;
  char32_t last;
  bool operator==(const Range&) const = default;
};

/// One spelling of a property: "Alphabetic", "Alpha", "gc=Lu", "sc=Greek" or "scx=Grek".
struct PropertyRow {
  char name[32];
  uint32_t firstRange;
  uint32_t rangeCount;
  uint32_t firstStringUnit;
  uint32_t stringUnitCount;
};

/// Following `next` goes round all the characters that are equal when case is ignored.
struct CaseLink {
  char32_t from;
  char32_t next;
};

/// A full case mapping: up to three code units, padded with zeros.
struct CaseMapping {
  char32_t from;
  char16_t to[4];
};

std::span<const PropertyRow> propertyRows();
std::span<const Range> propertyRanges();
/// The members of the properties of strings, each ended by a zero.
std::span<const char32_t> propertyStrings();

std::span<const Range> idStartRanges();
std::span<const Range> idContinueRanges();
std::span<const Range> casedRanges();
std::span<const Range> caseIgnorableRanges();

/// Equality by simple case folding, and by the upper-casing of regexps without the u or v flag.
std::span<const CaseLink> foldingLinks();
std::span<const CaseLink> upperCasingLinks();

std::span<const CaseMapping> lowerCaseMappings();
std::span<const CaseMapping> upperCaseMappings();

}  // namespace jsnap::unicode
