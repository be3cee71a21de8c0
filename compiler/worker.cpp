#include "compiler/worker.h"

#include <new>

#include "runtime/base/out-of-memory.h"

namespace jsnap::compiler {

void Worker::addThread() {
  std::set_new_handler(failForLackOfMemory);
  const auto run = [](void* self) -> void* {
    static_cast<Worker*>(self)->heap_.adopt();
    static_cast<Worker*>(self)->serve();
    return nullptr;
  };
  const std::scoped_lock lock(mutex_);
  runningThreads_++;
  if (!threads_.emplace_back().start(run, this))
    fatal("cannot start the compiler's thread; is `ulimit -u` or `ulimit -v` set? --no-jit needs no thread");
}

[[gnu::noinline]] void Worker::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return isEnding_ || started_ < jobs_.size(); });
    if (isEnding_) break;
    runNext(lock);
  }
  runningThreads_--;
  changed_.notify_all();
}

Worker::~Worker() {
  std::unique_lock lock(mutex_);
  isEnding_ = true;
  changed_.notify_all();
  changed_.wait(lock, [&] { return runningThreads_ == 0; });
}

void Worker::add(std::unique_ptr<Compilation> compilation) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back({std::move(compilation)});
  for (BackgroundThread& thread : threads_) thread.keepApart();
  changed_.notify_all();
}

void Worker::runNext(std::unique_lock<std::mutex>& lock) {
  Job& job = jobs_[started_++];
  lock.unlock();
  runPipeline(*job.compilation);
  job.compilation->graph.reset();
  lock.lock();
  job.isFinished = true;
  changed_.notify_all();
}

std::unique_ptr<Compilation> Worker::takeFront() {
  if (jobs_.empty() || !jobs_.front().isFinished) return nullptr;
  std::unique_ptr<Compilation> compilation = std::move(jobs_.front().compilation);
  jobs_.pop_front();
  started_--;
  return compilation;
}

std::unique_ptr<Compilation> Worker::takeFinished() {
  const std::scoped_lock lock(mutex_);
  return takeFront();
}

std::unique_ptr<Compilation> Worker::finishOne() {
  std::unique_lock lock(mutex_);
  while (!jobs_.empty() && !jobs_.front().isFinished) {
    if (started_ < jobs_.size()) {
      runNext(lock);
    } else {
      changed_.wait(lock);
    }
  }
  return takeFront();
}

}  // namespace jsnap::compiler
