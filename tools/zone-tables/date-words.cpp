#include "tools/zone-tables/date-words.h"

#include <unicode/calendar.h>
#include <unicode/dtfmtsym.h>
#include <unicode/dtptngen.h>
#include <unicode/numsys.h>
#include <unicode/smpdtfmt.h>

#include <memory>
#include <span>

#include "runtime/builtins/intl/date-words.h"

namespace jsnap {

std::string dateWordsFor(const std::string& tag) {
  using Symbols = icu::DateFormatSymbols;
  UErrorCode status = U_ZERO_ERROR;
  const icu::Locale locale(tag.c_str());
  std::string list;
  const auto add = [&](const icu::UnicodeString& word) { word.toUTF8String(list) += '\0'; };
  // As patternString in the library does.
  const auto addPattern = [&](icu::UnicodeString pattern) { add(pattern.findAndReplace(u"\u202f", u" ")); };

  const std::unique_ptr<icu::Calendar> calendar(icu::Calendar::createInstance(locale, status));
  add(uloc_toUnicodeLocaleType("calendar", calendar->getType()));
  add(std::unique_ptr<icu::NumberingSystem>(icu::NumberingSystem::createInstance(locale, status))->getName());
  for (size_t index = 0; index < date_words::kStyles * date_words::kStyles; index++) {
    const auto styleOf = [](size_t place) { return static_cast<icu::DateFormat::EStyle>(static_cast<int>(place) - 1); };
    const std::unique_ptr<icu::DateFormat> format(icu::DateFormat::createDateTimeInstance(
        styleOf(index / date_words::kStyles), styleOf(index % date_words::kStyles), locale));
    icu::UnicodeString pattern;
    if (const auto* simple = dynamic_cast<icu::SimpleDateFormat*>(format.get())) simple->toPattern(pattern);
    addPattern(pattern);
  }
  const std::unique_ptr<icu::DateTimePatternGenerator> generator(
      icu::DateTimePatternGenerator::createInstance(locale, status));
  for (size_t index = 0; index < date_words::kSkeletons; index++) {
    const std::string skeleton = date_words::skeletonAt(index);
    addPattern(generator->getBestPattern(skeleton.c_str(), UDATPG_MATCH_HOUR_FIELD_LENGTH, status));
  }

  const Symbols symbols(locale, status);
  int32_t count = 0;
  const auto addAll = [&](const icu::UnicodeString* words, size_t length) {
    for (const icu::UnicodeString& word : std::span(words, length)) add(word);
  };
  for (const auto width : {Symbols::ABBREVIATED, Symbols::WIDE})
    addAll(symbols.getMonths(count, Symbols::FORMAT, width), 12);
  for (const auto width : {Symbols::ABBREVIATED, Symbols::WIDE})
    addAll(symbols.getWeekdays(count, Symbols::FORMAT, width) + UCAL_SUNDAY, 7);
  addAll(symbols.getAmPmStrings(count), 2);
  add(symbols.getEras(count)[count - 1]);
  if (U_FAILURE(status)) throw std::runtime_error(tag + ": " + u_errorName(status));
  return list;
}

}  // namespace jsnap
