#include "runtime/builtins/date/time-zone.h"

#include <strings.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdio>

#include "runtime/builtins/date/calendar.h"
#include "runtime/interpreter/native.h"
#include "runtime/objects/array.h"

namespace jsnap {
namespace {

/// Counts the assignments to process.env.TZ, which all threads follow.
constinit std::atomic<uint32_t> zoneVersion = 1;

/// Outside the heap, and so out of snapshots.
struct LocalZone {
  uint32_t version = 0;
  TimeZone zone;
  /// The last offset found, and the times between which it holds.
  double offset = 0;
  double from = 0;
  double until = 0;
};
constinit thread_local LocalZone known;

int64_t secondOf(double time) { return static_cast<int64_t>(std::floor(time / 1000)); }

TimeZone zoneArgument(Value name) { return TimeZone::named(name.asString()->toUtf8()).value_or(TimeZone{}); }

}  // namespace

std::optional<TimeZone> TimeZone::named(std::string_view name) {
  const std::string text(name);
  int hours = 0;
  int minutes = 0;
  if ((text[0] == '+' || text[0] == '-') && std::sscanf(&text[1], "%2d:%2d", &hours, &minutes) == 2)
    return TimeZone{nullptr, (text[0] == '-' ? -60 : 60) * (hours * 60 + minutes)};
  const auto rows = zoneRows();
  const auto found =
      std::ranges::partition_point(rows, [&](const ZoneRow& row) { return strcasecmp(row.name, text.c_str()) < 0; });
  if (found == rows.end() || strcasecmp(found->name, text.c_str()) != 0 || text.find('\0') != text.npos)
    return std::nullopt;
  return TimeZone{&*found};
}

ZoneRules TimeZone::rules() const {
  if (row == nullptr) return {};
  return {zonePeriods().subspan(row->firstPeriod, row->periodCount),
          yearlyChanges().subspan(row->firstYearly, row->yearlyCount)};
}

ZonePeriod TimeZone::periodAt(int64_t second) const {
  return row != nullptr ? rules().periodAt(second) : ZonePeriod{ZonePeriod::kAlways, fixedOffset, 0};
}

std::string TimeZone::canonicalName() const {
  if (row != nullptr) return zoneRows()[row->canonical].name;
  char text[16];
  const int minutes = std::abs(fixedOffset) / 60;
  std::snprintf(text, sizeof text, "%c%02d:%02d", fixedOffset < 0 ? '-' : '+', minutes / 60, minutes % 60);
  return text;
}

const TimeZone& localZone() {
  noteLook("the time zone");
  if (const uint32_t version = zoneVersion.load(); known.version != version) known = {version, findSystemZone()};
  return known.zone;
}

double localOffset(double time) {
  const TimeZone& zone = localZone();
  if (time >= known.from && time < known.until) return known.offset;
  const ZonePeriod period = zone.periodAt(secondOf(time));
  const std::optional<ZonePeriod> next = zone.rules().periodAfter(secondOf(time));
  known.from = 1000.0 * static_cast<double>(period.start);
  known.until = next ? 1000.0 * static_cast<double>(next->start) : INFINITY;
  return known.offset = 1000.0 * static_cast<double>(period.offset);
}

double localToUtc(double localTime) {
  if (!(std::abs(localTime) <= kMaxTime + kMsPerDay)) return NAN;
  const double before = localOffset(localTime - kMsPerDay);
  if (localOffset(localTime - before) == before) return localTime - before;
  const double after = localOffset(localTime + kMsPerDay);
  return localTime - (localOffset(localTime - after) == after ? after : before);
}

NATIVE(forgetTimeZone, "$resetTimeZone", 0, kLooks) {
  zoneVersion++;
  return Value::undefined();
}

NATIVE(localTimeZone, "$localTimeZone", 0, kPure) { return String::fromLatin1(localZone().canonicalName()); }

// (name, whether ICU's own aliases count). Undefined if there is no such zone.
NATIVE(canonicalTimeZone, "$canonicalTimeZone", 2, kPure) {
  const TimeZone zone = zoneArgument(args[0]);
  if (zone.row == nullptr || !(zone.row->isInDatabase || args[1].isTrue())) return Value::undefined();
  return String::fromLatin1(zone.canonicalName());
}

// The canonical zones that are places.
NATIVE(timeZones, "$timeZones", 0, kPure) {
  Array* names = Array::create();
  for (const ZoneRow& row : zoneRows()) {
    const std::string_view name = row.name;
    if (&zoneRows()[row.canonical] == &row && name.find('/') != name.npos && !name.starts_with("Etc/"))
      appendElement(names, String::fromLatin1(name));
  }
  return names;
}

// (zone, second).
NATIVE(zoneOffset, "$zoneOffset", 2, kPure) {
  return Value::int32(
      static_cast<int>(zoneArgument(args[0]).periodAt(static_cast<int64_t>(args[1].asNumber())).offset));
}

// (zone, second, forward): the first change of offset after that second, or the last one up to it; or undefined.
NATIVE(zoneTransition, "$zoneTransition", 3, kPure) {
  const TimeZone zone = zoneArgument(args[0]);
  const auto second = static_cast<int64_t>(args[1].asNumber());
  ZonePeriod period = zone.periodAt(second);
  if (args[2].isTrue()) {
    for (auto next = zone.rules().periodAfter(second); next; next = zone.rules().periodAfter(next->start)) {
      if (next->offset != period.offset) return Value::number(static_cast<double>(next->start));
    }
    return Value::undefined();
  }
  while (period.start != ZonePeriod::kAlways) {
    const ZonePeriod previous = zone.periodAt(period.start - 1);
    if (previous.offset != period.offset) return Value::number(static_cast<double>(period.start));
    period = previous;
  }
  return Value::undefined();
}

NATIVE(zoneVersionText, "$zoneDatabaseVersion", 0, kPure) { return String::fromLatin1(zoneDatabaseVersion()); }

}  // namespace jsnap
