#include "runtime/base/out-of-memory.h"

#include <gmp.h>

#include <cstdlib>
#include <new>

#include "runtime/base/check.h"

namespace jsnap {
namespace {

void* required(void* memory) {
  if (memory == nullptr) failForLackOfMemory();
  return memory;
}

}  // namespace

void failForLackOfMemory() { fatal("out of memory"); }

void catchFailedAllocations() {
  std::set_new_handler(failForLackOfMemory);
  mp_set_memory_functions([](size_t size) { return required(std::malloc(size)); },
                          [](void* old, size_t /*oldSize*/, size_t size) { return required(std::realloc(old, size)); },
                          nullptr);
}

}  // namespace jsnap
