// What the two halves of collation share: the one for ASCII, and the one in ICU's library.
#pragma once

#include "runtime/builtins/intl/locale.h"
#include "runtime/objects/string.h"

namespace jsnap {

/// Mirrored in intl-collator.js. What is not said is left to the locale.
enum CollationFlags : uint8_t {
  kIgnoresCase = 1,
  kIgnoresAccents = 2,
  kNumeric = 4,
  kUpperFirst = 8,
  kLowerFirst = 16,
  kNeitherFirst = 32,
  kIgnoresPunctuation = 64,
  kKeepsPunctuation = 128,
};

inline std::string_view tagOrDefault(Value tag) {
  if (tag.isUndefined()) return defaultLocale();
  String* text = tag.asString()->isWide() ? String::create(tag.asString()->wide()) : tag.asString();
  return {reinterpret_cast<const char*>(text->latin1().data()), text->length};
}

}  // namespace jsnap
