#include "snapshot/check-ahead.h"

#include <sched.h>

#include <algorithm>
#include <utility>

#include "runtime/base/clock.h"

namespace jsnap {
namespace {

/// Fewer take less time than starting and ending a thread.
constexpr uint32_t kLeastStamps = 256;
/// What lies further ahead would mostly be wasted, when the epoch ends.
constexpr size_t kWindow = 64;
constexpr size_t kLongestLeap = 16;
/// In nanoseconds. Waking the thread costs the program more than a check does.
constexpr uint64_t kWakefulFor = 1'000'000;

}  // namespace

CheckAhead* CheckAhead::start(const PlacedTree& tree, const Stamps& stamps, uint64_t identity) {
  if (stamps.countRecorded() < kLeastStamps || !otherCores()) return nullptr;
  auto* ahead = new CheckAhead(tree, stamps, identity);
  const bool isStarted =
      ahead->thread_.start([](void* self) -> void* { static_cast<CheckAhead*>(self)->serve(); }, ahead);
  return isStarted ? ahead : nullptr;
}

void CheckAhead::follow(uint32_t epoch, uint32_t rank) {
  thread_.keepApart();
  place_ = {epoch, rank};
  if (isAsleep_ != 0 && isAsleep_.exchange(0) != 0) isAsleep_.notify_one();
}

std::vector<uint32_t> CheckAhead::entriesByRank() const {
  std::vector<uint32_t> entries;
  for (uint32_t index = 0; index < tree_.size(); index++) {
    if (stamps_.rankOf(index) != 0) entries.push_back(index);
  }
  std::ranges::sort(entries, {}, [this](uint32_t index) { return stamps_.rankOf(index); });
  return entries;
}

void CheckAhead::awaitChange(Place seen) {
  for (const uint64_t end = monotonicNanoseconds() + kWakefulFor; monotonicNanoseconds() < end; sched_yield()) {
    if (place_.load() != seen) return;
  }
  isAsleep_ = 1;
  if (place_.load() == seen) isAsleep_.wait(1);
}

void CheckAhead::check(uint32_t index, uint32_t epoch) {
  struct stat status{};
  if (matchedIn_[index] != epoch && lstat(tree_.pathOf(tree_[index]).c_str(), &status) == 0 &&
      stamps_.match(index, status, stampedContent(tree_[index], identity_)))
    matchedIn_[index] = epoch;
}

void CheckAhead::serve() {
  const std::vector<uint32_t> entries = entriesByRank();
  const auto rankOf = [this](uint32_t index) { return stamps_.rankOf(index); };
  uint32_t epoch = 0;
  size_t next = 0;
  size_t leap = 1;
  while (true) {
    const Place place = place_;
    const size_t wanted = std::ranges::upper_bound(entries, place.rank, {}, rankOf) - entries.begin();
    if (std::exchange(epoch, place.epoch) != place.epoch || next > wanted + kWindow) {
      next = wanted;
      leap = 1;
    } else if (next <= wanted && next < entries.size()) {
      // The program has caught up. It gets some to check by itself, or both threads would check the same.
      leap = std::min(2 * leap, kLongestLeap);
      next = wanted + leap;
    }
    if (epoch != 0 && next < std::min(wanted + kWindow, entries.size())) {
      check(entries[next++], epoch);
    } else {
      awaitChange(place);
    }
  }
}

}  // namespace jsnap
