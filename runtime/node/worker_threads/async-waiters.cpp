// The waiters of Atomics.waitAsync, as handles of the event loop.
#include "runtime/builtins/binary/waiters.h"
#include "runtime/node/loop/loop.h"

namespace jsnap {
namespace {

struct AsyncWaiter final : Handle, Waiter {
  void wake() override {
    // As in Node, only one that its own thread has woken keeps that thread alive.
    if (owner_ == &vm()) uv_ref(uv());
    uv_async_send(uv<uv_async_t>());
  }
  void willClose() override { withdraw(); }
  bool withdraw() {
    const std::scoped_lock lock(mutex());
    return leave();
  }
};

}  // namespace

Value addAsyncWaiter(const void* address) {
  auto* waiter = new AsyncWaiter();
  uv_async_init(mainLoop(), waiter->uv<uv_async_t>(), [](uv_async_t* signal) { Handle::of(signal)->emit(); });
  waiter->join(address);
  return waiter->id();
}

/// False if it has been notified.
SYSTEM_NATIVE(withdrawWaiter) { return Value::boolean(Handle::of<AsyncWaiter>(args[0])->withdraw()); }

}  // namespace jsnap
