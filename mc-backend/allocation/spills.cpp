#include <queue>

#include "mc-backend/allocation/allocation.h"

namespace jsnap::lir {
namespace {

template <typename T>
using MinHeap = std::priority_queue<T, std::vector<T>, std::greater<>>;

void chooseStorePoints(const Function& function, Allocation& allocation) {
  std::vector<uint64_t> definitionCost(function.registerCount());
  for (uint32_t id : function.order) {
    const Block& block = function.blocks[id];
    for (uint32_t i = block.begin; i < block.end; i++) {
      if (allocation.placements[i].result != kNoRegister) definitionCost[function.code[i].result.id] += block.weight;
    }
  }
  for (uint32_t id = kFirstVirtual; id < function.registerCount(); id++) {
    allocation.spills[id].atDefinition = allocation.spills[id].storeCost > definitionCost[id];
  }
}

std::vector<bool> findSlotUsers(const Function& function, const Allocation& allocation) {
  std::vector<bool> usesSlot(function.registerCount());
  for (const Transfer& transfer : allocation.transfers) usesSlot[transfer.value.id] = true;
  for (uint32_t i = 0; i < function.code.size(); i++) {
    const Instruction& instruction = function.code[i];
    const Placement& placement = allocation.placements[i];
    auto note = [&](Reg reg, Physical place) {
      if (place == kNoRegister) usesSlot[reg.id] = true;
    };
    note(instruction.result, placement.result);
    note(instruction.inputs[kLeft], placement.inputs[kLeft]);
    note(instruction.inputs[kRight], placement.inputs[kRight]);
    uint32_t next = placement.firstState;
    for (Reg reg : function.stateOf(instruction)) note(reg, allocation.statePlaces[next++]);
  }
  return usesSlot;
}

/// A value owns its slot from its first range to its last. The lowest slots have the shortest addresses.
/// A vector takes two words, and its slot is the number of the lower one.
void assignSlots(const Function& function, const Liveness& liveness, const std::vector<bool>& usesSlot, Width width,
                 Allocation& allocation) {
  std::vector<std::pair<uint32_t, uint32_t>> byStart;
  for (uint32_t id = kFirstVirtual; id < function.registerCount(); id++) {
    if (usesSlot[id] && function.widthOf({id}) == width)
      byStart.emplace_back(liveness.intervalOf({id}).front().begin, id);
  }
  std::sort(byStart.begin(), byStart.end());

  MinHeap<std::pair<uint32_t, uint32_t>> ownedUntil;
  MinHeap<uint32_t> freeSlots;
  for (auto [start, id] : byStart) {
    for (; !ownedUntil.empty() && ownedUntil.top().first <= start; ownedUntil.pop()) {
      freeSlots.push(ownedUntil.top().second);
    }
    if (freeSlots.empty()) {
      allocation.slotCount += width == Width::W128 ? 2 : 1;
      freeSlots.push(allocation.slotCount - 1);
    }
    allocation.spills[id].slot = freeSlots.top();
    ownedUntil.emplace(liveness.intervalOf({id}).back().end, freeSlots.top());
    freeSlots.pop();
  }
}

}  // namespace

void placeSpills(const Function& function, const Liveness& liveness, Allocation& allocation) {
  chooseStorePoints(function, allocation);
  std::vector<bool> usesSlot = findSlotUsers(function, allocation);
  for (Width width : {Width::W128, Width::W64}) assignSlots(function, liveness, usesSlot, width, allocation);
}

void findIdleSlots(const Function& function, const Liveness& liveness, Allocation& allocation) {
  constexpr uint32_t kListed = 64;
  const uint64_t all = allocation.slotCount >= kListed ? UINT64_MAX : (uint64_t{1} << allocation.slotCount) - 1;
  allocation.idleSlots.assign(function.calls.size(), all);
  std::vector<uint32_t> calls;
  for (uint32_t i = 0; i < function.code.size(); i++) {
    if (function.code[i].op == Op::Call) calls.push_back(i);
  }
  for (uint32_t id = kFirstVirtual; id < function.registerCount(); id++) {
    const uint32_t slot = allocation.spills[id].slot;
    if (slot >= kListed) continue;
    for (const Range range : liveness.intervalOf({id})) {
      for (auto call = std::ranges::lower_bound(calls, range.begin, {}, inputPosition);
           call != calls.end() && inputPosition(*call) < range.end; ++call)
        allocation.idleSlots[function.code[*call].detail] &= ~(uint64_t{1} << slot);
    }
  }
}

}  // namespace jsnap::lir
