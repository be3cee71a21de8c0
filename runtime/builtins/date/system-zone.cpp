// Which zone the system is in. Like Node, this takes a name from the system, and never its rules.
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <vector>

#include "runtime/base/unicode.h"
#include "runtime/builtins/date/time-zone.h"

namespace jsnap {
namespace {

std::optional<TimeZone> zoneSpelled(std::string_view name) {
  if (name.starts_with("posix/") || name.starts_with("right/")) name.remove_prefix(name.find('/') + 1);
  const std::optional<TimeZone> zone = TimeZone::named(name);
  return zone && zone->row != nullptr && zone->row->name == name ? zone : std::nullopt;
}

std::optional<TimeZone> zoneAtPath(std::string_view path) {
  constexpr std::string_view kFolder = "/zoneinfo/";
  const size_t folder = path.rfind(kFolder);
  return folder != path.npos ? zoneSpelled(path.substr(folder + kFolder.size())) : std::nullopt;
}

/// The link's text is enough where the zone files are not installed.
std::optional<TimeZone> zoneOfFile(const char* path) {
  char target[PATH_MAX] = "";
  if (realpath(path, target) != nullptr) return zoneAtPath(target);
  const ssize_t length = readlink(path, target, sizeof target);
  return zoneAtPath(length > 0 ? std::string_view(target, length) : path);
}

/// For a zone file that is a copy, and so has no name: the zone that agrees with it for longest since 1970.
TimeZone zoneLikeTheCLibrarys() {
  constexpr time_t kStep = time_t{61} * 86'400;
  tzset();
  std::vector<std::pair<time_t, long>> samples;
  for (time_t second = 0, end = time(nullptr); second < end; second += kStep) {
    tm local{};
    localtime_r(&second, &local);
    samples.emplace_back(second, local.tm_gmtoff);
  }
  const auto agreement = [&](TimeZone zone) {
    return std::ranges::count_if(samples,
                                 [&](auto sample) { return zone.periodAt(sample.first).offset == sample.second; });
  };
  TimeZone best = zoneSpelled("UTC").value_or(TimeZone{});
  auto most = agreement(best);
  for (const ZoneRow& row : zoneRows()) {
    if (most == std::ssize(samples)) break;
    if (&zoneRows()[row.canonical] != &row) continue;
    if (const auto count = agreement({&row}); count > most) {
      best = {&row};
      most = count;
    }
  }
  return best;
}

/// Such as "JST-9", which is nine hours ahead.
std::optional<TimeZone> posixOffset(const char* text) {
  const char* sign = std::find_if_not(text, text + std::strlen(text), isAsciiLetter);
  int hours = 0;
  unsigned minutes = 0;
  if (sign - text < 3 || std::sscanf(sign, "%3d:%2u", &hours, &minutes) < 1 || std::abs(hours) > 23 || minutes > 59)
    return std::nullopt;
  return TimeZone{nullptr, (*sign == '-' ? 60 : -60) * (std::abs(hours) * 60 + static_cast<int>(minutes))};
}

}  // namespace

TimeZone findSystemZone() {
  const char* setting = std::getenv("TZ");
  if (setting == nullptr) setting = "/etc/localtime";
  if (*setting == ':') setting++;
  if (*setting == '/') {
    const std::optional<TimeZone> zone = zoneOfFile(setting);
    return zone ? *zone : zoneLikeTheCLibrarys();
  }
  if (const auto zone = zoneSpelled(setting)) return *zone;
  // Node passes over a setting that has rules of its own.
  if (std::strchr(setting, ',') != nullptr) return zoneOfFile("/etc/localtime").value_or(TimeZone{});
  return posixOffset(setting).value_or(zoneSpelled("UTC").value_or(TimeZone{}));
}

}  // namespace jsnap
