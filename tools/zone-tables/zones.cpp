#include "tools/zone-tables/zones.h"

#include <unicode/strenum.h>
#include <unicode/timezone.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "runtime/builtins/date/calendar.h"

namespace jsnap {
namespace {

constexpr int64_t kSecondsPerDay = kMsPerDay / 1000;

/// Zones that have taken another standard time since ICU 72 was made, or that it lacks.
constexpr struct {
  const char* zone;
  const char* namesake;  // Itself, where it kept its name.
  TimeFields since;
} kRenamed[] = {
    {"America/Asuncion", "America/Asuncion", {2024, 9, 15}},
    {"America/Chihuahua", "America/Mexico_City", {2022, 9, 30, 8}},
    {"America/Ciudad_Juarez", "America/Denver", {1998, 3, 5, 9}},
    {"America/Coyhaique", "America/Coyhaique", {2025, 2, 20}},
    {"America/Godthab", "Etc/GMT+2", {2023, 2, 26, 1}},
    {"America/Ojinaga", "America/Chicago", {2022, 9, 30, 8}},
    {"America/Scoresbysund", "Etc/GMT+2", {2024, 2, 31, 1}},
    {"Antarctica/Casey", "Australia/Perth", {2023, 2, 8, 16}},
    {"Asia/Almaty", "Asia/Aqtobe", {2024, 1, 29, 18}},
    {"Asia/Qostanay", "Asia/Aqtobe", {2024, 1, 29, 18}},
};

/// Names that have become links since then.
const std::map<std::string, std::string> kNewLinks = {
    {"Asia/Choibalsan", "Asia/Ulaanbaatar"},
    {"America/Nipigon", "America/Toronto"},
    {"America/Pangnirtung", "America/Iqaluit"},
    {"America/Rainy_River", "America/Winnipeg"},
    {"America/Thunder_Bay", "America/Toronto"},
    {"America/Yellowknife", "America/Edmonton"},
    {"America/Montreal", "America/Toronto"},
    {"America/Santa_Isabel", "America/Tijuana"},
    {"Australia/Currie", "Australia/Hobart"},
    {"Pacific/Johnston", "Pacific/Honolulu"},
    {"Europe/Uzhgorod", "Europe/Kiev"},
    {"Europe/Zaporozhye", "Europe/Kiev"},
    {"CET", "Europe/Brussels"},
    {"MET", "Europe/Brussels"},
    {"EET", "Europe/Athens"},
    {"WET", "Europe/Lisbon"},
    {"EST", "America/Panama"},
    {"MST", "America/Phoenix"},
    {"HST", "Pacific/Honolulu"},
    {"Antarctica/South_Pole", "Antarctica/McMurdo"},
};

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

int digitOf(char c) { return c >= 'a' ? c - 'a' + 10 : c >= 'A' ? c - 'A' + 36 : c - '0'; }

/// Minutes in base 60, with seconds after a point.
int64_t secondsOf(std::string_view text) {
  if (text.starts_with('-')) return -secondsOf(text.substr(1));
  int64_t minutes = 0;
  const size_t point = text.find('.');
  for (const char c : text.substr(0, point)) minutes = minutes * 60 + digitOf(c);
  return minutes * 60 + (point != text.npos ? digitOf(text[point + 1]) : 0);
}

/// The fields are: name, abbreviations, offsets behind UTC, each period's place in those, and each period's length.
std::vector<ZonePeriod> unpackPeriods(const std::vector<std::string>& fields) {
  const std::vector<std::string> offsets = split(fields[2], ' ');
  const std::vector<std::string> lengths = split(fields.size() > 4 ? fields[4] : "", ' ');
  std::vector<ZonePeriod> periods;
  int64_t start = 0;
  for (const char place : fields[3]) {
    if (!periods.empty()) start += secondsOf(lengths[periods.size() - 1]);
    periods.push_back({periods.empty() ? ZonePeriod::kAlways : start, -secondsOf(offsets[digitOf(place)]), 0});
  }
  return periods;
}

/// The packed data does not say which periods are summer time. ICU does, as far as it agrees on the offset.
void markSummers(Zone& zone) {
  constexpr int64_t kLateEnough = 1'700'000'000;  // For ICU to show a zone's last rules.
  const std::unique_ptr<icu::TimeZone> old(icu::TimeZone::createTimeZone(zone.canonical.c_str()));
  std::vector<ZonePeriod>& periods = zone.periods;
  for (size_t i = 1; i < periods.size(); i++) {
    const bool isLast = i + 1 == periods.size();
    const int64_t end =
        isLast ? std::max<int64_t>(periods[i].start, kLateEnough) + kSecondsPerDay : periods[i + 1].start;
    const int64_t middle = isLast ? end : (periods[i].start + end) / 2;
    int32_t standard = 0;
    int32_t saving = 0;
    UErrorCode status = U_ZERO_ERROR;
    old->getOffset(1000.0 * static_cast<double>(middle), false, standard, saving, status);
    const bool isRenamed = zone.renamedAt != 0 && middle >= zone.renamedAt;
    const int64_t offset = periods[i].offset;
    if (!isRenamed && standard + saving == offset * 1000) {
      periods[i].isSummer = saving != 0;
    } else if (isLast) {
      periods[i].isSummer = !isRenamed && offset * 1000 > standard;
    } else {
      periods[i].isSummer = offset > periods[i + 1].offset && offset >= periods[i - 1].offset;
    }
  }
}

/// Replaces the periods that repeat each year by the two changes that make them.
void findYearlyChanges(Zone& zone) {
  constexpr size_t kCalendarCycle = 400;
  std::vector<ZonePeriod>& periods = zone.periods;
  if (periods.size() < 2 * kCalendarCycle) return;
  periods.resize(periods.size() - 2);  // The last year's next period, which marks a summer, is unknown.
  for (const size_t back : {2, 1}) {
    YearlyChange change{INT16_MAX};
    for (size_t year = 0; year < kCalendarCycle; year++) {
      const ZonePeriod period = periods[periods.size() - back - 2 * year];
      const CivilTime time = splitTime(1000.0 * static_cast<double>(period.start));
      const auto march = static_cast<int64_t>(joinTime({static_cast<double>(time[kYear]), 2, 1})) / 1000;
      const auto day = static_cast<int16_t>((period.start - march) / kSecondsPerDay);
      if (day >= change.earliestDay) continue;
      change = {day, static_cast<uint8_t>(time.weekday), period.isSummer != 0,
                static_cast<int32_t>(period.start % kSecondsPerDay), static_cast<int32_t>(period.offset)};
    }
    zone.yearly.push_back(change);
  }
  const size_t listed = periods.size();
  while (ZoneRules{{}, zone.yearly}.periodAfter(periods.end()[-2].start) == periods.back()) periods.pop_back();
  if (listed - periods.size() < 2 * kCalendarCycle) throw std::runtime_error(zone.canonical + " has no yearly rule");
}

std::string canonicalName(const std::string& name) {
  icu::UnicodeString canonical;
  UErrorCode status = U_ZERO_ERROR;
  icu::TimeZone::getCanonicalID(name.c_str(), canonical, status);
  std::string text;
  if (U_FAILURE(status)) return name;
  canonical.toUTF8String(text);
  if (kNewLinks.contains(name)) return kNewLinks.at(name);
  if (kNewLinks.contains(text)) return kNewLinks.at(text);
  return text == "Etc/UTC" || text == "Etc/GMT" ? "UTC" : text;
}

}  // namespace

ZoneDatabase readZones(const char* path) {
  const nlohmann::json packed = nlohmann::json::parse(std::ifstream(path));
  ZoneDatabase database{packed["version"]};
  auto& zones = database.zones;
  for (const std::string line : packed["zones"]) zones[split(line, '|')[0]].periods = unpackPeriods(split(line, '|'));
  for (const std::string line : packed["links"]) zones[split(line, '|')[1]] = zones.at(split(line, '|')[0]);
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::StringEnumeration> aliases(icu::TimeZone::createEnumeration(status));
  while (const char* alias = aliases->next(nullptr, status)) {
    if (zones.contains(alias) || !zones.contains(canonicalName(alias))) continue;
    zones[alias] = {.periods = zones[canonicalName(alias)].periods, .isInDatabase = false};
  }
  for (auto& [name, zone] : zones) {
    zone.canonical = canonicalName(name);
    // GMT is shown as UTC, but is called otherwise.
    zone.namesake = zone.canonical == "UTC" && (name.find("GMT") != name.npos || name.ends_with("Greenwich"))
                        ? "Etc/GMT"
                        : zone.canonical;
    for (const auto& renamed : kRenamed) {
      if (zone.canonical != renamed.zone) continue;
      zone.namesake = renamed.namesake;
      zone.renamedAt = static_cast<int64_t>(joinTime(renamed.since)) / 1000;
    }
    markSummers(zone);
    findYearlyChanges(zone);
  }
  return database;
}

}  // namespace jsnap
