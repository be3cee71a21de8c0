#include "runtime/builtins/binary/waiters.h"

#include <condition_variable>

namespace jsnap {
namespace {

std::list<Waiter*>& waiters() {
  static auto* const list = new std::list<Waiter*>();
  return *list;
}

class BlockedWaiter final : public Waiter {
 public:
  void block(double milliseconds, std::unique_lock<std::mutex>& lock) {
    constexpr double kForever = 1e12;
    const std::chrono::duration<double, std::milli> timeout(std::min(milliseconds, kForever));
    changed_.wait_for(lock, timeout, [&] { return address_ == nullptr || owner_->interrupts != 0; });
  }

 private:
  void wake() override { changed_.notify_one(); }
  void interrupt() override { wake(); }

  std::condition_variable changed_;
};

}  // namespace

std::mutex& Waiter::mutex() {
  static constinit std::mutex instance;
  return instance;
}

void Waiter::join(const void* address) {
  address_ = address;
  place_ = waiters().insert(waiters().end(), this);
}

bool Waiter::leave() {
  if (address_ == nullptr) return false;
  address_ = nullptr;
  waiters().erase(place_);
  return true;
}

uint32_t Waiter::notify(const void* address, double most) {
  uint32_t count = 0;
  for (auto next = waiters().begin(); next != waiters().end() && count < most;) {
    Waiter* waiter = *next++;
    if (waiter->address_ != address) continue;
    waiter->leave();
    waiter->wake();
    count++;
  }
  return count;
}

bool waitAt(const void* address, double milliseconds, std::unique_lock<std::mutex>& lock) {
  BlockedWaiter waiter;
  waiter.join(address);
  waiter.block(milliseconds, lock);
  return !waiter.leave();
}

void interruptWaiters(const Vm* owner) {
  const std::scoped_lock lock(Waiter::mutex());
  for (Waiter* waiter : waiters()) {
    if (waiter->owner_ == owner) waiter->interrupt();
  }
}

}  // namespace jsnap
