// A worker's thread: it has a heap and an event loop of its own, and talks to its parent through a port.
#include <pthread.h>

#include <csetjmp>
#include <mutex>
#include <utility>

#include "runtime/base/background-thread.h"
#include "runtime/base/thread-stack.h"
#include "runtime/builtins/language/interrupts.h"
#include "runtime/heap/collector.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/node/node.h"
#include "runtime/node/process/run-hooks.h"
#include "runtime/node/worker_threads/ports.h"

namespace jsnap {
namespace {

constexpr int kStopped = 1;

/// In the parent's loop. It emits the status, and whether the heap ran out, when the thread has ended.
class Thread final : public Handle {
 public:
  Thread(std::unique_ptr<Port> control, size_t heapBytes, std::string entry)
      : control_(std::move(control)), entry_(std::move(entry)), heapBytes_(heapBytes) {
    uv_async_init(mainLoop(), uv<uv_async_t>(), [](uv_async_t* signal) {
      auto* self = Handle::of<Thread>(signal);
      self->join();
      self->emit(Value::int32(*self->status_), Value::boolean(self->isOutOfMemory_));
    });
  }

  int start(size_t stackBytes) {
    stackBytes_ = stackBytes;
    sched_getaffinity(0, sizeof cores_, &cores_);
    const auto run = [](void* self) { return static_cast<Thread*>(self)->main(); };
    const int error = startOnAnotherCore(thread_, run, this, stackBytes + kStackForLibc);
    isJoinable_ = error == 0;
    return -error;
  }

  /// From either thread. The first status stands.
  void stop(int status) {
    const std::scoped_lock lock(mutex_);
    if (status_) return;
    status_ = status;
    if (!interrupter_) return;
    interrupter_->request();
    uv_async_send(wake_->uv<uv_async_t>());
  }

  static constinit inline thread_local Thread* current = nullptr;

 private:
  /// Thread-local variables lie on the stack too.
  static constexpr size_t kStackForLibc = 512 << 10;

  void willClose() override {
    stop(kStopped);
    join();
  }

  void join() {
    if (std::exchange(isJoinable_, false)) pthread_join(thread_, nullptr);
  }

  void* main() {
    const auto top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    setThreadStack({top - stackBytes_, top});
    if (cpu_set_t own; sched_getaffinity(0, sizeof own, &own) == 0 && !CPU_EQUAL(&own, &cores_))
      sched_setaffinity(0, sizeof cores_, &cores_);
    current = this;
    reserveCage();
    live();
    uv_async_send(uv<uv_async_t>());
    return nullptr;
  }

  [[gnu::noinline]] void live() {
    // The destructors of later thread-local variables, such as the compiler's, run first.
    thread_local const std::unique_ptr<Thread, decltype([](Thread*) { releaseCage(); })> cage(this);
    loadWorkerHeap(entry_);
    if (runHooks.workerBegins != nullptr) runHooks.workerBegins();
    if (becomeStoppable()) run();
    stop(0);
    std::unique_lock lock(mutex_);
    const std::optional<Interrupter> interrupter = std::exchange(interrupter_, std::nullopt);
    lock.unlock();
    limitHeap(SIZE_MAX, nullptr);
    if (interrupter) {
      while (!interrupter->withdraw()) {
      }
      if (call(realm()->internal("$endWorker"), Value::undefined()).threw()) takeException();
    }
    if (runHooks.workerEnds != nullptr) runHooks.workerEnds();
    control_.reset();
    closeLoops();
    WeakReference::finalizeAll();
  }

  bool becomeStoppable() {
    wake_ = new Handle();
    uv_async_init(mainLoop(), wake_->uv<uv_async_t>(), [](uv_async_t* signal) { uv_stop(signal->loop); });
    uv_unref(wake_->uv());
    const std::scoped_lock lock(mutex_);
    if (!status_) interrupter_.emplace();
    return !status_;
  }

  /// An allocation cannot fail, so a full heap is left by a jump. What the frames in between own is lost.
  void run() {
    if (setjmp(whenFull_) != 0) {
      isOutOfMemory_ = true;
      stop(kStopped);
      return forgetFrames();
    }
    limitHeap(heapBytes_, [] { std::longjmp(current->whenFull_, 1); });
    if (call(realm()->internal("$workerMain"), Value::undefined(), {attachPort(std::move(control_))}).threw())
      stop(kStopped);
  }

  std::unique_ptr<Port> control_;
  const std::string entry_;
  const size_t heapBytes_;
  size_t stackBytes_ = 0;
  cpu_set_t cores_{};  // It starts on another than its parent's, and may then use all of these.
  pthread_t thread_{};
  bool isJoinable_ = false;
  bool isOutOfMemory_ = false;
  std::jmp_buf whenFull_{};

  std::mutex mutex_;
  std::optional<int> status_;
  std::optional<Interrupter> interrupter_;
  Handle* wake_ = nullptr;
};

}  // namespace

SYSTEM_NATIVE(nextThreadId) {
  static constinit std::atomic<int> last = 0;
  return Value::int32(++last);
}

/// (the id of the port that it gets, the bytes of its stack, those of its heap or zero, its file or "")
SYSTEM_NATIVE(startThread) {
  auto* thread = new Thread(detachPort(args[0]), int64Of(args[2]), textOf(args[3]));
  return thread->started(thread->start(int64Of(args[1])));
}

SYSTEM_NATIVE(stopThread) {
  Handle::of<Thread>(args[0])->stop(kStopped);
  return Value::undefined();
}

SYSTEM_NATIVE(exitThread) {
  Thread::current->stop(intOf(args[0]));
  return throwStackOverflow();
}

}  // namespace jsnap
