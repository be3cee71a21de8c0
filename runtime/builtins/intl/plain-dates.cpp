// The usual formats of Gregorian dates, from a table, since ICU takes a millisecond to load a locale's.
// Each native gives undefined where it takes ICU.
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "runtime/base/unicode.h"
#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/time-zone.h"
#include "runtime/builtins/intl/date-words.h"
#include "runtime/builtins/intl/locale.h"
#include "runtime/interpreter/native.h"
#include "runtime/objects/array.h"

namespace jsnap {
namespace {

using namespace date_words;
using Words = std::span<const std::string_view>;

/// Null unless the tag is just a locale's name.
const LocaleRow* plainLocale(Value tag) {
  const LocaleRow* locale = findLocale(tag.asString()->toUtf8());
  return locale != nullptr && locale->isCanonical ? locale : nullptr;
}

Value wordAt(Value tag, size_t index) {
  const LocaleRow* locale = plainLocale(tag);
  return locale != nullptr ? Value(String::fromUtf8(unpackList(locale->dateWords, kCount)[index])) : Value::undefined();
}

struct Moment {
  const LocaleRow& locale;
  Words words;
  TimeZone zone;
  double time;
  ZonePeriod period;
  CivilTime local;
};

std::optional<std::string> zoneText(const Moment& moment, char letter, size_t width) {
  const auto offset = static_cast<int32_t>(moment.period.offset);
  if (width != 4 || offset % 60 != 0) return std::nullopt;
  if (letter == 'O') return offsetInWords(moment.locale, offset);
  const ZoneRow* row = moment.zone.row;
  if (row != nullptr ? moment.time < std::max(kNamesDate, 1000.0 * row->renamedAt) : offset == 0) return std::nullopt;
  return moment.zone.longName(moment.locale, moment.period);
}

std::optional<std::string> fieldText(const Moment& moment, char letter, size_t width) {
  const CivilTime& time = moment.local;
  const auto word = [&](size_t index) { return std::string(moment.words[index]); };
  const auto number = [&](int value) -> std::optional<std::string> {
    if (width > 2) return std::nullopt;
    return (width == 2 && value < 10 ? "0" : "") + std::to_string(value);
  };
  switch (letter) {
    case 'y': return number(width == 2 ? time[kYear] % 100 : time[kYear]);
    case 'G':
      if (width > 3) return std::nullopt;
      return word(kCommonEra);
    case 'M':
      if (width != 3 && width != 4) return number(time[kMonth] + 1);
      return word((width == 3 ? size_t{kShortMonths} : kLongMonths) + time[kMonth]);
    case 'd': return number(time[kDay]);
    case 'E':
      if (width > 4) return std::nullopt;
      return word((width < 4 ? size_t{kShortWeekdays} : kLongWeekdays) + time.weekday);
    case 'a':
      if (width > 1) return std::nullopt;
      return word(size_t{kHalvesOfDay} + time[kHour] / 12);
    case 'z':
    case 'O': return zoneText(moment, letter, width);
    case 'H': return number(time[kHour]);
    case 'h': return number((time[kHour] + 11) % 12 + 1);
    case 'm': return number(time[kMinute]);
    case 's': return number(time[kSecond]);
    default: return std::nullopt;
  }
}

struct Part {
  char letter;  // Zero for a literal.
  std::string text;
};

/// Empty if it has a field that takes ICU.
std::vector<Part> fillPattern(const Moment& moment, std::string_view pattern) {
  std::vector<Part> parts;
  const auto addLiteral = [&](char byte) {
    if (parts.empty() || parts.back().letter != 0) parts.push_back({});
    parts.back().text += byte;
  };
  for (bool isQuoted = false; !pattern.empty();) {
    size_t length = 1;
    if (pattern.starts_with("''")) {
      addLiteral('\'');
      length = 2;
    } else if (pattern[0] == '\'') {
      isQuoted = !isQuoted;
    } else if (isQuoted || !isAsciiLetter(pattern[0])) {
      addLiteral(pattern[0]);
    } else {
      length = std::min(pattern.size(), pattern.find_first_not_of(pattern[0]));
      std::optional<std::string> field = fieldText(moment, pattern[0], length);
      if (!field) return {};
      parts.push_back({pattern[0], std::move(*field)});
    }
    pattern.remove_prefix(length);
  }
  return parts;
}

/// Each part's UDateFormatField, or -1, and its text.
Array* listOf(std::span<const Part> parts) {
  constexpr std::string_view kFieldLetters = "GyMdkHmsSEDFwWahKzYeugAZvcLQqVUO";
  Array* list = Array::create();
  for (const auto& [letter, text] : parts) {
    appendElement(list, Value::int32(letter != 0 ? static_cast<int32_t>(kFieldLetters.find(letter)) : -1));
    appendElement(list, String::fromUtf8(text));
  }
  return list;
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
  const std::string skeleton = args[1].asString()->toUtf8();
  for (size_t index = 0; index < kSkeletons; index++) {
    if (skeletonAt(index) == skeleton) return wordAt(args[0], kSkeletonPatterns + index);
  }
  return Value::undefined();
}

// (tag, pattern, zone, time, in parts).
NATIVE(formatPlainDate, "$formatPlainDate", 5, kPure) {
  const LocaleRow* locale = plainLocale(args[0]);
  const std::optional<TimeZone> zone = TimeZone::named(args[2].asString()->toUtf8());
  if (locale == nullptr || !zone) return Value::undefined();
  const Words words = unpackList(locale->dateWords, kCount);
  const double time = args[3].asNumber();
  const ZonePeriod period = zone->periodAt(static_cast<int64_t>(std::floor(time / 1000)));
  const CivilTime local = splitTime(time + 1000.0 * static_cast<double>(period.offset));
  if (words[kCalendar] != "gregory" || words[kNumberingSystem] != "latn" || local[kYear] < 1) return Value::undefined();
  const std::vector<Part> parts =
      fillPattern({*locale, words, *zone, time, period, local}, args[1].asString()->toUtf8());
  if (parts.empty()) return Value::undefined();
  if (args[4].isTrue()) return listOf(parts);
  std::string text;
  for (const Part& part : parts) text += part.text;
  return String::fromUtf8(text);
}

}  // namespace jsnap
