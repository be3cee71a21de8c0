// Regexp programs to machine code.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace jsnap::regexp {

/// A position-independent Matcher for the Program in these bytes and subjects of one width, or nothing if the program
/// is too large.
std::vector<uint8_t> compileRegExp(std::span<const uint8_t> bytes, bool wideSubject);

}  // namespace jsnap::regexp
