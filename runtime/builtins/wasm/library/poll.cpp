// The one system call of WASI that `fs` does not have.
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <vector>

#include "runtime/builtins/binary/array-buffer.h"
#include "runtime/interpreter/native.h"

namespace jsnap::wasm {

/// (pairs, nanoseconds): waits for one of the descriptors, and tells whether any is ready. A pair is a descriptor or
/// -1, and whether it is to be read; the second becomes bits for ready, hung up and failed.
NATIVE(pollDescriptors, "pollDescriptors", 2, kLooks) {
  const auto* array = args[0].as<TypedArray>();
  const std::span pairs(reinterpret_cast<int32_t*>(bytesOf(array).data()), currentLength(array));
  std::vector<pollfd> wanted;
  for (size_t i = 0; i < pairs.size(); i += 2)
    wanted.push_back({pairs[i], static_cast<int16_t>(pairs[i + 1] != 0 ? POLLIN : POLLOUT)});
  constexpr double kLongest = 1e18;
  const auto nanoseconds = static_cast<int64_t>(std::min(args[1].asNumber(), kLongest));
  timespec left{nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
  // Unlike the C library's function, the system call leaves the time that remains after a signal.
  int64_t ready = 0;
  do {
    ready = syscall(SYS_ppoll, wanted.data(), wanted.size(), &left, nullptr, 0);
  } while (ready < 0 && errno == EINTR);
  for (size_t i = 0; i < wanted.size(); i++) {
    const int events = wanted[i].revents;
    pairs[2 * i + 1] = (events != 0 ? 1 : 0) | (events & POLLHUP ? 2 : 0) | (events & (POLLERR | POLLNVAL) ? 4 : 0);
  }
  return Value::boolean(ready > 0);
}

}  // namespace jsnap::wasm
