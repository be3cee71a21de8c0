// The limits that control groups put on this process.
#pragma once

#include <cstdint>
#include <optional>

namespace jsnap {

/// How many processors' time it may use.
std::optional<double> processorQuota();

struct MemoryLimit {
  uint64_t limit;
  uint64_t used;
};
std::optional<MemoryLimit> memoryLimit();

}  // namespace jsnap
