// What is known of locales without ICU.
#pragma once

#include <string>
#include <vector>

#include "runtime/builtins/date/zone-tables.h"

namespace jsnap {

/// A language tag from the environment. It is a look.
const std::string& defaultLocale();
/// Null unless ICU has a locale with exactly this tag.
const LocaleRow* findLocale(std::string_view tag);
/// The first texts of one of a locale's lists.
std::vector<std::string> unpackList(ListPlace place, size_t count);

}  // namespace jsnap
