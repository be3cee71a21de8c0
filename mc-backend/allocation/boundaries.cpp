#include "mc-backend/allocation/boundaries.h"

namespace jsnap::lir {

void Shuffle::add(Physical to, Reg value, Physical from) {
  if (from == kNoRegister) {
    reloads_.push_back({Transfer::Kind::Reload, to, from, value});
  } else {
    copies_.add(to, from);
  }
}

void Shuffle::appendTo(std::vector<Transfer>& transfers) {
  auto append = [&](Transfer::Kind kind, uint32_t to, uint32_t from) {
    transfers.push_back({kind, static_cast<Physical>(to), static_cast<Physical>(from)});
  };
  copies_.resolve([&](uint32_t to, uint32_t from) { append(Transfer::Kind::Copy, to, from); },
                  [&](std::span<const uint32_t> cycle) {
                    for (size_t i = 1; i < cycle.size(); i++) append(Transfer::Kind::Swap, cycle[i - 1], cycle[i]);
                  });
  transfers.insert(transfers.end(), reloads_.begin(), reloads_.end());
  reloads_.clear();
}

Boundaries::Boundaries(const Function& function, const Liveness& liveness, const Lookahead& lookahead)
    : function_(function),
      liveness_(liveness),
      lookahead_(lookahead),
      entries_(function.blocks.size()),
      exits_(function.blocks.size()) {}

const RegisterFile& Boundaries::enter(uint32_t id) {
  const Block& block = function_.blocks[id];
  RegisterFile& registers = entries_[id];
  if (id == kEntryBlock) return registers;
  chooseLeaders(id);
  registers = leaders_.size() == 1 ? liveInto(block, exits_[leaders_.front()]) : merge(block);
  if (block.loopEnd) {
    for (RegClass regClass : {RegClass::General, RegClass::Float}) prepareForLoop(block, regClass, registers);
  }
  return registers;
}

/// Cold predecessors adapt to hot ones, which keeps their spills and reloads in cold code.
void Boundaries::chooseLeaders(uint32_t id) {
  leaders_.clear();
  for (bool cold : {false, true}) {
    for (uint32_t predecessor : function_.predecessors[id]) {
      const Block& block = function_.blocks[predecessor];
      if (block.cold == cold && block.begin < function_.blocks[id].begin) leaders_.push_back(predecessor);
    }
    if (!leaders_.empty()) return;
  }
}

RegisterFile Boundaries::liveInto(const Block& block, RegisterFile registers) const {
  for (Physical reg : registers.occupied) {
    if (!liveness_.isLiveInto(registers.values[reg], block)) registers.clear(reg);
  }
  return registers;
}

RegisterFile Boundaries::merge(const Block& block) const {
  // The fullest file is the model. On a tie, prefer an edge whose moves would need a jump of their own.
  RegisterFile registers;
  int bestScore = -1;
  for (uint32_t leader : leaders_) {
    RegisterFile candidate = liveInto(block, exits_[leader]);
    int score = 2 * candidate.occupied.size() + (function_.blocks[leader].successors.count > 1);
    if (score > bestScore) {
      bestScore = score;
      registers = candidate;
    }
  }
  for (Physical reg : registers.occupied) {
    Reg value = registers.values[reg];
    size_t lacking = 0;
    for (uint32_t leader : leaders_) {
      Physical there = exits_[leader].find(value);
      lacking += there == kNoRegister;
      if (exits_[leader].dirty.has(there)) registers.dirty.add(reg);
    }
    // Each edge that lacks the value must load it, where one later load might have done.
    size_t loadsWorthIt = block.loop != kNone && !block.cold ? leaders_.size() / 2 : 1;
    if (lacking > loadsWorthIt || (lacking && !lookahead_.nextUse(value, block, block.begin).beforeCall)) {
      registers.clear(reg);
    }
  }
  return registers;
}

/// Those that are live at the header, in the order of their first use, up to the first call.
std::vector<Reg> Boundaries::valuesUsedInLoop(const Block& header, RegClass regClass, int& peakPressure) const {
  constexpr uint32_t kInstructionsSeen = 512;
  uint32_t call = lookahead_.nextCall(header, header.begin);
  uint32_t end = std::min(call < header.loopEnd ? call + 1 : header.loopEnd, header.begin + kInstructionsSeen);
  std::vector<Reg> used;
  for (uint32_t i = header.begin; i < end; i++) {
    peakPressure = std::max(peakPressure, lookahead_.pressureAt(i, regClass));
    function_.forEachInput(function_.code[i], [&](Reg reg) {
      if (function_.bankOf(reg) != regClass || !liveness_.isLiveInto(reg, header)) return;
      std::span<const uint32_t> uses = lookahead_.usesFrom(reg, header, header.begin);
      bool isFirstUse = !uses.empty() && uses.front() == i;
      if (isFirstUse && std::find(used.begin(), used.end(), reg) == used.end()) used.push_back(reg);
    });
  }
  return used;
}

/// Spills before the loop what would be spilled in it, and loads before it what fits.
void Boundaries::prepareForLoop(const Block& header, RegClass regClass, RegisterFile& registers) const {
  RegisterSet all = allocatable(function_.linkage, regClass);
  int entryPressure = lookahead_.pressureAt(header.begin, regClass);
  if (entryPressure == 0) return;
  int peakPressure = 0;
  std::vector<Reg> used = valuesUsedInLoop(header, regClass, peakPressure);
  int temporaries = std::min(peakPressure - entryPressure, all.size() / 3);
  int room = all.size() - temporaries;
  if (std::ssize(used) > room) used.resize(room);
  room -= static_cast<int>(used.size());

  bool calls = lookahead_.nextCall(header, header.begin) < header.loopEnd;
  for (Physical reg : registers.occupied& all) {
    bool isUsed = std::find(used.begin(), used.end(), registers.values[reg]) != used.end();
    if (!isUsed && (calls || room-- <= 0)) registers.clear(reg);
  }
  RegisterSet claimed = lookahead_.claimedIn(header.begin, header.loopEnd);
  for (Reg value : used) {
    bool isWritten = lookahead_.isWrittenIn(value, header.begin, header.loopEnd);
    // With a call in the loop, a load here would only be repeated on the back edge.
    if (calls && !isWritten) {
      registers.clear(registers.find(value));
    } else if (registers.find(value) == kNoRegister) {
      RegisterSet free = all - registers.occupied;
      registers.put(*((free - claimed).empty() ? free : free - claimed), value, false);
    }
  }
  for (Physical reg : registers.occupied& all) {
    if (lookahead_.isWrittenIn(registers.values[reg], header.begin, header.loopEnd)) registers.dirty.add(reg);
  }
}

void Boundaries::resolveEdges(Allocation& allocation) {
  allocation.onEdges.resize(function_.edges.size());
  for (uint32_t id : function_.order) {
    Slice successors = function_.blocks[id].successors;
    for (uint32_t edge = successors.first; edge < successors.first + successors.count; edge++) {
      uint32_t target = function_.edges[edge];
      // A block with one predecessor has inherited its registers.
      if (function_.predecessors[target].size() == 1) continue;
      uint32_t first = size32(allocation.transfers);
      resolveEdge(id, target, allocation);
      allocation.onEdges[edge] = {first, size32(allocation.transfers) - first};
    }
  }
}

void Boundaries::resolveEdge(uint32_t from, uint32_t to, Allocation& allocation) {
  const RegisterFile& have = exits_[from];
  const RegisterFile& want = entries_[to];
  const Block& source = function_.blocks[from];
  const Block& target = function_.blocks[to];
  for (Physical reg : have.dirty) {
    Reg value = have.values[reg];
    if (want.dirty.has(want.find(value)) || !liveness_.isLiveInto(value, target)) continue;
    allocation.transfers.push_back({Transfer::Kind::Spill, kNoRegister, reg, value});
    bool needsJump = source.successors.count > 1;
    allocation.spills[value.id].storeCost += std::min(source.weight, target.weight) + needsJump;
  }
  for (Physical reg : want.occupied) shuffle_.add(reg, want.values[reg], have.find(want.values[reg]));
  shuffle_.appendTo(allocation.transfers);
}

}  // namespace jsnap::lir
