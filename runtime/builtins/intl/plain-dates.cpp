// The usual formats of Gregorian dates, from a table, since ICU takes a millisecond to load a locale's.
// Each native gives undefined where it takes ICU.
#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "runtime/base/unicode.h"
#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/time-zone.h"
#include "runtime/builtins/intl/date-words.h"
#include "runtime/builtins/intl/locale.h"
#include "runtime/interpreter/native.h"

namespace jsnap {
namespace {

using namespace date_words;
using Words = std::vector<std::string>;

/// Null unless the tag is just a locale's name.
const Words* wordsFor(Value tag) {
  static thread_local std::map<const LocaleRow*, Words> unpacked;
  const LocaleRow* locale = findLocale(tag.asString()->toUtf8());
  if (locale == nullptr || !locale->isCanonical) return nullptr;
  Words& words = unpacked[locale];
  if (words.empty()) words = unpackList(locale->dateWords, kCount);
  return &words;
}

Value wordAt(Value tag, size_t index) {
  const Words* words = wordsFor(tag);
  return words != nullptr ? Value(String::fromUtf8((*words)[index])) : Value::undefined();
}

std::optional<std::string> fieldText(const Words& words, const CivilTime& time, char letter, size_t width) {
  const auto number = [&](int value) -> std::optional<std::string> {
    if (width > 2) return std::nullopt;
    return (width == 2 && value < 10 ? "0" : "") + std::to_string(value);
  };
  switch (letter) {
    case 'y': return number(width == 2 ? time[kYear] % 100 : time[kYear]);
    case 'M':
      if (width != 3 && width != 4) return number(time[kMonth] + 1);
      return words[(width == 3 ? size_t{kShortMonths} : kLongMonths) + time[kMonth]];
    case 'd': return number(time[kDay]);
    case 'E':
      if (width > 4) return std::nullopt;
      return words[(width < 4 ? size_t{kShortWeekdays} : kLongWeekdays) + time.weekday];
    case 'a':
      if (width > 1) return std::nullopt;
      return words[size_t{kHalvesOfDay} + time[kHour] / 12];
    case 'H': return number(time[kHour]);
    case 'h': return number((time[kHour] + 11) % 12 + 1);
    case 'm': return number(time[kMinute]);
    case 's': return number(time[kSecond]);
    default: return std::nullopt;
  }
}

std::optional<std::string> fillPattern(const Words& words, const CivilTime& time, std::string_view pattern) {
  std::string text;
  for (bool isQuoted = false; !pattern.empty();) {
    size_t length = 1;
    if (pattern.starts_with("''")) {
      text += '\'';
      length = 2;
    } else if (pattern[0] == '\'') {
      isQuoted = !isQuoted;
    } else if (isQuoted || !isAsciiLetter(pattern[0])) {
      text += pattern[0];
    } else {
      length = std::min(pattern.size(), pattern.find_first_not_of(pattern[0]));
      const std::optional<std::string> field = fieldText(words, time, pattern[0], length);
      if (!field) return std::nullopt;
      text += *field;
    }
    pattern.remove_prefix(length);
  }
  return text;
}

}  // namespace

NATIVE(plainCalendar, "$plainCalendar", 1, kPure) { return wordAt(args[0], kCalendar); }
NATIVE(plainNumberingSystem, "$plainNumberingSystem", 1, kPure) { return wordAt(args[0], kNumberingSystem); }

// (tag, dateStyle, timeStyle), each a UDateFormatStyle or -1.
NATIVE(plainStylePattern, "$plainStylePattern", 3, kPure) {
  const auto placeOf = [](Value style) { return static_cast<size_t>(style.asNumber() + 1); };
  return wordAt(args[0], kStylePatterns + placeOf(args[1]) * kStyles + placeOf(args[2]));
}

// (tag, skeleton).
NATIVE(plainSkeletonPattern, "$plainSkeletonPattern", 2, kPure) {
  const size_t place = std::ranges::find(kSkeletons, args[1].asString()->toUtf8()) - kSkeletons;
  return place < std::size(kSkeletons) ? wordAt(args[0], kSkeletonPatterns + place) : Value::undefined();
}

// (tag, pattern, zone, time).
NATIVE(formatPlainDate, "$formatPlainDate", 4, kPure) {
  const Words* words = wordsFor(args[0]);
  const std::optional<TimeZone> zone = TimeZone::named(args[2].asString()->toUtf8());
  if (words == nullptr || !zone || (*words)[kCalendar] != "gregory" || (*words)[kNumberingSystem] != "latn")
    return Value::undefined();
  const double time = args[3].asNumber();
  const int64_t offset = zone->periodAt(static_cast<int64_t>(std::floor(time / 1000))).offset;
  const CivilTime local = splitTime(time + 1000.0 * static_cast<double>(offset));
  if (local[kYear] < 1) return Value::undefined();
  const std::optional<std::string> text = fillPattern(*words, local, args[1].asString()->toUtf8());
  return text ? Value(String::fromUtf8(*text)) : Value::undefined();
}

}  // namespace jsnap
