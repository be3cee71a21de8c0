// Those who wait in Atomics.wait and Atomics.waitAsync, on any thread, oldest first.
#pragma once

#include <list>
#include <mutex>

#include "runtime/objects/vm.h"

namespace jsnap {

class Waiter {
 public:
  Waiter() = default;
  Waiter(const Waiter&) = delete;
  Waiter& operator=(const Waiter&) = delete;
  virtual ~Waiter() = default;

  /// Reading the awaited element and joining the list happen under this lock, as does all that follows here.
  static std::mutex& mutex();
  void join(const void* address);
  /// False if it has been notified.
  bool leave();
  /// Gives how many were.
  static uint32_t notify(const void* address, double most);

 protected:
  /// On the notifying thread.
  virtual void wake() = 0;
  virtual void interrupt() {}

  const Vm* const owner_ = &vm();
  const void* address_ = nullptr;  // Null when it is not in the list.

 private:
  friend void interruptWaiters(const Vm* owner);
  std::list<Waiter*>::iterator place_;
};

/// Blocks until notified, timed out or interrupted. True for the first.
bool waitAt(const void* address, double milliseconds, std::unique_lock<std::mutex>& lock);
void interruptWaiters(const Vm* owner);

/// The host's, which has the event loop. Gives what `$shared.awaitWaiter` takes, and allocates no cell.
Value addAsyncWaiter(const void* address);

}  // namespace jsnap
