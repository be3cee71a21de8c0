// Threads that work beside the one that starts them.
//
// In a virtual machine an idle core looks taken, so Linux runs a thread on the core of the one that starts or wakes it,
// where it is no help. These are kept to the other cores.
#pragma once

#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>

#include <csignal>
#include <optional>
#include <utility>

namespace jsnap {

/// Those that this thread may use, but for the one that it is on. Nothing if there is no other.
inline std::optional<cpu_set_t> otherCores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return std::nullopt;
  CPU_CLR(sched_getcpu(), &cores);
  return CPU_COUNT(&cores) != 0 ? std::optional(cores) : std::nullopt;
}

/// A filter of system calls may end the process for setting a thread's cores, as systemd's `~@resources` does.
inline std::optional<cpu_set_t> coresForHelper() { return prctl(PR_GET_SECCOMP) == 0 ? otherCores() : std::nullopt; }

/// As pthread_create; zero bytes are the default.
inline int startOnAnotherCore(pthread_t& thread, void* (*run)(void*), void* argument, size_t stackBytes = 0) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (stackBytes != 0) pthread_attr_setstacksize(&attributes, stackBytes);
  if (const auto cores = coresForHelper()) pthread_attr_setaffinity_np(&attributes, sizeof *cores, &*cores);
  int error = pthread_create(&thread, &attributes, run, argument);
  // A security module may refuse to set the cores. A set of no bytes takes the request back.
  constexpr cpu_set_t kNoCores{};
  if (error != 0 && pthread_attr_setaffinity_np(&attributes, 0, &kNoCores) == 0)
    error = pthread_create(&thread, &attributes, run, argument);
  pthread_attr_destroy(&attributes);
  return error;
}

/// One of the engine's own, which nothing joins.
class BackgroundThread {
 public:
  /// False if the system refuses one.
  bool start(void* (*run)(void*), void* argument) {
    // Signals are the program's, so the thread starts with them blocked.
    sigset_t all;
    sigset_t previous;
    sigfillset(&all);
    sigdelset(&all, SIGSEGV);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    const bool isStarted = pthread_create(&thread_, nullptr, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
    if (!isStarted) return false;
    pthread_detach(thread_);
    keepApart();
    return true;
  }

  /// Call it before giving the thread work, since the caller may have moved to its core.
  void keepApart() {
    const int core = sched_getcpu();
    if (std::exchange(avoidedCore_, core) == core) return;
    if (const auto cores = coresForHelper()) pthread_setaffinity_np(thread_, sizeof *cores, &*cores);
  }

 private:
  pthread_t thread_{};
  int avoidedCore_ = -1;
};

}  // namespace jsnap
