// Maps, sets and their weak forms, as other parts of the engine see them.
#pragma once

#include "runtime/objects/object.h"

namespace jsnap {

/// Brings the hash table of a collection up to date with SavedState::layoutEpoch, so that its first
/// use need not. It ignores other objects, and allocates nothing in the heap.
void rehashCollection(Object* object);

}  // namespace jsnap
