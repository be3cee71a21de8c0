// What is known of locales without ICU.
#pragma once

#include <string>

#include "runtime/builtins/date/zone-tables.h"

namespace jsnap {

/// A language tag from the environment. It is a look.
const std::string& defaultLocale();
/// Null unless ICU has a locale with exactly this tag.
const LocaleRow* findLocale(std::string_view tag);

}  // namespace jsnap
