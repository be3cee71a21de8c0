#include "runtime/builtins/date/zone-rules.h"

#include <algorithm>

#include "runtime/builtins/date/calendar.h"

namespace jsnap {
namespace {

ZonePeriod periodIn(int year, const YearlyChange& change) {
  constexpr double kMarch = 2;
  const double earliest = joinTime({static_cast<double>(year), kMarch, 1.0 + change.earliestDay});
  const int daysLater = (change.weekday - splitTime(earliest).weekday + 7) % 7;
  return {(static_cast<int64_t>(earliest) + daysLater * kMsPerDay) / 1000 + change.secondOfDay, change.offset,
          change.isSummer};
}

/// The yearly periods on either side of a time.
std::pair<ZonePeriod, ZonePeriod> yearlyAround(std::span<const YearlyChange> changes, int64_t second) {
  const int year = splitTime(static_cast<double>(second) * 1000)[kYear];
  const ZonePeriod early = periodIn(year, changes[0]);
  if (second < early.start) return {periodIn(year - 1, changes[1]), early};
  const ZonePeriod late = periodIn(year, changes[1]);
  return second < late.start ? std::pair(early, late) : std::pair(late, periodIn(year + 1, changes[0]));
}

auto firstAfter(std::span<const ZonePeriod> periods, int64_t second) {
  return std::ranges::partition_point(periods, [=](ZonePeriod period) { return period.start <= second; });
}

}  // namespace

ZonePeriod ZoneRules::periodAt(int64_t second) const {
  const auto next = firstAfter(periods, second);
  if (next != periods.end() || yearly.empty()) return next[-1];
  const ZonePeriod regular = yearlyAround(yearly, second).first;
  return regular.start > periods.back().start ? regular : periods.back();
}

std::optional<ZonePeriod> ZoneRules::periodAfter(int64_t second) const {
  if (const auto next = firstAfter(periods, second); next != periods.end()) return *next;
  return yearly.empty() ? std::nullopt : std::optional(yearlyAround(yearly, second).second);
}

}  // namespace jsnap
