#include "runtime/base/thread-stack.h"

#include <sys/auxv.h>
#include <sys/resource.h>

#include <algorithm>

// glibc's: the top of the main thread's frames.
extern "C" void* mainStackEnd asm("__libc_stack_end");

namespace jsnap {
namespace {

constinit thread_local ThreadStack known{};

ThreadStack mainStack() {
  constexpr uintptr_t kMostUsed = 8 << 20;
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  // The kernel puts the program's file name at the very top of the stack.
  const auto end = reinterpret_cast<uintptr_t>(mainStackEnd);
  return {std::max(end, getauxval(AT_EXECFN)) - std::min<uintptr_t>(limit.rlim_cur, kMostUsed), end};
}

}  // namespace

ThreadStack threadStack() {
  if (known.end == 0) known = mainStack();
  return known;
}

void setThreadStack(ThreadStack stack) { known = stack; }

}  // namespace jsnap
