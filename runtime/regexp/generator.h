// Patterns to programs.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "runtime/regexp/flags.h"

namespace jsnap::regexp {

/// The bytes of a Program, or none if it would be too large. The pattern must be well-formed.
std::vector<uint8_t> generateProgram(std::u16string_view pattern, Flags flags);

}  // namespace jsnap::regexp
