// Debian's nghttp2 archive was compiled for executables, and takes `stderr` to lie near its code. This copy does.
#include <cstdio>

extern "C" FILE* sharedStandardError asm("__real_stderr");
[[gnu::visibility("hidden")]] extern FILE* nearStandardError asm("__wrap_stderr");
FILE* nearStandardError = sharedStandardError;
