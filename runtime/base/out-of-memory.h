// Under a cap on memory, a failed allocation outside the heap ends the process with a message and not with a signal.
#pragma once

namespace jsnap {

/// Covers `new`. The compiler's library has a C++ runtime of its own, and gives it failForLackOfMemory itself.
void catchFailedAllocations();
[[noreturn]] void failForLackOfMemory();

}  // namespace jsnap
