// The long names of zones, and the date words, in each of ICU's locales.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/builtins/date/zone-tables.h"

namespace jsnap {

struct ZoneNames {
  /// See ZoneRow::nameIndex.
  std::map<std::string, size_t> indexOfZone;
  std::map<std::string, LocaleRow> locales;
  std::string packed;
};

ZoneNames collectNames(const std::vector<std::string>& zones);

}  // namespace jsnap
