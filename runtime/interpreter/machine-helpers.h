// The bodies of the helpers that code/helpers.h lists.
#pragma once

namespace jsnap {

/// Fills Vm::helpers.
void installHelpers();

}  // namespace jsnap
