#include "mc-backend/x64/emitter.h"

#include "mc-backend/x64/instruction-table.h"

namespace jsnap::lir {
namespace {

constexpr int32_t kWordSize = 8;

uint64_t hashOf(const Site& site) {
  uint64_t hash = site.id;
  for (Location location : site.state) hash = (hash + location.index * 4 + static_cast<int>(location.kind)) * 1000003;
  return hash;
}

}  // namespace

Emitter::Emitter(const Function& function, const Allocation& allocation)
    : function_(function),
      allocation_(allocation),
      saved_(function.linkage == Linkage::SystemV ? allocation.written & kCalleeSaved : RegisterSet{}),
      frameSize_(static_cast<int32_t>(
          alignUp(kWordSize * (saved_.size() + allocation.slotCount) + function.stackAreaBytes, 16))),
      firstEdgeFragment_(size32(function.blocks)) {
  // A block's fragment has the block's number.
  newFragments(size32(function.blocks) + size32(function.edges));
  code().bytes.reserve(function.code.size() * 6);
}

Code Emitter::emit() {
  for (uint32_t id : function_.layout) {
    block_ = &function_.blocks[id];
    open(id, block_->cold ? Section::Cold : Section::Hot);
    if (id == kEntryBlock) emitPrologue();
    for (uint32_t i = block_->begin; i < block_->end; i++) emitInstruction(i);
  }
  for (uint32_t index : unwrittenExits_) {
    open(sites_[index].mark.fragment, Section::Exits);
    emitExitStub(index);
  }
  if (exitTrampoline_ != kNone) {
    open(exitTrampoline_, Section::Exits);
    emit(opcode<"JMP64m">(), {Place::memory(kR14, function_.exitHandler)});
    close();
  }
  return finish();
}

void Emitter::emitPrologue() {
  emit(opcode<"PUSH64r">(), {kRbp});
  move(kRbp, kRsp);
  if (function_.stackCheck) emitStackCheck(*function_.stackCheck);
  for (Physical reg : saved_) emit(opcode<"PUSH64r">(), {reg});
  int32_t rest = frameSize_ - kWordSize * saved_.size();
  if (rest) binary(family<"SUB">(), Width::W64, kRsp, Place::immediate(rest));
}

/// It comes before the frame is made, so the exit has room however large that would be.
void Emitter::emitStackCheck(StackCheck check) {
  constexpr int32_t kSmallFrame = 4096;
  bool isSmall = frameSize_ <= kSmallFrame;
  if (isSmall && function_.calls.empty()) return;
  if (!isSmall) emit(opcode<"LEA64r">(), {kRax, Place::memory(kRsp, -frameSize_)});
  binary(family<"CMP">(), Width::W64, isSmall ? kRsp : kRax, Place::memory(kR14, check.limit));
  unwrittenExits_.push_back(size32(sites_));
  sites_.push_back({{check.site}, {newFragments(), 0}});
  branch(Flags::Below, sites_.back().mark.fragment);
}

void Emitter::emitLeave() {
  if (saved_.empty() && frameSize_ != 0) {
    emit(opcode<"LEAVE64">());
  } else {
    emit(opcode<"POP64r">(), {kRbp});
  }
}

void Emitter::emitReturn() {
  if (!saved_.empty()) {
    // Restoring registers is long enough to be shared.
    if (epilogue_ != kNone) return close(epilogue_);
    epilogue_ = newFragments();
    close(epilogue_);
    open(epilogue_, Section::Hot);
    int32_t rest = frameSize_ - kWordSize * saved_.size();
    if (rest) binary(family<"ADD">(), Width::W64, kRsp, Place::immediate(rest));
    for (Physical reg : {kR15, kR14, kR13, kR12, kRbx}) {
      if (saved_.has(reg)) emit(opcode<"POP64r">(), {reg});
    }
  }
  emitLeave();
  emit(opcode<"RET64">());
  close();
}

int32_t Emitter::slotOffset(Reg value) const {
  return -kWordSize * (saved_.size() + static_cast<int32_t>(allocation_.spills[value.id].slot) + 1);
}

Place Emitter::slotOf(Reg value) const {
  int32_t offset = slotOffset(value);
  if (!fitsInt8(offset) && fitsInt8(frameSize_ + offset)) return Place::memory(kRsp, frameSize_ + offset);
  return Place::memory(kRbp, offset);
}

Place Emitter::placeOf(const Instruction& instruction, const Placement& placement, Input input) const {
  switch (instruction.kinds[input]) {
    case Operand::Kind::None: return {};
    case Operand::Kind::Immediate: return Place::immediate(instruction.immediate);
    case Operand::Kind::Memory:
      return Place::memory(placement.inputs[kBase], instruction.offset, placement.inputs[kIndex], instruction.scale);
    case Operand::Kind::Register: break;
  }
  return placement.inputs[input] == kNoRegister ? slotOf(instruction.inputs[input]) : placement.inputs[input];
}

void Emitter::emitInstruction(uint32_t index) {
  const Instruction& instruction = function_.code[index];
  const Placement& placement = allocation_.placements[index];
  if (instruction.op == Op::Nop) return;
  emitTransfers(placement.before);
  bool isInSlot = instruction.result && placement.result == kNoRegister;
  Placed placed{instruction,
                placement,
                instruction.width,
                isInSlot ? slotOf(instruction.result) : placement.result,
                placeOf(instruction, placement, kLeft),
                placeOf(instruction, placement, kRight)};
  rowOf(instruction.op).emit(*this, placed);
  if (instruction.site) sites_.push_back({{instruction.site}, mark()});
  if (!isInSlot && allocation_.spills[instruction.result.id].atDefinition) spill(instruction.result, placement.result);
}

void Emitter::emitTransfers(Slice transfers) {
  for (const Transfer& transfer : transfers.of(allocation_.transfers)) {
    switch (transfer.kind) {
      case Transfer::Kind::Copy: move(transfer.to, transfer.from); break;
      case Transfer::Kind::Swap: swap(transfer.to, transfer.from); break;
      case Transfer::Kind::Reload: move(transfer.to, slotOf(transfer.value), function_.widthOf(transfer.value)); break;
      case Transfer::Kind::Spill:
        if (!allocation_.spills[transfer.value.id].atDefinition) spill(transfer.value, transfer.from);
        break;
    }
  }
}

uint32_t Emitter::fragmentOfEdge(uint32_t edge) const {
  return allocation_.onEdges[edge].count ? firstEdgeFragment_ + edge : function_.edges[edge];
}

void Emitter::emitEdges() {
  for (uint32_t i = 0; i < block_->successors.count; i++) {
    uint32_t edge = block_->successors.first + i;
    if (allocation_.onEdges[edge].count == 0) continue;
    uint32_t target = function_.edges[edge];
    open(fragmentOfEdge(edge), block_->cold || function_.blocks[target].cold ? Section::Cold : Section::Hot);
    emitTransfers(allocation_.onEdges[edge]);
    close(target);
  }
}

void Emitter::emitJump() {
  close(fragmentOfEdge(block_->successors.first));
  emitEdges();
}

void Emitter::emitBranch(const Placed& branch) {
  uint32_t taken = block_->successors.first;
  closeWithBranch(branch.instruction.as<Flags>(), fragmentOfEdge(taken), fragmentOfEdge(taken + 1));
  emitEdges();
}

void Emitter::emitJumpTo(const Placed& jump) {
  emit(jump.left.isMemory() ? opcode<"JMP64m">() : opcode<"JMP64r">(), {jump.left});
  close();
  emitEdges();
  if (jump.instruction.detail == kNone) return;
  const JumpTable& table = function_.tables[jump.instruction.detail];
  for (uint32_t i = 0; i < table.targets.size(); i++) {
    code().tableEntries.push_back({table.dataOffset, i, fragmentOfEdge(block_->successors.first + table.targets[i])});
  }
}

void Emitter::emitLoadLabel(const Placed& load) {
  // Without an indirect jump, the label's block may be gone, and any address will do.
  uint32_t target = kEntryBlock;
  if (function_.dispatchBlock != kNone) {
    target = fragmentOfEdge(function_.blocks[function_.dispatchBlock].successors.first + load.instruction.detail);
  }
  loadAddressOf(load.result.reg, target);
}

std::vector<Location> Emitter::locateState(const Placed& placed) const {
  std::span<const Reg> state = function_.stateOf(placed.instruction);
  std::vector<Location> locations;
  locations.reserve(state.size());
  uint32_t next = placed.placement.firstState;
  for (Reg value : state) {
    Physical reg = allocation_.statePlaces[next++];
    if (reg == kNoRegister || (allocation_.spills[value.id].atDefinition && value != placed.instruction.result)) {
      locations.push_back({Location::Kind::Stack, slotOffset(value)});
    } else if (isFloat(reg)) {
      locations.push_back({Location::Kind::Float, reg - kXmm0});
    } else {
      locations.push_back({Location::Kind::General, reg});
    }
  }
  return locations;
}

void Emitter::emitConstantArguments(const Placed& call) {
  for (const Argument& argument : function_.argumentsOf(call.instruction)) {
    if (!argument.reg) move(argument.to, Place::immediate(argument.constant));
  }
}

void Emitter::emitTailCall(const Placed& call) {
  emitConstantArguments(call);
  // A slot goes with the frame.
  Physical target = call.left.isMemory() ? kRax : call.left.reg;
  move(target, call.left);
  emitLeave();
  emit(opcode<"JMP64r">(), {target});
  close();
}

void Emitter::emitCall(const Placed& call) {
  emitConstantArguments(call);
  if (call.left.kind == Operand::Kind::None) {
    callUnlinked();
  } else {
    emit(call.left.isMemory() ? opcode<"CALL64m">() : opcode<"CALL64r">(), {call.left});
  }
  if (const std::optional<SiteState>& site = function_.calls[call.instruction.detail].site) {
    sites_.push_back({{site->id, 0, locateState(call)}, mark()});
  }
  if (!allocation_.idleSlots.empty() && allocation_.idleSlots[call.instruction.detail] != 0)
    idleSlots_.emplace_back(mark(), allocation_.idleSlots[call.instruction.detail]);
}

void Emitter::emitExit(const Placed& exit) {
  Site site{function_.exits[exit.instruction.detail].id, 0, locateState(exit)};
  uint64_t hash = hashOf(site);
  auto [first, last] = exitsByHash_.equal_range(hash);
  auto same = std::find_if(first, last, [&](const auto& entry) {
    return sites_[entry.second].site.id == site.id && sites_[entry.second].site.state == site.state;
  });
  bool isNew = same == last;
  uint32_t index = isNew ? size32(sites_) : same->second;
  if (isNew) {
    sites_.push_back({std::move(site), {newFragments(), 0}});
    exitsByHash_.emplace(hash, index);
  }

  uint32_t stub = sites_[index].mark.fragment;
  auto flags = exit.instruction.as<Flags>();
  if (flags == Flags::Always) {
    close(stub);
  } else {
    branch(flags, stub);
  }
  if (!isNew) return;
  if (flags == Flags::Always && block_->cold) {
    open(stub, Section::Cold);
    emitExitStub(index);
  } else {
    unwrittenExits_.push_back(index);
  }
}

/// Four bytes if the handler is near the base, and otherwise five, by way of one shared jump.
void Emitter::emitExitStub(uint32_t index) {
  constexpr size_t kExitsThatRepayTrampoline = 4;
  if (fitsInt8(function_.exitHandler) || function_.exits.size() < kExitsThatRepayTrampoline) {
    emit(opcode<"CALL64m">(), {Place::memory(kR14, function_.exitHandler)});
  } else {
    if (exitTrampoline_ == kNone) exitTrampoline_ = newFragments();
    call(exitTrampoline_);
  }
  sites_[index].mark = mark();
  close();
}

void Emitter::emitAnnotation(const Placed& annotation) {
  annotations_.emplace_back(position(), annotation.instruction.detail);
}

Code Emitter::finish() {
  Linked linked = link(code(), function_.data);
  auto offsetOf = [&](Mark mark) { return linked.offsets[mark.fragment] + mark.offset; };
  Code result{std::move(linked.bytes), linked.hotSize};
  result.sites.reserve(sites_.size());
  for (PendingSite& pending : sites_) {
    if (!linked.isKept[pending.mark.fragment]) continue;
    pending.site.returnOffset = offsetOf(pending.mark);
    result.sites.push_back(std::move(pending.site));
  }
  std::sort(result.sites.begin(), result.sites.end(),
            [](const Site& a, const Site& b) { return a.returnOffset < b.returnOffset; });
  for (auto [mark, slots] : idleSlots_) {
    if (linked.isKept[mark.fragment]) result.idleSlots.push_back({offsetOf(mark), slots});
  }
  std::ranges::sort(result.idleSlots, {}, &IdleSlots::returnOffset);

  if (annotations_.empty()) return result;
  std::vector<std::pair<uint32_t, uint32_t>> byOffset;
  byOffset.reserve(annotations_.size());
  for (auto [mark, index] : annotations_) byOffset.emplace_back(offsetOf(mark), index);
  std::sort(byOffset.begin(), byOffset.end());
  for (auto [offset, index] : byOffset) result.annotations.push_back({offset, function_.annotations[index]});
  if (!function_.data.empty()) result.annotations.push_back({linked.dataStart, "data"});
  return result;
}

}  // namespace jsnap::lir
