// memory.atomic.wait and notify.
#include <condition_variable>
#include <list>
#include <mutex>

#include "runtime/builtins/wasm/library/runtime.h"

namespace jsnap::wasm {
namespace {

struct Waiter {
  void* address;
  bool isNotified = false;
  std::condition_variable wakeUp;
};

std::mutex waitersLock;
std::list<Waiter> waiters;

}  // namespace

uint32_t waitOn(void* address, uint32_t size, uint64_t expected, int64_t nanoseconds) {
  enum Outcome : uint8_t { kNotified, kNotEqual, kTimedOut };
  noteLook("a wait on shared memory");
  std::unique_lock lock(waitersLock);
  if (std::memcmp(address, &expected, size) != 0) return kNotEqual;
  const auto waiter = waiters.emplace(waiters.end(), address);
  constexpr int64_t kForever = INT64_MAX / 2;
  const std::chrono::nanoseconds timeout(nanoseconds < 0 ? kForever : std::min(nanoseconds, kForever));
  const bool isNotified = waiter->wakeUp.wait_for(lock, timeout, [&] { return waiter->isNotified; });
  waiters.erase(waiter);
  return isNotified ? kNotified : kTimedOut;
}

uint32_t notifyWaiters(void* address, uint32_t count) {
  const std::scoped_lock lock(waitersLock);
  uint32_t woken = 0;
  for (Waiter& waiter : waiters) {
    if (woken == count || waiter.address != address || waiter.isNotified) continue;
    waiter.isNotified = true;
    waiter.wakeUp.notify_one();
    woken++;
  }
  return woken;
}

}  // namespace jsnap::wasm
