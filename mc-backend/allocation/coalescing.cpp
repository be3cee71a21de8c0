// Coalescing is aggressive, because the allocator can split an interval again wherever it needs to.
#include "mc-backend/allocation/liveness.h"

namespace jsnap::lir {
namespace {

class Coalescer {
 public:
  Coalescer(Function& function, Liveness& liveness)
      : function_(function),
        liveness_(liveness),
        parents_(function.registerCount()),
        soleWriters_(function.registerCount(), kNone) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  void run() {
    std::vector<Candidate> candidates = findCandidates();
    std::erase_if(candidates, [&](Candidate move) { return mergeIfCopy(move.instruction); });
    std::sort(candidates.begin(), candidates.end(), [](Candidate a, Candidate b) {
      return a.weight != b.weight ? a.weight > b.weight : a.instruction < b.instruction;
    });
    for (Candidate move : candidates) {
      auto [to, from] = sidesOf(move.instruction);
      if (to != from && !liveness_.interfere(to, from)) merge(from, to);
    }
    rename();
  }

 private:
  static constexpr uint32_t kManyWriters = kNone - 1;

  struct Candidate {
    uint32_t instruction;
    uint32_t weight;
  };

  std::vector<Candidate> findCandidates() {
    std::vector<Candidate> candidates;
    for (uint32_t id : function_.order) {
      const Block& block = function_.blocks[id];
      for (uint32_t i = block.begin; i < block.end; i++) {
        const Instruction& instruction = function_.code[i];
        uint32_t& writer = soleWriters_[instruction.result.id];
        writer = writer == kNone ? i : kManyWriters;
        Reg from = instruction.inputs[kLeft];
        if (instruction.op == Op::Move && isVirtual(from) &&
            function_.classOf(from) == function_.classOf(instruction.result)) {
          candidates.push_back({i, block.weight});
        }
      }
    }
    return candidates;
  }

  /// Two registers that are each written once may overlap, unless the copy outlives a new value of its source.
  bool mergeIfCopy(uint32_t move) {
    auto [to, from] = sidesOf(move);
    uint32_t sourceWriter = soleWriters_[from.id];
    if (to == from || soleWriters_[to.id] != move || sourceWriter >= kManyWriters) return false;
    if (liveness_.isLiveAt(to, resultPosition(sourceWriter))) return false;
    merge(from, to);
    return true;
  }

  std::pair<Reg, Reg> sidesOf(uint32_t move) {
    const Instruction& instruction = function_.code[move];
    return {find(instruction.result), find(instruction.inputs[kLeft])};
  }

  void merge(Reg into, Reg from) {
    parents_[from.id] = into.id;
    liveness_.merge(into, from);
  }

  Reg find(Reg reg) {
    uint32_t id = reg.id;
    for (; parents_[id] != id; id = parents_[id]) parents_[id] = parents_[parents_[id]];
    return {id};
  }

  void rename() {
    for (Instruction& instruction : function_.code) {
      instruction.result = find(instruction.result);
      for (Reg& input : instruction.inputs) input = find(input);
      if (instruction.op == Op::Move && instruction.result == instruction.inputs[kLeft]) instruction = {};
    }
    for (Reg& reg : function_.stateRegisters) reg = find(reg);
    for (Argument& argument : function_.arguments) argument.reg = find(argument.reg);
  }

  Function& function_;
  Liveness& liveness_;
  std::vector<uint32_t> parents_;
  std::vector<uint32_t> soleWriters_;
};

}  // namespace

void coalesceMoves(Function& function, Liveness& liveness) { Coalescer(function, liveness).run(); }

}  // namespace jsnap::lir
