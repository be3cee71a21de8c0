// Threads that run the pipeline of built graphs, in the order given.
#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>

#include "compiler/compilation.h"
#include "runtime/base/background-thread.h"
#include "runtime/heap/blocks.h"

namespace jsnap::compiler {

/// Its threads work for the heap of the thread that makes it.
class Worker {
 public:
  Worker() { addThread(); }
  ~Worker();
  void addThread();
  void add(std::unique_ptr<Compilation> compilation);
  /// The oldest compilation, if it is finished.
  std::unique_ptr<Compilation> takeFinished();
  /// The same, but this thread helps until there is one. Null when none is left.
  std::unique_ptr<Compilation> finishOne();

 private:
  struct Job {
    std::unique_ptr<Compilation> compilation;
    bool isFinished = false;
  };
  void serve();
  void runNext(std::unique_lock<std::mutex>& lock);
  std::unique_ptr<Compilation> takeFront();

  const HeapAccess heap_;
  std::deque<BackgroundThread> threads_;
  unsigned runningThreads_ = 0;
  bool isEnding_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> jobs_;
  size_t started_ = 0;  // How many of them.
};

}  // namespace jsnap::compiler
