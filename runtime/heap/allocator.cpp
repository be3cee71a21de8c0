// Size classes, each allocating from runs of free cells.
#include "runtime/heap/allocator.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <iterator>
#include <utility>

#include "runtime/base/options.h"
#include "runtime/base/poison.h"
#include "runtime/heap/collector.h"
#include "runtime/heap/old-marking.h"
#include "runtime/heap/pacing.h"
#include "runtime/heap/reservation.h"

namespace jsnap {
namespace {

// Above the inline sizes, a class is the largest size of which a given number fit a block.
constexpr uint8_t kMediumCellsPerBlock[] = {28, 25, 22, 19, 16, 14, 12, 10, 8, 7, 6, 5, 4, 3, 2};
constexpr unsigned kFirstMediumClass = kMaxInlineAllocation / kCellAlignment + 1;
constexpr unsigned kClassCount = kFirstMediumClass + std::size(kMediumCellsPerBlock);
static_assert(cage::kAllocators + kClassCount * sizeof(Allocator) <= cage::kVm);

constexpr uint32_t cellSizeOf(unsigned sizeClass) {
  if (sizeClass < kFirstMediumClass) return sizeClass * kCellAlignment;
  return kBlockSize / kMediumCellsPerBlock[sizeClass - kFirstMediumClass] & ~(kCellAlignment - 1);
}

unsigned sizeClassOf(size_t bytes) {
  if (bytes <= kMaxInlineAllocation) return alignCell(bytes) / kCellAlignment;
  unsigned sizeClass = kFirstMediumClass;
  while (alignCell(bytes) * kMediumCellsPerBlock[sizeClass - kFirstMediumClass] > kBlockSize) sizeClass++;
  return sizeClass;
}

struct SizeClass {
  uint32_t blockEnd;        // Past the last cell of the block being allocated from.
  uint32_t blocksWithRoom;  // A list.
};

struct HeapState {
  Pacing pacing;
  SizeClass classes[kClassCount];
  Allocator linear;
  uint32_t youngBlocks;  // A list.
  size_t limit;
  void (*onFull)();
  /// For AddressSanitizer the cage's allocators stay empty, so that each cell comes here to be unpoisoned.
  Allocator hidden[kAddressSanitizer ? kClassCount : 1];
};
constinit thread_local HeapState heap{};

Allocator* allocators() { return kAddressSanitizer ? heap.hidden : atOffset<Allocator>(cage::kAllocators); }

size_t heapLimit() {
  const size_t room = kHeapEnd - heapBlocks.start;
  const size_t limit = heap.limit != 0 ? heap.limit : options.maxHeapBytes;
  return limit != 0 ? std::min(limit, room) : room;
}

[[noreturn]] void failForLackOfRoom() {
  if (heap.onFull != nullptr) heap.onFull();
  fatal("JavaScript heap out of memory");
}

bool mayCollect() { return CollectionPause::depth == 0 && heap.linear.limit == 0; }

/// The first run of dead cells from `start` in a block with old ones, zeroed. It is empty at the block's end.
Allocator sweepRun(uint32_t start, uint32_t blockEnd, uint32_t cellSize) {
  while (start != blockEnd && isMarked(start)) start += cellSize;
  const uint32_t end = start != blockEnd ? nextMarked(start, blockEnd) : blockEnd;
  zeroFreeCells(start, end - start);
  return {start, end};
}

/// Moves the allocator to the next run of free cells in its block.
bool findRun(Allocator& allocator, uint32_t blockEnd, uint32_t cellSize, uint32_t wantedCells) {
  if (allocator.limit == blockEnd) return false;
  allocator = blockAt(allocator.limit).old ? sweepRun(allocator.limit, blockEnd, cellSize)
                                           : Allocator{allocator.limit, blockEnd};
  if (options.stressGc) allocator.limit = std::min(allocator.limit, allocator.top + (wantedCells + 1) * cellSize);
  heap.pacing.youngBytes += allocator.limit - allocator.top;
  return allocator.top != allocator.limit;
}

void makeYoung(Block& block) {
  block.young = true;
  block.next = std::exchange(heap.youngBlocks, block.firstCell);
}

bool refill(unsigned index, uint32_t wantedCells = 1) {
  SizeClass& sizeClass = heap.classes[index];
  Allocator& allocator = allocators()[index];
  const uint32_t cellSize = cellSizeOf(index);
  while (!findRun(allocator, sizeClass.blockEnd, cellSize, wantedCells)) {
    Block* block = nullptr;
    if (sizeClass.blocksWithRoom != 0) {
      block = &blockAt(sizeClass.blocksWithRoom);
      sizeClass.blocksWithRoom = block->next;
    } else {
      block = takeBlocks(cellSize);
      if (block == nullptr) return false;
      block->sizeClass = index;
    }
    makeYoung(*block);
    allocator = {block->firstCell, block->firstCell};
    sizeClass.blockEnd = block->cellsEnd();
  }
  return true;
}

void* bump(Allocator& allocator, uint32_t bytes) {
  allocator.top += bytes;
  return atOffset<void>(allocator.top - bytes);
}

void* allocateWithoutCollecting(size_t bytes) {
  if (heap.pacing.oldBytes + heap.pacing.youngBytes + bytes > heapLimit()) return nullptr;
  if (bytes <= kMaxSmallCell) {
    const unsigned index = sizeClassOf(bytes);
    return refill(index) ? bump(allocators()[index], cellSizeOf(index)) : nullptr;
  }
  Block* block = takeBlocks(alignUp(bytes, kBlockSize));
  if (block == nullptr) return nullptr;
  makeYoung(*block);
  heap.pacing.youngBytes += block->cellSize;
  return atOffset<void>(block->firstCell);
}

bool reserveWithoutCollecting(Reservation reservation) {
  bool hasRoom = heap.pacing.oldBytes + heap.pacing.youngBytes < heapLimit();
  reservation.forEachSize([&](size_t size, size_t bytes) {
    const unsigned index = sizeClassOf(size);
    // The cells of a run that is too short stay free.
    while (hasRoom && allocators()[index].limit - allocators()[index].top < bytes)
      hasRoom = refill(index, bytes / size);
  });
  return hasRoom;
}

/// Machine code takes these cells at once, which leaves the cage's allocator empty again.
void revealCells(size_t size, size_t bytes) {
  void* cells = bump(allocators()[sizeClassOf(size)], bytes);
  unpoison(cells, bytes);
  *atOffset<Allocator>(allocatorOffset(size)) = {offsetOf(cells), static_cast<uint32_t>(offsetOf(cells) + bytes)};
}

/// False if so little was freed that the program would only crawl from one full collection to the next.
bool collectAsLastResort() {
  collectGarbage();
  return heap.pacing.oldBytes <= heapLimit() - heapLimit() / 32;
}

void* allocateInBlocks(size_t bytes) {
  if (bytes <= kMaxSmallCell) {
    const unsigned index = sizeClassOf(bytes);
    Allocator& allocator = allocators()[index];
    if (allocator.top != allocator.limit) return bump(allocator, cellSizeOf(index));
  }
  if (bytes > heapLimit()) return nullptr;
  collectIfDue(bytes);
  if (void* cell = allocateWithoutCollecting(bytes)) return cell;
  return collectAsLastResort() ? allocateWithoutCollecting(bytes) : nullptr;
}

}  // namespace

void collectIfDue(size_t bytes) {
  if (heap.pacing.isDue(bytes) && mayCollect()) heap.pacing.collectBy(heap.pacing.planNext(heapLimit()));
}

void* tryAllocate(size_t bytes) {
  if (heap.linear.limit != 0) [[unlikely]]
    return alignCell(bytes) <= heap.linear.limit - heap.linear.top ? bump(heap.linear, alignCell(bytes)) : nullptr;
  constexpr size_t kRedZone = kAddressSanitizer ? kCellAlignment : 0;
  void* cell = allocateInBlocks(bytes + kRedZone);
  if (cell != nullptr) unpoison(cell, bytes);
  return cell;
}

void* allocateSlowly(size_t bytes) {
  void* cell = tryAllocate(bytes);
  if (cell == nullptr) failForLackOfRoom();
  return cell;
}

void reserveCells(Reservation reservation) {
  collectIfDue(kCellAlignment);
  if (!reserveWithoutCollecting(reservation) && !(collectAsLastResort() && reserveWithoutCollecting(reservation)))
    failForLackOfRoom();
  if (kAddressSanitizer) reservation.forEachSize(revealCells);
}

void noteExternalBytes(ptrdiff_t change) {
  heap.pacing.externalBytes += change;
  if (change > 0) collectIfDue(0);
}

void limitHeap(size_t bytes, void (*onFull)()) {
  heap.limit = bytes;
  heap.onFull = onFull;
}

void collectGarbage() {
  if (mayCollect()) heap.pacing.collectBy({Generation::All});
}

void noteWaiting() { heap.pacing.noteWaiting(); }

std::vector<Block*> takeYoungBlocks() {
  std::vector<Block*> blocks;
  for (uint32_t next = std::exchange(heap.youngBlocks, 0); next != 0; next = blockAt(next).next)
    blocks.push_back(&blockAt(next));
  return blocks;
}

void retireAllocators(Generation generation) {
  for (unsigned index = 0; index < kClassCount; index++) {
    SizeClass& sizeClass = heap.classes[index];
    const uint32_t unswept = allocators()[index].limit;
    // The collector takes any cell with a header in a young block for a live one.
    if (unswept != sizeClass.blockEnd && blockAt(unswept).old) zeroDeadCells(blockAt(unswept), unswept);
    allocators()[index] = {};
    sizeClass.blockEnd = 0;
    if (generation == Generation::All) sizeClass.blocksWithRoom = 0;
  }
}

void offerBlock(Block& block) {
  uint32_t& list = heap.classes[block.sizeClass].blocksWithRoom;
  block.next = list;
  list = block.firstCell;
}

void zeroFreeCells(uint32_t start, uint32_t bytes) {
  unpoison(atOffset<void>(start), bytes);
  std::memset(atOffset<void>(start), 0, bytes);
  poison(atOffset<void>(start), bytes);
}

void zeroDeadCells(const Block& block, uint32_t from) {
  const uint32_t end = block.cellsEnd();
  while (from != end) from = sweepRun(from, end, block.cellSize).limit;
}

void startHeap(uint32_t firstFree) {
  heapBlocks.start = heapBlocks.top = alignUp(firstFree, kBlockSize);
  heap.pacing.start();
}

void preferHugePages(uint32_t from) {
  // Only a hint: a kernel without huge pages refuses it.
  madvise(atOffset<void>(from), kHeapEnd - from, MADV_HUGEPAGE);
}

void resetHeap() {
  clearCage();
  unpoison(atOffset<void>(heapBlocks.start), heapBlocks.top - heapBlocks.start);
  abandonOldMarking();
  heap = {};
  heapBlocks = {};
  coldRegion = ColdRegion{};
  rewindFreeBlocks();
}

void postponeFirstCollection(size_t bytes) { heap.pacing.youngBudget = bytes; }

void beginLinearAllocation(uint32_t start, uint32_t end) {
  retireAllocators(Generation::Young);
  heap.linear = {start, end};
}

uint32_t endLinearAllocation() { return std::exchange(heap.linear, {}).top; }

size_t allocatedBytes() { return heap.pacing.totalBytes + heap.pacing.youngBytes; }

HeapUsage heapUsage() {
  return {heap.pacing.oldBytes + heap.pacing.youngBytes, heapBlocks.top - heapBlocks.start, heapLimit(),
          heap.pacing.externalBytes};
}

}  // namespace jsnap
