// The parsers have separate code for UTF-16, which most inputs would not reach by themselves.
#pragma once

#include <algorithm>

#include "runtime/objects/string.h"

namespace jsnap::fuzz {

inline String* widen(String* text) {
  const std::u16string units = text->toUtf16();
  String* wide = String::createUninitialized(units.size(), true);
  std::copy(units.begin(), units.end(), wide->mutableChars<char16_t>());
  return wide;
}

}  // namespace jsnap::fuzz
