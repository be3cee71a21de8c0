// The latest collections of this thread's heap, for a program that observes them.
#pragma once

#include <cstdint>

namespace jsnap {

struct LoggedCollection {
  /// On the monotonic clock, in nanoseconds.
  uint64_t start;
  uint64_t duration;
  bool isFull;
  bool isForced;
};

struct CollectionLog {
  static constexpr uint32_t kKept = 64;

  LoggedCollection& operator[](uint32_t number) { return entries[number % kKept]; }

  uint32_t count;
  LoggedCollection entries[kKept];
};

constinit inline thread_local CollectionLog collectionLog{};

}  // namespace jsnap
