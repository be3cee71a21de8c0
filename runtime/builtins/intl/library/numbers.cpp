// Formatting numbers and choosing plural forms. Options arrive as one of ICU's number skeletons, after
// the language tag; a value is a number or a decimal string.
#include "runtime/builtins/intl/library/icu-support.h"

#include <unicode/ucurr.h>
#include <unicode/unumberformatter.h>
#include <unicode/unumberrangeformatter.h>
#include <unicode/upluralrules.h>
#include <unicode/ureldatefmt.h>

#include "runtime/objects/conversions.h"

namespace jsnap {
namespace {

/// Formats args[2]. The result lasts until the next call.
Result<UFormattedNumber*> formatOne(Args args) {
  const auto* formatter = TRY(openCached(args.from(0).first(2), unumf_close, [&](UErrorCode* status) {
    return unumf_openForSkeletonAndLocale(utf16Of(args[1]).c_str(), -1, localeId(args[0]).c_str(), status);
  }));
  UErrorCode status = U_ZERO_ERROR;
  static thread_local UFormattedNumber* result = unumf_openResult(&status);
  if (args[2].isNumber()) {
    unumf_formatDouble(formatter, args[2].asNumber(), result, &status);
  } else {
    unumf_formatDecimal(formatter, utf8Of(args[2]).c_str(), -1, result, &status);
  }
  TRY(requireSuccess(status));
  return result;
}

/// The same for args[2] to args[3].
Result<UFormattedNumberRange*> formatTwo(Args args) {
  const auto* formatter = TRY(openCached(args.from(0).first(2), unumrf_close, [&](UErrorCode* status) {
    return unumrf_openForSkeletonWithCollapseAndIdentityFallback(utf16Of(args[1]).c_str(), -1, UNUM_RANGE_COLLAPSE_AUTO,
                                                                 UNUM_IDENTITY_FALLBACK_APPROXIMATELY,
                                                                 localeId(args[0]).c_str(), nullptr, status);
  }));
  UErrorCode status = U_ZERO_ERROR;
  static thread_local UFormattedNumberRange* result = unumrf_openResult(&status);
  if (args[2].isNumber() && args[3].isNumber()) {
    unumrf_formatDoubleRange(formatter, args[2].asNumber(), args[3].asNumber(), result, &status);
  } else {
    const std::string first = TRY(toString(args[2]))->toUtf8();
    const std::string second = TRY(toString(args[3]))->toUtf8();
    unumrf_formatDecimalRange(formatter, first.c_str(), -1, second.c_str(), -1, result, &status);
  }
  TRY(requireSuccess(status));
  return result;
}

Result<UPluralRules*> pluralRules(Value tag, Value ordinal) {
  return openCached(std::array{tag, ordinal}, uplrules_close, [&](UErrorCode* status) {
    const UPluralType type = ordinal.isTrue() ? UPLURAL_TYPE_ORDINAL : UPLURAL_TYPE_CARDINAL;
    return uplrules_openForType(localeId(tag).c_str(), type, status);
  });
}

}  // namespace

NATIVE(toNumberPrimitive, "toNumberPrimitive", 1, kPure) { return toPrimitive(args[0], PrimitiveHint::Number); }

// (tag, skeleton, value, withFields).
NATIVE(formatNumber, "formatNumber", 4, kPure) {
  UErrorCode status = U_ZERO_ERROR;
  const UFormattedValue* formatted = unumf_resultAsValue(TRY(formatOne(args)), &status);
  return describeFormatted(formatted, args[3].isTrue(), status);
}

// (tag, skeleton, first, last, withFields).
NATIVE(formatNumberRange, "formatNumberRange", 5, kPure) {
  UErrorCode status = U_ZERO_ERROR;
  const UFormattedValue* formatted = unumrf_resultAsValue(TRY(formatTwo(args)), &status);
  return describeFormatted(formatted, args[4].isTrue(), status);
}

NATIVE(currencyDigits, "currencyDigits", 1, kPure) {
  UErrorCode status = U_ZERO_ERROR;
  return Value::int32(ucurr_getDefaultFractionDigits(utf16Of(args[0]).c_str(), &status));
}

// (tag, skeleton, first, last or undefined, ordinal).
NATIVE(selectPlural, "selectPlural", 5, kPure) {
  const UPluralRules* rules = TRY(pluralRules(args[0], args[4]));
  const UFormattedNumber* one = args[3].isUndefined() ? TRY(formatOne(args)) : nullptr;
  const UFormattedNumberRange* two = one == nullptr ? TRY(formatTwo(args)) : nullptr;
  return fromUtf16(readIcuText<char16_t>([&](auto... out) {
    return one != nullptr ? uplrules_selectFormatted(rules, one, out...) : uplrules_selectForRange(rules, two, out...);
  }));
}

// (tag, ordinal).
NATIVE(pluralCategories, "pluralCategories", 2, kPure) {
  UErrorCode status = U_ZERO_ERROR;
  return listOf(uplrules_getKeywords(TRY(pluralRules(args[0], args[1])), &status));
}

// (tag, width, always numeric, value, URelativeDateTimeUnit, withFields).
NATIVE(formatRelativeTime, "formatRelativeTime", 6, kPure) {
  const auto* formatter = TRY(openCached(args.from(0).first(2), ureldatefmt_close, [&](UErrorCode* status) {
    const std::string id = localeId(args[0]);
    UNumberFormat* numbers = unum_open(UNUM_DECIMAL, nullptr, 0, id.c_str(), nullptr, status);
    if (numbers != nullptr) unum_setAttribute(numbers, UNUM_MINIMUM_GROUPING_DIGITS, UNUM_MINIMUM_GROUPING_DIGITS_AUTO);
    const auto style = static_cast<UDateRelativeDateTimeFormatterStyle>(integerOf(args[1]));
    return ureldatefmt_open(id.c_str(), numbers, style, UDISPCTX_CAPITALIZATION_NONE, status);
  }));
  UErrorCode status = U_ZERO_ERROR;
  static thread_local UFormattedRelativeDateTime* result = ureldatefmt_openResult(&status);
  const auto format = args[2].isTrue() ? ureldatefmt_formatNumericToResult : ureldatefmt_formatToResult;
  format(formatter, args[3].asNumber(), static_cast<URelativeDateTimeUnit>(integerOf(args[4])), result, &status);
  const UFormattedValue* formatted = ureldatefmt_resultAsValue(result, &status);
  return describeFormatted(formatted, args[5].isTrue(), status);
}

}  // namespace jsnap
