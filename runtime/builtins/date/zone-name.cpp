// The zone's name in Date.prototype.toString. Any program can reach that, so it must do without ICU.
#include <zstd.h>

#include <cmath>

#include "runtime/base/check.h"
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

std::string unpackNames(const LocaleRow& locale) {
  const std::string_view packed = packedZoneNames().substr(locale.frameStart);
  std::string lists(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
  const size_t frameSize = ZSTD_findFrameCompressedSize(packed.data(), packed.size());
  CHECK(ZSTD_decompress(lists.data(), lists.size(), packed.data(), frameSize) == lists.size());
  return lists.erase(0, locale.listStart);
}

std::string nameAt(size_t index) {
  static const auto* list = new std::string(unpackNames(nearestLocale(defaultLocale())));
  const char* name = list->c_str();
  while (index-- != 0) name += std::string_view(name).size() + 1;
  return name;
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
