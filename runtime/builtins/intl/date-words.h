// The layout of a locale's list of date words, which tools/zone-tables copies out of ICU.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace jsnap::date_words {

/// The commonest skeletons: a date, a time and a zone in a row.
inline constexpr std::string_view kDateSkeletons[] = {"", "yMd", "yMMdd", "GyMMdd", "yMMMd", "yMMMMd", "EEEEyMMMMd"};
inline constexpr std::string_view kTimeSkeletons[] = {"", "jm", "jms", "jjmm", "jjmmss", "HHmmss"};
inline constexpr std::string_view kZoneSkeletons[] = {"", "zzzz", "OOOO"};
inline constexpr size_t kSkeletons = std::size(kDateSkeletons) * std::size(kTimeSkeletons) * std::size(kZoneSkeletons);

inline std::string skeletonAt(size_t index) {
  const std::string_view zone = kZoneSkeletons[index % std::size(kZoneSkeletons)];
  index /= std::size(kZoneSkeletons);
  return std::string(kDateSkeletons[index / std::size(kTimeSkeletons)])
      .append(kTimeSkeletons[index % std::size(kTimeSkeletons)])
      .append(zone);
}

/// No style, and then each UDateFormatStyle.
inline constexpr size_t kStyles = 5;

enum Index : size_t {
  kCalendar,
  kNumberingSystem,
  kStylePatterns,  // By the date's style, and within that the time's.
  kSkeletonPatterns = kStylePatterns + kStyles * kStyles,
  kShortMonths = kSkeletonPatterns + kSkeletons,
  kLongMonths = kShortMonths + 12,
  kShortWeekdays = kLongMonths + 12,
  kLongWeekdays = kShortWeekdays + 7,
  kHalvesOfDay = kLongWeekdays + 7,
  kCommonEra = kHalvesOfDay + 2,
  kCount,
};

}  // namespace jsnap::date_words
