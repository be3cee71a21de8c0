// A secret is, by nature, not in the program. So text that a run made is kept only if each of its words is.
#pragma once

#include <span>

#include "snapshot/profile.h"

namespace jsnap {

/// Drops each property name, regexp and compiled text that has a word which is neither in the files
/// nor in a string of this heap. The heap has not looked at the outside.
void dropUnknownWords(Profile& profile, std::span<const std::string> files);

}  // namespace jsnap
