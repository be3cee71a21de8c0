// Walks an allocated function and writes its code: the frame, each instruction's row, the allocator's moves, and exits.
// From the top, a frame holds the caller's rbp, callee-saved registers (System V only), spill slots and stack areas.
#pragma once

#include <unordered_map>

#include "mc-backend/allocation/allocation.h"
#include "mc-backend/x64/assembler.h"

namespace jsnap::lir {

/// An instruction with its operands in their places.
struct Placed {
  const Instruction& instruction;
  const Placement& placement;
  Width width;
  Place result;
  Place left;
  Place right;
};

class Emitter : public Assembler {
 public:
  Emitter(const Function& function, const Allocation& allocation);
  using Assembler::emit;
  Code emit();

  // For the rows of the instruction table.
  const Function& function() const { return function_; }
  void emitAnnotation(const Placed& annotation);
  void emitLoadLabel(const Placed& load);
  void emitCall(const Placed& call);
  void emitTailCall(const Placed& call);
  void emitExit(const Placed& exit);
  void emitJump();
  void emitBranch(const Placed& branch);
  void emitJumpTo(const Placed& jump);
  void emitReturn();

 private:
  struct PendingSite {
    Site site;
    Mark mark;
  };

  void emitPrologue();
  void emitStackCheck(StackCheck check);
  void emitConstantArguments(const Placed& call);
  void emitLeave();
  void emitInstruction(uint32_t index);
  void emitTransfers(Slice transfers);
  void emitEdges();
  void emitExitStub(uint32_t index);
  uint32_t fragmentOfEdge(uint32_t edge) const;

  int32_t slotOffset(Reg value) const;
  Place slotOf(Reg value) const;
  void spill(Reg value, Physical from) { move(slotOf(value), from, function_.widthOf(value)); }
  Place placeOf(const Instruction& instruction, const Placement& placement, Input input) const;
  std::vector<Location> locateState(const Placed& placed) const;
  Code finish();

  const Function& function_;
  const Allocation& allocation_;
  RegisterSet saved_;
  int32_t frameSize_;  // From rbp down to rsp.
  const Block* block_ = nullptr;
  uint32_t firstEdgeFragment_;
  uint32_t epilogue_ = kNone;
  uint32_t exitTrampoline_ = kNone;
  std::vector<PendingSite> sites_;
  std::unordered_multimap<uint64_t, uint32_t> exitsByHash_;  // Indices into sites_.
  std::vector<uint32_t> unwrittenExits_;
  std::vector<std::pair<Mark, uint32_t>> annotations_;
  std::vector<std::pair<Mark, uint64_t>> idleSlots_;
};

}  // namespace jsnap::lir
