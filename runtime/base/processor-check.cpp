// Refuses a processor below x86-64-v2, before any code that was compiled for that level has run.
#include <cpuid.h>
#include <unistd.h>

namespace {

[[gnu::target("no-sse3,no-popcnt,no-cx16,no-sahf"), clang::no_sanitize("address", "thread")]] void checkProcessor() {
  constexpr unsigned kNeeded = bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT | bit_CMPXCHG16B;
  unsigned features = 0;
  [[maybe_unused]] unsigned other[3];
  __cpuid(1, other[0], other[1], features, other[2]);
  if ((features & kNeeded) == kNeeded) return;
  static constexpr char kMessage[] =
      "jsnap: this processor lacks x86-64-v2 (SSE4.2, POPCNT). In a virtual machine, choose the host's CPU type.\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kMessage, sizeof kMessage - 1);
  _exit(1);
}

[[gnu::used, gnu::section(".preinit_array")]] void (*const kCheckFirst)() = checkProcessor;

}  // namespace
