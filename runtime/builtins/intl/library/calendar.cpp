#include "runtime/builtins/intl/library/calendar.h"

#include <unicode/calendar.h>

#include <cmath>

#include "runtime/builtins/date/calendar.h"

namespace jsnap {
namespace {

/// Formatting asks only for the offset at a time in UTC.
class DatabaseZone final : public icu::TimeZone {
 public:
  DatabaseZone(jsnap::TimeZone zone, const std::string& id) : icu::TimeZone(id.c_str()), zone_(zone) {}

  void getOffset(UDate time, UBool /*isLocal*/, int32_t& standard, int32_t& saving,
                 UErrorCode& /*status*/) const override {
    const ZonePeriod period = periodAt(time);
    saving = period.isSummer != 0 ? U_MILLIS_PER_HOUR : 0;
    standard = static_cast<int32_t>(period.offset) * 1000 - saving;
  }
  UBool inDaylightTime(UDate time, UErrorCode& /*status*/) const override { return periodAt(time).isSummer != 0; }
  UBool useDaylightTime() const override { return !zone_.rules().yearly.empty(); }
  int32_t getRawOffset() const override { return static_cast<int32_t>(periodAt(0).offset) * 1000; }
  DatabaseZone* clone() const override { return new DatabaseZone(*this); }
  UClassID getDynamicClassID() const override { return nullptr; }

  void setRawOffset(int32_t /*offset*/) override { UNREACHABLE(); }
  int32_t getOffset(uint8_t, int32_t, int32_t, int32_t, uint8_t, int32_t, UErrorCode&) const override { UNREACHABLE(); }
  int32_t getOffset(uint8_t, int32_t, int32_t, int32_t, uint8_t, int32_t, int32_t, UErrorCode&) const override {
    UNREACHABLE();
  }

 private:
  ZonePeriod periodAt(UDate time) const { return zone_.periodAt(static_cast<int64_t>(std::floor(time / 1000))); }

  jsnap::TimeZone zone_;
};

}  // namespace

std::string namesakeAt(TimeZone zone, double time) {
  if (zone.row == nullptr) return zone.fixedOffset == 0 ? "Etc/GMT" : "GMT" + zone.canonicalName();
  return zoneRows()[time >= 1000.0 * zone.row->renamedAt ? zone.row->namesake : zone.row->canonical].name;
}

IcuPointer<UCalendar> openCalendar(const std::string& locale, TimeZone zone, const std::string& namesake, double time,
                                   UErrorCode* status) {
  IcuPointer<UCalendar> calendar(reinterpret_cast<UCalendar*>(icu::Calendar::createInstance(
                                     new DatabaseZone(zone, namesake), locale.c_str(), *status)),
                                 ucal_close);
  if (U_FAILURE(*status)) return calendar;
  // JavaScript's calendar has no Julian years.
  UErrorCode unlessGregorian = U_ZERO_ERROR;
  ucal_setGregorianChange(calendar.get(), -kMaxTime - kMsPerDay, &unlessGregorian);
  ucal_setMillis(calendar.get(), time, status);
  return calendar;
}

}  // namespace jsnap
