#include "runtime/heap/pacing.h"

#include <cstdio>
#include <utility>

#include "runtime/base/clock.h"
#include "runtime/base/options.h"
#include "runtime/heap/background-zeroing.h"
#include "runtime/heap/collection-log.h"
#include "runtime/heap/fresh-pages.h"
#include "runtime/heap/old-marking.h"

namespace jsnap {
namespace {

constexpr size_t kMiB = 1 << 20;
constexpr size_t kFirstCollectionBytes = 20 * kMiB;
constexpr size_t kMinNurseryBytes = 12 * kMiB;
constexpr size_t kMaxNurseryBytes = 64 * kMiB;
constexpr size_t kMaxChurningBytes = 192 * kMiB;
constexpr size_t kMinFullCollectionBytes = 48 * kMiB;
constexpr size_t kFixedFullCost = kMiB / 2;
constexpr size_t kCostPerDirtyCell = 32;

/// Up to here a whole collection is about as short as a step.
constexpr size_t kSmallHeapBytes = 16 * kMiB;
constexpr size_t kMinInteractiveNurseryBytes = kMiB;
constexpr uint64_t kWantedPause = 4'000'000;
/// For so many nanoseconds after it has waited, a program counts as one that waits.
constexpr uint64_t kInteractiveFor = 1'000'000'000;
constexpr size_t kTypicalCellBytes = 32;

}  // namespace

void Pacing::start() {
  youngBudget = options.stressGc ? 0 : kFirstCollectionBytes;
  oldBudget_ = kMinFullCollectionBytes;
}

size_t Pacing::newBytes() const { return youngBytes + externalBytes - std::min(externalBytes, oldExternalBytes_); }

bool Pacing::isDue(size_t moreBytes) const {
  // A short run does best without a collection, unless memory costs more than marking does.
  const bool isEarly = totalBytes == 0 && youngBudget == kFirstCollectionBytes && isFreshMemoryCostly();
  return newBytes() != 0 && newBytes() + moreBytes > (isEarly ? kMinNurseryBytes : youngBudget);
}

void Pacing::noteWaiting() {
  if (hasWaited_) return;
  hasWaited_ = true;
  // The budget was for a program that does not wait, and much of it may survive.
  if (oldBytes > kSmallHeapBytes && expectedSurvivors_ > kMinNurseryBytes)
    youngBudget = std::min(youngBudget, kMinNurseryBytes);
}

Pacing::Plan Pacing::planNext(size_t limitBytes) const {
  if (options.stressGc) {
    constexpr size_t kRound = 16;
    const bool steps = isMarkingOld() || stats.collections % kRound == kRound / 4;
    if (stats.collections % kRound == kRound - 1) return {Generation::All};
    return {Generation::Young, steps ? oldBytes / kTypicalCellBytes / 4 + 1 : 0};
  }
  const size_t expected = oldBytes + oldExternalBytes_ + expectedSurvivors_;
  const bool isFullDue = expected > oldBudget_ || youngCost_ > fullCost_;
  const bool isInteractive = oldBytes > kSmallHeapBytes && (hasWaited_ || monotonicNanoseconds() < interactiveUntil_);
  if (!isInteractive) return {isFullDue || isMarkingOld() ? Generation::All : Generation::Young};
  // Steps need room to spare, so near the limit they begin before the heap has doubled.
  const size_t room = limitBytes - std::min(limitBytes, oldBytes);
  const size_t liveBytes = fullCost_;
  if (!isFullDue && !isMarkingOld() && (room > oldBytes / 2 || oldBytes < liveBytes + room / 2))
    return {Generation::Young};
  // They end before the old has grown by half, or by half of the room.
  const size_t allowed = std::min(oldBytes, room) / 2 + 1;
  return {Generation::Young,
          std::max(newBytes(), kMinInteractiveNurseryBytes) * oldBytes / allowed / kTypicalCellBytes};
}

void Pacing::learn(const Collection& collection, uint64_t nanoseconds) {
  const size_t marked = collection.markedBytes;
  const size_t survived = marked - std::min(marked, oldBytes);
  bool isSteady = false;
  if (collection.generation == Generation::All || oldBytes == 0) {
    isSteady = marked < fullCost_ + fullCost_ / 4;
    fullCost_ = marked + kFixedFullCost;
    youngCost_ = 0;
  } else {
    youngCost_ += survived + collection.dirtyCells * kCostPerDirtyCell;
  }
  if (collection.generation == Generation::All) {
    // A full collection cannot measure it, so the guess fades until a young one is tried.
    expectedSurvivors_ -= expectedSurvivors_ / 16;
    // Where most young cells survive and yet the heap does not grow, only full collections free any. They then come
    // no oftener than with a young one between.
    if (isSteady && expectedSurvivors_ > youngBudget / 2 && monotonicNanoseconds() >= interactiveUntil_) {
      const size_t budget = std::max(youngBudget, std::min(3 * marked, kMaxChurningBytes));
      expectedSurvivors_ = expectedSurvivors_ / (youngBudget / kMiB + 1) * (budget / kMiB + 1);
      youngBudget = budget;
    }
    oldBudget_ = std::max(kMinFullCollectionBytes, 2 * marked);
    returnFreeBlocks(oldBudget_ - marked + 2 * youngBudget);
    oldBudget_ += 2 * externalBytes;
    return;
  }
  // The more survives, the longer the next cells get to die. Looking at the cards costs a little for each old block.
  expectedSurvivors_ = survived;
  youngBudget = std::clamp(8 * survived, kMinNurseryBytes, kMaxNurseryBytes) + marked / 32;
  if (marked > kSmallHeapBytes && monotonicNanoseconds() < interactiveUntil_) {
    const size_t affordable = newBytes() * kWantedPause / std::max(nanoseconds, kWantedPause / 2);
    youngBudget = std::clamp(affordable, kMinInteractiveNurseryBytes, youngBudget);
  }
}

void Pacing::collectBy(Plan plan) {
  const uint64_t start = monotonicNanoseconds();
  if (std::exchange(hasWaited_, false)) interactiveUntil_ = start + kInteractiveFor;
  const size_t before = oldBytes + youngBytes;
  const Collection collection = collect(plan.generation, oldBytes, plan.stepCells);
  learn(collection, monotonicNanoseconds() - start);
  totalBytes += std::exchange(youngBytes, 0);
  oldBytes = collection.markedBytes;
  oldExternalBytes_ = externalBytes;
  // Under stress the intervals grow slowly, so that a long program ends.
  if (options.stressGc) youngBudget = 1024 + totalBytes / 256;
  zeroInBackground(youngBudget);

  const uint64_t elapsed = monotonicNanoseconds() - start;
  const bool isFull = collection.generation == Generation::All;
  collectionLog[collectionLog.count++] = {start, elapsed, isFull, false};
  stats.collections++;
  stats.collectorNanoseconds += elapsed;
  if (!options.traceGc) return;
  const char* kind = plan.stepCells == 0 ? (isFull ? "full" : "young") : isFull ? "last step" : "young and a step";
  std::fprintf(stderr, "[gc] %s: %zu -> %zu KiB in %.2f ms\n", kind, before >> 10, oldBytes >> 10,
               static_cast<double>(elapsed) / 1e6);
}

}  // namespace jsnap
