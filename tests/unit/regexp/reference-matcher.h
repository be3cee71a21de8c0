// The specification's matchers, continuation for continuation, on a tree that nothing has simplified.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/regexp/tree.h"

namespace jsnap::regexp {

/// The start and end of each group, -1 where it is unset; empty when there is no match.
using Groups = std::vector<int32_t>;

/// Nothing if the search backtracks too much to be worth waiting for.
std::optional<Groups> referenceSearch(const Tree& tree, Flags flags, std::u16string_view subject, int32_t start);

}  // namespace jsnap::regexp
