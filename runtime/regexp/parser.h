// Patterns to trees: the grammar of ECMAScript with Annex B. Errors are worded as V8 words them.
#pragma once

#include <string_view>

#include "runtime/regexp/flags.h"

namespace jsnap {
/// Why a literal is malformed, or null.
const char* checkRegExpSyntax(std::u16string_view pattern, std::u16string_view flags);
}  // namespace jsnap

namespace jsnap::regexp {

class Tree;

/// Returns why the pattern is malformed, or null. Without a tree to fill it only checks, which is much quicker.
const char* parse(std::u16string_view pattern, Flags flags, Tree* tree);

}  // namespace jsnap::regexp
