#pragma once

#include <cstdint>
#include <ctime>

namespace jsnap {

/// When this process began, on the monotonic clock.
constinit inline uint64_t startNanoseconds = 0;

inline uint64_t monotonicNanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1'000'000'000ULL + time.tv_nsec;
}

}  // namespace jsnap
