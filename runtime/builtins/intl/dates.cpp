// Formatting dates, and the names of time zones.
#include "runtime/builtins/intl/icu-support.h"

#include <strings.h>
#include <unicode/ucal.h>
#include <unicode/udat.h>
#include <unicode/udateintervalformat.h>
#include <unicode/udatpg.h>

#include <ctime>
#include <utility>

#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/date.h"

namespace jsnap {
namespace {

/// The process's zone and its two long names, found on first use.
struct LocalZone {
  std::u16string id;
  std::u16string names[2];
};
constinit LocalZone* knownZone = nullptr;

LocalZone& localZone() {
  noteLook("the time zone");
  if (knownZone == nullptr) knownZone = new LocalZone{readIcuText<char16_t>(ICU(ucal_getHostTimeZone))};
  return *knownZone;
}

/// Node writes a plain space before AM and PM, where CLDR has a narrow one.
String* patternString(std::u16string pattern) {
  std::replace(pattern.begin(), pattern.end(), u'\u202f', u' ');
  return fromUtf16(pattern);
}

/// JavaScript's calendar has no Julian years.
void makeProleptic(UCalendar* calendar) {
  UErrorCode unlessGregorian = U_ZERO_ERROR;
  ICU(ucal_setGregorianChange)(calendar, -kMaxTime - kMsPerDay, &unlessGregorian);
}

IcuPointer<UCalendar> openCalendar(const std::string& locale, const std::u16string& zone, double time,
                                   UErrorCode* status) {
  IcuPointer<UCalendar> calendar(ICU(ucal_open)(zone.c_str(), -1, locale.c_str(), UCAL_DEFAULT, status),
                                 ICU(ucal_close));
  if (calendar != nullptr) makeProleptic(calendar.get());
  ICU(ucal_setMillis)(calendar.get(), time, status);
  return calendar;
}

std::u16string longZoneName(const std::u16string& zone, bool summer) {
  const std::string locale = localeId(defaultLocale());
  UErrorCode status = U_ZERO_ERROR;
  const IcuPointer<UCalendar> calendar = openCalendar(locale, zone, 0, &status);
  if (U_FAILURE(status)) return zone;
  return readIcuText<char16_t>([&](auto... out) {
    return ICU(ucal_getTimeZoneDisplayName)(calendar.get(), summer ? UCAL_DST : UCAL_STANDARD, locale.c_str(), out...);
  });
}

std::u16string canonicalZone(const std::u16string& id) {
  return readIcuText<char16_t>([&](char16_t* out, int32_t capacity, UErrorCode* status) {
    UBool isSystem = 0;
    const int32_t length = ICU(ucal_getCanonicalTimeZoneID)(id.data(), lengthOf(id), out, capacity, &isSystem, status);
    return isSystem != 0 ? length : 0;
  });
}

Array* zoneList(USystemTimeZoneType type, const char* region) {
  UErrorCode status = U_ZERO_ERROR;
  return listOf(ICU(ucal_openTimeZoneIDEnumeration)(type, region, nullptr, &status));
}

}  // namespace

String* localZoneName(double time) {
  const bool inEnglish = defaultLocale().starts_with("en-");
  const auto second = static_cast<time_t>(time / 1000);
  tm local{};
  localtime_r(&second, &local);
  if (inEnglish && local.tm_gmtoff == 0 && std::string_view(local.tm_zone) == "UTC")
    return atom("Coordinated Universal Time");
  // In the zone database Irish winter time counts as daylight saving, so the two seasons are compared.
  constexpr double kHalfYear = 183.0 * kMsPerDay;
  const bool summer = local.tm_isdst > 0 ? localOffset(time) >= localOffset(time + kHalfYear)
                                         : std::string_view(local.tm_zone) == "IST" && local.tm_gmtoff == 3600;
  std::u16string& name = localZone().names[summer];
  if (name.empty()) name = longZoneName(localZone().id, summer);
  return fromUtf16(name);
}

NATIVE(forgetTimeZone, "$resetTimeZone", 0, kLooks) {
  resetTimeZone();
  delete std::exchange(knownZone, nullptr);
  return Value::undefined();
}

NATIVE(localTimeZone, "$localTimeZone", 0, kPure) { return fromUtf16(localZone().id); }

// In any case of letters. Empty if there is no such zone.
NATIVE(canonicalTimeZone, "$canonicalTimeZone", 1, kPure) {
  if (const std::u16string exact = canonicalZone(utf16Of(args[0])); !exact.empty()) return fromUtf16(exact);
  const std::string wanted = utf8Of(args[0]);
  for (const Value zone : zoneList(UCAL_ZONE_TYPE_ANY, nullptr)->elements->span()) {
    if (zone.asString()->length == wanted.size() && strcasecmp(utf8Of(zone).c_str(), wanted.c_str()) == 0)
      return fromUtf16(canonicalZone(utf16Of(zone)));
  }
  return &*roots().emptyString;
}

// (region or undefined).
NATIVE(timeZonesOf, "$timeZonesOf", 1, kPure) {
  return zoneList(UCAL_ZONE_TYPE_CANONICAL_LOCATION, args[0].isString() ? utf8Of(args[0]).c_str() : nullptr);
}

// (tag, skeleton).
NATIVE(patternForSkeleton, "$patternForSkeleton", 2, kPure) {
  const auto open = [&](UErrorCode* status) { return ICU(udatpg_open)(localeId(args[0]).c_str(), status); };
  auto* generator = TRY(openCached(args.from(0).first(1), ICU(udatpg_close), open));
  const std::u16string skeleton = utf16Of(args[1]);
  return patternString(readIcuText<char16_t>([&](auto... out) {
    return ICU(udatpg_getBestPatternWithOptions)(generator, skeleton.c_str(), -1, UDATPG_MATCH_HOUR_FIELD_LENGTH,
                                                 out...);
  }));
}

// (tag, dateStyle, timeStyle), each a UDateFormatStyle.
NATIVE(patternForStyles, "$patternForStyles", 3, kPure) {
  const auto* format = TRY(openCached(args.from(0), ICU(udat_close), [&](UErrorCode* status) {
    return ICU(udat_open)(static_cast<UDateFormatStyle>(integerOf(args[2])),
                          static_cast<UDateFormatStyle>(integerOf(args[1])), localeId(args[0]).c_str(), u"UTC", -1,
                          nullptr, 0, status);
  }));
  return patternString(readIcuText<char16_t>([&](auto... out) { return ICU(udat_toPattern)(format, false, out...); }));
}

NATIVE(skeletonOfPattern, "$skeletonOfPattern", 1, kPure) {
  const std::u16string pattern = utf16Of(args[0]);
  return fromUtf16(readIcuText<char16_t>(
      [&](auto... out) { return ICU(udatpg_getSkeleton)(nullptr, pattern.c_str(), -1, out...); }));
}

// (tag, pattern, zone, time, withFields).
NATIVE(formatDate, "$formatDate", 5, kPure) {
  const auto* format = TRY(openCached(args.from(0).first(3), ICU(udat_close), [&](UErrorCode* status) {
    const std::string locale = localeId(args[0]);
    const std::u16string zone = utf16Of(args[2]);
    UDateFormat* opened = ICU(udat_open)(UDAT_PATTERN, UDAT_PATTERN, locale.c_str(), zone.c_str(), -1,
                                         utf16Of(args[1]).c_str(), -1, status);
    const IcuPointer<UCalendar> calendar = openCalendar(locale, zone, 0, status);
    if (U_SUCCESS(*status)) ICU(udat_setCalendar)(opened, calendar.get());
    return opened;
  }));
  UErrorCode status = U_ZERO_ERROR;
  const IcuPointer<UFieldPositionIterator> fields(args[4].isTrue() ? ICU(ufieldpositer_open)(&status) : nullptr,
                                                  ICU(ufieldpositer_close));
  String* text = fromUtf16(readIcuText<char16_t>([&](char16_t* out, int32_t capacity, UErrorCode* outcome) {
    return ICU(udat_formatForFields)(format, args[3].asNumber(), out, capacity, fields.get(), outcome);
  }));
  if (fields == nullptr) return text;
  Array* list = Array::create();
  appendElement(list, text);
  for (int32_t field = 0, start = 0, end = 0; (field = ICU(ufieldpositer_next)(fields.get(), &start, &end)) >= 0;)
    appendField(list, UFIELD_CATEGORY_DATE, field, start, end);
  return list;
}

// (tag, skeleton, zone, first, last), always with fields.
NATIVE(formatDateRange, "$formatDateRange", 5, kPure) {
  const std::string locale = localeId(args[0]);
  const std::u16string zone = utf16Of(args[2]);
  const auto* format = TRY(openCached(args.from(0).first(3), ICU(udtitvfmt_close), [&](UErrorCode* status) {
    return ICU(udtitvfmt_open)(locale.c_str(), utf16Of(args[1]).c_str(), -1, zone.c_str(), -1, status);
  }));
  UErrorCode status = U_ZERO_ERROR;
  static UFormattedDateInterval* result = ICU(udtitvfmt_openResult)(&status);
  const IcuPointer<UCalendar> first = openCalendar(locale, zone, args[3].asNumber(), &status);
  const IcuPointer<UCalendar> last = openCalendar(locale, zone, args[4].asNumber(), &status);
  ICU(udtitvfmt_formatCalendarToResult)(format, first.get(), last.get(), result, &status);
  const UFormattedValue* formatted = ICU(udtitvfmt_resultAsValue)(result, &status);
  return describeFormatted(formatted, true, status);
}

}  // namespace jsnap
