// The zone's name in Date.prototype.toString. Any program can reach that, so it must do without ICU.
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

std::string nameAt(size_t index) {
  static const auto* names = [] {
    const size_t last = std::ranges::max(zoneRows(), {}, &ZoneRow::nameIndex).nameIndex + 1;
    return new std::vector(unpackList(nearestLocale(defaultLocale()).zoneNames, last + 1));
  }();
  return (*names)[index];
}

std::string offsetInWords(int32_t offset) {
  const std::string digits = TimeZone{nullptr, offset}.canonicalName();
  std::string text = nameAt(offset < 0 ? 1 : 0);
  const size_t hours = text.find("11");
  const size_t minutes = text.find("22");
  if (hours == text.npos || minutes == text.npos) return "GMT" + digits;
  return text.replace(hours, 2, digits, 1, 2).replace(minutes, 2, digits, 4, 2);
}

}  // namespace

std::string localZoneName(double time) {
  const TimeZone& zone = localZone();
  const ZonePeriod period = zone.periodAt(static_cast<int64_t>(std::floor(time / 1000)));
  const std::string name = zone.row != nullptr ? nameAt(zone.row->nameIndex + period.isSummer) : "";
  return name.empty() ? offsetInWords(static_cast<int32_t>(period.offset)) : name;
}

}  // namespace jsnap
