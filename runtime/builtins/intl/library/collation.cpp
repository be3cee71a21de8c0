// Comparing strings for people, in any locale.
#include "runtime/builtins/intl/collation.h"

#include <unicode/ucol.h>

#include "runtime/builtins/intl/library/icu-support.h"

namespace jsnap {
namespace {

UCollator* openCollator(std::string_view tag, unsigned flags, UErrorCode* status) {
  UCollator* collator = ucol_open(localeId(tag).c_str(), status);
  const auto setIf = [&](bool condition, UColAttribute attribute, UColAttributeValue value) {
    if (condition) ucol_setAttribute(collator, attribute, value, status);
  };
  const auto has = [&](unsigned flag) { return (flags & flag) != 0; };
  setIf(true, UCOL_NORMALIZATION_MODE, UCOL_ON);
  setIf(has(kIgnoresCase), UCOL_STRENGTH, UCOL_SECONDARY);
  setIf(has(kIgnoresAccents), UCOL_STRENGTH, UCOL_PRIMARY);
  setIf(has(kIgnoresAccents) && !has(kIgnoresCase), UCOL_CASE_LEVEL, UCOL_ON);
  setIf(has(kNumeric), UCOL_NUMERIC_COLLATION, UCOL_ON);
  setIf(has(kUpperFirst), UCOL_CASE_FIRST, UCOL_UPPER_FIRST);
  setIf(has(kLowerFirst), UCOL_CASE_FIRST, UCOL_LOWER_FIRST);
  setIf(has(kNeitherFirst), UCOL_CASE_FIRST, UCOL_OFF);
  setIf(has(kIgnoresPunctuation), UCOL_ALTERNATE_HANDLING, UCOL_SHIFTED);
  setIf(has(kKeepsPunctuation), UCOL_ALTERNATE_HANDLING, UCOL_NON_IGNORABLE);
  return collator;
}

Result<UCollator*> collatorFor(Args args, std::string_view tag) {
  const auto open = [&](UErrorCode* status) { return openCollator(tag, integerOf(args[1]), status); };
  return openCached(args.from(0).first(2), ucol_close, open);
}

}  // namespace

// (tag or undefined, flags, left, right).
NATIVE(collate, "collate", 4, kPure) {
  const UCollator* collator = TRY(collatorFor(args, tagOrDefault(args[0])));
  const std::u16string left = utf16Of(args[2]);
  const std::u16string right = utf16Of(args[3]);
  return Value::int32(ucol_strcoll(collator, left.data(), lengthOf(left), right.data(), lengthOf(right)));
}

// (tag, flags): the flags for case order and punctuation that are in effect.
NATIVE(effectiveCollation, "effectiveCollation", 2, kPure) {
  const UCollator* collator = TRY(collatorFor(args, tagOrDefault(args[0])));
  UErrorCode status = U_ZERO_ERROR;
  const UColAttributeValue first = ucol_getAttribute(collator, UCOL_CASE_FIRST, &status);
  const bool shifted = ucol_getAttribute(collator, UCOL_ALTERNATE_HANDLING, &status) == UCOL_SHIFTED;
  return Value::int32((first == UCOL_UPPER_FIRST ? kUpperFirst : 0) | (first == UCOL_LOWER_FIRST ? kLowerFirst : 0) |
                      (shifted ? kIgnoresPunctuation : 0));
}

}  // namespace jsnap
