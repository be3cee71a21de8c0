// Zones' long names. Any program can reach Date.prototype.toString, so they must do without ICU.
#include <algorithm>
#include <cmath>

#include "runtime/builtins/date/time-zone.h"
#include "runtime/builtins/intl/locale.h"

namespace jsnap {
namespace {

const LocaleRow& nearestLocale(std::string_view tag) {
  for (;; tag = tag.substr(0, tag.rfind('-'))) {
    if (const LocaleRow* row = findLocale(tag)) return *row;
    if (tag.find('-') == tag.npos) return *findLocale("en");
  }
}

std::string_view nameAt(const LocaleRow& locale, size_t index) {
  static const size_t count = std::ranges::max(zoneRows(), {}, &ZoneRow::nameIndex).nameIndex + 2;
  return unpackList(locale.zoneNames, count)[index];
}

}  // namespace

std::string offsetInWords(const LocaleRow& locale, int32_t offset) {
  const std::string digits = TimeZone{nullptr, offset}.canonicalName();
  std::string text(nameAt(locale, offset < 0 ? 1 : 0));
  const size_t hours = text.find("11");
  const size_t minutes = text.find("22");
  if (hours == text.npos || minutes == text.npos) return "GMT" + digits;
  return text.replace(hours, 2, digits, 1, 2).replace(minutes, 2, digits, 4, 2);
}

std::string TimeZone::longName(const LocaleRow& locale, ZonePeriod period) const {
  const std::string_view name = row != nullptr ? nameAt(locale, row->nameIndex + period.isSummer) : "";
  return name.empty() ? offsetInWords(locale, static_cast<int32_t>(period.offset)) : std::string(name);
}

// Like Node, we give a date the name that its zone has today.
std::string localZoneName(double time) {
  const TimeZone& zone = localZone();
  return zone.longName(nearestLocale(defaultLocale()), zone.periodAt(static_cast<int64_t>(std::floor(time / 1000))));
}

}  // namespace jsnap
