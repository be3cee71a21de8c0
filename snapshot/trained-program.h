// Applying training runs' profiles to the image that they resumed.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/objects/function.h"

namespace jsnap {

struct TrainedFunction {
  FunctionCode* code;
  // The most in any one run.
  uint32_t calls = 0;
  uint32_t iterations = 0;
};

struct TrainedProgram {
  /// Prepared, and in order of first use.
  std::vector<TrainedFunction> functions;
  std::vector<uint32_t> writtenCells;
  std::vector<uint32_t> loadedColdBytes;
  uint32_t regexpCount = 0;
  uint32_t sourceCount = 0;
  uint64_t bytecodesOfFirstRun = 0;
  uint64_t mostHeapBytes = 0;
};

/// Nothing may be collected while the result is used.
TrainedProgram applyProfiles(std::span<const std::string> profiles);

}  // namespace jsnap
