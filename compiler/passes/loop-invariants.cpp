// Checks and loads that run in every turn of a loop, on values and memory that it does not change, move
// to its entry. A load has no edge to the checks that make it safe, so one stays in the loop if a
// check or a branch that stays has a say about its base.
#include <map>
#include <ranges>

#include "compiler/passes/passes.h"
#include "compiler/schedule/control-flow.h"

namespace jsnap::compiler {
namespace {

class Hoister {
 public:
  Hoister(Graph& graph, ControlFlow& flow, Block& header, Node* entry)
      : graph_(graph), flow_(flow), header_(header), entry_(entry) {
    for (const Block& block : flow.blocks()) {
      if (!block.isIn(&header)) continue;
      std::ranges::copy_if(block.effects, std::back_inserter(writes_),
                           [](const Node* node) { return node->writes() != 0; });
    }
  }

  void run() {
    std::vector<Block*> spine;
    for (Block* block = header_.predecessors[1]; block != header_.dominator; block = block->dominator)
      spine.push_back(block);
    for (Block* block : std::views::reverse(spine)) {
      if (block != &header_ && block->predecessors.size() > 1) guarded_.merge(guardedOnEveryWay(block));
      for (Node* node : block->effects) {
        if (block->loop == &header_ && canHoist(node)) hoist(node);
        guard(node, guarded_);
      }
      if (block->terminator != nullptr) guard(block->terminator, guarded_);
    }
  }

 private:
  using NodeSet = std::unordered_set<const Node*>;
  static constexpr unsigned kMaxDepth = 6;

  /// What every way from a merge's dominator checks is not checked again after the merge.
  NodeSet guardedOnEveryWay(const Block* merge) const {
    std::map<uint32_t, NodeSet> after;
    for (std::vector<const Block*> pending{merge}; !pending.empty();) {
      const Block* block = pending.back();
      pending.pop_back();
      if (block == merge->dominator || !after.try_emplace(block->index).second) continue;
      std::ranges::copy_if(block->predecessors, std::back_inserter(pending),
                           [&](const Block* before) { return before->index < block->index; });
    }
    for (auto& [index, guarded] : after) {
      const Block& block = flow_.blocks()[index];
      if (block.predecessors[0] != merge->dominator) guarded = after.at(block.predecessors[0]->index);
      for (const Block* other : block.predecessors) {
        if (other->index >= index) continue;
        std::erase_if(guarded, [&](const Node* node) {
          return other == merge->dominator || !after.at(other->index).contains(node);
        });
      }
      if (&block == merge) break;
      for (const Node* node : block.effects) guard(node, guarded);
      if (block.terminator != nullptr) guard(block.terminator, guarded);
    }
    return std::move(after.at(merge->index));
  }

  bool isInvariant(Node* node, unsigned depth = 0) const {
    node = resolve(node);
    if (node->control != nullptr) return !flow_.blockOf(node->control)->isIn(&header_);
    return depth < kMaxDepth &&
           std::ranges::all_of(node->inputs, [&](Node* input) { return isInvariant(input, depth + 1); });
  }

  /// Visits the node and what it is computed or loaded from, until `visit` returns true.
  template <class Visit>
  static bool anySource(Node* node, Visit visit) {
    NodeList sources{resolve(node)};
    NodeSet seen;
    for (size_t next = 0; next < sources.size(); next++) {
      const Node* source = sources[next];
      if (visit(sources[next])) return true;
      if (!source->has(kPure) && !source->is(Op::Load)) continue;
      for (Node* input : source->inputs) {
        if (!input->isConstant() && seen.insert(resolve(input)).second) sources.push_back(resolve(input));
      }
    }
    return false;
  }

  void guard(const Node* test, NodeSet& guarded) const {
    if (test->removed || (!test->is(Op::Check) && !test->is(Op::Branch))) return;
    Node* condition = (*test)[0];
    while (condition->is(Op::Not)) condition = (*condition)[0];
    // Comparing a counter with a length says nothing of the array.
    const bool isOrder = condition->is(Op::Int32Less) || condition->is(Op::Uint32Less) || condition->inputs.empty() ||
                         (*condition)[0]->rep == Rep::Float64;
    if (isOrder && anySource(condition, [&](Node* node) { return node->is(Op::Phi) && !isInvariant(node); })) return;
    for (Node* input : condition->inputs) {
      if (resolve(input)->isConstant()) continue;
      anySource(input, [&](Node* node) {
        guarded.insert(node);
        return false;
      });
    }
  }

  bool canHoist(Node* node) const {
    if (node->removed || (!node->has(kRepeatable) && !node->is(Op::Load))) return false;
    if (!std::ranges::all_of(node->inputs, [&](Node* input) { return isInvariant(input); })) return false;
    if (node->has(kExits) && node->reason == ExitReason::Stress) return false;
    const auto isGuarded = [&](Node* source) {
      return guarded_.contains(source) && !source->is(Op::Parameter) && !source->is(Op::PaddedArguments);
    };
    if (std::ranges::any_of(node->inputs, [&](Node* input) { return anySource(input, isGuarded); })) return false;
    if (!node->is(Op::Load)) return true;
    const Field& field = node->field();
    return field.region != kCaches &&
           std::ranges::none_of(writes_, [&](const Node* write) { return write->mayWrite(field); });
  }

  void hoist(Node* node) {
    node->resolveEdges();
    Node* copy = graph_.create(node->op, node->inputs, node->payload, node->rep);
    copy->type = node->type;
    copy->reason = node->reason;
    copy->origin = node->origin;
    copy->control = entry_->control;
    copy->effect = std::exchange(entry_->effect, copy);
    if (node->has(kExits)) {
      copy->state = entry_->state;
      copy->origin = entry_->origin;
    }
    NodeList& before = flow_.blockOf(entry_)->effects;
    before.insert(before.end() - 1, copy);
    node->replaceWith(copy);
  }

  Graph& graph_;
  ControlFlow& flow_;
  Block& header_;
  Node* entry_;
  NodeList writes_;
  NodeSet guarded_;
};

}  // namespace

void hoistInvariants(Graph& graph) {
  ControlFlow flow(graph);
  for (Block& block : std::views::reverse(flow.blocks())) {
    if (block.loop != &block || block.predecessors[0]->effects.empty()) continue;
    Node* entry = block.predecessors[0]->effects.back();
    if (entry->is(Op::LoopEntry) && entry->payload != 0) Hoister(graph, flow, block, entry).run();
  }
}

}  // namespace jsnap::compiler
