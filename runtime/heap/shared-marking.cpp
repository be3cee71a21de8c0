#include "runtime/heap/shared-marking.h"

#include <sys/mman.h>

#include <condition_variable>
#include <mutex>

#include "runtime/base/options.h"
#include "runtime/heap/second-thread.h"

namespace jsnap {
namespace {

/// Waking the other thread takes about as long as this many.
constexpr uint32_t kCellsPerTurn = 4096;
constexpr uint32_t kCellsPerStressedTurn = 16;

uint32_t cellsPerTurn() { return options.stressGc ? kCellsPerStressedTurn : kCellsPerTurn; }

/// The second thread may join late, or not at all.
class Team {
 public:
  void lead(Marker& marker);
  void join(Marker& marker, void* stack) {
    std::unique_lock lock(mutex_);
    if (!commitPages(stack, stackBytes_)) return;
    while (takeWork(marker, lock)) work(marker, lock);
  }

 private:
  void work(Marker& marker, std::unique_lock<std::mutex>& lock) {
    working_++;
    lock.unlock();
    for (marker.isShared = true; !marker.isEmpty(); scanMarkedCells(marker, cellsPerTurn())) {
      if (!isWanted_.load(std::memory_order_relaxed)) continue;
      const std::scoped_lock giving(mutex_);
      marker.giveHalf(given_);
      isWanted_ = given_.empty();
      if (!given_.empty()) changed_.notify_one();
    }
    marker.isShared = false;
    lock.lock();
    weakTables_.insert(weakTables_.end(), marker.weakTables->begin(), marker.weakTables->end());
    marker.weakTables->clear();
    if (--working_ == 0) changed_.notify_one();
  }

  /// False once nobody has any.
  bool takeWork(Marker& marker, std::unique_lock<std::mutex>& lock) {
    while (given_.empty() && working_ != 0) {
      isWanted_ = true;
      changed_.wait(lock);
    }
    for (const uint32_t entry : given_) marker.push(entry);
    given_.clear();
    return !marker.isEmpty();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<uint32_t> given_;
  std::vector<uint32_t> weakTables_;
  size_t stackBytes_ = 0;
  unsigned working_ = 0;
  std::atomic<bool> isWanted_ = false;  // Only while nothing is given.
};

Team& team() {
  static auto* const instance = new Team();
  return *instance;
}

void joinTeam() {
  static void* const stack =
      mmap(nullptr, kMarkBits - kMarkStack, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (stack == MAP_FAILED) return;
  std::vector<uint32_t> weakTables;
  Marker marker(weakTables, static_cast<uint32_t*>(stack));
  team().join(marker, stack);
}

void Team::lead(Marker& marker) {
  std::unique_lock lock(mutex_);
  stackBytes_ = markStackBytes();
  offerToSecondThread(joinTeam);
  do {
    work(marker, lock);
  } while (takeWork(marker, lock));
  marker.weakTables->swap(weakTables_);
}

}  // namespace

void markReachable(Marker& marker) {
  scanMarkedCells(marker, 4 * cellsPerTurn());
  if (marker.isEmpty()) return;
  if (hasSecondThread()) return team().lead(marker);
  scanMarkedCells(marker, UINT32_MAX);
}

}  // namespace jsnap
