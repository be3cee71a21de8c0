// What is known of locales without ICU.
#pragma once

#include <string>

#include "runtime/builtins/date/zone-tables.h"

namespace jsnap {

/// A language tag from the environment. It is a look.
const std::string& defaultLocale();
/// Null unless ICU has a locale with exactly this tag.
const LocaleRow* findLocale(std::string_view tag);
/// One of a locale's lists, which has so many texts. It is unpacked once in each thread.
std::span<const std::string_view> unpackList(ListPlace place, size_t count);

}  // namespace jsnap
