#include "runtime/node/loop/loop.h"

#include <poll.h>

#include "runtime/base/unseen-writes.h"
#include "runtime/code/foreign-frames.h"
#include "runtime/heap/allocator.h"

namespace jsnap {
namespace {

struct Loop {
  uv_loop_t uv;
  /// Runs during each wait, since libuv does not poll for a loop that nothing keeps alive.
  uv_timer_t timeout;
  Persistent events;  // An array, with four values for each; undefined if there are none.
};

constinit thread_local Loop* loops[2] = {};

Loop* loopOf(uv_loop_t* uv) { return reinterpret_cast<Loop*>(uv); }

bool isAlive(const Loop* loop) {
  return loop != nullptr && (uv_loop_alive(&loop->uv) != 0 || loop->events.get().isObject());
}

void deleteHandle(uv_handle_t* handle) { delete Handle::of(handle); }

/// Tells a Handle from an add-on's own handle.
bool isOurs(uv_handle_t* handle) {
  return reinterpret_cast<uintptr_t>(handle) - reinterpret_cast<uintptr_t>(handle->data) < sizeof(Handle) &&
         handle->data != handle && Handle::of(handle)->uv() == handle;
}

}  // namespace

uv_loop_t* loopNumbered(Value number) {
  Loop*& loop = loops[intOf(number) & 1];
  if (loop == nullptr) {
    loop = new Loop();
    if (uv_loop_init(&loop->uv) != 0) fatal("cannot start the event loop: too many open files");
    uv_timer_init(&loop->uv, &loop->timeout);
  }
  return &loop->uv;
}

uv_loop_t* mainLoop() { return loops[0] != nullptr ? &loops[0]->uv : loopNumbered(Value::int32(0)); }

void closeLoops() {
  const ForeignCall call;
  for (Loop*& loop : loops) {
    if (loop == nullptr) continue;
    const auto close = [](uv_handle_t* handle, void*) {
      if (uv_is_closing(handle) == 0) isOurs(handle) ? Handle::of(handle)->close() : uv_close(handle, nullptr);
    };
    do {
      uv_walk(&loop->uv, close, nullptr);
      uv_run(&loop->uv, UV_RUN_ONCE);
    } while (uv_loop_close(&loop->uv) != 0);
    delete std::exchange(loop, nullptr);
  }
}

void post(uv_loop_t* loop, Value owner, Value first, Value second, Value third) {
  Persistent& events = loopOf(loop)->events;
  if (events.get().isUndefined()) events.set(Array::create());
  for (const Value value : {owner, first, second, third}) appendElement(events.get().as<Array>(), value);
  // A callback that comes before the poll would otherwise leave it to block.
  if (uv_is_active(reinterpret_cast<uv_handle_t*>(&loopOf(loop)->timeout)) != 0) uv_stop(loop);
}

Value Handle::started(int error) {
  if (error == 0) return id();
  close();
  return Value::int32(error);
}

void Handle::close() {
  if (uv_is_closing(uv()) != 0) return;
  willClose();
  uv_close(uv(), deleteHandle);
}

void Work::queue() {
  const auto work = [](uv_work_t* request) { static_cast<Work*>(of(request))->run(); };
  const auto done = [](uv_work_t* request, int /*status*/) {
    unseenWriters--;
    const ForeignEntry entry;
    auto* self = static_cast<Work*>(of(request));
    const Result<Value> outcome = self->result();
    outcome.threw() ? self->finish(Value::undefined(), takeException()) : self->finish(*outcome);
  };
  unseenWriters++;
  uv_queue_work(mainLoop(), &uv, work, done);
}

/// (loop, milliseconds or -1): four values for each event, or undefined.
SYSTEM_NATIVE(wait) {
  TRY(checkStack());  // An interrupt may have ended the last wait.
  const int milliseconds = intOf(args[1]);
  if (milliseconds != 0) noteWaiting();
  Loop* loop = loops[intOf(args[0]) & 1];
  if (loop == nullptr) {
    if (milliseconds != 0) poll(nullptr, 0, milliseconds);
    return Value::undefined();
  }
  const bool mayBlock = milliseconds != 0 && loop->events.get().isUndefined();
  if (milliseconds >= 0) uv_update_time(&loop->uv);
  const uint64_t timeout = milliseconds > 0 ? milliseconds : UINT32_MAX;
  uv_timer_start(&loop->timeout, [](uv_timer_t* timer) { uv_stop(timer->loop); }, timeout, 0);
  const ForeignCall call;
  uv_run(&loop->uv, mayBlock ? UV_RUN_ONCE : UV_RUN_NOWAIT);
  uv_timer_stop(&loop->timeout);
  const Value events = loop->events.get();
  loop->events.set(Value::undefined());
  TRY(checkStack());
  return events;
}

/// No loop has started before the first look.
PURE_SYSTEM_NATIVE(hasLoopStarted) { return Value::boolean(loops[0] != nullptr); }
PURE_SYSTEM_NATIVE(isLoopAlive) { return Value::boolean(isAlive(loops[0])); }

SYSTEM_NATIVE(ownHandle) {
  Handle::of(args[0])->owner.set(args[1]);
  return Value::undefined();
}

SYSTEM_NATIVE(referenceHandle) {
  (args[1].isTrue() ? uv_ref : uv_unref)(Handle::of(args[0])->uv());
  return Value::undefined();
}

SYSTEM_NATIVE(closeHandle) {
  Handle::of(args[0])->close();
  return Value::undefined();
}

}  // namespace jsnap
