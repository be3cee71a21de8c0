// Invariants. CHECK always holds or ends the process; DCHECK only in builds with JSNAP_CHECKS.
#pragma once

namespace jsnap {
[[noreturn, gnu::cold]] void checkFailed(const char* file, int line, const char* condition);
/// Ends the process with one line on stderr, for a limit that a program cannot catch.
[[noreturn, gnu::cold]] void fatal(const char* message);
}  // namespace jsnap

#define CHECK(condition) \
  (__builtin_expect(!!(condition), 1) ? void() : ::jsnap::checkFailed(__FILE_NAME__, __LINE__, #condition))
#define UNREACHABLE() ::jsnap::checkFailed(__FILE_NAME__, __LINE__, "unreachable")
#ifdef JSNAP_CHECKS
#define DCHECK(condition) CHECK(condition)
#else
#define DCHECK(condition) static_cast<void>(sizeof(!(condition)))
#endif
