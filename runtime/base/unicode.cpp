#include "runtime/base/unicode.h"

#include <algorithm>

#include "runtime/base/unicode-tables.h"

namespace jsnap {
namespace {

constexpr char32_t kZeroWidthNonJoiner = 0x200C;
constexpr char32_t kZeroWidthJoiner = 0x200D;

bool contains(std::span<const unicode::Range> ranges, char32_t c) {
  const auto found = std::partition_point(ranges.begin(), ranges.end(), [c](auto range) { return range.last < c; });
  return found != ranges.end() && found->first <= c;
}

std::u16string_view mapped(std::span<const unicode::CaseMapping> table, char32_t c) {
  const auto found = std::partition_point(table.begin(), table.end(), [c](const auto& row) { return row.from < c; });
  return found != table.end() && found->from == c ? found->to : u"";
}

bool followsCasedLetter(std::u16string_view text, size_t index) {
  while (index > 0) {
    const char32_t c = codePointBefore(text, index);
    if (!contains(unicode::caseIgnorableRanges(), c)) return contains(unicode::casedRanges(), c);
    index -= codeUnitCount(c);
  }
  return false;
}

bool precedesCasedLetter(std::u16string_view text, size_t index) {
  while (index < text.size()) {
    const char32_t c = codePointAt(text, index);
    if (!contains(unicode::caseIgnorableRanges(), c)) return contains(unicode::casedRanges(), c);
    index += codeUnitCount(c);
  }
  return false;
}

}  // namespace

bool isNonAsciiIdStart(char32_t c) { return contains(unicode::idStartRanges(), c); }

bool isNonAsciiIdContinue(char32_t c) {
  return c == kZeroWidthNonJoiner || c == kZeroWidthJoiner || contains(unicode::idContinueRanges(), c);
}

std::u16string_view lowerCaseAt(std::u16string_view text, size_t index) {
  const bool endsWord = text[index] == u'Σ' && followsCasedLetter(text, index) && !precedesCasedLetter(text, index + 1);
  return endsWord ? u"ς" : mapped(unicode::lowerCaseMappings(), codePointAt(text, index));
}

std::u16string_view upperCaseAt(std::u16string_view text, size_t index) {
  return mapped(unicode::upperCaseMappings(), codePointAt(text, index));
}

}  // namespace jsnap
