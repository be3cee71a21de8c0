// The collected part of the cage, in blocks. A block holds cells of one size, or a part of one large cell.
// The table of blocks, the mark bits and the mark stack lie before the card table, outside the cage.
#pragma once

#include <algorithm>

#include "runtime/heap/heap.h"

namespace jsnap {

inline constexpr unsigned kBlockShift = 14;
inline constexpr uint32_t kBlockSize = 1 << kBlockShift;
inline constexpr uint32_t kCardSize = 1 << cage::kCardShift;
inline constexpr uint32_t kPageSize = 4096;
inline constexpr uint32_t kHugePageSize = 2 << 20;
inline constexpr uint32_t kMaxSmallCell = kBlockSize / 2;
inline constexpr uint32_t kHeapEnd = 0U - kHugePageSize;

template <class T>
constexpr T alignUp(T value, size_t alignment) {
  return (value + alignment - 1) & ~static_cast<T>(alignment - 1);
}

struct Block {
  uint32_t cellSize;   // Zero when free.
  uint32_t firstCell;  // For a later block of a large cell, in an earlier block.
  uint32_t next;       // In the list of young blocks, or in its size class's of those with room.
  bool young;          // Allocated from since the last collection; by the next, its free cells are zero.
  bool old;            // Has marked cells.
  bool stale;          // Free, but not zeroed.
  uint8_t sizeClass;

  bool isLarge() const { return cellSize > kMaxSmallCell; }
  /// The bytes from firstCell that this block, or run of blocks, covers.
  uint32_t extent() const { return isLarge() ? cellSize : kBlockSize; }
  /// The offset past its last cell.
  uint32_t cellsEnd() const { return firstCell + extent() / cellSize * cellSize; }
};

inline constexpr ptrdiff_t kBlockTable = cage::kCardTable - (sizeof(Block) << (32 - kBlockShift));
inline constexpr ptrdiff_t kMarkBits = kBlockTable - (ptrdiff_t{1} << 32) / kCellAlignment / 8;
/// Room for an entry for each cell. Only what is used takes memory.
inline constexpr ptrdiff_t kMarkStack = kMarkBits - (ptrdiff_t{1} << 32) / kCellAlignment * sizeof(uint32_t);
inline constexpr uint32_t kBytesPerMarkWord = 64 * kCellAlignment;

inline Block& blockAt(uint32_t offset) {
  return reinterpret_cast<Block*>(cageBase + kBlockTable)[offset >> kBlockShift];
}
inline uint8_t& cardAt(uint32_t offset) {
  return reinterpret_cast<uint8_t*>(cageBase + cage::kCardTable)[offset >> cage::kCardShift];
}
inline uint64_t& markWordAt(uint32_t offset) {
  return reinterpret_cast<uint64_t*>(cageBase + kMarkBits)[offset / kBytesPerMarkWord];
}
inline uint64_t markBitOf(uint32_t cell) { return uint64_t{1} << (cell / kCellAlignment % 64); }
/// Marks are sticky: between full collections, a marked cell is an old one.
inline bool isMarked(uint32_t cell) { return (markWordAt(cell) & markBitOf(cell)) != 0; }

/// The first marked cell from `start` on, or else `end`.
inline uint32_t nextMarked(uint32_t start, uint32_t end) {
  uint64_t bits = markWordAt(start) & (0 - markBitOf(start));
  for (uint32_t word = start & ~(kBytesPerMarkWord - 1);; bits = markWordAt(word)) {
    if (bits != 0) return std::min<uint32_t>(end, word + std::countr_zero(bits) * kCellAlignment);
    word += kBytesPerMarkWord;
    if (word >= end) return end;
  }
}

struct BlockRange {
  uint32_t start;  // Everything below is permanent.
  uint32_t top;    // No block from here up has been used.

  bool contains(uint32_t offset) const { return offset - start < top - start; }
};
constinit inline thread_local BlockRange heapBlocks{};

/// What a thread needs to help with the heap of the thread that made this.
struct HeapAccess {
  char* base = cageBase;
  uint32_t start = heapBlocks.start;

  /// As for reserveCage, the caller must not itself touch the cage.
  void adopt() const;
};

/// Each block in use, and the first of each large cell.
template <class Visitor>
void forEachBlock(Visitor&& visit) {
  for (uint32_t offset = heapBlocks.start; offset < heapBlocks.top;) {
    Block& block = blockAt(offset);
    offset += block.extent();
    if (block.cellSize != 0) visit(block);
  }
}

/// Of the place of a cell in a block.
[[gnu::no_sanitize_address]] inline bool mayBeLive(uint32_t cell) {
  return isMarked(cell) || (blockAt(cell).young && atOffset<Cell>(cell)->header != 0);
}
/// The cell that holds this offset, or zero if that is free or was found dead.
uint32_t cellContaining(uint32_t offset);

/// Zeroed blocks for cells of this size: one, or as many as a large cell fills. Null when the cage is full.
Block* takeBlocks(uint32_t cellSize);
void freeBlocks(Block& first);
/// Makes takeBlocks look from the lowest block again.
void rewindFreeBlocks();
/// Gives free blocks back to the system, but for the lowest `keptBytes`.
void returnFreeBlocks(size_t keptBytes);
/// Makes the address space writable, and so charges it to the process. False if the system refuses.
bool commitPages(void* start, size_t bytes);
/// The bytes of mark stack that a collection may need.
inline size_t markStackBytes() { return size_t{heapBlocks.top - heapBlocks.start} / kCellAlignment * sizeof(uint32_t); }
void zeroPages(void* start, size_t bytes);

}  // namespace jsnap
