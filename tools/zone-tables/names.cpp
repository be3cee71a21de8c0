#include "tools/zone-tables/names.h"

#include <unicode/tzfmt.h>
#include <unicode/tznames.h>
#include <zstd.h>

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "runtime/builtins/date/calendar.h"
#include "tools/zone-tables/date-words.h"

namespace jsnap {
namespace {

std::unique_ptr<icu::TimeZoneFormat> formatOf(const char* locale) {
  UErrorCode status = U_ZERO_ERROR;
  return std::unique_ptr<icu::TimeZoneFormat>(icu::TimeZoneFormat::createInstance(locale, status));
}

void appendNames(const icu::TimeZoneFormat& format, const std::string& zone, std::string& list) {
  const icu::UnicodeString id = zone == "UTC" ? "Etc/UTC" : zone.c_str();
  for (const UTimeZoneNameType type : {UTZNM_LONG_STANDARD, UTZNM_LONG_DAYLIGHT}) {
    icu::UnicodeString name;
    format.getTimeZoneNames()->getDisplayName(id, type, kNamesDate, name).toUTF8String(list) += '\0';
  }
}

std::string listFor(const char* locale, const std::vector<std::string>& zones) {
  constexpr int32_t kSampleOffset = (11 * 60 + 22) * kMsPerMinute;
  const auto format = formatOf(locale);
  std::string list;
  for (const int32_t offset : {kSampleOffset, -kSampleOffset}) {
    icu::UnicodeString text;
    UErrorCode status = U_ZERO_ERROR;
    format->formatOffsetLocalizedGMT(offset, text, status).toUTF8String(list) += '\0';
  }
  for (const std::string& zone : zones) appendNames(*format, zone, list);
  return list;
}

/// Each also without its script, as "zh-TW" is.
std::set<std::string> availableTags() {
  std::set<std::string> tags;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUEnumerationPointer ids(uloc_openAvailableByType(ULOC_AVAILABLE_WITH_LEGACY_ALIASES, &status));
  while (const char* id = uenum_next(ids.getAlias(), nullptr, &status)) {
    std::string tag = id;
    std::ranges::replace(tag, '_', '-');
    tags.insert(tag);
    const std::string script = icu::Locale(id).getScript();
    if (!script.empty()) tags.insert(tag.erase(tag.find(script) - 1, script.size() + 1));
  }
  return tags;
}

bool isCanonical(const std::string& tag) {
  UErrorCode status = U_ZERO_ERROR;
  icu::Locale locale = icu::Locale::forLanguageTag(tag, status);
  locale.canonicalize(status);
  return locale.toLanguageTag<std::string>(status) == tag;
}

std::string compress(const std::string& bytes) {
  constexpr int kLevel = 17;
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  frame.resize(ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), kLevel));
  return frame;
}

/// Locales of one language lie together and share most of their text. A run unpacks one frame.
template <class ListFor>
void packLists(ZoneNames& names, ListPlace LocaleRow::* field, size_t frameSize, ListFor listFor) {
  std::map<std::string, ListPlace> placeOfList;
  std::string frame;
  for (auto& [tag, row] : names.locales) {
    const ListPlace next{static_cast<uint32_t>(names.packed.size()), static_cast<uint32_t>(frame.size())};
    const auto [place, isNew] = placeOfList.try_emplace(listFor(tag), next);
    row.*field = place->second;
    if (isNew) frame += place->first;
    if (frame.size() >= frameSize) names.packed += compress(std::exchange(frame, {}));
  }
  names.packed += compress(frame);
}

}  // namespace

ZoneNames collectNames(const std::vector<std::string>& zones) {
  ZoneNames names;
  // Zones that have the same English names have the same names in any locale.
  const auto english = formatOf("en");
  std::map<std::string, size_t> indexOfNames;
  std::vector<std::string> distinct;
  for (const std::string& zone : zones) {
    std::string key;
    appendNames(*english, zone, key);
    const auto [place, isNew] = indexOfNames.try_emplace(key, kOffsetPatterns + 2 * distinct.size());
    if (isNew) distinct.push_back(zone);
    names.indexOfZone[zone] = place->second;
  }

  for (const std::string& tag : availableTags()) names.locales[tag].isCanonical = isCanonical(tag);
  packLists(names, &LocaleRow::zoneNames, 96 << 10,
            [&](const std::string& tag) { return listFor(tag.c_str(), distinct); });
  packLists(names, &LocaleRow::dateWords, 32 << 10, dateWordsFor);
  return names;
}

}  // namespace jsnap
