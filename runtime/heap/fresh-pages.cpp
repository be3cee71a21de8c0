#include "runtime/heap/fresh-pages.h"

#include <sys/mman.h>

#include <atomic>

#include "runtime/base/clock.h"
#include "runtime/base/options.h"
#include "runtime/heap/blocks.h"
#include "runtime/heap/second-thread.h"

namespace jsnap {
namespace {

/// In nanoseconds: more than its small pages would have taken.
constexpr uint64_t kSlowPage = 1'500'000;
/// After a slow page, so many bytes or as many as the heap has come in small ones. Then a huge one is tried again.
constexpr uint32_t kSmallPagesRun = 32 << 20;

/// In a smaller one, starting the second thread costs more than it saves.
constexpr uint32_t kGrowingHeap = 2 * kHugePageSize;

/// Where the present run of small pages ends. The second thread writes the first thread's too.
constinit thread_local std::atomic<uint32_t> smallPagesEnd = 0;

constinit thread_local uint32_t expectedBytes = 0;

/// It may be in use by now. Unlike madvise, a fault takes no lock that installing machine code would wait for.
[[gnu::no_sanitize_address]] void touch(uint32_t offset) {
  asm volatile("lock orb $0, %0" : "+m"(*atOffset<char>(offset)));
}

void tryHugePage(uint32_t page, std::atomic<uint32_t>& runEnd) {
  const uint64_t start = monotonicNanoseconds();
  touch(page);
  if (monotonicNanoseconds() - start < kSlowPage) return;
  const uint32_t next = page + kHugePageSize;
  const uint32_t run = std::min(std::max(kSmallPagesRun, next - cage::kCells), kHeapEnd - next);
  madvise(atOffset<void>(next), run, MADV_NOHUGEPAGE);
  runEnd = next + run;
}

/// Whether the second thread should touch it: one that stays unused is wasted memory.
bool isWorthPopulating(uint32_t page) {
  const uint32_t bytes = page - heapBlocks.start;
  if (isFreshMemoryCostly()) return true;
  if (bytes + kHugePageSize / 2 < expectedBytes) return expectedBytes > kGrowingHeap;
  return bytes > expectedBytes + 2 * kGrowingHeap;
}

/// The kernel zeroes a page at its first use. In a heap that is growing, the second thread waits for that instead.
void populateAhead(uint32_t page) {
  static constinit std::atomic<uint32_t> offered = 0;
  static constinit std::atomic<std::atomic<uint32_t>*> runEnd = nullptr;
  if (!isWorthPopulating(page) || !hasSecondThread()) return;
  offered = page;
  runEnd = &smallPagesEnd;
  offerToSecondThread([] {
    constexpr uint32_t kSlice = kHugePageSize / 8;
    const uint32_t next = offered;
    if (next >= *runEnd) return tryHugePage(next, *runEnd);
    for (uint32_t done = 0; done < kHugePageSize; done += kSlice)
      madvise(atOffset<void>(next + done), kSlice, MADV_POPULATE_WRITE);
  });
}

}  // namespace

void prepareFirstPage(uint32_t offset) { tryHugePage(offset & ~(kHugePageSize - 1), smallPagesEnd); }

void expectHeapBytes(uint32_t bytes) {
  expectedBytes = bytes;
  if (bytes > kGrowingHeap) populateAhead(alignUp(heapBlocks.start, kHugePageSize));
}

void prepareFreshPages(uint32_t oldTop, uint32_t newTop, uint32_t committedEnd) {
  const uint32_t page = alignUp(oldTop, kHugePageSize);
  if (page >= newTop || options.isBuilding) return;
  if (page >= smallPagesEnd) tryHugePage(page, smallPagesEnd);
  // A large cell may never be touched.
  if (newTop - oldTop <= kHugePageSize && page + kHugePageSize < committedEnd) populateAhead(page + kHugePageSize);
}

bool isFreshMemoryCostly() { return smallPagesEnd != 0; }

}  // namespace jsnap
