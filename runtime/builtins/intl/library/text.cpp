// Segmenting text, changing its case for a language, and joining lists.
#include "runtime/builtins/intl/library/icu-support.h"

#include <unicode/ubrk.h>
#include <unicode/ulistformatter.h>
#include <unicode/ustring.h>

#include <vector>

#include "runtime/builtins/intl/segment-ends.h"

namespace jsnap {
namespace {

Result<> findBreaks(Args args, UBreakIteratorType type, std::vector<int32_t>& ends) {
  UBreakIterator* breaks = TRY(openCached(args.from(0).first(2), ubrk_close, [&](UErrorCode* status) {
    return ubrk_open(type, localeId(args[0]).c_str(), nullptr, 0, status);
  }));
  const std::u16string text = utf16Of(args[2]);
  UErrorCode status = U_ZERO_ERROR;
  ubrk_setText(breaks, text.data(), lengthOf(text), &status);
  for (int32_t end = ubrk_next(breaks); end != UBRK_DONE; end = ubrk_next(breaks))
    ends.push_back(type == UBRK_WORD && ubrk_getRuleStatus(breaks) >= UBRK_WORD_NONE_LIMIT ? -end : end);
  return requireSuccess(status);
}

}  // namespace

// (tag, whether into words and not sentences, text): where each segment ends, negated if it is like a word.
NATIVE(segmentEnds, "segmentEnds", 3, kPure) {
  std::vector<int32_t> ends;
  TRY(findBreaks(args, args[1].isTrue() ? UBRK_WORD : UBRK_SENTENCE, ends));
  return listSegmentEnds(ends);
}

// (language, upper, text).
NATIVE(changeCase, "changeCase", 3, kPure) {
  const auto change = args[1].isTrue() ? u_strToUpper : u_strToLower;
  const std::u16string text = utf16Of(args[2]);
  const std::u16string changed = readIcuText<char16_t>([&](char16_t* out, int32_t capacity, UErrorCode* status) {
    return change(out, capacity, text.data(), lengthOf(text), utf8Of(args[0]).c_str(), status);
  });
  if (changed.size() > String::kMaxLength) return throwRangeError("Invalid string length");
  return fromUtf16(changed);
}

// (tag, UListFormatterType, UListFormatterWidth, strings, withFields).
NATIVE(formatList, "formatList", 5, kPure) {
  const auto* formatter = TRY(openCached(args.from(0).first(3), ulistfmt_close, [&](UErrorCode* status) {
    return ulistfmt_openForType(localeId(args[0]).c_str(), static_cast<UListFormatterType>(integerOf(args[1])),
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
  const IcuPointer<UFormattedList> result(ulistfmt_openResult(&status), ulistfmt_closeResult);
  ulistfmt_formatStringsToResult(formatter, starts.data(), lengths.data(), static_cast<int32_t>(items.size()),
                                 result.get(), &status);
  const UFormattedValue* formatted = ulistfmt_resultAsValue(result.get(), &status);
  return describeFormatted(formatted, args[4].isTrue(), status);
}

}  // namespace jsnap
