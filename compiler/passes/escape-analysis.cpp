// A cell that only its own loads and stores and the states of exits name is never made. Its loads take
// what the effect chain last stored, and exits make it from a VirtualObject. A cell stored in such a
// cell is found by the next round.
#include <map>
#include <unordered_map>

#include "compiler/passes/allocation-uses.h"
#include "compiler/passes/passes.h"

namespace jsnap::compiler {
namespace {

constexpr unsigned kMaxRounds = 6;

class AllocationRemover {
 public:
  explicit AllocationRemover(Graph& graph)
      : graph_(graph), nodes_(graph.sweep()), allocations_(findAllocations(nodes_)) {}

  const Allocations& allocations() const { return allocations_; }

  bool run() {
    findCandidates();
    if (cells_.empty()) return false;
    std::vector<std::pair<Node*, Node*>> loads;
    for (Node* node : nodes_) {
      if (node->is(Op::Load) && cells_.contains((*node)[0]))
        loads.emplace_back(node, valueAt(node->effect, (*node)[0], node->field()));
      if (node->state != nullptr && !isState(node)) node->state = describe(node->state, node->effect);
    }
    for (const auto& [load, value] : loads) load->replaceWith(value);
    for (Node* node : nodes_) {
      if (cells_.contains(node->is(Op::Store) ? (*node)[0] : node)) node->replaceWith(nullptr);
    }
    return true;
  }

 private:
  struct Place {
    const Field* field;
    NodeList stores;
    std::unordered_map<const Node*, Node*> valueAfter;  // By effect.
  };
  using Places = std::map<int32_t, Place>;

  void findCandidates() {
    for (const auto& [cell, uses] : allocations_) {
      if (!uses.isRegular || !uses.escapes.empty()) continue;
      Places& places = cells_[cell];
      for (const auto& [offset, field] : uses.fields) places.emplace(offset, Place{field});
    }
    for (Node* node : nodes_) {
      const auto cell = node->is(Op::Store) ? cells_.find((*node)[0]) : cells_.end();
      if (cell != cells_.end()) cell->second.at(node->field().offset).stores.push_back(node);
    }
  }

  /// Whether this store follows the allocation in its block, with nothing but stores between.
  static bool initializes(const Node* store) {
    const Node* before = store;
    while (before->is(Op::Store)) before = before->effect;
    return before == (*store)[0] && before->control == store->control;
  }

  Node* valueAt(Node* effect, Node* cell, const Field& field) {
    Place& place = cells_[cell].at(field.offset);
    if (place.stores.empty()) return graph_.zero(field.rep);
    if (place.stores.size() == 1 && initializes(place.stores[0])) return (*place.stores[0])[1];
    Node* value = nullptr;
    for (Node* at = effect; value == nullptr; at = at->effect) {
      if (const auto known = place.valueAfter.find(at); known != place.valueAfter.end()) {
        value = known->second;
      } else if (at == cell) {
        value = graph_.zero(field.rep);
      } else if (at->is(Op::Store) && (*at)[0] == cell && at->field().offset == field.offset) {
        value = (*at)[1];
      } else if (at->is(Op::EffectPhi)) {
        value = place.valueAfter[at] = graph_.create(Op::Phi, at->inputs, 0, field.rep);
        value->control = at->control;
        for (Node*& input : value->inputs) input = valueAt(input, cell, field);
      }
    }
    return place.valueAfter[effect] = value;
  }

  /// The last description of this cell or state if it still fits, so that exits go on sharing their states.
  Node* lastDescription(const Node* original, const NodeList& inputs, const Node* caller) {
    Node* last = descriptions_[original];
    return last != nullptr && last->state == caller && std::ranges::equal(last->inputs, inputs) ? last : nullptr;
  }

  Node* describeCell(Node* cell, Node* effect) {
    std::vector<const Field*> fields;
    NodeList values;
    for (const auto& [offset, place] : cells_[cell]) {
      if (place.stores.empty()) continue;
      fields.push_back(place.field);
      values.push_back(valueAt(effect, cell, *place.field));
    }
    if (Node* last = lastDescription(cell, values, nullptr)) return last;
    const VirtualLayout layout{cell->id, static_cast<uint32_t>(cell->payload),
                               graph_.copy(std::span<const Field* const>(fields))};
    return descriptions_[cell] = graph_.create(Op::VirtualObject, values, graph_.detail(layout));
  }

  /// The state, or a copy that describes the removed cells as they are after this effect.
  Node* describe(Node* node, Node* effect) {
    if (cells_.contains(untagged(node))) return describeCell(untagged(node), effect);
    if (!isState(node) || unaffected_.contains(node)) return node;
    NodeList inputs;
    for (Node* input : node->inputs) inputs.push_back(describe(input, effect));
    Node* caller = node->state != nullptr ? describe(node->state, effect) : nullptr;
    if (caller == node->state && std::ranges::equal(inputs, node->inputs)) return *unaffected_.insert(node).first;
    if (Node* last = lastDescription(node, inputs, caller)) return last;
    Node* copy = descriptions_[node] = graph_.create(node->op, inputs, node->payload);
    copy->state = caller;
    copy->origin = node->origin;
    return copy;
  }

  Graph& graph_;
  NodeList nodes_;
  Allocations allocations_;
  std::unordered_map<Node*, Places> cells_;
  std::unordered_set<Node*> unaffected_;
  std::unordered_map<const Node*, Node*> descriptions_;
};

}  // namespace

void removeAllocations(Graph& graph) {
  bool hasRemoved = false;
  for (unsigned round = 0; round < kMaxRounds; round++) {
    if (AllocationRemover remover(graph); !remover.run()) {
      if (!moveAllocations(graph, remover.allocations())) break;
      AllocationRemover(graph).run();
    }
    hasRemoved = true;
    reduce(graph);
  }
  // What was in a cell is now the very value that was stored, and what is known of that holds.
  if (hasRemoved && removeRedundancy(graph)) reduce(graph);
}

}  // namespace jsnap::compiler
