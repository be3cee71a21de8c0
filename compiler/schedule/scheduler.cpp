#include "compiler/schedule/scheduler.h"

#include <ranges>

#include "compiler/schedule/shortcuts.h"

namespace jsnap::compiler {

Schedule::Schedule(Graph& graph) : ControlFlow(graph), uses_(graph.nodeCount()) {
  for (Node* node : nodes()) {
    Block*& earliest = uses_[node->id].earliest;
    earliest = blockOf(node);
    if (earliest != nullptr || node->is(Op::End)) continue;
    earliest = &blocks().front();
    for (const Node* input : node->inputs) {
      if (uses_[input->id].earliest->depth > earliest->depth) earliest = uses_[input->id].earliest;
    }
  }
  for (Node* node : nodes()) {
    if (node->is(Op::Phi) || node->has(kEffect | kTerminator)) noteUses(node, blockOf(node));
  }
  // Users come first here: the only cycles pass through phis, which are placed.
  for (Node* node : std::views::reverse(nodes())) {
    if (blockOf(node) != nullptr || uses_[node->id].latest == nullptr) continue;
    Block* block = choose(node);
    place(node, block);
    if (isComputed(node)) block->floating.push_back(node);
    noteUses(node, block);
  }
  for (Block& block : blocks()) std::ranges::reverse(block.floating);
  findShortcuts(graph, *this);
}

void Schedule::noteUses(Node* user, Block* block) {
  if (user->is(Op::LoopEntry)) return;
  const auto note = [&](const Node* input, Block* where) {
    Uses& uses = uses_[input->id];
    uses.latest = commonDominator(uses.latest, where);
    uses.count++;
    uses.needsValue |= !absorbs(user, input);
  };
  for (size_t i = 0; i < user->inputs.size(); i++) note((*user)[i], user->is(Op::Phi) ? block->predecessors[i] : block);
  if (user->state != nullptr) note(user->state, block);
}

Block* Schedule::choose(const Node* node) const {
  const Uses& uses = uses_[node->id];
  Block* best = uses.latest;
  // Hoisting these would hold a register through the loop to save one instruction, or nothing.
  const bool isCheap = node->is(Op::BoxInt32) || node->is(Op::BoxBit) || node->is(Op::TagCell);
  if (!uses.needsValue || isCheap || best->head->isCold) return best;
  for (Block* block = best; block != uses.earliest && best->loopDepth != 0;) {
    block = block->dominator;
    if (block->loopDepth < best->loopDepth && (block->loop == nullptr || best->isIn(block->loop))) best = block;
  }
  return best;
}

}  // namespace jsnap::compiler
