// The zone database, as moment-timezone packs it: each change of each zone up to the year 2499.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/builtins/date/zone-rules.h"

namespace jsnap {

struct Zone {
  std::vector<ZonePeriod> periods;
  std::vector<YearlyChange> yearly;
  bool isInDatabase = true;
  std::string canonical;
  /// See ZoneRow.
  std::string namesake;
  int64_t renamedAt = 0;
};

struct ZoneDatabase {
  std::string version;
  std::map<std::string, Zone> zones;
};

ZoneDatabase readZones(const char* path);

}  // namespace jsnap
