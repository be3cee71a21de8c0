#include "compiler/builder/bytecode-analysis.h"

#include <algorithm>

namespace jsnap::compiler {
namespace {

void include(std::vector<uint64_t>& set, uint32_t index) { set[index / 64] |= uint64_t{1} << index % 64; }
void exclude(std::vector<uint64_t>& set, uint32_t index) { set[index / 64] &= ~(uint64_t{1} << index % 64); }
bool unite(std::span<uint64_t> set, std::span<const uint64_t> other) {
  uint64_t added = 0;
  for (size_t i = 0; i < set.size(); i++) {
    added |= other[i] & ~set[i];
    set[i] |= other[i];
  }
  return added != 0;
}

bool fallsThrough(Opcode opcode) {
  return opcode != Opcode::Jump && opcode != Opcode::Loop && opcode != Opcode::Return && opcode != Opcode::Throw;
}
bool hasResult(Instruction instruction) { return operandsOf(instruction.opcode())[0] == 'd'; }

}  // namespace

int64_t jumpTarget(Instruction instruction, uint32_t offset) {
  const size_t index = std::string_view(operandsOf(instruction.opcode())).find('j');
  return index == std::string_view::npos ? -1 : int64_t{offset} + instruction.operand(index);
}

BytecodeAnalysis::BytecodeAnalysis(FunctionCode* code)
    : bytecode_(code->bytecode.load()->span()),
      handlers_(code->handlers->span<ExceptionHandler>()),
      registerCount_(code->registerCount),
      width_((registerCount_ + 63) / 64),
      indices_(size() / 2 + 1),
      saved_(width_) {
  bool repeats = false;
  for (uint32_t offset = 0; offset < size(); offset += at(offset).size()) {
    indices_[offset / 2] = offsets_.size();
    offsets_.push_back(offset);
    readsNewTarget_ |= at(offset).opcode() == Opcode::LoadNewTarget;
    repeats |= at(offset).opcode() == Opcode::Loop || at(offset).opcode() == Opcode::RestoreRegisters;
  }
  indices_.back() = offsets_.size();
  live_.resize((offsets_.size() + 1) * width_);
  std::vector<uint64_t> scratch;
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t index = offsets_.size(); index-- > 0;) changed |= update(index, scratch) && repeats;
  }
}

const ExceptionHandler* BytecodeAnalysis::handlerAt(uint32_t offset) const {
  const auto found = std::ranges::find_if(
      handlers_, [&](const ExceptionHandler& handler) { return offset >= handler.start && offset < handler.end; });
  return found != handlers_.end() ? &*found : nullptr;
}

void BytecodeAnalysis::gatherDuring(uint32_t index, std::vector<uint64_t>& live) const {
  const uint32_t offset = offsets_[index];
  const Instruction instruction = at(offset);
  live.assign(width_, 0);
  if (fallsThrough(instruction.opcode())) unite(live, row(index + 1));
  if (const int64_t target = jumpTarget(instruction, offset); target >= 0) unite(live, row(indexOf(target)));
  if (instruction.opcode() == Opcode::Switch) {
    for (int32_t i = 1; i <= instruction.operand(2); i++) unite(live, row(index + 1 + i));
  }
  if (hasResult(instruction)) exclude(live, instruction.operand(0));
  if (const ExceptionHandler* handler = handlerAt(offset)) {
    const bool wasLive = RegisterSet(live).contains(handler->exceptionRegister);
    unite(live, row(indexOf(handler->handler)));
    if (!wasLive) exclude(live, handler->exceptionRegister);
  }
  include(live, kCalleeRegister);
  include(live, kThisRegister);
}

bool BytecodeAnalysis::update(uint32_t index, std::vector<uint64_t>& live) {
  gatherDuring(index, live);
  const Instruction instruction = at(offsets_[index]);
  bool changed = false;
  if (instruction.opcode() == Opcode::SaveRegisters) unite(live, saved_);
  if (instruction.opcode() == Opcode::RestoreRegisters) {
    exclude(live, instruction.operand(0));
    changed = unite(saved_, live);
    live.assign(width_, 0);
    include(live, kCalleeRegister);
    include(live, kThisRegister);
  }
  const std::string_view kinds = operandsOf(instruction.opcode());
  for (unsigned i = 0; i < kinds.size(); i++) {
    if (kinds[i] == 's') include(live, instruction.operand(i));
  }
  for (unsigned i = 0, count = instruction.listSize(); i < count; i++) include(live, instruction.listItem(i));
  return unite(std::span(live_).subspan(size_t{index} * width_, width_), live) || changed;
}

std::vector<uint64_t> BytecodeAnalysis::liveDuring(uint32_t offset) const {
  std::vector<uint64_t> live;
  gatherDuring(indexOf(offset), live);
  return live;
}

bool BytecodeAnalysis::isTruncated(uint32_t offset) const {
  constexpr unsigned kFarthest = 6;
  const int32_t result = at(offset).operand(0);
  for (unsigned step = 0; step < kFarthest; step++) {
    offset += at(offset).size();
    const Instruction next = at(offset);
    const Opcode opcode = next.opcode();
    if (!hasResult(next) || next.listSize() != 0 || jumpTarget(next, offset) >= 0 || handlerAt(offset) != nullptr ||
        opcode == Opcode::SaveRegisters || opcode == Opcode::RestoreRegisters)
      return false;
    const std::string_view kinds = operandsOf(opcode);
    for (unsigned i = 0; i < kinds.size(); i++) {
      if (kinds[i] != 's' || next.operand(i) != result) continue;
      const bool isBitwise = opcode >= Opcode::BitAnd && opcode <= Opcode::ShiftRightUnsigned;
      return isBitwise && !RegisterSet(liveDuring(offset)).contains(result);
    }
    if (next.operand(0) == result) return false;
  }
  return false;
}

uint32_t BytecodeAnalysis::loopEnd(uint32_t header) const {
  for (const uint32_t offset : std::span(offsets_).subspan(indexOf(header))) {
    if (at(offset).opcode() == Opcode::Loop && jumpTarget(at(offset), offset) == header) return offset;
  }
  return header;
}

bool BytecodeAnalysis::hasLoopBetween(uint32_t header, uint32_t end) const {
  return std::any_of(&offsets_[indexOf(header) + 1], &offsets_[indexOf(end)],
                     [&](uint32_t offset) { return at(offset).opcode() == Opcode::LoopHeader; });
}

int32_t BytecodeAnalysis::scopeIn(int32_t context, uint32_t offset) const {
  for (uint32_t index = indexOf(offset); index-- > 0;) {
    const Instruction earlier = at(offsets_[index]);
    if (!hasResult(earlier) || earlier.operand(0) != context || earlier.opcode() == Opcode::CloneContext) continue;
    return earlier.opcode() == Opcode::CreateContext ? earlier.operand(1) : -1;
  }
  return -1;
}

std::vector<bool> BytecodeAnalysis::assignedIn(uint32_t first, uint32_t last) const {
  std::vector<bool> assigned(registerCount_);
  for (uint32_t offset = first; offset < last; offset += at(offset).size()) {
    if (hasResult(at(offset))) assigned[at(offset).operand(0)] = true;
    if (at(offset).opcode() == Opcode::CoerceThis) assigned[kThisRegister] = true;
  }
  return assigned;
}

}  // namespace jsnap::compiler
