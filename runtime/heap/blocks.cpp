#include "runtime/heap/blocks.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <iterator>

#include "runtime/base/poison.h"
#include "runtime/heap/allocator.h"
#include "runtime/heap/collector.h"
#include "runtime/heap/second-thread.h"

namespace jsnap {

void setCageBase(char* base);

namespace {

constexpr size_t kCageSize = size_t{1} << 32;

/// Where the search for free blocks goes on, by the logarithm of their number. They only rise between
/// collections, which keeps searching linear.
constinit uint32_t searchFrom[32 - kBlockShift + 1];

uint32_t findFreeRun(uint32_t bytes) {
  uint32_t& cursor = searchFrom[std::bit_width((bytes - 1) >> kBlockShift)];
  uint32_t start = std::max(cursor, heapBlocks.start);
  for (uint32_t end = start; end - start < bytes && end < heapBlocks.top;) {
    const Block& block = blockAt(end);
    if (block.cellSize == 0) {
      end += kBlockSize;
    } else {
      start = end = block.firstCell + block.extent();
    }
  }
  if (bytes > kHeapEnd - start) return 0;
  cursor = start + bytes;
  return start;
}

/// The kernel zeroes a huge page at its first use. In a heap that is growing, the second thread waits for that instead.
void prepareNextPage() {
  constexpr uint32_t kGrowingHeap =
      16 * kHugePageSize;  // In a smaller one, starting the thread costs more than it saves.
  static constinit std::atomic<uint32_t> prepared = 0;
  const uint32_t next = alignUp(heapBlocks.top, kHugePageSize);
  if (next == prepared || next == kHeapEnd || heapBlocks.top - heapBlocks.start < kGrowingHeap) return;
  prepared = next;
  offerToSecondThread([] { madvise(atOffset<void>(prepared), kHugePageSize, MADV_POPULATE_WRITE); });
}

}  // namespace

void reserveCage() {
  // The slack for alignment stays mapped: it costs nothing, and unmapping it would take two more calls.
  constexpr size_t kSideTables = -kMarkStack;
  void* mapping = mmap(nullptr, kSideTables + 2 * kCageSize, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED) fatal("cannot reserve 9 GiB of address space for the heap; is `ulimit -v` or `-d` set?");
  const auto address = reinterpret_cast<uintptr_t>(mapping);
  setCageBase(static_cast<char*>(mapping) + (alignUp(address + kSideTables, kCageSize) - address));
}

void zeroPages(void* start, size_t bytes) { CHECK(madvise(start, bytes, MADV_DONTNEED) == 0); }

[[gnu::no_sanitize_address]] uint32_t cellContaining(uint32_t offset) {
  if (!heapBlocks.contains(offset)) return 0;
  const Block& block = blockAt(offset);
  if (block.cellSize == 0 || offset >= block.cellsEnd()) return 0;
  const uint32_t cell = offset - (offset - block.firstCell) % block.cellSize;
  return isMarked(cell) || (blockAt(cell).young && atOffset<Cell>(cell)->header != 0) ? cell : 0;
}

Block* takeBlocks(uint32_t cellSize) {
  const uint32_t bytes = std::max(cellSize, kBlockSize);
  const uint32_t start = findFreeRun(bytes);
  if (start == 0) return nullptr;
  for (uint32_t offset = start; offset < start + bytes; offset += kBlockSize) {
    Block& block = blockAt(offset);
    if (offset < heapBlocks.top && block.stale) zeroFreeCells(offset, kBlockSize);
    block = {.cellSize = cellSize, .firstCell = start, .young = true};
  }
  poison(atOffset<void>(start), bytes);
  heapBlocks.top = std::max(heapBlocks.top, start + bytes);
  // A large cell may never be touched.
  if (cellSize <= kMaxSmallCell) prepareNextPage();
  return &blockAt(start);
}

void freeBlocks(Block& first) { std::fill_n(&first, first.extent() / kBlockSize, Block{.stale = true}); }

void rewindFreeBlocks() { std::fill(std::begin(searchFrom), std::end(searchFrom), 0); }

void returnFreeBlocks(size_t keptBytes) {
  constexpr uint32_t kBlocksPerPage = kHugePageSize / kBlockSize;
  size_t freeBytes = 0;
  // Only whole huge pages go back, so that none is split.
  for (uint32_t page = alignUp(heapBlocks.start, kHugePageSize); page < heapBlocks.top; page += kHugePageSize) {
    Block* first = &blockAt(page);
    Block* last = first + kBlocksPerPage;
    const size_t freeCount = std::count_if(first, last, [](const Block& block) { return block.cellSize == 0; });
    if (freeBytes >= keptBytes && freeCount == kBlocksPerPage &&
        std::any_of(first, last, [](const Block& block) { return block.stale; })) {
      zeroPages(atOffset<void>(page), kHugePageSize);
      std::fill(first, last, Block{});
    }
    freeBytes += freeCount * kBlockSize;
  }
}

}  // namespace jsnap
