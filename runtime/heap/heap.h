// Allocation. Cells never move, and the machine and interpreter stacks are scanned conservatively,
// so C++ holds plain pointers, interior ones too. Values in malloc memory are not seen.
#pragma once

#include "runtime/heap/value.h"

namespace jsnap {

inline constexpr size_t kCellAlignment = 16;
/// Up to here each multiple of 16 is a size class with a bump allocator that machine code uses too.
inline constexpr size_t kMaxInlineAllocation = 512;

/// A run of zeroed, free cells of one size, as cage offsets.
struct Allocator {
  uint32_t top;
  uint32_t limit;
};

constexpr size_t alignCell(size_t bytes) { return (bytes + kCellAlignment - 1) & ~(kCellAlignment - 1); }
constexpr uint32_t allocatorOffset(size_t bytes) {
  return cage::kAllocators + alignCell(bytes) / kCellAlignment * sizeof(Allocator);
}

/// Refills a run or serves a larger size, and may collect. Ends the process when the heap is full.
[[gnu::returns_nonnull]] void* allocateSlowly(size_t bytes);
/// Null when the heap is full, for sizes that a program chooses.
void* tryAllocate(size_t bytes);

/// Zeroed memory. The caller sets the header, and whatever gives the size, before it allocates again.
inline void* allocate(size_t bytes) {
  if (bytes <= kMaxInlineAllocation) [[likely]] {
    auto* allocator = atOffset<Allocator>(allocatorOffset(bytes));
    const uint32_t cell = allocator->top;
    if (cell != allocator->limit) [[likely]] {
      allocator->top = cell + alignCell(bytes);
      return atOffset<void>(cell);
    }
  }
  return allocateSlowly(bytes);
}

template <class T>
T* allocateCell(size_t trailingBytes = 0) {
  auto* cell = static_cast<T*>(allocate(sizeof(T) + trailingBytes));
  cell->header = Cell::headerFor(T::kKind);
  return cell;
}

void collectGarbage();

/// The part of the cage whose bytes are still compressed in the snapshot.
struct ColdRegion {
  uint32_t start;
  uint32_t size;
  void (*load)(uint32_t offset, uint32_t bytes);
};
constinit inline thread_local ColdRegion coldRegion{};

inline void ensureLoaded(uint32_t offset, uint32_t bytes) {
  if (offset - coldRegion.start < coldRegion.size) coldRegion.load(offset, bytes);
}

}  // namespace jsnap
