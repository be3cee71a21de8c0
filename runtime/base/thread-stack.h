// The machine stack of the current thread.
#pragma once

#include <cstdint>

namespace jsnap {

struct ThreadStack {
  uintptr_t lowest;
  uintptr_t end;  // Above every frame.
};

/// Of the part that the engine uses, which is at most 8 MiB on the main thread.
ThreadStack threadStack();
/// Any other thread that runs JavaScript first tells its own.
void setThreadStack(ThreadStack stack);

}  // namespace jsnap
