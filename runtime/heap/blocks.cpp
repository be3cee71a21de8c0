#include "runtime/heap/blocks.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <iterator>

#include "runtime/base/poison.h"
#include "runtime/heap/allocator.h"
#include "runtime/heap/background-zeroing.h"
#include "runtime/heap/collector.h"
#include "runtime/heap/fresh-pages.h"

namespace jsnap {

void setCageBase(char* base);

namespace {

constexpr size_t kCageSize = size_t{1} << 32;
constexpr char kRefusedMemory[] = "the system refuses memory for the heap; is `ulimit -d` set?";

/// Where the search for free blocks goes on, by the logarithm of their number. They only rise between
/// collections, which keeps searching linear.
constinit thread_local uint32_t searchFrom[32 - kBlockShift + 1];

// The slack for alignment stays mapped: it costs nothing, and unmapping it would take two more calls.
constexpr size_t kReservedBytes = -kMarkStack + 2 * kCageSize;
constinit thread_local void* reservation = nullptr;
constinit thread_local uint32_t committedEnd = cage::kCells;

bool tryCommitCells(uint32_t end) {
  constexpr uint64_t kStep = 32 * kHugePageSize;
  if (end <= committedEnd) return true;
  const uint32_t next = std::min<uint64_t>(alignUp(end + kStep, kHugePageSize), kHeapEnd);
  if (!commitPages(atOffset<void>(committedEnd), next - committedEnd)) return false;
  committedEnd = next;
  return true;
}

/// A read-only mapping counts neither as data nor against the system's commit limit, and speculative loads stay safe.
void* reserve(void* address, size_t bytes, int flags) {
  void* mapping = mmap(address, bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
  if (mapping == MAP_FAILED) fatal("cannot reserve 9 GiB of address space for the heap; is `ulimit -v` set?");
  return mapping;
}

void commitTables(char* base) {
  if (!commitPages(base + kMarkBits, cage::kCode - kMarkBits)) fatal(kRefusedMemory);
}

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

}  // namespace

void reserveCage() {
  reservation = reserve(nullptr, kReservedBytes, 0);
  const auto address = reinterpret_cast<uintptr_t>(reservation);
  char* base = static_cast<char*>(reservation) + (alignUp(address - kMarkStack, kCageSize) - address);
  commitTables(base);
  setCageBase(base);
}

void releaseCage() {
  unpoison(atOffset<void>(heapBlocks.start), heapBlocks.top - heapBlocks.start);
  munmap(reservation, kReservedBytes);
}

void shareCageWithForks(bool shares) { madvise(reservation, kReservedBytes, shares ? MADV_DOFORK : MADV_DONTFORK); }

void clearCage() {
  reserve(cageBase + kMarkBits, kHeapEnd - kMarkBits, MAP_FIXED);
  commitTables(cageBase);
  committedEnd = cage::kCells;
}

void HeapAccess::adopt() const {
  setCageBase(base);
  heapBlocks = {start, start};
}

bool commitPages(void* start, size_t bytes) { return mprotect(start, bytes, PROT_READ | PROT_WRITE) == 0; }

void commitCells(uint32_t end) {
  if (!tryCommitCells(end)) fatal(kRefusedMemory);
}

void zeroPages(void* start, size_t bytes) { CHECK(madvise(start, bytes, MADV_DONTNEED) == 0); }

[[gnu::no_sanitize_address]] uint32_t cellContaining(uint32_t offset) {
  if (!heapBlocks.contains(offset)) return 0;
  const Block& block = blockAt(offset);
  if (block.cellSize == 0 || offset >= block.cellsEnd()) return 0;
  const uint32_t cell = offset - (offset - block.firstCell) % block.cellSize;
  return mayBeLive(cell) ? cell : 0;
}

Block* takeBlocks(uint32_t cellSize) {
  const uint32_t bytes = std::max(cellSize, kBlockSize);
  uint32_t start = findFreeRun(bytes);
  while (start != 0 && !reclaimFromZeroing(start, bytes)) start = findFreeRun(bytes);
  if (start == 0 || !tryCommitCells(start + bytes)) return nullptr;
  for (uint32_t offset = start; offset < start + bytes; offset += kBlockSize) {
    Block& block = blockAt(offset);
    if (offset < heapBlocks.top && block.stale) zeroFreeCells(offset, kBlockSize);
    block = {.cellSize = cellSize, .firstCell = start, .young = true};
  }
  prepareFreshPages(heapBlocks.top, start + bytes, committedEnd);
  poison(atOffset<void>(start), bytes);
  heapBlocks.top = std::max(heapBlocks.top, start + bytes);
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
