#include "mc-backend/allocation/lookahead.h"

#include "mc-backend/x64/instruction-table.h"

namespace jsnap::lir {
namespace {

constexpr uint32_t kOutsideLoop = 1 << 24;
constexpr uint32_t kNever = 1 << 28;

std::span<const uint32_t> tailFrom(std::span<const uint32_t> sorted, uint32_t from) {
  return {std::lower_bound(sorted.begin(), sorted.end(), from), sorted.end()};
}

uint32_t firstOf(std::span<const uint32_t> values) { return values.empty() ? kNone : values.front(); }

}  // namespace

RegisterSet registersClaimedBy(const Function& function, const Instruction& instruction) {
  if (function.clobbersEverything(instruction)) return RegisterSet::fromBits(UINT32_MAX);
  if (instruction.op == Op::Call) {
    RegisterSet claimed = kClobberedByPreservingCall | allocatable(Linkage::Managed, RegClass::Float);
    for (const Argument& argument : function.argumentsOf(instruction)) claimed.add(argument.to);
    return claimed;
  }
  const LocationSummary& summary = rowOf(instruction.op).summary;
  return summary.clobbers | RegisterSet{summary.result.fixedFor(instruction), summary.left.fixedFor(instruction),
                                        summary.right.fixedFor(instruction)};
}

Lookahead::Lookahead(const Function& function, const Liveness& liveness) : function_(function) {
  std::vector<Buckets::Entry> uses;
  std::vector<Buckets::Entry> writers;
  uses.reserve(2 * function.code.size());
  writers.reserve(function.code.size());
  for (uint32_t id : function.order) {
    const Block& block = function.blocks[id];
    for (uint32_t i = block.begin; i < block.end; i++) {
      const Instruction& instruction = function.code[i];
      function.forEachInput(instruction, [&](Reg reg) { uses.push_back({2 * reg.id + block.cold, i}); });
      if (instruction.result) writers.push_back({instruction.result.id, i});
      if (function.clobbersEverything(instruction)) {
        nextCalls_[block.cold].resize(i + 1, i);
      } else if (RegisterSet claimed = registersClaimedBy(function, instruction); !claimed.empty()) {
        if (instruction.op != Op::Return) claims_.push_back({i, claimed});
      }
    }
  }
  for (std::vector<uint32_t>& calls : nextCalls_) calls.resize(function.code.size() + 1, kNone);
  uses_ = Buckets(2 * function.registerCount(), uses);
  writers_ = Buckets(function.registerCount(), writers);
  bool hasLoop = std::any_of(function.blocks.begin(), function.blocks.end(), [](const Block& b) { return b.loopEnd; });
  if (hasLoop) measurePressure(liveness);
}

void Lookahead::measurePressure(const Liveness& liveness) {
  for (std::vector<int>& pressure : pressure_) pressure.resize(function_.code.size() + 1);
  for (uint32_t id = kFirstVirtual; id < function_.registerCount(); id++) {
    std::vector<int>& changes = pressure_[static_cast<int>(function_.bankOf({id}))];
    for (Range range : liveness.intervalOf({id})) {
      changes[instructionAt(range.begin + 3)]++;
      changes[instructionAt(range.end + 3)]--;
    }
  }
  for (std::vector<int>& pressure : pressure_) std::partial_sum(pressure.begin(), pressure.end(), pressure.begin());
}

std::span<const uint32_t> Lookahead::usesFrom(Reg reg, const Block& block, uint32_t from) const {
  return tailFrom(uses_[2 * reg.id + block.cold], from);
}

NextUse Lookahead::nextUse(Reg reg, const Block& start, uint32_t from) const {
  constexpr int kJumpsFollowed = 3;
  const Block* block = &start;
  uint32_t travelled = 0;
  bool passedCall = false;
  for (int jumps = 0;; jumps++) {
    uint32_t use = firstOf(usesFrom(reg, *block, from));
    uint32_t call = nextCall(*block, from);
    if (use < block->end) return {travelled + use - from, !passedCall && use <= call};
    travelled += block->end - from;
    passedCall |= call < block->end;
    if (jumps == kJumpsFollowed || block->successors.count != 1) break;
    block = &function_.blocks[function_.successorsOf(*block).front()];
    from = block->begin;
  }
  NextUse later = nextUseInOrder(reg, *block);
  return {travelled + later.distance, !passedCall && later.beforeCall};
}

/// After `block`, as if the code ran straight on, and once more round the innermost loop.
NextUse Lookahead::nextUseInOrder(Reg reg, const Block& block) const {
  uint32_t use = firstOf(usesFrom(reg, block, block.end));
  uint32_t call = nextCall(block, block.end);
  uint32_t penalty = 0;
  if (block.loop != kNone && use >= function_.blocks[block.loop].loopEnd) {
    const Block& header = function_.blocks[block.loop];
    uint32_t again = firstOf(usesFrom(reg, block, header.begin));
    if (again < block.end && block.end <= header.loopEnd) {
      bool beforeCall = call >= header.loopEnd && again <= nextCall(block, header.begin);
      return {header.loopEnd - block.end + again - header.begin, beforeCall};
    }
    penalty = kOutsideLoop;
  }
  if (use == kNone) return {kNever, false};
  return {penalty + use - block.end, use <= call};
}

bool Lookahead::isWrittenIn(Reg reg, uint32_t begin, uint32_t end) const {
  return firstOf(tailFrom(writers_[reg.id], begin)) < end;
}

RegisterSet Lookahead::claimedIn(uint32_t begin, uint32_t end) const {
  constexpr int kClaimsSeen = 4;
  auto claim = std::partition_point(claims_.begin(), claims_.end(), [&](Claim c) { return c.instruction < begin; });
  RegisterSet claimed;
  for (int seen = 0; seen < kClaimsSeen && claim != claims_.end() && claim->instruction < end; seen++, ++claim) {
    claimed = claimed | claim->registers;
  }
  return claimed;
}

}  // namespace jsnap::lir
