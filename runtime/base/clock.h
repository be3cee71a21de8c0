#pragma once

#include <cstdint>
#include <ctime>

namespace jsnap {

inline uint64_t monotonicNanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1'000'000'000ULL + time.tv_nsec;
}

}  // namespace jsnap
