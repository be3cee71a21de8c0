// The data flow is solved for 64 registers at a time, over only the blocks where they live, and what is kept of it is
// the difference between neighbouring blocks. So memory is linear, and no block has a set of all registers.
#include "mc-backend/allocation/liveness.h"

#include <bit>
#include <utility>

namespace jsnap::lir {
namespace {

constexpr uint32_t kBatchSize = 64;

/// Blocks are named here by their place in Function::order.
class BlockFlow {
 public:
  explicit BlockFlow(const Function& function)
      : function_(function), placeOf_(function.blocks.size()), sets_(function.order.size() + 1) {
    for (uint32_t place = 0; place < function.order.size(); place++) placeOf_[function.order[place]] = place;
    summariseBlocks();
  }

  /// For each block, the registers that are live at its end or at the next block's start, but not at both.
  Buckets boundaryChanges() {
    for (uint32_t first = 0; first < crossing_.size(); first += kBatchSize) {
      solve(std::span(crossing_).subspan(first, std::min(kBatchSize, size32(crossing_) - first)));
    }
    return {size32(function_.order), changes_};
  }

 private:
  struct Sets {
    uint64_t written = 0;
    uint64_t liveIn = 0;
    uint64_t liveOut = 0;
    bool pending = false;  // The predecessors have not seen this liveIn.
  };

  void summariseBlocks() {
    struct Seen {
      uint32_t readIn = kNone;
      uint32_t writtenIn = kNone;
    };
    std::vector<Seen> seen(function_.registerCount());
    std::vector<Buckets::Entry> reads;
    std::vector<Buckets::Entry> writes;
    for (uint32_t place = 0; place < function_.order.size(); place++) {
      auto read = [&](Reg reg) {
        Seen& last = seen[reg.id];
        if (last.writtenIn == place || last.readIn == place) return;
        if (last.readIn == kNone) crossing_.push_back(reg.id);
        last.readIn = place;
        reads.push_back({reg.id, place});
      };
      const Block& block = function_.blocks[function_.order[place]];
      for (uint32_t i = block.begin; i < block.end; i++) {
        const Instruction& instruction = function_.code[i];
        function_.forEachInput(instruction, read);
        if (Reg result = instruction.result; result && seen[result.id].writtenIn != place) {
          seen[result.id].writtenIn = place;
          writes.push_back({result.id, place});
        }
        function_.forEachStateRegister(instruction, read);
      }
    }
    readingBlocks_ = Buckets(function_.registerCount(), reads);
    writingBlocks_ = Buckets(function_.registerCount(), writes);
  }

  Sets& touch(uint32_t place) {
    first_ = std::min(first_, place);
    last_ = std::max(last_, place);
    return sets_[place];
  }

  void solve(std::span<const uint32_t> batch) {
    first_ = kNone;
    last_ = 0;
    for (uint32_t bit = 0; bit < batch.size(); bit++) {
      for (uint32_t place : writingBlocks_[batch[bit]]) touch(place).written |= uint64_t{1} << bit;
      for (uint32_t place : readingBlocks_[batch[bit]]) {
        touch(place).liveIn |= uint64_t{1} << bit;
        sets_[place].pending = true;
      }
    }
    for (uint32_t end = last_ + 1; end != 0;) end = sweepBackFrom(end);

    for (uint32_t place = first_ ? first_ - 1 : 0; place <= last_; place++) {
      for (uint64_t bits = sets_[place].liveOut ^ sets_[place + 1].liveIn; bits; bits &= bits - 1) {
        changes_.push_back({place, batch[std::countr_zero(bits)]});
      }
      sets_[place] = {};
    }
  }

  /// Returns where the next sweep must start because of back edges, or 0.
  uint32_t sweepBackFrom(uint32_t end) {
    uint32_t restart = 0;
    for (uint32_t place = end; place-- > first_;) {
      if (!std::exchange(sets_[place].pending, false)) continue;
      for (uint32_t predecessor : function_.predecessors[function_.order[place]]) {
        Sets& sets = touch(placeOf_[predecessor]);
        sets.liveOut |= sets_[place].liveIn;
        uint64_t added = sets.liveOut & ~sets.written & ~sets.liveIn;
        if (!added) continue;
        sets.liveIn |= added;
        sets.pending = true;
        if (placeOf_[predecessor] >= place) restart = std::max(restart, placeOf_[predecessor] + 1);
      }
    }
    return restart;
  }

  const Function& function_;
  std::vector<uint32_t> placeOf_;
  std::vector<uint32_t> crossing_;  // Registers that some block reads before it writes them.
  Buckets readingBlocks_;
  Buckets writingBlocks_;
  std::vector<Sets> sets_;
  uint32_t first_ = 0;
  uint32_t last_ = 0;
  std::vector<Buckets::Entry> changes_;
};

}  // namespace

Liveness::Liveness(const Function& function) : intervals_(function.registerCount(), &arena_) {
  Buckets changes = BlockFlow(function).boundaryChanges();
  // Walking backwards: where the range that is being extended ends, or 0 while the register is dead.
  std::vector<uint32_t> openEnd(function.registerCount());
  auto open = [&](Reg reg, uint32_t end) { openEnd[reg.id] = std::max(openEnd[reg.id], end); };
  auto close = [&](Reg reg, uint32_t begin) {
    std::pmr::vector<Range>& ranges = intervals_[reg.id];
    uint32_t end = std::exchange(openEnd[reg.id], 0);
    if (!ranges.empty() && ranges.back().begin == end) {
      ranges.back().begin = begin;
    } else {
      ranges.push_back({begin, end});
    }
  };

  for (uint32_t place = size32(function.order); place-- > 0;) {
    const Block& block = function.blocks[function.order[place]];
    for (uint32_t id : changes[place]) {
      if (openEnd[id]) {
        close({id}, inputPosition(block.end));
      } else {
        open({id}, inputPosition(block.end));
      }
    }
    for (uint32_t i = block.end; i-- > block.begin;) {
      const Instruction& instruction = function.code[i];
      function.forEachStateRegister(instruction, [&](Reg reg) { open(reg, statePosition(i) + 1); });
      if (instruction.result) {
        open(instruction.result, resultPosition(i) + 1);
        close(instruction.result, resultPosition(i));
      }
      function.forEachInput(instruction, [&](Reg reg) { open(reg, inputPosition(i) + 1); });
    }
  }
  for (uint32_t id = kFirstVirtual; id < function.registerCount(); id++) {
    if (openEnd[id]) close({id}, 0);
    std::reverse(intervals_[id].begin(), intervals_[id].end());
  }
}

bool Liveness::interfere(Reg a, Reg b) const {
  if (intervalOf(a).size() > intervalOf(b).size()) std::swap(a, b);
  std::span<const Range> ranges = intervalOf(a);
  return std::any_of(ranges.begin(), ranges.end(),
                     [&](Range range) { return rangeFrom(b, range.begin).begin < range.end; });
}

void Liveness::merge(Reg into, Reg from) {
  std::pmr::vector<Range>& ranges = intervals_[into.id];
  std::pmr::vector<Range>& added = intervals_[from.id];
  if (ranges.size() < added.size()) ranges.swap(added);
  for (Range range : added) {
    auto first = std::partition_point(ranges.begin(), ranges.end(), [&](Range old) { return old.end < range.begin; });
    auto last = std::partition_point(first, ranges.end(), [&](Range old) { return old.begin <= range.end; });
    if (first == last) {
      ranges.insert(first, range);
    } else {
      *first = {std::min(first->begin, range.begin), std::max((last - 1)->end, range.end)};
      ranges.erase(first + 1, last);
    }
  }
  added.clear();
}

void dropDeadConstants(Function& function, const Liveness& liveness) {
  for (uint32_t i = 0; i < function.code.size(); i++) {
    Instruction& instruction = function.code[i];
    bool loadsConstant = instruction.op == Op::Move && instruction.kinds[kLeft] == Operand::Kind::Immediate;
    if (loadsConstant && !liveness.isLiveAt(instruction.result, statePosition(i))) instruction = {};
  }
}

}  // namespace jsnap::lir
