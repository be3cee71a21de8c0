// Comparing strings for people. Tools sort ASCII names as they start, so that case needs no ICU.
#include "runtime/builtins/intl/icu-support.h"

#include <unicode/ucol.h>

#include <optional>

#include "runtime/base/unicode.h"

namespace jsnap {
namespace {

/// Mirrored in intl-collator.js. What is not said is left to the locale.
enum CollationFlags : uint8_t {
  kIgnoresCase = 1,
  kIgnoresAccents = 2,
  kNumeric = 4,
  kUpperFirst = 8,
  kLowerFirst = 16,
  kNeitherFirst = 32,
  kIgnoresPunctuation = 64,
  kKeepsPunctuation = 128,
};

/// The root collation's order, with zero for the controls that it ignores.
constexpr auto kAsciiWeights = [] {
  constexpr std::string_view kOrder =
      "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";
  std::array<uint8_t, 128> weights{};
  for (uint8_t weight = 1; const char c : kOrder) {
    if (isAsciiLetter(c)) weights[c ^ 0x20] = weight;
    weights[c] = weight++;
  }
  return weights;
}();

/// Whether the locale orders ASCII as the root does: one of these languages, with at most a region.
bool hasRootAsciiOrder(std::string_view tag) {
  if (tag.size() != 2 && (tag.size() != 5 || tag[2] != '-')) return false;
  constexpr std::string_view kLanguages = "en de es fr id it ja ko nl pl pt ru sv uk zh";
  return kLanguages.find(tag.substr(0, 2)) != kLanguages.npos;
}

template <class Char>
bool isPlainAscii(std::span<const Char> text) {
  return std::all_of(text.begin(), text.end(),
                     [](Char c) { return c < kAsciiWeights.size() && kAsciiWeights[c] != 0; });
}

/// Takes the number that the text starts with, and gives its digits without leading zeros.
template <class Char>
std::span<const Char> takeNumber(std::span<const Char>& text) {
  const auto end = std::find_if_not(text.begin(), text.end(), isAsciiDigit);
  const std::span<const Char> digits(std::find_if(text.begin(), end, [](Char c) { return c != '0'; }), end);
  text = {end, text.end()};
  return digits;
}

template <class Left, class Right>
std::optional<int> compareAscii(std::span<const Left> left, std::span<const Right> right, unsigned flags) {
  if (!isPlainAscii(left) || !isPlainAscii(right)) return std::nullopt;
  int byCase = 0;
  while (!left.empty() && !right.empty()) {
    if ((flags & kNumeric) != 0 && isAsciiDigit(left[0]) && isAsciiDigit(right[0])) {
      const auto first = takeNumber(left);
      const auto second = takeNumber(right);
      if (first.size() != second.size()) return first.size() < second.size() ? -1 : 1;
      const auto differing = std::mismatch(first.begin(), first.end(), second.begin());
      if (differing.first != first.end()) return *differing.first < *differing.second ? -1 : 1;
      continue;
    }
    if (left[0] != right[0]) {
      if (kAsciiWeights[left[0]] != kAsciiWeights[right[0]])
        return kAsciiWeights[left[0]] < kAsciiWeights[right[0]] ? -1 : 1;
      if (byCase == 0) byCase = (left[0] > right[0]) != ((flags & kUpperFirst) != 0) ? -1 : 1;
    }
    left = left.subspan(1);
    right = right.subspan(1);
  }
  if (left.size() != right.size()) return left.empty() ? -1 : 1;
  return (flags & kIgnoresCase) != 0 ? 0 : byCase;
}

UCollator* openCollator(std::string_view tag, unsigned flags, UErrorCode* status) {
  UCollator* collator = ICU(ucol_open)(localeId(tag).c_str(), status);
  const auto setIf = [&](bool condition, UColAttribute attribute, UColAttributeValue value) {
    if (condition) ICU(ucol_setAttribute)(collator, attribute, value, status);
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
  return openCached(args.from(0).first(2), ICU(ucol_close), open);
}

std::string_view tagOrDefault(Value tag) {
  if (tag.isUndefined()) return defaultLocale();
  String* text = tag.asString()->isWide() ? String::create(tag.asString()->wide()) : tag.asString();
  return {reinterpret_cast<const char*>(text->latin1().data()), text->length};
}

}  // namespace

// (tag or undefined, flags, left, right).
NATIVE(collate, "$collate", 4, kPure) {
  const std::string_view tag = tagOrDefault(args[0]);
  const unsigned flags = integerOf(args[1]);
  if (hasRootAsciiOrder(tag) && (flags & kIgnoresPunctuation) == 0) {
    const auto order = args[2].asString()->visitChars([&](auto left) {
      return args[3].asString()->visitChars([&](auto right) { return compareAscii(left, right, flags); });
    });
    if (order) return Value::int32(*order);
  }
  const UCollator* collator = TRY(collatorFor(args, tag));
  const std::u16string left = utf16Of(args[2]);
  const std::u16string right = utf16Of(args[3]);
  return Value::int32(ICU(ucol_strcoll)(collator, left.data(), lengthOf(left), right.data(), lengthOf(right)));
}

// (tag, flags): the flags for case order and punctuation that are in effect.
NATIVE(effectiveCollation, "$effectiveCollation", 2, kPure) {
  const UCollator* collator = TRY(collatorFor(args, tagOrDefault(args[0])));
  UErrorCode status = U_ZERO_ERROR;
  const UColAttributeValue first = ICU(ucol_getAttribute)(collator, UCOL_CASE_FIRST, &status);
  const bool shifted = ICU(ucol_getAttribute)(collator, UCOL_ALTERNATE_HANDLING, &status) == UCOL_SHIFTED;
  return Value::int32((first == UCOL_UPPER_FIRST ? kUpperFirst : 0) | (first == UCOL_LOWER_FIRST ? kLowerFirst : 0) |
                      (shifted ? kIgnoresPunctuation : 0));
}

}  // namespace jsnap
