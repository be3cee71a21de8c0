// Linear scan in the second-chance form of Traub, Holloway and Smith. One walk over the code packs live intervals into
// registers. An interval is split where it loses its register, and gets another when it is next needed in one.
#include "mc-backend/allocation/boundaries.h"
#include "mc-backend/x64/instruction-table.h"

namespace jsnap::lir {
namespace {

using Need = Constraint::Kind;

class LinearScan {
 public:
  LinearScan(const Function& function, const Liveness& liveness)
      : function_(function),
        liveness_(liveness),
        lookahead_(function, liveness),
        boundaries_(function, liveness, lookahead_),
        places_(function.registerCount(), kNoRegister),
        lastPlaces_(function.registerCount(), kNoRegister) {
    std::copy(kPinnedRegisters.begin(), kPinnedRegisters.end(), places_.begin());
    result_.placements.resize(function.code.size());
    result_.spills.resize(function.registerCount());
  }

  Allocation run() {
    for (uint32_t id : function_.order) allocateBlock(id);
    boundaries_.resolveEdges(result_);
    return std::move(result_);
  }

 private:
  void allocateBlock(uint32_t id) {
    block_ = &function_.blocks[id];
    for (Physical reg : file_.occupied) release(reg);
    const RegisterFile& entry = boundaries_.enter(id);
    for (Physical reg : entry.occupied) {
      assign(reg, entry.values[reg], inputPosition(block_->begin), entry.dirty.has(reg));
    }
    for (current_ = block_->begin; current_ < block_->end; current_++) {
      const Instruction& instruction = function_.code[current_];
      if (instruction.op != Op::Nop) allocateInstruction(instruction, result_.placements[current_]);
    }
    boundaries_.leave(id, file_);
  }

  void allocateInstruction(const Instruction& instruction, Placement& placement) {
    placement.before.first = size32(result_.transfers);
    expire(inputPosition(current_));
    if (instruction.isCall()) {
      allocateCall(instruction, placement);
    } else {
      const LocationSummary& summary = rowOf(instruction.op).summary;
      RegisterSet claimed = registersClaimedBy(function_, instruction);
      if (!claimed.empty()) placeFixedInputs(instruction, summary, claimed, placement);
      placeInputs(instruction, summary, claimed, placement);
      if (instruction.result) placeResult(instruction, summary, claimed, placement);
    }
    placement.before.count = size32(result_.transfers) - placement.before.first;

    placement.firstState = size32(result_.statePlaces);
    for (Reg value : function_.stateOf(instruction)) {
      // A slot stays put where a register may not, so more exits come out alike.
      Physical reg = places_[value.id];
      result_.statePlaces.push_back(isVirtual(value) && !file_.dirty.has(reg) ? kNoRegister : reg);
    }
  }

  // The register file.

  void assign(Physical reg, Reg value, uint32_t position, bool dirty) {
    file_.put(reg, value, dirty);
    places_[value.id] = lastPlaces_[value.id] = reg;
    liveUntil_[reg] = liveness_.rangeFrom(value, position).end;
    firstExpiry_ = std::min(firstExpiry_, liveUntil_[reg]);
    wantedBackAt_[reg] = kNone;
    result_.written.add(reg);
  }

  void release(Physical reg) {
    places_[file_.values[reg].id] = kNoRegister;
    file_.clear(reg);
  }

  void expire(uint32_t position) {
    if (position < firstExpiry_) return;
    firstExpiry_ = kNone;
    for (Physical reg : file_.occupied) {
      if (liveUntil_[reg] > position) {
        firstExpiry_ = std::min(firstExpiry_, liveUntil_[reg]);
        continue;
      }
      wantedBackAt_[reg] = liveness_.rangeFrom(file_.values[reg], position).begin;
      release(reg);
    }
  }

  /// Whether the value in `reg` is still needed once the current instruction has read its inputs.
  bool survives(Physical reg) const {
    return liveUntil_[reg] > resultPosition(current_) && file_.values[reg] != function_.code[current_].result;
  }

  void evict(Physical reg) {
    Reg value = file_.values[reg];
    if (file_.dirty.has(reg)) {
      result_.transfers.push_back({Transfer::Kind::Spill, kNoRegister, reg, value});
      result_.spills[value.id].storeCost += block_->weight;
    }
    release(reg);
  }

  void copyTo(Physical to, Reg value) {
    Physical from = places_[value.id];
    if (from == kNoRegister) {
      result_.transfers.push_back({Transfer::Kind::Reload, to, from, value});
    } else if (from != to) {
      result_.transfers.push_back({Transfer::Kind::Copy, to, from});
    }
  }

  /// Moves the value in `reg` to a free register if that is worth it, and otherwise to its slot.
  void vacate(Physical reg, RegisterSet blocked) {
    Reg value = file_.values[reg];
    RegisterSet free = freeFor(value) - blocked;
    bool dirty = file_.dirty.has(reg);
    if (free.empty() || (!dirty && !isUsedBeforeCall(value))) return evict(reg);
    Physical to = pickFree(value, free, inputPosition(current_));
    copyTo(to, value);
    release(reg);
    assign(to, value, inputPosition(current_), dirty);
  }

  // Choosing registers.

  RegisterSet registersFor(Reg value) const { return allocatable(function_.linkage, function_.classOf(value)); }
  RegisterSet freeFor(Reg value) const { return registersFor(value) - file_.occupied; }
  bool isUsedBeforeCall(Reg value) const { return lookahead_.nextUse(value, *block_, current_ + 1).beforeCall; }

  /// The register that a later instruction wants `value` in, directly or through the results made from it.
  Physical hintFor(Reg value, uint32_t from, int depth = 2) const {
    constexpr size_t kUsesSeen = 4;
    uint32_t end = liveness_.rangeFrom(value, inputPosition(from) - 1).end;
    std::span<const uint32_t> uses = lookahead_.usesFrom(value, *block_, from);
    for (uint32_t use : uses.first(std::min(uses.size(), kUsesSeen))) {
      if (use > lookahead_.nextCall(*block_, from) || inputPosition(use) >= end) break;
      const Instruction& user = function_.code[use];
      for (const Argument& argument : function_.argumentsOf(user)) {
        if (argument.reg == value) return argument.to;
      }
      const LocationSummary& summary = rowOf(user.op).summary;
      Physical fixed = (user.inputs[kLeft] == value ? summary.left : summary.right).fixedFor(user);
      if (fixed != kNoRegister) return fixed;
      bool becomesResult = user.inputs[kLeft] == value && (summary.result.kind == Need::Left || user.op == Op::Move);
      if (becomesResult && depth > 0 && end == resultPosition(use)) {
        Physical last = lastPlaces_[user.result.id];
        return last != kNoRegister ? last : hintFor(user.result, use + 1, depth - 1);
      }
    }
    return kNoRegister;
  }

  Physical pickFree(Reg value, RegisterSet free, uint32_t position, Physical cheapest = kNoRegister) const {
    uint32_t end = liveness_.rangeFrom(value, position).end;
    uint32_t last = std::min(instructionAt(end - 1), lookahead_.nextCall(*block_, current_ + 1));
    // Other blocks expect a value where it last was.
    bool leavesBlock = end >= inputPosition(block_->end) && last + 1 >= block_->end;
    if (leavesBlock && free.has(lastPlaces_[value.id])) return lastPlaces_[value.id];
    if (Physical hint = hintFor(value, current_ + 1); free.has(hint)) return hint;
    if (free.has(cheapest)) return cheapest;

    RegisterSet unclaimed = free - lookahead_.claimedIn(current_ + 1, last);
    if (!unclaimed.empty()) free = unclaimed;
    // In System V code, the first use of a callee-saved register costs a push and a pop.
    RegisterSet unsaved = function_.linkage == Linkage::SystemV ? free - (kCalleeSaved - result_.written) : free;
    if (!unsaved.empty()) free = unsaved;
    for (Physical reg : free) {
      if (wantedBackAt_[reg] >= end || wantedBackAt_[reg] < position) return reg;
    }
    return *free;
  }

  /// Evicts the value whose next use is furthest, starting with those that a call would evict anyway.
  Physical evictOne(RegisterSet candidates) {
    Physical victim = kNoRegister;
    uint64_t furthest = 0;
    for (Physical reg : candidates) {
      NextUse use = lookahead_.nextUse(file_.values[reg], *block_, current_);
      uint64_t distance = (uint64_t{!use.beforeCall} << 32) + uint64_t{use.distance} * (file_.dirty.has(reg) ? 2 : 3);
      if (distance >= furthest) {
        furthest = distance;
        victim = reg;
      }
    }
    evict(victim);
    return victim;
  }

  Physical take(Reg value, RegisterSet blocked, uint32_t position, Physical cheapest = kNoRegister) {
    RegisterSet free = freeFor(value) - blocked;
    return free.empty() ? evictOne(registersFor(value) - blocked) : pickFree(value, free, position, cheapest);
  }

  // Instructions.

  void placeFixedInputs(const Instruction& instruction, const LocationSummary& summary, RegisterSet claimed,
                        Placement& placement) {
    std::array<Physical, 2> fixed{summary.left.fixedFor(instruction), summary.right.fixedFor(instruction)};
    RegisterSet loaded;
    for (Input input : {kLeft, kRight}) {
      if (places_[instruction.inputs[input].id] == fixed[input]) loaded.add(fixed[input]);
    }
    for (Physical reg : claimed& file_.occupied) {
      auto reads = std::count(instruction.inputs.begin(), instruction.inputs.end(), file_.values[reg]);
      bool staysIntact = !summary.clobbers.has(reg) || (!survives(reg) && reads == 1);
      if (loaded.has(reg) && staysIntact) continue;
      if (reads == 0 && !survives(reg)) {
        release(reg);
      } else {
        vacate(reg, claimed);
      }
    }
    for (Input input : {kLeft, kRight}) {
      if (fixed[input] == kNoRegister || !instruction.inputs[input]) continue;
      if (!loaded.has(fixed[input])) copyTo(fixed[input], instruction.inputs[input]);
      placement.inputs[input] = fixed[input];
    }
  }

  void placeInputs(const Instruction& instruction, const LocationSummary& summary, RegisterSet blocked,
                   Placement& placement) {
    for (Reg value : instruction.inputs) blocked.add(places_[value.id]);
    bool accessesMemory = instruction.accessesMemory();
    for (Input input : {kBase, kIndex, kRight, kLeft}) {
      Reg value = instruction.inputs[input];
      if (!value || placement.inputs[input] != kNoRegister) continue;
      if (places_[value.id] == kNoRegister) {
        Need need = input == kLeft ? summary.left.kind : input == kRight ? summary.right.kind : Need::Register;
        bool mayStayInSlot = need == Need::Copied || (need == Need::Any && !accessesMemory);
        if (mayStayInSlot && !isWorthLoading(value, blocked)) {
          accessesMemory |= need == Need::Any;
          continue;
        }
        Physical reg = take(value, blocked, inputPosition(current_));
        copyTo(reg, value);
        assign(reg, value, inputPosition(current_), false);
        blocked.add(reg);
      }
      placement.inputs[input] = places_[value.id];
    }
  }

  bool isWorthLoading(Reg value, RegisterSet blocked) const {
    if (value == function_.code[current_].result || (freeFor(value) - blocked).empty()) return false;
    return liveness_.isLiveAt(value, resultPosition(current_)) && isUsedBeforeCall(value);
  }

  void placeResult(const Instruction& instruction, const LocationSummary& summary, RegisterSet claimed,
                   Placement& placement) {
    Reg value = instruction.result;
    if (places_[value.id] != kNoRegister) release(places_[value.id]);
    expire(resultPosition(current_));
    Physical reg = summary.result.fixedFor(instruction);
    if (summary.result.kind == Need::Any && goesStraightToSlot(instruction, placement)) return;
    if (summary.result.kind == Need::Left) {
      reg = takeForTwoAddress(instruction, claimed, placement);
    } else if (reg == kNoRegister) {
      reg = take(value, claimed, resultPosition(current_),
                 instruction.op == Op::Move ? placement.inputs[kLeft] : kNoRegister);
    }
    assign(reg, value, resultPosition(current_), true);
    placement.result = reg;
  }

  bool goesStraightToSlot(const Instruction& move, const Placement& placement) const {
    Physical source = placement.inputs[kLeft];
    if (move.inputs[kLeft] ? source == kNoRegister : !fitsInt32(move.immediate)) return false;
    if (move.width == Width::W128 && !isFloat(source)) return false;
    bool wouldBeSpilled = freeFor(move.result).empty() || livesPastCall(move.result);
    return wouldBeSpilled && !isUsedBeforeCall(move.result);
  }

  /// Only a call that is sure to come counts.
  bool livesPastCall(Reg value) const {
    uint32_t call = lookahead_.nextCall(*block_, current_ + 1);
    return call < block_->end && liveness_.rangeFrom(value, resultPosition(current_)).end > resultPosition(call);
  }

  /// The result starts as a copy of the left input, so it must not share a register with any other.
  Physical takeForTwoAddress(const Instruction& instruction, RegisterSet claimed, const Placement& placement) {
    Reg value = instruction.result;
    auto [left, right, base, index] = placement.inputs;
    RegisterSet free = freeFor(value) - claimed;
    if (rowOf(instruction.op).isCommutative() && free.has(right) &&
        (!free.has(left) || hintFor(value, current_ + 1) == right))
      return right;
    if (free.has(left)) return left;
    if ((file_.occupied - claimed).has(left)) {
      Reg source = file_.values[left];
      if (livesPastCall(source) && !isUsedBeforeCall(source)) {
        evict(left);
        return left;
      }
    }
    RegisterSet others{right, base, index};
    return take(value, claimed | others, resultPosition(current_));
  }

  void allocateCall(const Instruction& call, Placement& placement) {
    RegisterSet argumentRegisters;
    RegisterSet keptByCallee;
    for (const Argument& argument : function_.argumentsOf(call)) {
      argumentRegisters.add(argument.to);
      if (!argument.reg) continue;
      shuffle_.add(argument.to, argument.reg, places_[argument.reg.id]);
      if (places_[argument.reg.id] == argument.to) keptByCallee.add(argument.to);
    }
    placeCallTarget(call, argumentRegisters, placement);

    Physical resultReg = resultRegister(function_.classOf(call.result));
    keptByCallee.remove(resultReg);
    bool clobbersEverything = function_.clobbersEverything(call);
    RegisterSet claimed = registersClaimedBy(function_, call);
    // The shuffle reads the registers as they are now, so none of them may be handed on before it.
    RegisterSet blocked = claimed | file_.occupied;
    for (Physical reg : file_.occupied&(clobbersEverything ? claimed : claimed - keptByCallee)) {
      if (survives(reg)) {
        vacate(reg, blocked);
      } else {
        release(reg);
      }
    }
    shuffle_.appendTo(result_.transfers);
    if (clobbersEverything) result_.written = result_.written | RegisterSet{kRbx, kR12, kR13};
    if (!call.result) return;
    if (places_[call.result.id] != kNoRegister) release(places_[call.result.id]);
    assign(resultReg, call.result, resultPosition(current_), true);
    placement.result = resultReg;
  }

  /// The target's registers stay where they are unless an argument goes there. Every call clobbers the two spares.
  void placeCallTarget(const Instruction& call, RegisterSet argumentRegisters, Placement& placement) {
    RegisterSet spares = kClobberedByPreservingCall;
    for (Reg value : call.inputs) spares.remove(places_[value.id]);
    for (Input input : {kLeft, kBase, kIndex}) {
      Reg value = call.inputs[input];
      Physical reg = places_[value.id];
      if (value && (argumentRegisters.has(reg) || (reg == kNoRegister && input != kLeft))) {
        shuffle_.add(*spares, value, reg);
        reg = *spares;
        ++spares;
      }
      placement.inputs[input] = reg;
    }
  }

  const Function& function_;
  const Liveness& liveness_;
  Lookahead lookahead_;
  Boundaries boundaries_;
  Allocation result_;
  Shuffle shuffle_;

  const Block* block_ = nullptr;
  uint32_t current_ = 0;
  RegisterFile file_;
  std::vector<Physical> places_;      // By virtual register: the inverse of file_.
  std::vector<Physical> lastPlaces_;  // The register that each last had.
  std::array<uint32_t, kPhysicalCount> liveUntil_{};
  std::array<uint32_t, kPhysicalCount> wantedBackAt_{};  // Where the last holder's interval resumes.
  uint32_t firstExpiry_ = kNone;
};

}  // namespace

Allocation allocateRegisters(const Function& function, const Liveness& liveness) {
  return LinearScan(function, liveness).run();
}

}  // namespace jsnap::lir
