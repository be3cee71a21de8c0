// Language tags, and what ICU knows of each locale.
#include "runtime/builtins/intl/library/icu-support.h"

#include <unicode/locid.h>
#include <unicode/ucal.h>
#include <unicode/ucol.h>
#include <unicode/ucurr.h>
#include <unicode/udatpg.h>
#include <unicode/uldnames.h>
#include <unicode/uloc.h>
#include <unicode/unumsys.h>

namespace jsnap {
namespace {

String* tagOf(const std::string& id) {
  return String::fromLatin1(readIcuText<char>([&](char* out, int32_t capacity, UErrorCode* status) {
    return uloc_toLanguageTag(id.c_str(), out, capacity, false, status);
  }));
}

enum class NameKind : uint8_t { Language, Region, Script, Calendar };

}  // namespace

NATIVE(canonicalTag, "canonicalTag", 1, kPure) {
  icu::Locale locale(localeId(args[0]).c_str());
  UErrorCode status = U_ZERO_ERROR;
  locale.canonicalize(status);
  return tagOf(U_SUCCESS(status) ? locale.getName() : localeId(args[0]));
}

NATIVE(likelySubtags, "likelySubtags", 2, kPure) {
  const auto change = args[1].isTrue() ? uloc_addLikelySubtags : uloc_minimizeSubtags;
  return tagOf(readIcuText<char>([&](auto... out) { return change(localeId(args[0]).c_str(), out...); }));
}

NATIVE(calendarsOf, "calendarsOf", 2, kPure) {
  UErrorCode status = U_ZERO_ERROR;
  const std::string id = localeId(args[0]);
  return listOf(ucal_getKeywordValuesForLocale("calendar", id.c_str(), args[1].isTrue(), &status), "calendar");
}

NATIVE(collationsOf, "collationsOf", 1, kPure) {
  UErrorCode status = U_ZERO_ERROR;
  if (args[0].isUndefined()) return listOf(ucol_getKeywordValues("collation", &status), "collation");
  const std::string id = localeId(args[0]);
  return listOf(ucol_getKeywordValuesForLocale("collation", id.c_str(), false, &status), "collation");
}

NATIVE(numberingSystems, "numberingSystems", 0, kPure) {
  UErrorCode status = U_ZERO_ERROR;
  Array* digitSystems = Array::create();
  for (const Value name : listOf(unumsys_openAvailableNames(&status))->elements->span()) {
    const IcuPointer<UNumberingSystem> system(unumsys_openByName(utf8Of(name).c_str(), &status), unumsys_close);
    if (system != nullptr && !unumsys_isAlgorithmic(system.get())) appendElement(digitSystems, name);
  }
  return digitSystems;
}

NATIVE(numberingSystemOf, "numberingSystemOf", 1, kPure) {
  const auto open = [&](UErrorCode* status) { return unumsys_open(localeId(args[0]).c_str(), status); };
  return String::fromLatin1(unumsys_getName(TRY(openCached(args.from(0), unumsys_close, open))));
}

NATIVE(currencies, "currencies", 0, kPure) {
  UErrorCode status = U_ZERO_ERROR;
  return listOf(ucurr_openISOCurrencies(UCURR_COMMON | UCURR_NON_DEPRECATED, &status));
}

NATIVE(isRightToLeft, "isRightToLeft", 1, kPure) {
  return Value::boolean(uloc_isRightToLeft(localeId(args[0]).c_str()));
}

// The first day of the week, and then the days of the weekend, with Monday as 1.
NATIVE(weekOf, "weekOf", 1, kPure) {
  UErrorCode status = U_ZERO_ERROR;
  const IcuPointer<UCalendar> calendar(ucal_open(nullptr, 0, localeId(args[0]).c_str(), UCAL_DEFAULT, &status),
                                       ucal_close);
  TRY(requireSuccess(status));
  Array* days = Array::create();
  appendElement(days, Value::int32((ucal_getAttribute(calendar.get(), UCAL_FIRST_DAY_OF_WEEK) + 5) % 7 + 1));
  for (int day = 1; day <= 7; day++) {
    const auto fromSunday = static_cast<UCalendarDaysOfWeek>(day % 7 + 1);
    if (ucal_getDayOfWeekType(calendar.get(), fromSunday, &status) != UCAL_WEEKDAY)
      appendElement(days, Value::int32(day));
  }
  return days;
}

// (tag, short, dialect, kind, code). This and the next two give an empty string where there is no name.
NATIVE(displayName, "displayName", 5, kPure) {
  const ULocaleDisplayNames* names = TRY(openCached(args.from(0).first(3), uldn_close, [&](UErrorCode* status) {
    UDisplayContext contexts[] = {args[1].isTrue() ? UDISPCTX_LENGTH_SHORT : UDISPCTX_LENGTH_FULL,
                                  args[2].isTrue() ? UDISPCTX_DIALECT_NAMES : UDISPCTX_STANDARD_NAMES,
                                  UDISPCTX_CAPITALIZATION_FOR_STANDALONE, UDISPCTX_NO_SUBSTITUTE};
    return uldn_openForContext(localeId(args[0]).c_str(), contexts, std::size(contexts), status);
  }));
  const std::string code = utf8Of(args[4]);
  return fromUtf16(readIcuText<char16_t>([&](auto... out) {
    switch (static_cast<NameKind>(integerOf(args[3]))) {
      case NameKind::Language: return uldn_localeDisplayName(names, localeId(code).c_str(), out...);
      case NameKind::Region: return uldn_regionDisplayName(names, code.c_str(), out...);
      case NameKind::Script: return uldn_scriptDisplayName(names, code.c_str(), out...);
      case NameKind::Calendar: break;
    }
    const char* calendar = uloc_toLegacyType("calendar", code.c_str());
    return uldn_keyValueDisplayName(names, "calendar", calendar != nullptr ? calendar : "", out...);
  }));
}

// (tag, width, code), where the widths are long, short and narrow.
NATIVE(currencyName, "currencyName", 3, kPure) {
  constexpr UCurrNameStyle kStyles[] = {UCURR_LONG_NAME, UCURR_SYMBOL_NAME, UCURR_NARROW_SYMBOL_NAME};
  const std::u16string code = utf16Of(args[2]);
  UErrorCode status = U_ZERO_ERROR;
  int32_t length = 0;
  const char16_t* name =
      ucurr_getName(code.c_str(), localeId(args[0]).c_str(), kStyles[integerOf(args[1])], nullptr, &length, &status);
  return fromUtf16({name, name == code.c_str() ? 0 : static_cast<size_t>(length)});
}

// (tag, width, UDateTimePatternField).
NATIVE(dateFieldName, "dateFieldName", 3, kPure) {
  const auto open = [&](UErrorCode* status) { return udatpg_open(localeId(args[0]).c_str(), status); };
  const auto* generator = TRY(openCached(args.from(0).first(1), udatpg_close, open));
  const auto width = static_cast<UDateTimePGDisplayWidth>(integerOf(args[1]));
  const auto field = static_cast<UDateTimePatternField>(integerOf(args[2]));
  return fromUtf16(
      readIcuText<char16_t>([&](auto... out) { return udatpg_getFieldDisplayName(generator, field, width, out...); }));
}

}  // namespace jsnap
