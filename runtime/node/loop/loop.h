// The event loop's handles and requests, on libuv. Its callbacks run no JavaScript: they post events, and
// internal/loop/event-loop calls the listeners. So no C++ frame lies under a program, and one call brings many events.
#pragma once

#include <uv.h>

#include <optional>

#include "runtime/heap/persistent.h"
#include "runtime/node/base/system-calls.h"

namespace jsnap {

/// This thread's, which starts when it is first asked for. What keeps it alive keeps the thread alive.
uv_loop_t* mainLoop();
/// By JavaScript's number: 0 is that one, and 1 the loop in which a synchronous child is awaited.
uv_loop_t* loopNumbered(Value number);
/// Closes every handle, and waits for the requests. For the end of a thread.
void closeLoops();

/// Queues a call of the listener of `owner`, a Watcher or a Request. A libuv callback may make strings, buffers and
/// arrays for it; one that might throw needs a ForeignEntry.
void post(uv_loop_t* loop, Value owner, Value first = {}, Value second = {}, Value third = {});

/// Something that libuv waits on until it is closed. JavaScript knows it by `id`, which `new Watcher(id, listener)`
/// takes.
class Handle {
 public:
  Handle() { uv_.handle.data = this; }
  virtual ~Handle() = default;

  template <class Uv = uv_handle_t>
  Uv* uv() {
    return reinterpret_cast<Uv*>(&uv_);
  }
  template <class T = Handle, class Uv>
  static T* of(const Uv* handle) {
    return static_cast<T*>(static_cast<Handle*>(handle->data));
  }
  template <class T = Handle>
  static T* of(Value id) {
    return static_cast<T*>(std::bit_cast<Handle*>(int64Of(id)));
  }
  Value id() const { return Value::number(reinterpret_cast<uintptr_t>(this)); }
  /// Its id; or the error, after closing it. libuv has initialised it.
  Value started(int error);

  void emit(Value first = {}, Value second = {}, Value third = {}) {
    post(uv_.handle.loop, owner.get(), first, second, third);
  }
  /// It is deleted in a later turn.
  void close();

  Persistent owner{id()};

 protected:
  /// The last moment at which another thread may signal it.
  virtual void willClose() {}

 private:
  uv_any_handle uv_{};
};

/// One operation of libuv's, such as a uv_write_t, for a JavaScript Request, which holds the buffers that it uses.
template <class Uv>
struct Request {
  explicit Request(Value owner) : owner(owner) { uv.data = this; }
  virtual ~Request() = default;

  static Request* of(Uv* request) { return static_cast<Request*>(request->data); }
  void finish(Value first = {}, Value second = {}, Value third = {}) {
    post(mainLoop(), owner.get(), first, second, third);
    delete this;
  }

  Uv uv{};
  Persistent owner;
};

/// A job for the thread pool. The listener gets what `result` gives; or undefined, and what it threw.
struct Work : Request<uv_work_t> {
  using Request::Request;
  /// On another thread, so it touches no cell but the bytes of buffers that its Request holds.
  virtual void run() = 0;
  virtual Result<Value> result() = 0;
  void queue();
};

/// One operation in its synchronous and asynchronous forms. `run` owns all that it needs, as Work::run does, and
/// `convert` makes a value of its outcome. With an undefined request both happen now.
template <class Run, class Convert>
Result<Value> perform(Value request, Run run, Convert convert) {
  if (request.isUndefined()) return convert(run());
  struct Job : Work {
    Job(Value owner, Run&& task, Convert&& conversion)
        : Work(owner), task(std::move(task)), conversion(std::move(conversion)) {}
    void run() override { outcome.emplace(task()); }
    Result<Value> result() override { return conversion(std::move(*outcome)); }

    Run task;
    Convert conversion;
    std::optional<std::invoke_result_t<Run&>> outcome;
  };
  (new Job(request, std::move(run), std::move(convert)))->queue();
  return Value::undefined();
}

}  // namespace jsnap
