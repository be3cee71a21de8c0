// Marking on two threads, while the program waits. Each has its own stack, and gives half to the other when that runs
// dry.
#pragma once

#include "runtime/heap/marker.h"

namespace jsnap {

/// Marks all that the marker's cells reach. A small job stays on this thread.
void markReachable(Marker& marker);

}  // namespace jsnap
