#include "compiler/schedule/control-flow.h"

namespace jsnap::compiler {

Block* commonDominator(Block* one, Block* other) {
  if (one == nullptr) return other;
  while (one != other) {
    Block*& deeper = one->depth > other->depth ? one : other;
    deeper = deeper->dominator;
  }
  return one;
}

ControlFlow::ControlFlow(Graph& graph) : nodes_(graph.sweep()), placement_(graph.nodeCount()) {
  NodeList heads;
  std::ranges::copy_if(nodes_, std::back_inserter(heads), [](const Node* node) { return node->has(kHead); });
  std::ranges::sort(heads, {}, &Node::order);
  for (Node* head : heads)
    place(head, &blocks_.emplace_back(Block{.head = head, .index = static_cast<uint32_t>(blocks_.size())}));
  for (Node* node : nodes_) {
    if (node->has(kHead) || node->control == nullptr) continue;
    Block* block = blockOf(node->control);
    place(node, block);
    if (node->is(Op::Phi)) block->phis.push_back(node);
    if (node->has(kEffect)) block->effects.push_back(node);
    if (node->has(kTerminator)) block->terminator = node;
  }
  link();
  // Inner loops come later, and claim their blocks first.
  for (auto block = blocks_.rbegin(); block != blocks_.rend(); ++block) {
    if (block->head->is(Op::Loop) && block->predecessors.size() == 2) findLoop(&*block);
  }
  for (Block& block : blocks_) {
    if (block.loop != &block) block.loopDepth = block.loop != nullptr ? block.loop->loopDepth : 0;
    if (block.loop == &block) block.loopDepth = block.outerLoop != nullptr ? block.outerLoop->loopDepth + 1 : 1;
  }
}

void ControlFlow::link() {
  for (Block& block : blocks_) {
    if (block.head->is(Op::Case)) {
      Block* split = blockOf(block.head->control);
      split->successors.resize(std::max<size_t>(split->successors.size(), block.head->payload + 1));
      split->successors[block.head->payload] = &block;
      block.predecessors.push_back(split);
    }
    for (const Node* input : block.head->inputs) {
      block.predecessors.push_back(blockOf(input));
      blockOf(input)->successors.push_back(&block);
    }
    for (Block* predecessor : block.predecessors) {
      if (predecessor->index < block.index) block.dominator = commonDominator(block.dominator, predecessor);
    }
    if (block.dominator != nullptr) block.depth = block.dominator->depth + 1;
  }
}

void ControlFlow::findLoop(Block* header) {
  header->loop = header;
  for (std::vector<Block*> pending{header->predecessors[1]}; !pending.empty();) {
    Block* block = pending.back();
    pending.pop_back();
    if (block->loop == nullptr) {
      block->loop = header;
      pending.insert(pending.end(), block->predecessors.begin(), block->predecessors.end());
      continue;
    }
    Block* inner = block->loop;
    while (inner->outerLoop != nullptr) inner = inner->outerLoop;
    if (inner == header) continue;
    inner->outerLoop = header;
    pending.push_back(inner->predecessors[0]);
  }
}

}  // namespace jsnap::compiler
