// Ranges of versions, as npm writes them.
#pragma once

#include <string_view>

namespace jsnap {

/// Whether no version with this major number is in the range. False for text that is no range.
bool excludesMajor(std::string_view range, unsigned major);

}  // namespace jsnap
