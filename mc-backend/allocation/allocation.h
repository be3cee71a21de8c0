// The result of register allocation: where each operand is, and the moves that get it there.
#pragma once

#include "mc-backend/allocation/liveness.h"

namespace jsnap::lir {

/// A move that the allocator adds. None changes the flags.
struct Transfer {
  enum class Kind : uint8_t { Copy, Swap, Reload, Spill };
  Kind kind;
  Physical to;
  Physical from;
  Reg value;  // Whose slot a Reload or Spill uses.
};

struct Placement {
  std::array<Physical, kInputCount> inputs{kNoRegister, kNoRegister, kNoRegister, kNoRegister};
  Physical result = kNoRegister;
  Slice before;             // In Allocation::transfers.
  uint32_t firstState = 0;  // In Allocation::statePlaces.
};

struct Spill {
  uint32_t slot = kNone;
  uint64_t storeCost = 0;     // The total weight of its Spill transfers.
  bool atDefinition = false;  // Stored whenever it is written, which makes those transfers needless.
};

struct Allocation {
  std::vector<Placement> placements;  // By instruction.
  std::vector<Slice> onEdges;         // By edge, in `transfers`.
  std::vector<Transfer> transfers;
  std::vector<Physical> statePlaces;
  std::vector<Spill> spills;        // By virtual register.
  std::vector<uint64_t> idleSlots;  // By call, if asked for.
  RegisterSet written;
  uint32_t slotCount = 0;
};

Allocation allocateRegisters(const Function& function, const Liveness& liveness);
/// Chooses when each spilled value is stored, and its slot.
void placeSpills(const Function& function, const Liveness& liveness, Allocation& allocation);
void findIdleSlots(const Function& function, const Liveness& liveness, Allocation& allocation);

}  // namespace jsnap::lir
