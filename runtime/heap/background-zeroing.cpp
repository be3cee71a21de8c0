#include "runtime/heap/background-zeroing.h"

#include <atomic>

#include "runtime/heap/allocator.h"
#include "runtime/heap/second-thread.h"

namespace jsnap {
namespace {

enum class Zeroing : uint8_t { Unwanted, Wanted, Running, Done };

// Only the first thread's heap has a second thread.
constinit std::atomic<Zeroing> states[size_t{1} << (32 - kBlockShift)]{};
constinit std::atomic<uint32_t> wantedEnd = 0;
constinit thread_local bool hasBegun = false;

std::atomic<Zeroing>& stateOf(uint32_t block) { return states[block >> kBlockShift]; }

void zeroWantedBlocks() {
  for (uint32_t block = heapBlocks.start, end = wantedEnd; block < end; block += kBlockSize) {
    Zeroing expected = Zeroing::Wanted;
    if (stateOf(block).load(std::memory_order_relaxed) != expected ||
        !stateOf(block).compare_exchange_strong(expected, Zeroing::Running))
      continue;
    zeroFreeCells(block, kBlockSize);
    stateOf(block) = Zeroing::Done;
  }
}

}  // namespace

void zeroInBackground(size_t bytes) {
  // Less is done before the thread is awake.
  constexpr size_t kLeastBytes = 1 << 20;
  if (bytes < kLeastBytes || !hasSecondThread()) return;
  hasBegun = true;
  uint32_t block = heapBlocks.start;
  for (size_t found = 0; block < heapBlocks.top && found < bytes; block += kBlockSize) {
    if (blockAt(block).cellSize != 0) continue;
    found += kBlockSize;
    if (blockAt(block).stale && stateOf(block) == Zeroing::Unwanted)
      stateOf(block).store(Zeroing::Wanted, std::memory_order_release);
  }
  wantedEnd = block;
  offerToSecondThread(zeroWantedBlocks);
}

bool reclaimFromZeroing(uint32_t start, uint32_t bytes) {
  for (uint32_t block = start; hasBegun && block < start + bytes; block += kBlockSize) {
    Zeroing state = stateOf(block);
    while (state != Zeroing::Running && !stateOf(block).compare_exchange_weak(state, Zeroing::Unwanted)) {
    }
    if (state == Zeroing::Running) return false;
    if (state == Zeroing::Done) blockAt(block).stale = false;
  }
  return true;
}

}  // namespace jsnap
