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

bool onlyBranches(const Block& block) {
  return block.effects.empty() && block.floating.empty() && block.terminator != nullptr &&
         block.terminator->is(Op::Branch);
}

}  // namespace

void findShortcuts(Graph& graph, ControlFlow& flow) {
  for (const Block& merge : flow.blocks()) {
    if (!merge.head->is(Op::Merge) || merge.phis.empty()) continue;
    for (size_t edge = 0; edge < merge.predecessors.size(); edge++) {
      for (const Block* at = &merge; onlyBranches(*at);) {
        const Node* outcome = alongEdge(graph, (*at->terminator)[0], merge.head, edge);
        if (!outcome->isConstant()) break;
        at = merge.predecessors[edge]->shortcut = at->successors[outcome->payload];
      }
    }
  }
}

}  // namespace jsnap::compiler
