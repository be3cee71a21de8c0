// Segmenting text, changing its case for a language, and joining lists.
#include "runtime/builtins/intl/icu-support.h"

#include <unicode/ubrk.h>
#include <unicode/ulistformatter.h>
#include <unicode/ustring.h>

#include <vector>

#include "runtime/builtins/binary/array-buffer.h"

namespace jsnap {
namespace {

/// Latin letters, punctuation and symbols: none joins a neighbour, but for CR and LF.
bool standsAlone(char16_t c) { return c < 0x300 || (c >= 0x2010 && c < 0x2060) || (c >= 0x2100 && c < 0x2c00); }

template <class Char>
bool findSimpleGraphemes(std::span<const Char> text, std::vector<int32_t>& ends) {
  if (!std::all_of(text.begin(), text.end(), standsAlone)) return false;
  ends.reserve(text.size());
  for (size_t end = 1; end <= text.size(); end++) {
    if (text[end - 1] != '\r' || end == text.size() || text[end] != '\n') ends.push_back(static_cast<int32_t>(end));
  }
  return true;
}

Result<> findBreaks(Args args, UBreakIteratorType type, std::vector<int32_t>& ends) {
  UBreakIterator* breaks = TRY(openCached(args.from(0).first(2), ICU(ubrk_close), [&](UErrorCode* status) {
    return ICU(ubrk_open)(type, localeId(args[0]).c_str(), nullptr, 0, status);
  }));
  const std::u16string text = utf16Of(args[2]);
  UErrorCode status = U_ZERO_ERROR;
  ICU(ubrk_setText)(breaks, text.data(), lengthOf(text), &status);
  for (int32_t end = ICU(ubrk_next)(breaks); end != UBRK_DONE; end = ICU(ubrk_next)(breaks))
    ends.push_back(type == UBRK_WORD && ICU(ubrk_getRuleStatus)(breaks) >= UBRK_WORD_NONE_LIMIT ? -end : end);
  return requireSuccess(status);
}

}  // namespace

// (tag, granularity, text): where each segment ends, negated if it is like a word.
NATIVE(segmentEnds, "$segmentEnds", 3, kPure) {
  constexpr UBreakIteratorType kTypes[] = {UBRK_CHARACTER, UBRK_WORD, UBRK_SENTENCE};
  const UBreakIteratorType type = kTypes[integerOf(args[1])];
  std::vector<int32_t> ends;
  const auto findSimply = [&](auto text) { return findSimpleGraphemes(text, ends); };
  if (type != UBRK_CHARACTER || !args[2].asString()->visitChars(findSimply)) TRY(findBreaks(args, type, ends));
  TypedArray* array = TRY(createTypedArray(ElementType::Int32, ends.size()));
  std::copy(ends.begin(), ends.end(), reinterpret_cast<int32_t*>(array->fastData()));
  return array;
}

// (language, upper, text).
NATIVE(changeCase, "$changeCase", 3, kPure) {
  const auto change = args[1].isTrue() ? ICU(u_strToUpper) : ICU(u_strToLower);
  const std::u16string text = utf16Of(args[2]);
  const std::u16string changed = readIcuText<char16_t>([&](char16_t* out, int32_t capacity, UErrorCode* status) {
    return change(out, capacity, text.data(), lengthOf(text), utf8Of(args[0]).c_str(), status);
  });
  if (changed.size() > String::kMaxLength) return throwRangeError("Invalid string length");
  return fromUtf16(changed);
}

// (tag, UListFormatterType, UListFormatterWidth, strings, withFields).
NATIVE(formatList, "$formatList", 5, kPure) {
  const auto* formatter = TRY(openCached(args.from(0).first(3), ICU(ulistfmt_close), [&](UErrorCode* status) {
    return ICU(ulistfmt_openForType)(localeId(args[0]).c_str(), static_cast<UListFormatterType>(integerOf(args[1])),
                                     static_cast<UListFormatterWidth>(integerOf(args[2])), status);
  }));
  const std::span<const Value> items = args[3].asObject()->elements->span();
  std::vector<std::u16string> texts(items.size());
  std::vector<const char16_t*> starts;
  std::vector<int32_t> lengths;
  for (size_t i = 0; i < items.size(); i++) {
    texts[i] = utf16Of(items[i]);
    starts.push_back(texts[i].c_str());
    lengths.push_back(lengthOf(texts[i]));
  }
  UErrorCode status = U_ZERO_ERROR;
  const IcuPointer<UFormattedList> result(ICU(ulistfmt_openResult)(&status), ICU(ulistfmt_closeResult));
  ICU(ulistfmt_formatStringsToResult)(formatter, starts.data(), lengths.data(), static_cast<int32_t>(items.size()),
                                      result.get(), &status);
  const UFormattedValue* formatted = ICU(ulistfmt_resultAsValue)(result.get(), &status);
  return describeFormatted(formatted, args[4].isTrue(), status);
}

}  // namespace jsnap
