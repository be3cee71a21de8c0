// The second thread zeroes the blocks that a collection has freed, ahead of the allocator. Neither waits for the other.
#pragma once

#include <cstddef>
#include <cstdint>

namespace jsnap {

/// The lowest free blocks, up to so many bytes.
void zeroInBackground(size_t bytes);
/// Puts free blocks out of that thread's reach, and notes which are no longer stale. False if it is at one just now.
bool reclaimFromZeroing(uint32_t start, uint32_t bytes);

}  // namespace jsnap
