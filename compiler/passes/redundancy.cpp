// Learns again, from the finished graph, what the builder learnt as it went: the same Facts flow through the blocks.
#include "compiler/builder/facts.h"
#include "compiler/passes/passes.h"
#include "compiler/schedule/control-flow.h"

namespace jsnap::compiler {
namespace {

class RedundancyRemover {
 public:
  explicit RedundancyRemover(Graph& graph) : graph_(graph), flow_(graph), after_(flow_.blocks().size()) {}

  bool run() {
    for (const Block& block : flow_.blocks()) {
      Facts& facts = after_[block.index] = factsBefore(block);
      for (Node* node : block.effects) visit(node, facts);
      if (block.terminator != nullptr && block.terminator->is(Op::Branch)) decide(block.terminator, facts);
    }
    return changed_;
  }

 private:
  Facts factsBefore(const Block& block) {
    if (block.predecessors.empty()) return {};
    Facts facts = after_[block.predecessors[0]->index];
    if (block.head->is(Op::Loop)) {
      for (const Block& inner : flow_.blocks()) {
        if (inner.isIn(&block)) facts.forgetWrites(inner.effects);
      }
    } else if (block.head->is(Op::Merge)) {
      for (const Block* other : std::span(block.predecessors).subspan(1)) facts.intersect(after_[other->index]);
    } else if (const Node* split = block.head->control; split->is(Op::Branch) && !(*split)[0]->isConstant()) {
      facts.learn((*split)[0], block.head->payload != 0);
    }
    return facts;
  }

  /// The same computation, from the inputs that have replaced its own.
  Node* renewed(Node* node) {
    node = resolve(node);
    if (!node->has(kCondition)) return node;
    NodeList inputs;
    for (Node* input : node->inputs) inputs.push_back(renewed(input));
    return std::ranges::equal(inputs, node->inputs) ? node : graph_.pure(node->op, inputs, node->payload);
  }

  void decide(Node* test, const Facts& facts) {
    Node*& condition = test->inputs[0] = renewed(test->inputs[0]);
    const std::optional<bool> outcome = condition->isConstant() ? std::nullopt : facts.outcomeOf(condition);
    if (!outcome) return;
    condition = graph_.bit(*outcome);
    changed_ = true;
  }

  void replace(Node* node, Node* known) {
    node->replaceWith(known);
    changed_ = true;
  }

  void visit(Node* node, Facts& facts) {
    node->resolveEdges();
    if (node->is(Op::Check)) {
      decide(node, facts);
      if (!(*node)[0]->isConstant()) facts.learn((*node)[0], true);
    } else if (node->has(kRepeatable)) {
      Node* twin = facts.twinOf(node);
      twin != nullptr ? replace(node, twin) : facts.rememberCheck(node);
    } else if (node->is(Op::Load)) {
      Node* known = facts.valueAt((*node)[0], node->field());
      known != nullptr ? replace(node, known) : facts.remember((*node)[0], node->field(), node);
    } else if (node->writes() != 0) {
      facts.forgetWrites(std::span(&node, 1));
    }
  }

  Graph& graph_;
  ControlFlow flow_;
  std::vector<Facts> after_;
  bool changed_ = false;
};

}  // namespace

bool removeRedundancy(Graph& graph) { return RedundancyRemover(graph).run(); }

}  // namespace jsnap::compiler
