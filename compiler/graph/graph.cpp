#include "compiler/graph/graph.h"

#include "compiler/types/rules.h"

namespace jsnap::compiler {
namespace {

size_t hashOf(const Node* node) {
  uint64_t hash = static_cast<uint64_t>(node->op) + static_cast<uint64_t>(node->payload) * 0x100000001b3;
  for (const Node* input : node->inputs) hash = hash * 1000003 + input->id;
  return (hash ^ hash >> 32) * 0x9e3779b97f4a7c15 >> 32;
}

bool areAlike(const Node* left, const Node* right) {
  return left->op == right->op && left->payload == right->payload && left->rep == right->rep &&
         (!left->isConstant() || left->type == right->type) && std::ranges::equal(left->inputs, right->inputs);
}

Node* resolveEffect(Node* node) {
  while (node->removed) node = node->is(Op::EffectPhi) ? node->replacement : node->effect;
  return node;
}

}  // namespace

void Node::resolveEdges() {
  for (Node*& input : inputs) input = is(Op::EffectPhi) ? resolveEffect(input) : resolve(input);
  if (effect != nullptr) effect = resolveEffect(effect);
  if (control != nullptr) control = resolve(control);
}

Graph::Graph() : arena_(size_t{64} << 10) { start = create(Op::Start, {}); }

Node* Graph::create(Op op, std::span<Node* const> inputs, int64_t payload, Rep rep) {
  const Rep output = infoOf(op).output == Rep::Any ? rep : infoOf(op).output;
  auto* node = new (arena_.allocate(sizeof(Node), alignof(Node))) Node{.op = op, .rep = output, .id = nodeCount_++};
  node->payload = payload;
  node->inputs = copy(inputs);
  made_[static_cast<size_t>(op)] = true;
  node->type = output == Rep::Int32     ? Type::kInt32
               : output == Rep::Float64 ? Type::kNumber
               : output == Rep::Bit     ? Type::kBoolean
                                        : Type::kAny;
  if (node->has(kCommutes) && node->inputs[0]->isConstant()) std::swap(node->inputs[0], node->inputs[1]);
  return node;
}

Node* Graph::pure(Op op, std::span<Node* const> inputs, int64_t payload) {
  Node* node = create(op, inputs, payload);
  node->type = inferType(node);
  Node* folded = fold(*this, node);
  return folded != nullptr ? folded : number(node);
}

Node*& Graph::placeOf(const Node* node) {
  const size_t mask = numbered_.size() - 1;
  size_t index = hashOf(node) & mask;
  while (numbered_[index] != nullptr && !areAlike(numbered_[index], node)) index = (index + 1) & mask;
  return numbered_[index];
}

Node* Graph::number(Node* node) {
  if (numberedCount_ * 2 >= numbered_.size()) {
    for (Node* old : std::exchange(numbered_, NodeList(numbered_.size() * 4))) {
      if (old != nullptr) placeOf(old) = old;
    }
  }
  Node*& place = placeOf(node);
  numberedCount_ += place == nullptr;
  return place = place != nullptr ? place : node;
}

void Graph::forgetNumbers() {
  std::ranges::fill(numbered_, nullptr);
  numberedCount_ = 0;
}

Node* Graph::constant(Rep rep, int64_t bits, Type type) {
  Node probe{.op = Op::Constant, .rep = rep, .type = type, .payload = bits};
  if (Node* found = placeOf(&probe)) return found;
  Node* node = create(Op::Constant, {}, bits, rep);
  node->type = type;
  return number(node);
}

Node* Graph::constant(Value value) {
  CHECK(!value.isCell());
  return constant(Rep::Tagged, static_cast<int64_t>(value.bits()), Type::of(value));
}

Node* Graph::float64(double value) {
  return constant(Rep::Float64, std::bit_cast<int64_t>(value), floatTypeOf(Type::of(Value::number(value))));
}

NodeList Graph::sweep() {
  NodeList order;
  order.reserve(nodeCount_);
  // A node is pushed to be opened, and listed when it is on top again. Back edges wait in `roots`,
  // so that every other input is listed before its user.
  const uint32_t opened = ++sweeps_;
  const uint32_t listed = ++sweeps_;
  NodeList stack;
  const auto push = [&](Node* node) {
    if (node != nullptr && node->visit < opened) stack.push_back(node);
  };
  for (NodeList roots{end}; !roots.empty();) {
    push(roots.back());
    roots.pop_back();
    while (!stack.empty()) {
      Node* node = stack.back();
      if (node->visit >= opened) {
        if (std::exchange(node->visit, listed) == opened) order.push_back(node);
        stack.pop_back();
        continue;
      }
      node->visit = opened;
      node->resolveEdges();
      size_t count = node->inputs.size();
      const bool isPhi = node->is(Op::Phi) || node->is(Op::EffectPhi);
      if (count == 2 && (isPhi ? node->control : node)->is(Op::Loop)) roots.push_back(node->inputs[--count]);
      while (count != 0) push(node->inputs[--count]);
      push(node->state);
      push(node->effect);
      push(node->control);
    }
  }
  return order;
}

}  // namespace jsnap::compiler
