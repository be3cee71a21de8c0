#include "runtime/base/check.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/base/fatal-hook.h"

namespace jsnap {

void checkFailed(const char* file, int line, const char* condition) {
  std::fprintf(stderr, "jsnap: internal error at %s:%d: %s\n", file, line, condition);
  std::abort();
}

void fatal(const char* message) {
  constexpr int kFatalStatus = 134;  // What a shell shows when Node runs out of memory.
  if (const auto undo = beforeFatalError.load()) undo();
  std::fprintf(stderr, "jsnap: %s\n", message);
  _exit(kFatalStatus);
}

}  // namespace jsnap
