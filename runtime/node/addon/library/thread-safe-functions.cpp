// Node-API: functions that any thread can ask the event loop to call.
#include <condition_variable>
#include <deque>
#include <mutex>

#include "runtime/node/addon/library/environment.h"

using namespace jsnap;
using namespace jsnap::addon;

/// It lives until its own thread has closed it and every other has released it.
struct napi_threadsafe_function__ final : Task {
  napi_status push(void* item, bool mayWait) {
    std::unique_lock lock(mutex);
    while (!isClosing && maxQueued != 0 && queue.size() >= maxQueued) {
      if (!mayWait) return napi_queue_full;
      hasRoom.wait(lock);
    }
    if (isClosing) return release(lock, false) == napi_ok ? napi_closing : napi_invalid_arg;
    queue.push_back(item);
    wake();
    return napi_ok;
  }

  napi_status release(std::unique_lock<std::mutex>& lock, bool aborts) {
    if (threadCount == 0) return napi_invalid_arg;
    threadCount--;
    if (aborts) beginClosing();
    if (aborts || threadCount == 0) wake();
    deleteIfUnused(lock);
    return napi_ok;
  }

  Result<bool> run() override {
    constexpr unsigned kMostCallsInOneTurn = 1000;
    std::unique_lock lock(mutex);
    if (isClosing || (queue.empty() && threadCount == 0)) {
      lock.unlock();
      TRY(close());
      return false;
    }
    if (queue.empty() || ++callsInTurn % kMostCallsInOneTurn == 0) {
      isScheduled = false;
      if (!queue.empty()) wake();
      return false;
    }
    void* item = queue.front();
    queue.pop_front();
    hasRoom.notify_one();
    lock.unlock();
    if (!callAddon(env, [&] { callWith(item); }).threw()) return true;
    schedule(scope->get());
    return Thrown{};
  }

  void callWith(void* item) const {
    napi_value callee = function->get().isUndefined() ? nullptr : borrow(function->get());
    if (callback != nullptr) return callback(env, callee, context, item);
    napi_call_function(env, borrow(Value::undefined()), callee, 0, nullptr, nullptr);
  }

  static void closeAtEnd(void* self) {
    if (static_cast<napi_threadsafe_function>(self)->close().threw()) takeException();
  }

  /// What is still queued goes to the callback with no environment, to be freed.
  Result<> close() {
    host->cleanupHooks.remove({closeAtEnd, this});
    std::unique_lock lock(mutex);
    beginClosing();
    std::exchange(signal, nullptr)->close();
    const std::deque<void*> left = std::move(queue);
    lock.unlock();
    const Result<> outcome = callAddon(env, [&] {
      for (void* item : left) {
        if (callback != nullptr) callback(nullptr, nullptr, context, item);
      }
      if (finalize != nullptr) finalize(env, finalizeData, context);
    });
    function.reset();
    scope.reset();
    lock.lock();
    isClosed = true;
    deleteIfUnused(lock);
    return outcome;
  }

  // These three need the lock.
  void wake() const {
    if (signal != nullptr) uv_async_send(signal->uv<uv_async_t>());
  }
  void beginClosing() {
    isClosing = true;
    hasRoom.notify_all();
  }
  void deleteIfUnused(std::unique_lock<std::mutex>& lock) {
    if (!isClosed || threadCount != 0) return;
    lock.unlock();
    delete this;
  }

  napi_env env;
  napi_threadsafe_function_call_js callback;
  napi_finalize finalize;
  void* finalizeData;
  void* context;
  size_t maxQueued;

  // Its own thread's.
  std::optional<Persistent> function;
  std::optional<AsyncScope> scope;
  bool isScheduled = false;
  unsigned callsInTurn = 0;

  std::mutex mutex;
  std::condition_variable hasRoom;
  std::deque<void*> queue;
  Handle* signal;
  size_t threadCount;
  bool isClosing = false;
  bool isClosed = false;
};

namespace {

struct Signal : Handle {
  explicit Signal(napi_threadsafe_function function) : function(function) {
    uv_async_init(mainLoop(), uv<uv_async_t>(), [](uv_async_t* async) {
      napi_threadsafe_function woken = Handle::of<Signal>(async)->function;
      if (!std::exchange(woken->isScheduled, true)) woken->schedule(woken->scope->get());
    });
  }
  napi_threadsafe_function function;
};

napi_status setReferenced(napi_threadsafe_function function, void (*change)(uv_handle_t*)) {
  if (function == nullptr) return napi_invalid_arg;
  if (function->signal != nullptr) change(function->signal->uv());
  return napi_ok;
}

}  // namespace

napi_status napi_create_threadsafe_function(napi_env env, napi_value callee, napi_value resource, napi_value name,
                                            size_t maxQueued, size_t threadCount, void* finalizeData,
                                            napi_finalize finalize, void* context,
                                            napi_threadsafe_function_call_js callback,
                                            napi_threadsafe_function* result) {
  return plainly(env, {name, result}, [&]() -> Status {
    if (threadCount == 0 || (callee == nullptr ? callback == nullptr : !isCallable(valueOf(callee))))
      return napi_invalid_arg;
    const Value scope = TRY(AsyncScope::announce(resource, name));
    auto* function = new napi_threadsafe_function__();
    function->env = env;
    function->callback = callback;
    function->finalize = finalize;
    function->finalizeData = finalizeData;
    function->context = context;
    function->maxQueued = maxQueued;
    function->threadCount = threadCount;
    function->function.emplace(callee != nullptr ? valueOf(callee) : Value());
    function->scope.emplace(scope);
    function->signal = new Signal(function);
    host->cleanupHooks.push_back({napi_threadsafe_function__::closeAtEnd, function});
    return give(result, function);
  });
}

napi_status napi_get_threadsafe_function_context(napi_threadsafe_function function, void** result) {
  return function != nullptr && result != nullptr ? give(result, function->context).code : napi_invalid_arg;
}

napi_status napi_call_threadsafe_function(napi_threadsafe_function function, void* data,
                                          napi_threadsafe_function_call_mode mode) {
  return function != nullptr ? function->push(data, mode == napi_tsfn_blocking) : napi_invalid_arg;
}

napi_status napi_acquire_threadsafe_function(napi_threadsafe_function function) {
  if (function == nullptr) return napi_invalid_arg;
  const std::scoped_lock lock(function->mutex);
  if (function->isClosing) return napi_closing;
  function->threadCount++;
  return napi_ok;
}

napi_status napi_release_threadsafe_function(napi_threadsafe_function function,
                                             napi_threadsafe_function_release_mode mode) {
  if (function == nullptr) return napi_invalid_arg;
  std::unique_lock lock(function->mutex);
  return function->release(lock, mode == napi_tsfn_abort);
}

napi_status napi_ref_threadsafe_function(napi_env /*env*/, napi_threadsafe_function function) {
  return setReferenced(function, uv_ref);
}
napi_status napi_unref_threadsafe_function(napi_env /*env*/, napi_threadsafe_function function) {
  return setReferenced(function, uv_unref);
}
