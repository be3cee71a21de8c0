#include "snapshot/private-pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <span>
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
constinit Pages writable{};
constinit Pages readOnly[3]{};
constinit size_t readOnlyCount = 0;
constinit std::atomic<bool> areReadOnlyTaken = false;
constinit timer_t timer{};

void add(const char* start, size_t size, int protection) {
  if (size == 0) return;
  Pages& pages = (protection & PROT_WRITE) != 0 ? writable : readOnly[readOnlyCount++];
  pages = {const_cast<char*>(start), alignUp<size_t>(size, kPageSize), protection};
}

/// Without the memory for it, the pages stay the file's.
void replaceWithCopy(const Pages& pages) {
  void* copy = mmap(nullptr, pages.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (copy == MAP_FAILED) return;
  madvise(copy, pages.size, MADV_HUGEPAGE);
  madvise(copy, pages.size, MADV_POPULATE_WRITE);
  std::memcpy(copy, pages.start, pages.size);
  if (mprotect(copy, pages.size, pages.protection) != 0 ||
      mremap(copy, pages.size, pages.size, MREMAP_MAYMOVE | MREMAP_FIXED, pages.start) == MAP_FAILED)
    munmap(copy, pages.size);
}

/// Any thread may do this while the program runs.
void replaceReadOnlyPages() {
  if (areReadOnlyTaken.exchange(true)) return;
  for (const Pages& pages : std::span(readOnly, readOnlyCount)) replaceWithCopy(pages);
}

void onTimer(int /*signal*/) {
  const int interrupted = errno;
  if (!areReadOnlyTaken) isSecondThreadStarted() ? offerToSecondThread(replaceReadOnlyPages) : replaceReadOnlyPages();
  if (writable.size != 0 && unseenWriters == 0) replaceWithCopy(std::exchange(writable, {}));
  // Another offer may take the place of this one.
  if (writable.size != 0 || !areReadOnlyTaken) timer_settime(timer, 0, &kNextTry, nullptr);
  errno = interrupted;
}

}  // namespace

void makePagesPrivateSoon(const SnapshotFile& file, const SnapshotFile* image) {
  // The kernel lets nobody write a running executable.
  if (file.isInsideExecutable()) return;
  // The file's own code and heap are never read again; the start image may be, by a worker.
  const format::Extent& mapped = *file.image().mapped();
  const size_t cold = std::min(file.size(), alignUp<size_t>(mapped.file_offset() + mapped.stored_size(), kPageSize));
  add(file.bytes(), std::min<size_t>(file.image().written()->file_offset(), cold), PROT_READ);
  add(file.bytes() + cold, file.size() - cold, PROT_READ);
  const auto addIfMapped = [](const format::Extent& part, uint32_t position, int protection) {
    if (part.stored_size() == part.size()) add(atOffset<char>(position), part.size(), protection);
  };
  if (image != nullptr) {
    addIfMapped(*image->image().code(), cage::kCode, PROT_READ | PROT_EXEC);
    addIfMapped(*image->image().mapped(), image->image().mapped()->position(), PROT_READ | PROT_WRITE);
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
