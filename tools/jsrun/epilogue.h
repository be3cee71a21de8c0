// Work that a forked copy of the process does when the run ends, by its exit or by a signal that stops it.
#pragma once

#include <sys/types.h>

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

}  // namespace jsnap
