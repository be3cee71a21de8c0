// Every change removes a node or replaces it by what `fold` gives, so the rounds end.
#include <ranges>

#include "compiler/passes/passes.h"

namespace jsnap::compiler {
namespace {

bool isPhi(const Node* node) { return node->is(Op::Phi) || node->is(Op::EffectPhi); }

/// The one input other than the phi itself, or null.
Node* soleInput(const Node* phi) {
  Node* sole = nullptr;
  for (Node* input : phi->inputs) {
    if (input == phi || input == sole) continue;
    if (sole != nullptr) return nullptr;
    sole = input;
  }
  return sole;
}

Node* reduceValue(Graph& graph, Node* node) {
  // The end holds on to a loop by its effect phi.
  if (node->is(Op::EffectPhi) && node->control->is(Op::Loop) && node->inputs.size() == 2) return nullptr;
  if (isPhi(node)) return soleInput(node);
  if ((node->is(Op::Merge) || node->is(Op::Loop)) && node->inputs.size() == 1) return (*node)[0];
  if (isTightened(node)) return graph.pure(Op::IntegerToFloat64, {node->effect});
  if (hasTypeRule(node)) node->type = node->type & inferType(node);
  if (Node* folded = fold(graph, node)) return folded;
  return nullptr;
}

bool reduceNodes(Graph& graph, const NodeList& nodes) {
  bool changed = false;
  graph.forgetNumbers();
  const uint32_t firstNew = graph.nodeCount();
  for (Node* node : nodes) {
    node->resolveEdges();
    const bool isPassedCheck = node->is(Op::Check) && (*node)[0]->isConstant() && (*node)[0]->payload != 0;
    Node* replacement = reduceValue(graph, node);
    if (replacement != nullptr || isPassedCheck) {
      node->replaceWith(replacement);
      changed = true;
    } else if (Node* first = node->has(kPure) ? graph.number(node) : node; first != node) {
      node->replaceWith(first);
      // A fold that came to nothing may have left a twin behind, and would in every round.
      changed |= first->id < firstNew;
    }
  }
  return changed;
}

template <class Keep>
void filterInputs(Node* node, Keep keep) {
  size_t kept = 0;
  for (size_t i = 0; i < node->inputs.size(); i++) {
    if (keep(i)) node->inputs[kept++] = node->inputs[i];
  }
  node->inputs = node->inputs.first(kept);
}

bool isDecided(const Node* split) { return (*split)[0]->isConstant(); }

/// Follows branches on constants, and takes what they never reach out of merges and the end.
bool pruneControl(Graph& graph, const NodeList& nodes) {
  if (std::ranges::none_of(nodes, [](const Node* node) { return node->is(Op::Case) && isDecided(node->control); }))
    return false;
  std::vector<bool> isLive(graph.nodeCount());
  for (Node* node : nodes) {
    if (node->is(Op::Case)) {
      const Node* split = node->control;
      const int64_t last = split->is(Op::Branch) ? 1 : split->payload;
      isLive[node->id] =
          isLive[split->control->id] &&
          (!isDecided(split) || node->payload == std::min<int64_t>(static_cast<uint32_t>((*split)[0]->payload), last));
    } else if (node->has(kHead)) {
      isLive[node->id] = node->is(Op::Start) ||
                         std::ranges::any_of(node->inputs, [&](const Node* input) { return isLive[input->id]; });
    }
  }
  for (Node* node : nodes) {
    if (isPhi(node) && isLive[node->control->id])
      filterInputs(node, [&](size_t i) { return isLive[(*node->control)[i]->id]; });
  }
  for (Node* node : nodes) {
    if (!node->has(kHead) || !isLive[node->id]) continue;
    filterInputs(node, [&](size_t i) { return isLive[(*node)[i]->id]; });
    if (node->is(Op::Case) && isDecided(node->control)) node->replaceWith(node->control->control);
  }
  filterInputs(graph.end, [&](size_t i) {
    const Node* last = (*graph.end)[i];
    return isLive[last->control->id] && (!last->is(Op::EffectPhi) || last->inputs.size() == 2);
  });
  return true;
}

void removeUnusedLoads(Graph& graph, const NodeList& nodes) {
  std::vector<bool> isUsed(graph.nodeCount());
  NodeList pending;
  std::ranges::copy_if(nodes, std::back_inserter(pending),
                       [](const Node* node) { return node->has(kEffect | kTerminator) && !node->has(kRemovable); });
  const auto use = [&](Node* node) {
    if (node == nullptr || isUsed[node->id]) return;
    isUsed[node->id] = true;
    pending.push_back(node);
  };
  while (!pending.empty()) {
    const Node* node = pending.back();
    pending.pop_back();
    for (Node* input : node->inputs) use(input);
    use(node->state);
  }
  for (Node* node : nodes) {
    if (node->has(kRemovable) && !isUsed[node->id]) node->replaceWith(nullptr);
  }
}

}  // namespace

void reduce(Graph& graph) {
  NodeList nodes = graph.sweep();
  while (pruneControl(graph, nodes) || reduceNodes(graph, nodes)) nodes = graph.sweep();
  removeUnusedLoads(graph, nodes);
}

void inferTypes(Graph& graph) {
  NodeList nodes = graph.sweep();
  std::erase_if(nodes, [](const Node* node) { return !node->is(Op::Phi) && !hasTypeRule(node); });
  for (Node* node : nodes) node->type = {};
  for (bool changed = true; changed;) {
    changed = false;
    for (Node* node : nodes) {
      Type type = node->type | inferType(node);
      if (type == node->type) continue;
      // A bound that moves in a loop goes to the end of the range at once.
      if (node->is(Op::Phi) && node->control->is(Op::Loop) && node->type.maybe(Type::kInt32)) {
        if (type.min < node->type.min) type.min = type.min >= -1 ? -1 : INT32_MIN;
        if (type.max > node->type.max) type.max = INT32_MAX;
      }
      node->type = type;
      changed = true;
    }
  }
}

void unboxStates(Graph& graph) {
  for (Node* node : graph.sweep()) {
    if (!node->is(Op::FrameState) && !node->is(Op::VirtualObject)) continue;
    for (Node*& input : node->inputs) {
      if (input->is(Op::BoxInt32) || input->is(Op::BoxFloat64) || input->is(Op::BoxBit)) input = (*input)[0];
    }
  }
}

}  // namespace jsnap::compiler
