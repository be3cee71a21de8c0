// Strings to and from UTF-8, by ICU's header-only macros.
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "runtime/objects/string.h"

namespace jsnap {
namespace {

bool isAscii(Latin1Span bytes) {
  uint8_t seen = 0;
  for (const uint8_t byte : bytes) seen |= byte;
  return seen < 0x80;
}

template <class Visit>
void forEachCodePoint(Latin1Span bytes, Visit visit) {
  const uint8_t* data = bytes.data();
  for (size_t next = 0; next < bytes.size();) {
    UChar32 codePoint = 0;
    U8_NEXT_OR_FFFD(data, next, bytes.size(), codePoint);
    visit(codePoint);
  }
}

}  // namespace

String* String::fromUtf8(std::string_view text) {
  const Latin1Span bytes(reinterpret_cast<const uint8_t*>(text.data()), text.size());
  if (isAscii(bytes)) return create(bytes);
  size_t length = 0;
  UChar32 seen = 0;
  forEachCodePoint(bytes, [&](UChar32 codePoint) {
    length += U16_LENGTH(codePoint);
    seen |= codePoint;
  });
  String* string = createUninitialized(length, seen > 0xff);
  size_t end = 0;
  if (string->isWide()) {
    auto* units = string->mutableChars<char16_t>();
    forEachCodePoint(bytes, [&](UChar32 codePoint) { U16_APPEND_UNSAFE(units, end, codePoint); });
  } else {
    auto* units = string->mutableChars<uint8_t>();
    forEachCodePoint(bytes, [&](UChar32 codePoint) { units[end++] = codePoint; });
  }
  return string;
}

std::string String::toUtf8() {
  if (!isWide() && isAscii(latin1())) return {reinterpret_cast<const char*>(latin1().data()), length};
  return visitChars([](auto text) {
    size_t bound = 0;
    for (const char16_t unit : text) bound += 1 + (unit >= 0x80) + (unit >= 0x800);
    std::string bytes(bound, 0);
    char* out = bytes.data();
    size_t end = 0;
    for (size_t next = 0; next < text.size();) {
      UChar32 codePoint = 0;
      U16_NEXT_OR_FFFD(text, next, text.size(), codePoint);
      U8_APPEND_UNSAFE(out, end, codePoint);
    }
    bytes.resize(end);
    return bytes;
  });
}

}  // namespace jsnap
