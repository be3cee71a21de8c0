// Global code motion: each pure node goes as late as it can, unless an earlier block is in fewer loops.
#pragma once

#include "compiler/schedule/control-flow.h"

namespace jsnap::compiler {

class Schedule : public ControlFlow {
 public:
  explicit Schedule(Graph& graph);

  /// Whether the node needs a register. Constants and states never do, nor a condition that only
  /// branches and checks use, nor an argument that only states do.
  bool isComputed(const Node* node) const { return uses_[node->id].needsValue; }
  uint32_t useCount(const Node* node) const { return uses_[node->id].count; }

 private:
  struct Uses {
    Block* earliest = nullptr;
    Block* latest = nullptr;
    uint32_t count = 0;
    bool needsValue = false;
  };
  void noteUses(Node* user, Block* block);
  Block* choose(const Node* node) const;

  std::vector<Uses> uses_;
};

/// Whether the user computes or describes this input itself.
inline bool absorbs(const Node* user, const Node* input) {
  if (input->isConstant() || input->is(Op::FrameState) || input->is(Op::VirtualObject)) return true;
  if (input->is(Op::Argument)) return user->is(Op::FrameState);
  return input->has(kCondition) && (user->is(Op::Branch) || user->is(Op::Check) || user->is(Op::Not) ||
                                    (user->is(Op::Select) && input->is(Op::Int32Less)));
}

}  // namespace jsnap::compiler
