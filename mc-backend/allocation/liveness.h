// Live intervals: for each virtual register, the ranges of positions at which its value may still be read.
#pragma once

#include <memory_resource>

#include "mc-backend/ir/function.h"

namespace jsnap::lir {

// An instruction has four positions: it reads its inputs, writes its result, reads its state, and is done.
constexpr uint32_t inputPosition(uint32_t instruction) { return 4 * instruction; }
constexpr uint32_t resultPosition(uint32_t instruction) { return 4 * instruction + 1; }
constexpr uint32_t statePosition(uint32_t instruction) { return 4 * instruction + 2; }
constexpr uint32_t instructionAt(uint32_t position) { return position / 4; }

struct Range {
  uint32_t begin;
  uint32_t end;  // Exclusive.
};

class Liveness {
 public:
  explicit Liveness(const Function& function);

  /// Ascending, and neither overlapping nor adjacent.
  std::span<const Range> intervalOf(Reg reg) const { return intervals_[reg.id]; }

  /// The range that holds `position`, or else the next one, or else one that starts at kNone.
  Range rangeFrom(Reg reg, uint32_t position) const {
    std::span<const Range> ranges = intervalOf(reg);
    auto found = std::partition_point(ranges.begin(), ranges.end(), [&](Range range) { return range.end <= position; });
    return found == ranges.end() ? Range{kNone, kNone} : *found;
  }
  bool isLiveAt(Reg reg, uint32_t position) const { return rangeFrom(reg, position).begin <= position; }
  bool isLiveInto(Reg reg, const Block& block) const { return isLiveAt(reg, inputPosition(block.begin)); }

  bool interfere(Reg a, Reg b) const;
  /// Gives `into` the ranges of `from`, which is left with none.
  void merge(Reg into, Reg from);

 private:
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::vector<std::pmr::vector<Range>> intervals_;
};

/// Drops the loads of constants that are overwritten before anything reads them.
void dropDeadConstants(Function& function, const Liveness& liveness);
/// Gives the two sides of a move one virtual register, and so one spill slot, wherever they never differ while live.
void coalesceMoves(Function& function, Liveness& liveness);

}  // namespace jsnap::lir
