// The text that JSON.stringify makes. A short one is written on the stack. A long one is written into strings, each
// twice as long as the last, and is a rope of them: so nothing is copied that nobody reads.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstring>

#include "runtime/base/digits.h"
#include "runtime/builtins/json/json.h"
#include "runtime/objects/errors.h"

namespace jsnap {

class JsonWriter {
 public:
  void put(char c) {
    reserve(1);
    *next_++ = c;
  }
  template <size_t kSize>
  void putWord(const char (&word)[kSize]) {
    reserve(kSize);
    next_ = std::copy_n(word, kSize, next_) - 1;
  }
  /// No longer than the first buffer.
  void put(std::string_view text) {
    reserve(text.size());
    next_ = static_cast<char*>(mempcpy(next_, text.data(), text.size()));
  }
  void put(String* text) {
    text->visitChars([&](auto chars) { putChars(chars.data(), chars.data() + chars.size()); });
  }
  void putInteger(int64_t value) {
    reserve(sizeof "-9223372036854775808");
    const bool isShort = value == static_cast<int32_t>(value);
    next_ = (isShort ? std::to_chars(next_, end_, static_cast<int32_t>(value)) : std::to_chars(next_, end_, value)).ptr;
  }
  [[gnu::always_inline]] void putQuoted(String* text) {
    if (text->isWide() || text->chars == 0 || !putPlainQuoted(text->latin1())) putQuotedSlowly(text);
  }
  bool overflowed() const { return overflowed_; }
  Result<String*> finish() {
    flush();
    if (overflowed_) return throwRangeError("Invalid string length");
    return text_;
  }

 private:
  static constexpr size_t kFirstBuffer = 4096;
  static constexpr size_t kLargestBuffer = 1 << 18;

  size_t room() const { return end_ - next_; }
  void reserve(size_t count) {
    if (room() < count) [[unlikely]]
      takeBuffer();
  }

  void append(String* piece) {
    overflowed_ |= text_->length + piece->length > String::kMaxLength;
    if (!overflowed_) text_ = *concat(text_, piece);
  }
  void flush() {
    const auto indexOf = [this](const char* place) { return offsetOf(place) - buffer_->chars; };
    append(buffer_ != nullptr ? substring(buffer_, indexOf(start_), indexOf(next_))
                              : String::fromLatin1({start_, next_}));
    start_ = next_;
  }
  [[gnu::noinline]] void takeBuffer() {
    flush();
    const size_t size =
        std::min(2 * (buffer_ != nullptr ? buffer_->length + sizeof(String) : kFirstBuffer), kLargestBuffer);
    buffer_ = String::createUninitialized(size - sizeof(String), false);
    start_ = next_ = buffer_->mutableChars<char>();
    end_ = start_ + buffer_->length;
  }

  /// Copies whole vectors, which may reach past the text but not out of the cage. False if it needs an escape.
  [[gnu::no_sanitize_address]] bool putPlainQuoted(Latin1Span text) {
    if (room() < text.size() + sizeof(__m128i) + 2) return false;
    char* const out = next_ + 1;
    for (size_t done = 0;; done += sizeof(__m128i)) {
      const __m128i chars = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text.data() + done));
      _mm_storeu_si128(reinterpret_cast<__m128i*>(out + done), chars);
      const size_t plain = std::countr_zero(jsonSpecialsIn(chars) | 1U << sizeof(__m128i));
      if (done + plain >= text.size()) break;
      if (plain != sizeof(__m128i)) return false;
    }
    out[-1] = out[text.size()] = '"';
    next_ = out + text.size() + 1;
    return true;
  }
  [[gnu::noinline]] void putQuotedSlowly(String* text) {
    put('"');
    text->visitChars([&](auto chars) { putEscaped(chars.data(), chars.data() + chars.size()); });
    put('"');
  }

  template <class Char>
  void putChars(const Char* first, const Char* last) {
    if (sizeof(Char) > 1 && std::any_of(first, last, [](Char unit) { return unit > UINT8_MAX; })) {
      flush();
      return append(String::create(std::span(first, last)));
    }
    while (first != last && !overflowed_) {
      reserve(1);
      const size_t count = std::min<size_t>(last - first, room());
      next_ = reinterpret_cast<char*>(std::copy_n(first, count, reinterpret_cast<uint8_t*>(next_)));
      first += count;
    }
  }

  void putEscape(char16_t unit) {
    constexpr std::u16string_view kShort = u"\n\"\\\b\f\r\t";
    const size_t found = kShort.find(unit);
    put('\\');
    put(found != kShort.npos ? "n\"\\bfrt"[found] : 'u');
    for (int shift = 12; found == kShort.npos && shift >= 0; shift -= 4) put(kDigitCharacters[unit >> shift & 15]);
  }

  static const uint8_t* findEscaped(const uint8_t* at, const uint8_t* end) { return findJsonSpecial(at, end); }
  static const char16_t* findEscaped(const char16_t* at, const char16_t* end) {
    for (; at != end && *at >= ' ' && *at != '"' && *at != '\\'; at++) {
      if (!isSurrogate(*at)) continue;
      if (!isLeadSurrogate(*at) || at + 1 == end || !isTrailSurrogate(at[1])) break;
      at++;
    }
    return at;
  }

  template <class Char>
  void putEscaped(const Char* at, const Char* end) {
    for (;;) {
      const Char* special = findEscaped(at, end);
      putChars(at, special);
      if (special == end) return;
      putEscape(*special);
      at = special + 1;
    }
  }

  String* text_ = &*roots().emptyString;
  String* buffer_ = nullptr;
  char* start_ = first_;  // Of what is not in the text yet.
  char* next_ = first_;
  char* end_ = first_ + kFirstBuffer;
  bool overflowed_ = false;
  char first_[kFirstBuffer];
};

}  // namespace jsnap
