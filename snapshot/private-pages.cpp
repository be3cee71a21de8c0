#include "snapshot/private-pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "runtime/base/unseen-writes.h"
#include "runtime/heap/blocks.h"
#include "runtime/heap/second-thread.h"

namespace jsnap {
namespace {

/// By then the copying is a few percent of the run at most.
constexpr itimerspec kFirstTry{.it_value = {0, 300'000'000}};
constexpr itimerspec kNextTry{.it_value = {0, 50'000'000}};

struct Pages {
  char* start;
  size_t size;
  int protection;
};
/// Two parts each: the file's own view, which any thread may replace, and the code and the heap, which the program
/// writes.
constinit std::array<Pages, 2> viewed{};
constinit std::array<Pages, 2> written{};
constinit std::atomic<bool> isViewTaken = false;
constinit bool areWrittenPrivate = false;
constinit timer_t timer{};

Pages pagesAt(const char* start, size_t size, int protection) {
  return {const_cast<char*>(start), alignUp<size_t>(size, kPageSize), protection};
}

/// Without the memory for it, the pages stay the file's.
void replaceWithCopy(const Pages& pages) {
  if (pages.size == 0) return;
  void* copy = mmap(nullptr, pages.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (copy == MAP_FAILED) return;
  madvise(copy, pages.size, MADV_HUGEPAGE);
  madvise(copy, pages.size, MADV_POPULATE_WRITE);
  std::memcpy(copy, pages.start, pages.size);
  if (mprotect(copy, pages.size, pages.protection) != 0 ||
      mremap(copy, pages.size, pages.size, MREMAP_MAYMOVE | MREMAP_FIXED, pages.start) == MAP_FAILED)
    munmap(copy, pages.size);
}

void replaceView() {
  if (!isViewTaken.exchange(true)) std::ranges::for_each(viewed, replaceWithCopy);
}

void onTimer(int /*signal*/) {
  const int interrupted = errno;
  if (!isViewTaken) isSecondThreadStarted() ? offerToSecondThread(replaceView) : replaceView();
  if (unseenWriters == 0 && !std::exchange(areWrittenPrivate, true)) std::ranges::for_each(written, replaceWithCopy);
  // Another offer may take the place of this one.
  if (!areWrittenPrivate || !isViewTaken) timer_settime(timer, 0, &kNextTry, nullptr);
  errno = interrupted;
}

}  // namespace

void makePagesPrivateSoon(const SnapshotFile& file, const SnapshotFile* image) {
  // The kernel lets nobody write a running executable.
  if (file.isInsideExecutable()) return;
  // The file's own code and heap are never read again; the start image may be, by a worker.
  const format::Extent& mapped = *file.image().mapped();
  const size_t cold = std::min(file.size(), alignUp<size_t>(mapped.file_offset() + mapped.stored_size(), kPageSize));
  viewed = {pagesAt(file.bytes(), std::min<size_t>(file.image().written()->file_offset(), cold), PROT_READ),
            pagesAt(file.bytes() + cold, file.size() - cold, PROT_READ)};
  const auto ifMapped = [](const format::Extent& part, uint32_t position, int protection) {
    return pagesAt(atOffset<char>(position), part.stored_size() == part.size() ? part.size() : 0, protection);
  };
  if (image != nullptr) {
    written = {ifMapped(*image->image().code(), cage::kCode, PROT_READ | PROT_EXEC),
               ifMapped(*image->image().mapped(), image->image().mapped()->position(), PROT_READ | PROT_WRITE)};
  }
  struct sigaction action{};
  action.sa_handler = onTimer;
  action.sa_flags = SA_RESTART;
  sigfillset(&action.sa_mask);
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGRTMAX - 1;
  event._sigev_un._tid = gettid();
  if (sigaction(event.sigev_signo, &action, nullptr) == 0 && timer_create(CLOCK_MONOTONIC, &event, &timer) == 0)
    timer_settime(timer, 0, &kFirstTry, nullptr);
}

}  // namespace jsnap
