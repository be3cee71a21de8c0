#include "runtime/heap/fresh-pages.h"

#include <sys/mman.h>

#include <ctime>

#include "runtime/heap/blocks.h"

namespace jsnap {
namespace {

/// What as many small pages cost, with a margin.
constexpr int64_t kDearNanoseconds = 1'000'000;
/// Past this, a run is long enough to gain more from huge pages than they cost.
constexpr uint32_t kShortRunBytes = 32 << 20;
/// One call for many small pages takes half as long as their faults.
constexpr uint32_t kSmallPagesStep = 128 << 10;

struct FreshPages {
  uint32_t endOfShortRun;
  uint32_t touchedEnd;
  bool areSmall;
};
constinit thread_local FreshPages pages{};

/// Time in which another process ran does not count.
int64_t busyNanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

void advise(uint32_t start, uint32_t end, int advice) { madvise(atOffset<void>(start), end - start, advice); }

}  // namespace

void touchFreshPages(uint32_t start, uint32_t end) {
  if (pages.endOfShortRun == 0) pages.endOfShortRun = alignUp(start, kHugePageSize) + kShortRunBytes;
  if (end <= pages.touchedEnd) return;
  if (end > pages.endOfShortRun) {
    // The kernel may join them later.
    if (pages.areSmall) advise(pages.endOfShortRun - kShortRunBytes, pages.endOfShortRun, MADV_HUGEPAGE);
    pages.touchedEnd = UINT32_MAX;
    return;
  }
  uint32_t page = alignUp(std::max(start, pages.touchedEnd), pages.areSmall ? kPageSize : kHugePageSize);
  for (; !pages.areSmall && page < end; page += kHugePageSize) {
    const int64_t before = busyNanoseconds();
    advise(page, page + kPageSize, MADV_POPULATE_WRITE);
    pages.areSmall = busyNanoseconds() - before > kDearNanoseconds;
    if (pages.areSmall) advise(page + kHugePageSize, pages.endOfShortRun, MADV_NOHUGEPAGE);
  }
  pages.touchedEnd = std::max(page, alignUp(end, kSmallPagesStep));
  if (page < end) advise(page, pages.touchedEnd, MADV_POPULATE_WRITE);
}

}  // namespace jsnap
