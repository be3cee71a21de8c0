// Natives whose code is not the program's own. See also `$nativeLibrary`.
#pragma once

#include "runtime/interpreter/native.h"

namespace jsnap {

/// A constructor with an ordinary `prototype`, which cannot be in a snapshot. `data` follows the first slot of its
/// context.
Function* createNativeClosure(NativeFunction body, std::initializer_list<Value> data);

}  // namespace jsnap
