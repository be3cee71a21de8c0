// Writes the C++ file that defines runtime/builtins/date/zone-tables.h.
#include <err.h>
#include <strings.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include "tools/zone-tables/names.h"
#include "tools/zone-tables/zones.h"

namespace jsnap {
namespace {

template <class... Numbers>
std::string fields(Numbers... numbers) {
  return ((std::to_string(numbers) + ',') + ...);
}

class Table {
 public:
  /// Gives the place of the first. Rows that are there already, as a link's are, are not added again.
  size_t add(const std::vector<std::string>& rows) {
    const auto [place, isNew] = places_.try_emplace(rows, size_);
    if (!isNew) return place->second;
    for (const std::string& row : rows) text_ += '{' + row + "},\n";
    size_ += rows.size();
    return place->second;
  }

  std::string definition(const std::string& type, const std::string& name) const {
    return "LARGE_TABLE(" + type + ", " + name + ", {\n" + text_ + "})\n";
  }

 private:
  std::map<std::vector<std::string>, size_t> places_;
  std::string text_;
  size_t size_ = 0;
};

std::string zoneTables(const ZoneDatabase& database, const std::vector<std::string>& order, const ZoneNames& names) {
  const auto placeOf = [&](const std::string& name) { return std::ranges::find(order, name) - order.begin(); };
  Table zones;
  Table periods;
  Table changes;
  for (const std::string& name : order) {
    const Zone& zone = database.zones.at(name);
    std::vector<std::string> rows;
    for (const ZonePeriod period : zone.periods)
      rows.push_back(fields(int64_t{period.start}, int64_t{period.offset}, period.isSummer != 0));
    const size_t firstPeriod = periods.add(std::exchange(rows, {}));
    for (const YearlyChange change : zone.yearly)
      rows.push_back(fields(change.earliestDay, change.weekday, change.isSummer, change.secondOfDay, change.offset));
    zones.add(
        {'"' + name + "\"," +
         fields(zone.isInDatabase, placeOf(zone.canonical), placeOf(zone.namesake), names.indexOfZone.at(zone.namesake),
                zone.renamedAt, firstPeriod, zone.periods.size(), changes.add(rows), zone.yearly.size())});
  }
  return zones.definition("ZoneRow", "zoneRows") + periods.definition("ZonePeriod", "zonePeriods") +
         changes.definition("YearlyChange", "yearlyChanges");
}

std::string nameTables(const ZoneNames& names) {
  const auto placeText = [](ListPlace place) { return '{' + fields(place.frameStart, place.listStart) + "},"; };
  Table locales;
  for (const auto& [tag, row] : names.locales)
    locales.add({'"' + tag + "\"," + fields(row.isCanonical) + placeText(row.zoneNames) + placeText(row.dateWords)});
  std::string escaped;
  for (const uint8_t byte : names.packed)
    escaped += {'\\', "01234567"[byte >> 6], "01234567"[byte >> 3 & 7], "01234567"[byte & 7]};
  return locales.definition("LocaleRow", "localeRows") + "std::string_view packedLists() { return {\"" + escaped +
         "\", " + std::to_string(names.packed.size()) + "}; }\n";
}

}  // namespace
}  // namespace jsnap

int main(int argc, char** argv) try {
  using namespace jsnap;
  if (argc != 3) errx(2, "usage: zone-tables PACKED-ZONES.json OUTPUT");
  const ZoneDatabase database = readZones(argv[1]);
  std::vector<std::string> order;
  for (const auto& [name, zone] : database.zones) order.push_back(name);
  std::ranges::sort(order, [](const auto& a, const auto& b) { return strcasecmp(a.c_str(), b.c_str()) < 0; });
  const ZoneNames names = collectNames(order);
  std::ofstream output(argv[2]);
  output << "#include \"runtime/base/large-table.h\"\n"
         << "#include \"runtime/builtins/date/zone-tables.h\"\nnamespace jsnap {\n"
         << zoneTables(database, order, names) << nameTables(names)
         << "std::string_view zoneDatabaseVersion() { return \"" << database.version << "\"; }\n}\n";
  return output.flush() ? 0 : 1;
} catch (const std::exception& error) {
  errx(1, "%s", error.what());
}
