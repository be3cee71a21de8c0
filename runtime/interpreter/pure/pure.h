// What the pure helpers have in common. Only pure-helpers.cpp includes this folder.
#pragma once

#include <utility>

#include "runtime/interpreter/machine-helpers.h"

// A pure helper's fast path saves only the registers that it uses, provided that all it calls is pure too.
#define PURE [[clang::preserve_most, gnu::noinline]] static

namespace jsnap::helpers {

/// Null where `allocate` would make a call.
template <class T>
[[gnu::always_inline]] inline T* allocateQuickly(size_t bytes) {
  auto* allocator = atOffset<Allocator>(allocatorOffset(bytes));
  return allocator->top != allocator->limit
             ? atOffset<T>(std::exchange(allocator->top, allocator->top + alignCell(bytes)))
             : nullptr;
}

}  // namespace jsnap::helpers
