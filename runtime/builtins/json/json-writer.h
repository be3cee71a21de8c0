// The text that JSON.stringify makes. Latin-1 goes through a small buffer that is written inline.
#pragma once

#include <charconv>
#include <cstring>

#include "runtime/base/digits.h"
#include "runtime/builtins/json/json.h"

namespace jsnap {

class JsonWriter {
 public:
  void put(char c) {
    reserve(1);
    *next_++ = c;
  }
  /// Short enough for the buffer.
  void put(std::string_view text) {
    reserve(text.size());
    next_ = static_cast<char*>(mempcpy(next_, text.data(), text.size()));
  }
  void put(String* text) {
    text->visitChars([&](auto chars) { putChars(chars.data(), chars.data() + chars.size()); });
  }
  void putInteger(int32_t value) {
    reserve(sizeof "-2147483648");
    next_ = std::to_chars(next_, std::end(buffer_), value).ptr;
  }
  void putQuoted(String* text) {
    put('"');
    text->visitChars([&](auto chars) { putEscaped(chars.data(), chars.data() + chars.size()); });
    put('"');
  }
  bool overflowed() const { return text_.overflowed(); }
  Result<String*> finish() {
    if (text_.length() == 0) return String::fromLatin1({buffer_, next_});
    flush();
    return text_.finish();
  }

 private:
  static constexpr size_t kBufferSize = 4096;

  void reserve(size_t count) {
    if (static_cast<size_t>(std::end(buffer_) - next_) < count) [[unlikely]]
      flush();
  }
  [[gnu::noinline]] void flush() {
    text_.append(std::string_view(buffer_, next_));
    next_ = buffer_;
  }

  void putChars(const uint8_t* first, const uint8_t* last) {
    const std::string_view text(reinterpret_cast<const char*>(first), last - first);
    if (text.size() <= kBufferSize) return put(text);
    flush();
    text_.append(text);
  }
  void putChars(const char16_t* first, const char16_t* last) {
    flush();
    text_.append(WideSpan(first, last));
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

  char* next_ = buffer_;
  StringBuilder text_;
  char buffer_[kBufferSize];
};

}  // namespace jsnap
