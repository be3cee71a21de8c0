// Where a cell escapes as the last thing that happens to it, a copy can escape in its place, and escape analysis then
// removes the original. That moves an allocation into the branch that needs it. It also makes one cell of those that
// meet in a phi, and that one may not escape at all.
#include <unordered_map>

#include "compiler/passes/allocation-uses.h"
#include "compiler/schedule/control-flow.h"

namespace jsnap::compiler {
namespace {

constexpr size_t kMostFields = 16;
constexpr size_t kMostCopies = 2;

class AllocationMover {
 public:
  AllocationMover(Graph& graph, const Allocations& allocations)
      : graph_(graph), allocations_(allocations), flow_(graph) {}

  bool run() {
    std::vector<std::pair<Node*, Node*>> sinks;
    NodeList phis;
    for (const auto& [cell, uses] : allocations_) {
      if (!uses.isRegular || uses.escapes.empty() || uses.fields.size() > kMostFields) continue;
      Node* first = uses.escapes[0];
      if (first->is(Op::Phi) && (*first)[0] == cell && canMerge(first)) phis.push_back(first);
      if (!canSink(cell, uses)) continue;
      for (Node* user : uses.escapes) sinks.emplace_back(cell, user);
    }
    // Merging changes the blocks' effects, so the rest waits for the next round.
    for (Node* phi : phis) merge(phi);
    if (!phis.empty()) return true;
    for (const auto& [cell, user] : sinks) sink(cell, user);
    return !sinks.empty();
  }

 private:
  bool names(Node* user, const Node* cell, std::unordered_map<const Node*, bool>& states) const {
    const auto isOrNames = [&](Node* input) {
      if (input == nullptr || !isState(input)) return input != nullptr && untagged(input) == cell;
      if (const auto known = states.find(input); known != states.end()) return known->second;
      const bool found = names(input, cell, states);
      return states[input] = found;
    };
    return std::ranges::any_of(user->inputs, isOrNames) || isOrNames(user->state);
  }

  /// Whether anything from this effect of the block on can use the cell, before it is allocated anew.
  bool isUsedFrom(const Node* cell, const Block* start, size_t first) const {
    std::unordered_map<const Node*, bool> states;
    const auto uses = [&](Node* node) { return node != nullptr && names(node, cell, states); };
    std::vector<bool> isSeen(flow_.blocks().size());
    for (std::vector<const Block*> pending{start}; !pending.empty(); first = 0) {
      const Block* block = pending.back();
      pending.pop_back();
      if (first <= block->effects.size() &&
          (std::ranges::any_of(std::span(block->effects).subspan(first), uses) || uses(block->terminator)))
        return true;
      for (const Block* next : block->successors) {
        if (next != flow_.blockOf(cell) && !isSeen[next->index]) pending.push_back(next);
        isSeen[next->index] = true;
      }
    }
    return false;
  }

  bool canSink(Node* cell, const AllocationUses& uses) const {
    const auto isLastUse = [&](Node* user) {
      const Block* block = user->has(kEffect | kTerminator) ? flow_.blockOf(user) : nullptr;
      if (block == nullptr || !isOnABranch(block, flow_.blockOf(cell)) || std::ranges::count(user->inputs, cell) != 1)
        return false;
      std::unordered_map<const Node*, bool> states;
      if (user->state != nullptr && names(user->state, cell, states)) return false;
      return !isUsedFrom(cell, block, std::ranges::find(block->effects, user) - block->effects.begin() + 1);
    };
    return uses.escapes.size() <= kMostCopies && std::ranges::all_of(uses.escapes, isLastUse);
  }

  /// Whether some way from the allocation passes the block by.
  static bool isOnABranch(const Block* block, const Block* origin) {
    for (; block != origin; block = block->dominator) {
      if (block->head->is(Op::Case)) return true;
    }
    return false;
  }

  Node* effectPhiOf(const Node* merge) const {
    const auto found = std::ranges::find_if(
        flow_.nodes(), [&](const Node* node) { return node->is(Op::EffectPhi) && node->control == merge; });
    return found != flow_.nodes().end() ? *found : nullptr;
  }

  /// The fields of all, if each input is a cell that nothing but the phi carries on.
  std::optional<AllocationUses> joinedUses(const Node* phi) const {
    AllocationUses joined;
    for (Node* cell : phi->inputs) {
      if (!cell->is(Op::Allocate) || cell->payload != (*phi)[0]->payload) return {};
      const AllocationUses& uses = allocations_.at(cell);
      if (!uses.isRegular || uses.escapes.size() != 1) return {};
      for (const auto& [offset, field] : uses.fields) joined.addField(*field);
    }
    return joined.isRegular ? std::optional(joined) : std::nullopt;
  }

  bool canMerge(const Node* phi) const {
    const auto readsIt = [&](const Node* node) { return node->is(Op::Load) && (*node)[0] == phi; };
    const Block* merge = flow_.blockOf(phi);
    const auto outlivesMerge = [&](const Node* cell) {
      Block* home = flow_.blockOf(cell);
      return home != merge && commonDominator(home, flow_.blockOf(phi)) == home && isUsedFrom(cell, merge, 0);
    };
    return joinedUses(phi) && std::ranges::any_of(flow_.nodes(), readsIt) && effectPhiOf(phi->control) != nullptr &&
           std::ranges::none_of(phi->inputs, outlivesMerge);
  }

  /// Adds the node to a chain of effects, whose end `last` is.
  static Node* append(Node* node, Node* control, Node*& last) {
    node->control = control;
    node->effect = std::exchange(last, node);
    return node;
  }

  Node* load(Node* cell, const Field* field, Node* control, Node*& last) {
    return append(graph_.create(Op::Load, {cell}, std::bit_cast<int64_t>(field), field->rep), control, last);
  }

  Node* allocateLike(const Node* model, const AllocationUses& uses, const NodeList& values, Node* control,
                     Node*& last) {
    Node* copy = append(graph_.create(Op::Allocate, {}, model->payload), control, last);
    copy->type = model->type;
    copy->origin = model->origin;
    auto value = values.begin();
    for (const auto& [offset, field] : uses.fields) {
      // The cells may have other names in this place.
      Field place = *field;
      place.key = 0;
      append(graph_.create(Op::Store, {copy, *value++}, graph_.detail(place)), control, last)->origin = model->origin;
    }
    return copy;
  }

  void sink(Node* cell, Node* user) {
    const AllocationUses& uses = allocations_.at(cell);
    NodeList values;
    for (const auto& [offset, field] : uses.fields) values.push_back(load(cell, field, user->control, user->effect));
    *std::ranges::find(user->inputs, cell) = allocateLike(cell, uses, values, user->control, user->effect);
  }

  void merge(Node* phi) {
    const AllocationUses uses = joinedUses(phi).value_or(AllocationUses());
    Node* merge = phi->control;
    Node* effectPhi = effectPhiOf(merge);
    NodeList values;
    for (const auto& [offset, field] : uses.fields) {
      values.push_back(graph_.create(Op::Phi, phi->inputs, 0, field->rep));
      values.back()->control = merge;
      for (size_t i = 0; i < phi->inputs.size(); i++)
        values.back()->inputs[i] = load((*phi)[i], field, (*merge)[i], effectPhi->inputs[i]);
    }
    // What followed the effect phi is to follow the copy.
    std::vector<Node**> followers;
    for (Node* node : graph_.sweep()) {
      if (node->effect == effectPhi) followers.push_back(&node->effect);
      for (Node*& input : node->is(Op::EffectPhi) ? node->inputs : std::span<Node*>()) {
        if (input == effectPhi) followers.push_back(&input);
      }
    }
    Node* last = effectPhi;
    Node* copy = allocateLike((*phi)[0], uses, values, merge, last);
    for (Node** follower : followers) *follower = last;
    for (const Node* cell : phi->inputs) copy->type = copy->type | cell->type;
    phi->replaceWith(copy);
  }

  Graph& graph_;
  const Allocations& allocations_;
  ControlFlow flow_;
};

}  // namespace

bool moveAllocations(Graph& graph, const Allocations& allocations) {
  const auto mayMove = [](const auto& entry) {
    const auto isElsewhere = [&](const Node* user) {
      return user->control != nullptr && user->control != entry.first->control;
    };
    const NodeList& escapes = entry.second.escapes;
    return !escapes.empty() && escapes.size() <= kMostCopies && std::ranges::all_of(escapes, isElsewhere);
  };
  return std::ranges::any_of(allocations, mayMove) && AllocationMover(graph, allocations).run();
}

}  // namespace jsnap::compiler
