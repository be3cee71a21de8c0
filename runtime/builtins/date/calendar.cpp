#include "runtime/builtins/date/calendar.h"

#include <cmath>

namespace jsnap {
namespace {

// Days are counted in eras of 400 years whose years start in March, which puts leap days last.
constexpr int64_t kDaysPerEra = 146'097;
constexpr int64_t kEraStartToEpoch = 719'468;

int64_t floorDivide(int64_t value, int64_t divisor) { return (value >= 0 ? value : value - divisor + 1) / divisor; }

int64_t firstDayOfMonth(int64_t year, int64_t month) {
  const int64_t monthsFromMarch = year * 12 + month - 2;
  const int64_t era = floorDivide(monthsFromMarch, 400 * 12);
  const int64_t monthOfEra = monthsFromMarch - era * 400 * 12;
  const int64_t yearOfEra = monthOfEra / 12;
  const int64_t dayOfEra = yearOfEra * 365 + yearOfEra / 4 - yearOfEra / 100 + (153 * (monthOfEra % 12) + 2) / 5;
  return era * kDaysPerEra + dayOfEra - kEraStartToEpoch;
}

}  // namespace

CivilTime splitTime(double time) {
  const int64_t days = floorDivide(static_cast<int64_t>(time), kMsPerDay);
  const auto ms = static_cast<int>(static_cast<int64_t>(time) - days * kMsPerDay);
  const int64_t era = floorDivide(days + kEraStartToEpoch, kDaysPerEra);
  const auto dayOfEra = static_cast<int>(days + kEraStartToEpoch - era * kDaysPerEra);
  const int yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36'524 - dayOfEra / 146'096) / 365;
  const int dayOfYear = dayOfEra - (365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100);
  const int monthFromMarch = (5 * dayOfYear + 2) / 153;
  const int year = static_cast<int>(era) * 400 + yearOfEra + (monthFromMarch >= 10);
  const int day = dayOfYear - (153 * monthFromMarch + 2) / 5 + 1;
  return {{year, (monthFromMarch + 2) % 12, day, ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60, ms % 1000},
          static_cast<int>((days % 7 + 11) % 7)};
}

double joinTime(const TimeFields& fields) {
  constexpr double kMaxYear = 1e6;
  if (!(std::abs(fields[kYear]) <= kMaxYear && std::abs(fields[kMonth]) <= 10 * kMaxYear)) return NAN;
  const auto whole = [&](TimeField field) { return std::trunc(fields[field]); };
  const int64_t first = firstDayOfMonth(static_cast<int64_t>(fields[kYear]), static_cast<int64_t>(fields[kMonth]));
  const double day = static_cast<double>(first - 1) + whole(kDay);
  const double ms = whole(kHour) * 3.6e6 + whole(kMinute) * 6e4 + whole(kSecond) * 1e3 + whole(kMillisecond);
  return day * kMsPerDay + ms;
}

double clipTime(double time) { return std::abs(time) <= kMaxTime ? std::trunc(time) + 0.0 : NAN; }

}  // namespace jsnap
