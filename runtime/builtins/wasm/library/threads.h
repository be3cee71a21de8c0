#pragma once

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <vector>

#include "runtime/base/background-thread.h"

namespace jsnap::wasm {

/// Calls `work` here and on other threads, `most` in all but no more than there are cores, and waits for them.
template <class Work>
void runOnCores(size_t most, Work work) {
  cpu_set_t cores;
  const size_t count =
      most > 1 && sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::min<size_t>(most, CPU_COUNT(&cores)) : 1;
  const auto run = [](void* shared) -> void* {
    (*static_cast<Work*>(shared))();
    return nullptr;
  };
  std::vector<pthread_t> helpers;
  for (size_t i = 1; i < count; i++) {
    if (pthread_t thread{}; startOnAnotherCore(thread, run, &work) == 0) helpers.push_back(thread);
  }
  work();
  for (const pthread_t thread : helpers) pthread_join(thread, nullptr);
}

}  // namespace jsnap::wasm
