// The graph's blocks, with their dominators, loops and effects.
#pragma once

#include <deque>

#include "compiler/graph/graph.h"

namespace jsnap::compiler {

struct Block {
  Node* head;
  uint32_t index;
  std::vector<Block*> predecessors;  // As the head's inputs.
  std::vector<Block*> successors;    // After a split, by the cases' payloads.
  Block* dominator = nullptr;
  uint32_t depth = 0;          // In the dominator tree.
  Block* loop = nullptr;       // The header of the innermost loop that holds it.
  Block* outerLoop = nullptr;  // Of a header.
  uint32_t loopDepth = 0;
  NodeList phis;
  NodeList effects;  // In order.
  Node* terminator = nullptr;
  NodeList floating;  // The pure nodes that the scheduler puts here.
  /// Where it may go once it has set its successor's phis, since the branches on the way are decided.
  const Block* shortcut = nullptr;

  bool isIn(const Block* header) const {
    const Block* around = loop;
    while (around != nullptr && around != header) around = around->outerLoop;
    return around != nullptr;
  }
};

class ControlFlow {
 public:
  explicit ControlFlow(Graph& graph);

  /// Each comes after its predecessors, but for back edges.
  std::deque<Block>& blocks() { return blocks_; }
  const std::deque<Block>& blocks() const { return blocks_; }
  const NodeList& nodes() const { return nodes_; }
  /// Null for a pure node that has not been placed.
  Block* blockOf(const Node* node) const { return placement_[node->id]; }
  void place(const Node* node, Block* block) { placement_[node->id] = block; }

 private:
  void link();
  void findLoop(Block* header);

  NodeList nodes_;
  std::deque<Block> blocks_;
  std::vector<Block*> placement_;
};

Block* commonDominator(Block* one, Block* other);

}  // namespace jsnap::compiler
