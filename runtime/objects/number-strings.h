// The texts of the numbers that were converted lately.
#pragma once

#include "runtime/objects/vm.h"

namespace jsnap {

/// A number and its string. An int32 is its own hash.
inline Value* numberStringEntry(uint32_t hash) {
  return &vm().numberStrings[2 * (hash % (std::size(vm().numberStrings) / 2))];
}

}  // namespace jsnap
