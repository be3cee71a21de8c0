// Marking the whole heap in steps, each inside a young collection, so that no pause follows the size of the heap.
//
// It has marks of its own, since the usual ones go on telling old from young. The write barrier's cards tell it too
// which cells have changed since it scanned them. So once a step has seen the roots and those cells, and has emptied
// the stack, all that is reachable is marked, and its marks become the usual ones.
#pragma once

#include <span>

#include "runtime/heap/marker.h"

namespace jsnap {

bool isMarkingOld();
void abandonOldMarking();

/// Begins if need be. Everything that is alive is old now, and the cards of the `dirty` cells are still set.
/// True if that was the last step, after which weak references are cleared too.
bool stepOldMarking(const FoundRoots& roots, std::span<const uint32_t> dirty, size_t cells);

}  // namespace jsnap
