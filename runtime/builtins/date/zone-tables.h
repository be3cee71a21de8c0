// The zone database, and the zones' names in each locale, as tools/zone-tables writes them. Rows hold no pointers.
#pragma once

#include <string_view>

#include "runtime/builtins/date/zone-rules.h"

namespace jsnap {

/// Zones name each other by their place in zoneRows.
struct ZoneRow {
  char name[33];
  bool isInDatabase;   // And not one of ICU's own aliases, such as "PST".
  uint16_t canonical;  // As Intl shows it.
  /// From `renamedAt` on the zone is called as this one is, though ICU's older data may say otherwise.
  uint16_t namesake;
  uint16_t nameIndex;  // Of its standard name in a locale's list. The summer one follows.
  int32_t renamedAt;
  uint32_t firstPeriod;
  uint16_t periodCount;
  uint8_t firstYearly;
  uint8_t yearlyCount;
};

/// A list starts with how the locale writes the offsets +11:22 and -11:22. Each name ends with a zero, and may be
/// empty.
inline constexpr size_t kOffsetPatterns = 2;
/// The names are those of the day when ICU's data was made, 2022-11-15.
inline constexpr double kNamesDate = 1'668'470'400'000;

/// A list of texts lies at `listStart` in a zstd frame, which lies at `frameStart` in packedLists.
struct ListPlace {
  uint32_t frameStart;
  uint32_t listStart;
};

struct LocaleRow {
  char tag[15];
  bool isCanonical;
  ListPlace zoneNames;
  ListPlace dateWords;
};

/// Sorted without regard to case.
std::span<const ZoneRow> zoneRows();
std::span<const ZonePeriod> zonePeriods();
std::span<const YearlyChange> yearlyChanges();
/// The locales that ICU has, sorted.
std::span<const LocaleRow> localeRows();
std::string_view packedLists();
std::string_view zoneDatabaseVersion();

}  // namespace jsnap
