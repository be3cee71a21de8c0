// Patterns to trees: the grammar of ECMAScript with Annex B. Errors are worded as V8 words them.
#pragma once

#include <string_view>

#include "runtime/parser/regexp-syntax.h"
#include "runtime/regexp/flags.h"

namespace jsnap::regexp {

class Tree;

/// Returns why the pattern is malformed, or null. Without a tree to fill it only checks, which is much quicker.
const char* parse(std::u16string_view pattern, Flags flags, Tree* tree);

}  // namespace jsnap::regexp
