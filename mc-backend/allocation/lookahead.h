// What the allocator wants to know of the code ahead. Every answer is an estimate, on which no result depends.
// Hot code sees only hot code, so a cold use or call never costs it anything.
#pragma once

#include "mc-backend/allocation/liveness.h"

namespace jsnap::lir {

struct NextUse {
  uint32_t distance;
  bool beforeCall;  // Whether a register would keep the value until then.
};

class Lookahead {
 public:
  Lookahead(const Function& function, const Liveness& liveness);

  /// At or after instruction `from`, which is in `block` or at its end. States do not count as uses.
  NextUse nextUse(Reg reg, const Block& block, uint32_t from) const;
  /// The instructions from `from` on that have the block's heat and read `reg`.
  std::span<const uint32_t> usesFrom(Reg reg, const Block& block, uint32_t from) const;
  /// The next call that clobbers every register, or kNone.
  uint32_t nextCall(const Block& block, uint32_t from) const { return nextCalls_[block.cold][from]; }
  bool isWrittenIn(Reg reg, uint32_t begin, uint32_t end) const;
  /// Registers that the next few instructions with fixed needs take for themselves.
  RegisterSet claimedIn(uint32_t begin, uint32_t end) const;
  /// How many values are live as the instruction starts.
  int pressureAt(uint32_t instruction, RegClass regClass) const {
    return pressure_[static_cast<int>(regClass)][instruction];
  }

 private:
  struct Claim {
    uint32_t instruction;
    RegisterSet registers;
  };

  NextUse nextUseInOrder(Reg reg, const Block& block) const;
  void measurePressure(const Liveness& liveness);

  const Function& function_;
  Buckets uses_;  // By twice the register, plus one in cold code.
  Buckets writers_;
  std::array<std::vector<uint32_t>, 2> nextCalls_;
  std::vector<Claim> claims_;
  std::array<std::vector<int>, 2> pressure_;
};

/// The registers in which an instruction leaves no older value, or that it needs for particular operands.
RegisterSet registersClaimedBy(const Function& function, const Instruction& instruction);

}  // namespace jsnap::lir
