// Applying a profile to a heap that holds the program.
#pragma once

#include <unordered_map>
#include <vector>

#include "snapshot/cell-names.h"
#include "snapshot/profile.h"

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
  std::vector<Map*> maps;
  std::vector<uint32_t> writtenCells;
  std::vector<uint32_t> loadedColdBytes;
  uint32_t regexpCount = 0;
  uint32_t sourceCount = 0;
  /// Zero if no run resumed a checkpoint.
  uint64_t mostHeapBytes = 0;
};

/// What each function has done in this heap so far.
using WorkDone = std::unordered_map<CellName, profile::Counts>;
WorkDone countWorkDone();

/// Every function has its bytecode, and the counters have been reset since `initialisation` was taken. The profile
/// loses what this heap has no use for. Nothing may be collected while the result is used.
TrainedProgram applyProfile(Profile& profile, const WorkDone& initialisation);

}  // namespace jsnap
