// Time zones, from the one database that Date, Intl and Temporal share. The system's zone files are not used.
#pragma once

#include <string>

#include "runtime/builtins/date/zone-tables.h"

namespace jsnap {

/// One of the database, or a fixed offset.
struct TimeZone {
  const ZoneRow* row = nullptr;
  int32_t fixedOffset = 0;

  /// In any case of letters; or an offset in the form "+01:00".
  static std::optional<TimeZone> named(std::string_view name);

  ZoneRules rules() const;
  ZonePeriod periodAt(int64_t second) const;
  /// As Intl shows it.
  std::string canonicalName() const;
  /// By the names that zones have had since kNamesDate.
  std::string longName(const LocaleRow& locale, ZonePeriod period) const;
};

/// "GMT+01:00", as the locale writes that.
std::string offsetInWords(const LocaleRow& locale, int32_t offset);

// These read the process's zone, which is a look.
const TimeZone& localZone();
/// Milliseconds ahead of UTC at a valid time.
double localOffset(double time);
/// A local time that is skipped or repeated has the offset from before the change.
double localToUtc(double localTime);
/// "Central European Summer Time", in the default locale.
std::string localZoneName(double time);

/// The zone that TZ or /etc/localtime names.
TimeZone findSystemZone();

}  // namespace jsnap
