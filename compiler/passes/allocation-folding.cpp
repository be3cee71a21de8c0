// Allocations with nothing between them that can collect become one reservation. It tests each size class's limit once,
// and since the cells are all new together, stores into them need no barrier.
#include "compiler/passes/passes.h"
#include "compiler/schedule/control-flow.h"
#include "runtime/heap/reservation.h"

namespace jsnap::compiler {
namespace {

/// By id. A pure node is computed when it is first needed, so its users count too.
std::vector<bool> findCollectors(const Graph& graph, const NodeList& nodes) {
  std::vector<bool> collects(graph.nodeCount());
  const auto floatsAndCollects = [&](const Node* input) {
    return input != nullptr && input->control == nullptr && collects[input->id];
  };
  for (const Node* node : nodes) {
    collects[node->id] = node->has(kCollects | kCalls) || floatsAndCollects(node->state) ||
                         std::ranges::any_of(node->inputs, floatsAndCollects);
  }
  return collects;
}

void foldGroup(Graph& graph, const NodeList& group) {
  if (group.size() < 2) return;
  Reservation reservation;
  for (Node* allocation : group) {
    reservation.add(allocation->payload);
    allocation->op = Op::AllocateReserved;
  }
  Node* reserve = graph.create(Op::Reserve, {}, std::bit_cast<int64_t>(reservation));
  reserve->origin = group[0]->origin;
  reserve->control = group[0]->control;
  reserve->effect = std::exchange(group[0]->effect, reserve);
}

/// A constructor stores a map after each field. Where nothing could see the earlier ones, only the last is needed.
void removeOverwritten(const Node* store, const std::vector<bool>& collects) {
  constexpr unsigned kMaxDistance = 4;
  const Node* later = store;
  for (unsigned step = 0; step < kMaxDistance && !collects[later->id]; step++, later = later->effect) {
    Node* earlier = later->effect;
    if (!earlier->is(Op::Store) || earlier->control != store->control) return;
    if ((*earlier)[0] == (*store)[0] && earlier->field().region == kMaps) return earlier->replaceWith(nullptr);
  }
}

}  // namespace

void foldAllocations(Graph& graph) {
  const ControlFlow flow(graph);
  const std::vector<bool> collects = findCollectors(graph, flow.nodes());
  for (const Block& block : flow.blocks()) {
    NodeList group;
    for (Node* node : block.effects) {
      const bool allocates = node->is(Op::Allocate);
      if (allocates ? group.size() == Reservation::kMaxCells : collects[node->id])
        foldGroup(graph, std::exchange(group, {}));
      if (allocates) group.push_back(node);
      if (node->is(Op::Store) && node->field().region == kMaps) removeOverwritten(node, collects);
    }
    foldGroup(graph, group);
  }
}

}  // namespace jsnap::compiler
