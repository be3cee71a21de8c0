#include "runtime/heap/second-thread.h"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>

#include "runtime/base/background-thread.h"
#include "runtime/base/options.h"
#include "runtime/heap/blocks.h"

namespace jsnap {
namespace {

constinit std::atomic<void (*)()> offered = nullptr;
constinit sem_t offers{};
constinit BackgroundThread thread;
constinit std::atomic<bool> isStarted = false;

void* serve(void* heap) {
  static_cast<HeapAccess*>(heap)->adopt();
  while (true) {
    sem_wait(&offers);
    if (const auto task = offered.exchange(nullptr)) task();
  }
}

bool start() {
  static HeapAccess heap;
  return otherCores() && sem_init(&offers, 0, 0) == 0 && thread.start(serve, &heap);
}

}  // namespace

bool hasSecondThread() {
  if (options.isBuilding) return false;
  thread_local const bool isRunning = gettid() == getpid() && start();
  if (isRunning) isStarted.store(true, std::memory_order_relaxed);
  return isRunning;
}

bool isSecondThreadStarted() { return isStarted && !options.isBuilding; }

void offerToSecondThread(void (*task)()) {
  if (!hasSecondThread() || offered.exchange(task) != nullptr) return;
  thread.keepApart();
  sem_post(&offers);
}

}  // namespace jsnap
