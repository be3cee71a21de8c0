// When a time zone's offset changes. Times are seconds since 1970, and offsets seconds ahead of UTC.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace jsnap {

/// Lasts until the next one starts.
struct ZonePeriod {
  static constexpr int64_t kAlways = -(int64_t{1} << 44);  // The start of a zone's first one.
  int64_t start : 45;
  int64_t offset : 18;
  uint64_t isSummer : 1;
  bool operator==(const ZonePeriod&) const = default;
};

/// A period that starts each year, in UTC on the first such weekday that is at least `earliestDay` days after 1 March.
struct YearlyChange {
  int16_t earliestDay;
  uint8_t weekday;
  bool isSummer;
  int32_t secondOfDay;
  int32_t offset;
};

struct ZoneRules {
  std::span<const ZonePeriod> periods;
  /// None, or the two that follow the periods for ever, in the year's order.
  std::span<const YearlyChange> yearly;

  ZonePeriod periodAt(int64_t second) const;
  /// The first that starts later.
  std::optional<ZonePeriod> periodAfter(int64_t second) const;
};

}  // namespace jsnap
