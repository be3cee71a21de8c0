// Time values (milliseconds since 1970, or NaN) and the proleptic Gregorian calendar.
#pragma once

#include <array>
#include <cstdint>

namespace jsnap {

inline constexpr int64_t kMsPerMinute = 60'000;
inline constexpr int64_t kMsPerDay = 86'400'000;
inline constexpr double kMaxTime = 8.64e15;

/// Months count from zero, and days from one.
enum TimeField : uint8_t { kYear, kMonth, kDay, kHour, kMinute, kSecond, kMillisecond, kTimeFieldCount };
using TimeFields = std::array<double, kTimeFieldCount>;

struct CivilTime {
  std::array<int, kTimeFieldCount> fields;
  int weekday;  // From Sunday.

  int operator[](TimeField field) const { return fields[field]; }
};

/// The time is an integer, at most a day outside the valid range.
CivilTime splitTime(double time);
/// MakeDate(MakeDay(...), MakeTime(...)), with fields of any size.
double joinTime(const TimeFields& fields);
/// TimeClip.
double clipTime(double time);

}  // namespace jsnap
