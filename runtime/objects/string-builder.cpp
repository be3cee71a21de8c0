#include <unicode/utf16.h>

#include <algorithm>
#include <cstdlib>

#include "runtime/objects/errors.h"

namespace jsnap {

StringBuilder::~StringBuilder() {
  if (buffer_ != inline_) std::free(buffer_);
}

bool StringBuilder::reserve(size_t extra, bool wide) {
  const size_t needed = length_ + extra;
  const bool widens = wide && !wide_;
  if (needed <= capacity_ && !widens) return true;
  overflowed_ |= needed > String::kMaxLength;
  if (overflowed_) return false;

  const size_t capacity = std::min<size_t>(std::max(needed, capacity_) * 2, String::kMaxLength);
  const size_t bytes = capacity << (wide || wide_);
  const bool wasInline = buffer_ == inline_;
  auto* larger = static_cast<uint8_t*>(std::realloc(wasInline ? nullptr : buffer_, bytes));
  if (larger == nullptr) fatal("out of memory");
  if (wasInline) std::copy_n(inline_, length_, larger);
  if (widens) std::copy_backward(larger, larger + length_, reinterpret_cast<char16_t*>(larger) + length_);
  buffer_ = larger;
  capacity_ = capacity;
  wide_ |= wide;
  return true;
}

void StringBuilder::append(Latin1Span text) {
  if (!reserve(text.size(), false)) return;
  if (wide_) {
    std::copy(text.begin(), text.end(), reinterpret_cast<char16_t*>(buffer_) + length_);
  } else {
    std::copy(text.begin(), text.end(), buffer_ + length_);
  }
  length_ += text.size();
}

void StringBuilder::append(WideSpan text) {
  if (!reserve(text.size(), wide_ || std::any_of(text.begin(), text.end(), [](char16_t unit) { return unit > 0xff; })))
    return;
  if (wide_) {
    std::copy(text.begin(), text.end(), reinterpret_cast<char16_t*>(buffer_) + length_);
  } else {
    std::copy(text.begin(), text.end(), buffer_ + length_);
  }
  length_ += text.size();
}

void StringBuilder::append(String* string, uint32_t start, uint32_t end) {
  string->visitChars([&](auto text) { append(text.subspan(start, end - start)); });
}

void StringBuilder::appendCodePoint(char32_t codePoint) {
  if (U_IS_BMP(codePoint)) return append(static_cast<char16_t>(codePoint));
  append(static_cast<char16_t>(U16_LEAD(codePoint)));
  append(static_cast<char16_t>(U16_TRAIL(codePoint)));
}

Result<String*> StringBuilder::finish() {
  if (overflowed_) return throwRangeError("Invalid string length");
  if (wide_) return String::create(WideSpan(reinterpret_cast<char16_t*>(buffer_), length_));
  return String::create(Latin1Span(buffer_, length_));
}

}  // namespace jsnap
