#include "compiler/schedule/shortcuts.h"

#include <algorithm>

namespace jsnap::compiler {
namespace {

/// What a condition, or an input of one, is when the merge is entered by this edge.
Node* alongEdge(Graph& graph, Node* node, const Node* merge, size_t edge) {
  if (node->is(Op::Phi) && node->control == merge) return (*node)[edge];
  if (!node->has(kCondition)) return node;
  NodeList inputs;
  for (Node* input : node->inputs) inputs.push_back(alongEdge(graph, input, merge, edge));
  return graph.pure(node->op, inputs, node->payload);
}

/// The side that this condition took on the way to `from`, since the merge's dominator; or null.
const Node* sideTaken(const Node* condition, const Block* from, const Block& merge) {
  for (; from != merge.dominator; from = from->dominator) {
    const Node* split = from->head->is(Op::Case) ? from->head->control : nullptr;
    if (split != nullptr && split->is(Op::Branch) && (*split)[0] == condition) return from->head;
  }
  return nullptr;
}

bool onlyBranches(const Block& block) {
  return block.effects.empty() && block.floating.empty() && block.terminator != nullptr &&
         block.terminator->is(Op::Branch);
}

class CodeOrder {
 public:
  explicit CodeOrder(const std::deque<Block>& blocks)
      : blocks_(blocks), arrivals_(blocks.size()), isPlaced_(blocks.size()) {
    for (const Block& block : blocks) {
      if (block.shortcut != nullptr) arrivals_[block.shortcut->index]++;
    }
    for (const Block& block : blocks) place(block);
  }

  std::vector<const Block*> order;

 private:
  void place(const Block& block) {
    if (isPlaced_[block.index]) return;
    isPlaced_[block.index] = true;
    order.push_back(&block);
    const Block* next = block.shortcut;
    if (next == nullptr || arrivals_[next->index] != 1 || next->loop != block.loop || block.head->isCold) return;
    // The blocks that are passed over compute nothing, so each value is still made before its uses.
    place(*next);
    for (size_t index = next->index + 1; index < blocks_.size() && blocks_[index].dominator->index >= next->index;
         index++)
      place(blocks_[index]);
  }

  const std::deque<Block>& blocks_;
  std::vector<uint32_t> arrivals_;
  std::vector<bool> isPlaced_;
};

}  // namespace

std::vector<const Block*> orderForCode(const ControlFlow& flow) { return CodeOrder(flow.blocks()).order; }

void findShortcuts(Graph& graph, ControlFlow& flow) {
  for (const Block& merge : flow.blocks()) {
    if (!merge.head->is(Op::Merge)) continue;
    for (size_t edge = 0; edge < merge.predecessors.size(); edge++) {
      for (const Block* at = &merge; onlyBranches(*at);) {
        Node* condition = (*at->terminator)[0];
        const Node* side = sideTaken(condition, merge.predecessors[edge], merge);
        const Node* outcome = side != nullptr ? side : alongEdge(graph, condition, merge.head, edge);
        if (side == nullptr && !outcome->isConstant()) break;
        at = merge.predecessors[edge]->shortcut = at->successors[outcome->payload];
      }
    }
  }
}

}  // namespace jsnap::compiler
