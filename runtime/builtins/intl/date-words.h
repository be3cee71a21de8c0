// The layout of a locale's list of date words, which tools/zone-tables copies out of ICU.
#pragma once

#include <cstddef>
#include <string_view>

namespace jsnap::date_words {

/// Those of toLocaleString and its kin, and the commonest that options make.
inline constexpr std::string_view kSkeletons[] = {"yMd",   "jms",  "yMdjms", "yMMMd", "yMMMMd",
                                                  "yMMdd", "jjmm", "jm",     "jjmmss"};
/// No style, and then each UDateFormatStyle.
inline constexpr size_t kStyles = 5;

enum Index : size_t {
  kCalendar,
  kNumberingSystem,
  kStylePatterns,  // By the date's style, and within that the time's.
  kSkeletonPatterns = kStylePatterns + kStyles * kStyles,
  kShortMonths = kSkeletonPatterns + std::size(kSkeletons),
  kLongMonths = kShortMonths + 12,
  kShortWeekdays = kLongMonths + 12,
  kLongWeekdays = kShortWeekdays + 7,
  kHalvesOfDay = kLongWeekdays + 7,
  kCount = kHalvesOfDay + 2,
};

}  // namespace jsnap::date_words
