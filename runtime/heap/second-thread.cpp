#include "runtime/heap/second-thread.h"

#include <sched.h>
#include <semaphore.h>

#include <atomic>

#include "runtime/base/background-thread.h"
#include "runtime/base/options.h"

namespace jsnap {
namespace {

constinit std::atomic<void (*)()> offered = nullptr;
constinit sem_t offers{};

void* serve(void* /*unused*/) {
  while (true) {
    sem_wait(&offers);
    if (const auto task = offered.exchange(nullptr)) task();
  }
}

bool start() {
  cpu_set_t cores;
  const bool hasOneCore = sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) == 1;
  return !hasOneCore && sem_init(&offers, 0, 0) == 0 && startBackgroundThread(serve, nullptr);
}

}  // namespace

void offerToSecondThread(void (*task)()) {
  if (options.isBuilding) return;
  static const bool isRunning = start();
  if (isRunning && offered.exchange(task) == nullptr) sem_post(&offers);
}

}  // namespace jsnap
