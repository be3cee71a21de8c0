// Formatting dates.
#include "runtime/builtins/intl/library/icu-support.h"

#include <unicode/smpdtfmt.h>
#include <unicode/tzfmt.h>
#include <unicode/ucal.h>
#include <unicode/udat.h>
#include <unicode/udateintervalformat.h>
#include <unicode/udatpg.h>

#include "runtime/builtins/intl/library/calendar.h"

namespace jsnap {
namespace {

/// Node writes a plain space before AM and PM, where CLDR has a narrow one.
String* patternString(std::u16string pattern) {
  std::replace(pattern.begin(), pattern.end(), u'\u202f', u' ');
  return fromUtf16(pattern);
}

TimeZone zoneOf(Value name) { return TimeZone::named(utf8Of(name)).value_or(TimeZone{}); }

/// Node's ICU writes an offset of zero as any other, "GMT+0", where this one writes "GMT".
void spellZeroOffset(UDateFormat* opened, std::u16string_view pattern, UErrorCode* status) {
  auto* format = reinterpret_cast<icu::SimpleDateFormat*>(opened);
  icu::TimeZoneFormat* zones = icu::TimeZoneFormat::createInstance(format->getSmpFmtLocale(), *status);
  if (U_FAILURE(*status)) return;
  const auto has = [&](std::u16string_view field) { return pattern.find(field) != pattern.npos; };
  icu::UnicodeString text;
  if (has(u"OOOO") || has(u"zzzz") || has(u"vvvv")) {
    zones->formatOffsetLocalizedGMT(U_MILLIS_PER_HOUR, text, *status);
  } else {
    zones->formatOffsetShortLocalizedGMT(U_MILLIS_PER_HOUR, text, *status);
  }
  icu::UnicodeString digits;
  zones->getGMTOffsetDigits(digits);
  const auto digit = [&](int32_t value) { return icu::UnicodeString(digits.char32At(digits.moveIndex32(0, value))); };
  zones->setGMTZeroFormat(text.findAndReplace(digit(1), digit(0)), *status);
  format->adoptTimeZoneFormat(zones);
}

}  // namespace

NATIVE(timeZonesOf, "timeZonesOf", 1, kPure) {
  UErrorCode status = U_ZERO_ERROR;
  return listOf(
      ucal_openTimeZoneIDEnumeration(UCAL_ZONE_TYPE_CANONICAL_LOCATION, utf8Of(args[0]).c_str(), nullptr, &status));
}

// (tag, skeleton).
NATIVE(patternForSkeleton, "patternForSkeleton", 2, kPure) {
  const auto open = [&](UErrorCode* status) { return udatpg_open(localeId(args[0]).c_str(), status); };
  auto* generator = TRY(openCached(args.from(0).first(1), udatpg_close, open));
  const std::u16string skeleton = utf16Of(args[1]);
  return patternString(readIcuText<char16_t>([&](auto... out) {
    return udatpg_getBestPatternWithOptions(generator, skeleton.c_str(), -1, UDATPG_MATCH_HOUR_FIELD_LENGTH, out...);
  }));
}

// (tag, dateStyle, timeStyle), each a UDateFormatStyle.
NATIVE(patternForStyles, "patternForStyles", 3, kPure) {
  const auto* format = TRY(openCached(args.from(0), udat_close, [&](UErrorCode* status) {
    return udat_open(static_cast<UDateFormatStyle>(integerOf(args[2])),
                     static_cast<UDateFormatStyle>(integerOf(args[1])), localeId(args[0]).c_str(), nullptr, 0, nullptr,
                     0, status);
  }));
  return patternString(readIcuText<char16_t>([&](auto... out) { return udat_toPattern(format, false, out...); }));
}

NATIVE(skeletonOfPattern, "skeletonOfPattern", 1, kPure) {
  const std::u16string pattern = utf16Of(args[0]);
  return fromUtf16(
      readIcuText<char16_t>([&](auto... out) { return udatpg_getSkeleton(nullptr, pattern.c_str(), -1, out...); }));
}

// (tag, pattern, zone, time, withFields).
NATIVE(formatDate, "formatDate", 5, kPure) {
  const TimeZone zone = zoneOf(args[2]);
  const std::string namesake = namesakeAt(zone, args[3].asNumber());
  const Value settings[] = {args[0], args[1], args[2], Value::boolean(namesake == zone.canonicalName())};
  const auto* format = TRY(openCached(settings, udat_close, [&](UErrorCode* status) {
    const std::string locale = localeId(args[0]);
    const std::u16string pattern = utf16Of(args[1]);
    UDateFormat* opened =
        udat_open(UDAT_PATTERN, UDAT_PATTERN, locale.c_str(), nullptr, 0, pattern.c_str(), -1, status);
    if (U_SUCCESS(*status) && pattern.find_first_of(u"Ozv") != pattern.npos) spellZeroOffset(opened, pattern, status);
    const IcuPointer<UCalendar> calendar = openCalendar(locale, zone, namesake, 0, status);
    if (U_SUCCESS(*status)) udat_setCalendar(opened, calendar.get());
    return opened;
  }));
  UErrorCode status = U_ZERO_ERROR;
  const IcuPointer<UFieldPositionIterator> fields(args[4].isTrue() ? ufieldpositer_open(&status) : nullptr,
                                                  ufieldpositer_close);
  String* text = fromUtf16(readIcuText<char16_t>([&](char16_t* out, int32_t capacity, UErrorCode* outcome) {
    return udat_formatForFields(format, args[3].asNumber(), out, capacity, fields.get(), outcome);
  }));
  if (fields == nullptr) return text;
  Array* list = Array::create();
  appendElement(list, text);
  for (int32_t field = 0, start = 0, end = 0; (field = ufieldpositer_next(fields.get(), &start, &end)) >= 0;)
    appendField(list, UFIELD_CATEGORY_DATE, field, start, end);
  return list;
}

// (tag, skeleton, zone, first, last), always with fields.
NATIVE(formatDateRange, "formatDateRange", 5, kPure) {
  const std::string locale = localeId(args[0]);
  const TimeZone zone = zoneOf(args[2]);
  const std::string namesake = namesakeAt(zone, args[3].asNumber());
  const auto* format = TRY(openCached(args.from(0).first(2), udtitvfmt_close, [&](UErrorCode* status) {
    return udtitvfmt_open(locale.c_str(), utf16Of(args[1]).c_str(), -1, nullptr, 0, status);
  }));
  UErrorCode status = U_ZERO_ERROR;
  static thread_local UFormattedDateInterval* result = udtitvfmt_openResult(&status);
  const IcuPointer<UCalendar> first = openCalendar(locale, zone, namesake, args[3].asNumber(), &status);
  const IcuPointer<UCalendar> last = openCalendar(locale, zone, namesake, args[4].asNumber(), &status);
  udtitvfmt_formatCalendarToResult(format, first.get(), last.get(), result, &status);
  const UFormattedValue* formatted = udtitvfmt_resultAsValue(result, &status);
  return describeFormatted(formatted, true, status);
}

}  // namespace jsnap
