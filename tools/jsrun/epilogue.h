// Work that a forked copy of the process does when the run ends, by its exit or by a signal that stops it.
#pragma once

#include <sys/types.h>

#include <vector>

namespace jsnap {

struct Epilogue {
  /// Whether there is to be a copy. It may be called in a signal handler.
  bool (*begin)();
  /// In the copy, which has only the main thread. It need not return.
  void (*work)();
  /// In the process itself, before it goes on to end.
  void (*await)(pid_t copy);
};

/// A signal still ends the process as it would have.
void setEpilogue(const Epilogue& epilogue);

/// For any forked copy: it takes signals as a new process would, and has a limited time.
void becomeCopy();
/// Lets go of the program's pipes, sockets and locks. The standard streams lead nowhere afterwards.
void keepOnlyDescriptors(std::vector<int> kept);

}  // namespace jsnap
