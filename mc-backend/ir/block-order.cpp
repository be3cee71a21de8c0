// The order in which registers are allocated. It is not the order of the machine code: a cold block comes as early
// as it can, so that it is finished before the block that it rejoins and stretches no live range.
#include <queue>

#include "mc-backend/ir/function.h"

namespace jsnap::lir {
namespace {

struct Reachability {
  std::vector<bool> isBackEdge;
  std::vector<uint32_t> forwardPredecessors;
};

Reachability explore(const Function& function) {
  enum class Visit : uint8_t { New, Open, Done };
  struct Step {
    uint32_t block;
    uint32_t successorsSeen;
  };
  Reachability result{std::vector<bool>(function.edges.size()), std::vector<uint32_t>(function.blocks.size())};
  std::vector<Visit> visits(function.blocks.size());
  std::vector<Step> path{{kEntryBlock, 0}};
  while (!path.empty()) {
    Step& step = path.back();
    const Block& block = function.blocks[step.block];
    require(block.begin != kNone, "a label that code reaches was never bound");
    if (step.successorsSeen == block.successors.count) {
      visits[step.block] = Visit::Done;
      path.pop_back();
      continue;
    }
    uint32_t edge = block.successors.first + step.successorsSeen++;
    uint32_t target = function.edges[edge];
    if (visits[target] == Visit::Open) {
      result.isBackEdge[edge] = true;
      continue;
    }
    result.forwardPredecessors[target]++;
    if (visits[target] == Visit::New) {
      visits[target] = Visit::Open;
      path.push_back({target, 0});
    }
  }
  return result;
}

/// Sorts topologically. Of the blocks that are ready, a cold one goes first, then the first written.
std::vector<uint32_t> sortBlocks(const Function& function) {
  auto [isBackEdge, waitingFor] = explore(function);
  auto goesAfter = [&](uint32_t a, uint32_t b) {
    const Block& first = function.blocks[a];
    const Block& second = function.blocks[b];
    return first.cold != second.cold ? second.cold : first.begin > second.begin;
  };
  std::priority_queue<uint32_t, std::vector<uint32_t>, decltype(goesAfter)> ready(goesAfter);
  std::vector<uint32_t> order;
  ready.push(kEntryBlock);
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    Slice successors = function.blocks[order.back()].successors;
    for (uint32_t edge = successors.first; edge < successors.first + successors.count; edge++) {
      if (!isBackEdge[edge] && --waitingFor[function.edges[edge]] == 0) ready.push(function.edges[edge]);
    }
  }
  return order;
}

void moveCode(Function& function) {
  std::vector<Instruction> code;
  code.reserve(function.code.size());
  std::vector<bool> isReachable(function.blocks.size());
  for (uint32_t id : function.order) {
    Block& block = function.blocks[id];
    uint32_t begin = size32(code);
    code.insert(code.end(), function.code.begin() + block.begin, function.code.begin() + block.end);
    block.begin = begin;
    block.end = size32(code);
    isReachable[id] = true;
  }
  function.code = std::move(code);
  std::erase_if(function.layout, [&](uint32_t id) { return !isReachable[id]; });
  if (function.dispatchBlock != kNone && !isReachable[function.dispatchBlock]) function.dispatchBlock = kNone;
}

void linkPredecessors(Function& function) {
  std::vector<Buckets::Entry> entries;
  entries.reserve(function.edges.size());
  for (uint32_t id : function.order) {
    for (uint32_t successor : function.successorsOf(function.blocks[id])) entries.push_back({successor, id});
  }
  function.predecessors = Buckets(size32(function.blocks), entries);
}

/// A loop is taken to be everything from its header to its last back edge. Only the quality of the code depends on it.
void findLoops(Function& function) {
  constexpr uint32_t kHotWeight = 8;
  constexpr uint32_t kMaxCountedDepth = 4;
  std::vector<uint32_t> openLoops;
  for (uint32_t id : function.order) {
    Block& block = function.blocks[id];
    while (!openLoops.empty() && function.blocks[openLoops.back()].loopEnd <= block.begin) openLoops.pop_back();
    // Predecessors are listed in order, so a back edge is last.
    if (id != kEntryBlock) {
      const Block& last = function.blocks[function.predecessors[id].back()];
      if (last.begin >= block.begin) {
        block.loopEnd = last.end;
        openLoops.push_back(id);
      }
    }
    if (!openLoops.empty()) block.loop = openLoops.back();
    if (!block.cold) block.weight = kHotWeight << (2 * std::min(size32(openLoops), kMaxCountedDepth));
  }
}

}  // namespace

void orderBlocks(Function& function) {
  function.order = sortBlocks(function);
  moveCode(function);
  linkPredecessors(function);
  findLoops(function);
}

}  // namespace jsnap::lir
