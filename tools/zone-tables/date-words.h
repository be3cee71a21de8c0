// A locale's list of date words; see runtime/builtins/intl/date-words.h.
#pragma once

#include <string>

namespace jsnap {

std::string dateWordsFor(const std::string& tag);

}  // namespace jsnap
