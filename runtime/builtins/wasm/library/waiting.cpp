// memory.atomic.wait and notify, which share their waiters with Atomics.
#include <cmath>

#include "runtime/builtins/binary/waiters.h"
#include "runtime/builtins/wasm/library/runtime.h"

namespace jsnap::wasm {

uint32_t waitOn(void* address, uint32_t size, uint64_t expected, int64_t nanoseconds) {
  enum Outcome : uint8_t { kNotified, kNotEqual, kTimedOut };
  noteLook("a wait on shared memory");
  std::unique_lock lock(Waiter::mutex());
  const uint64_t found = size == 4 ? static_cast<std::atomic<uint32_t>*>(address)->load()
                                   : static_cast<std::atomic<uint64_t>*>(address)->load();
  if (found != expected) return kNotEqual;
  return waitAt(address, nanoseconds < 0 ? INFINITY : static_cast<double>(nanoseconds) / 1e6, lock) ? kNotified
                                                                                                    : kTimedOut;
}

uint32_t notifyWaiters(void* address, uint32_t count) {
  const std::scoped_lock lock(Waiter::mutex());
  return Waiter::notify(address, count);
}

}  // namespace jsnap::wasm
