#include "runtime/base/out-of-memory.h"

#include <new>

#include "runtime/base/check.h"

namespace jsnap {

void failForLackOfMemory() { fatal("out of memory"); }

void catchFailedAllocations() { std::set_new_handler(failForLackOfMemory); }

}  // namespace jsnap
