// Where blocks meet: which values a block starts with in registers, and the moves that make each edge agree with that.
#pragma once

#include "mc-backend/allocation/allocation.h"
#include "mc-backend/allocation/lookahead.h"
#include "mc-backend/ir/parallel-move.h"

namespace jsnap::lir {

/// A live value that is in no register is in its slot, and so is one whose register is not dirty.
struct RegisterFile {
  std::array<Reg, kPhysicalCount> values{};
  RegisterSet occupied;
  RegisterSet dirty;

  void put(Physical reg, Reg value, bool isDirty) {
    values[reg] = value;
    occupied.add(reg);
    if (isDirty) dirty.add(reg);
  }
  void clear(Physical reg) {
    occupied.remove(reg);
    dirty.remove(reg);
  }
  Physical find(Reg value) const {
    for (Physical reg : occupied) {
      if (values[reg] == value) return reg;
    }
    return kNoRegister;
  }
};

/// Moves between registers and from slots that happen at once.
class Shuffle {
 public:
  void add(Physical to, Reg value, Physical from);
  void appendTo(std::vector<Transfer>& transfers);

 private:
  ParallelMove copies_;
  std::vector<Transfer> reloads_;
};

class Boundaries {
 public:
  Boundaries(const Function& function, const Liveness& liveness, const Lookahead& lookahead);

  /// The block's predecessors, apart from those by back edges, must have been left.
  const RegisterFile& enter(uint32_t block);
  void leave(uint32_t block, const RegisterFile& registers) { exits_[block] = registers; }
  void resolveEdges(Allocation& allocation);

 private:
  void chooseLeaders(uint32_t id);
  RegisterFile liveInto(const Block& block, RegisterFile registers) const;
  RegisterFile merge(const Block& block) const;
  std::vector<Reg> valuesUsedInLoop(const Block& header, RegClass regClass, int& peakPressure) const;
  void prepareForLoop(const Block& header, RegClass regClass, RegisterFile& registers) const;
  void resolveEdge(uint32_t from, uint32_t to, Allocation& allocation);

  const Function& function_;
  const Liveness& liveness_;
  const Lookahead& lookahead_;
  std::vector<RegisterFile> entries_;
  std::vector<RegisterFile> exits_;
  std::vector<uint32_t> leaders_;  // The predecessors that have a say in the entry being chosen.
  Shuffle shuffle_;
};

}  // namespace jsnap::lir
