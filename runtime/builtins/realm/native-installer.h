// Puts every native where the path of its row says; see interpreter/native.h.
#pragma once

#include <string_view>

#include "runtime/objects/vm.h"

namespace jsnap {

/// In the current realm. A constructor X adopts `$XPrototype` if there is one already.
void installNatives();

/// What a path such as "Array.prototype.values" names now; undefined if a part of it is missing.
Value peekPath(std::string_view path);

}  // namespace jsnap
