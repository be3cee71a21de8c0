// Transitions are collected only once there are very many, so those that a program's data can cause are limited.
#pragma once

#include "runtime/objects/vm.h"

namespace jsnap {

inline constexpr uint32_t kMaxComputedTransitions = 30000;

/// Counts one more, unless `limit` have been made.
inline bool spendTransition(uint32_t limit = kMaxComputedTransitions) {
  if (vm().saved.computedTransitions >= limit) return false;
  vm().saved.computedTransitions++;
  return true;
}

}  // namespace jsnap
