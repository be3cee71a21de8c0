// The engine's own threads, which end with the process.
#pragma once

#include <pthread.h>

#include <csignal>

namespace jsnap {

/// False if the system refuses one.
inline bool startBackgroundThread(void* (*run)(void*), void* argument) {
  // Signals are the program's, so the thread starts with them blocked.
  sigset_t all;
  sigset_t previous;
  sigfillset(&all);
  sigdelset(&all, SIGSEGV);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  pthread_t thread{};
  const bool isStarted = pthread_create(&thread, nullptr, run, argument) == 0;
  if (isStarted) pthread_detach(thread);
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  return isStarted;
}

}  // namespace jsnap
