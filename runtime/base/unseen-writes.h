// A long run swaps the pages of its snapshot for copies, in a signal handler of the main thread. That waits while
// another thread may write a buffer there, and while code is being written.
#pragma once

#include <atomic>

namespace jsnap {

constinit inline std::atomic<int> unseenWriters = 0;

struct UnseenWrites {
  UnseenWrites() { unseenWriters++; }
  UnseenWrites(const UnseenWrites&) = delete;
  UnseenWrites& operator=(const UnseenWrites&) = delete;
  ~UnseenWrites() { unseenWriters--; }
};

}  // namespace jsnap
