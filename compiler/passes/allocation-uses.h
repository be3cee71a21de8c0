// How a graph uses each of its allocations.
#pragma once

#include <map>

#include "compiler/graph/graph.h"

namespace jsnap::compiler {

struct AllocationUses {
  std::map<int32_t, const Field*> fields;  // By offset: those that are loaded or stored.
  NodeList escapes;                        // The users that are no states, and do more than that. Once for each use.
  bool isRegular = true;                   // Each place is always accessed in the same way.

  void addField(const Field& field) {
    const Field* first = fields.try_emplace(field.offset, &field).first->second;
    isRegular &= first->storage == field.storage && first->rep == field.rep && field.region != kCaches;
  }
};

struct ById {
  bool operator()(const Node* left, const Node* right) const { return left->id < right->id; }
};
using Allocations = std::map<Node*, AllocationUses, ById>;

inline bool isState(const Node* node) { return node->is(Op::FrameState) || node->is(Op::VirtualObject); }
/// An exit can make objects and internal cells, and no others.
inline bool isInternalTag(const Node* node) {
  return node->is(Op::TagCell) && static_cast<Value::Tag>(node->payload) == Value::Tag::Internal;
}
inline Node* untagged(Node* node) { return isInternalTag(node) ? (*node)[0] : node; }

inline Allocations findAllocations(const NodeList& nodes) {
  Allocations allocations;
  for (Node* node : nodes) {
    if (node->is(Op::Allocate)) allocations[node];
    if (isState(node) || isInternalTag(node) || node->is(Op::EffectPhi)) continue;
    for (size_t i = 0; i < node->inputs.size(); i++) {
      Node* cell = untagged((*node)[i]);
      if (!cell->is(Op::Allocate)) continue;
      if (i == 0 && (node->is(Op::Load) || node->is(Op::Store)) && cell == (*node)[0]) {
        allocations[cell].addField(node->field());
      } else {
        allocations[cell].escapes.push_back(node);
      }
    }
  }
  return allocations;
}

/// Gives cells that escape only at the end of their lives a copy to escape in their place; whether there were any.
bool moveAllocations(Graph& graph, const Allocations& allocations);

}  // namespace jsnap::compiler
