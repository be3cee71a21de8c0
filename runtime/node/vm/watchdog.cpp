// The `timeout` and `breakOnSigint` of node:vm: a thread that interrupts the script.
#include <semaphore.h>

#include <csignal>
#include <thread>
#include <utility>

#include "runtime/builtins/language/interrupts.h"
#include "runtime/node/base/system-calls.h"

namespace jsnap {
namespace {

enum class Ending : uint8_t { Returned, Late, Signalled };

class Watchdog {
 public:
  Watchdog(int64_t milliseconds, bool hearsSignal) : hearsSignal_(hearsSignal) {
    sem_init(&woken_, 0, 0);
    if (hearsSignal) {
      outer_ = listening.exchange(this);
      struct sigaction action{};
      action.sa_handler = [](int) { listening.load()->wake(Ending::Signalled); };
      sigaction(SIGINT, &action, &earlierAction_);
    }
    thread_ = std::thread([this, milliseconds] { watch(milliseconds); });
  }

  /// If it has interrupted, that still stands.
  Ending finish() {
    if (hearsSignal_) {
      sigaction(SIGINT, &earlierAction_, nullptr);
      listening = outer_;
    }
    sem_post(&woken_);
    thread_.join();
    return ending_;
  }

  const Interrupter interrupter;

 private:
  void wake(Ending why) {
    cause_ = why;
    sem_post(&woken_);
  }

  void watch(int64_t milliseconds) {
    constexpr int64_t kBillion = 1'000'000'000;
    timespec deadline{};
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    const int64_t nanoseconds = deadline.tv_nsec + milliseconds * 1'000'000;
    deadline = {deadline.tv_sec + nanoseconds / kBillion, nanoseconds % kBillion};
    int result = 0;
    do {
      result = milliseconds != 0 ? sem_clockwait(&woken_, CLOCK_MONOTONIC, &deadline) : sem_wait(&woken_);
    } while (result != 0 && errno == EINTR);
    ending_ = result != 0 ? Ending::Late : cause_.load();
    if (ending_ != Ending::Returned) interrupter.request();
  }

  static constinit inline std::atomic<Watchdog*> listening = nullptr;

  const bool hearsSignal_;
  Watchdog* outer_ = nullptr;
  struct sigaction earlierAction_{};
  sem_t woken_{};
  std::atomic<Ending> cause_ = Ending::Returned;
  Ending ending_ = Ending::Returned;
  std::thread thread_;
};

}  // namespace

/// (function, milliseconds or zero, what to give if they pass, what to give on SIGINT or undefined)
SYSTEM_NATIVE(callWatched) {
  Watchdog watchdog(int64Of(args[1]), !args[3].isUndefined());
  const Result<Value> result = call(args[0], Value::undefined());
  const Ending ending = watchdog.finish();
  if (ending == Ending::Returned) return result;
  if (!watchdog.interrupter.withdraw()) return throwStackOverflow();
  takeException();
  return args[ending == Ending::Late ? 2 : 3];
}

}  // namespace jsnap
