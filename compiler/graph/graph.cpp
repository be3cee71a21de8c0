#include "compiler/graph/graph.h"

namespace jsnap::compiler {
namespace {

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
  node->type = output == Rep::Int32     ? Type::kInt32
               : output == Rep::Float64 ? Type::kNumber
               : output == Rep::Bit     ? Type::kBoolean
                                        : Type::kAny;
  if (node->has(kCommutes) && node->inputs[0]->isConstant()) std::swap(node->inputs[0], node->inputs[1]);
  return node;
}

Node* Graph::pure(Op op, Nodes inputs, int64_t payload) {
  Node* node = create(op, inputs, payload);
  node->type = inferType(node);
  Node* folded = fold(*this, node);
  return folded != nullptr ? folded : number(node);
}

Node* Graph::number(Node* node) { return *numbered_.insert(node).first; }

Node* Graph::constant(Rep rep, int64_t bits, Type type) {
  Node probe{.op = Op::Constant, .rep = rep, .type = type, .payload = bits};
  if (const auto found = numbered_.find(&probe); found != numbered_.end()) return *found;
  Node* node = create(Op::Constant, {}, bits, rep);
  node->type = type;
  return number(node);
}

Node* Graph::constant(Value value) {
  const Type type = value.isOddball() ? Type(1U << value.bits())
                    : value.isInt32() ? Type::range(value.asInt32(), value.asInt32())
                                      : Type::kDouble;
  CHECK(!value.isCell());
  return constant(Rep::Tagged, static_cast<int64_t>(value.bits()), type);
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

size_t Graph::Hash::operator()(const Node* node) const {
  size_t hash = static_cast<size_t>(node->op) * 31 + node->payload * 0x9e3779b97f4a7c15;
  for (const Node* input : node->inputs) hash = hash * 1000003 + input->id;
  return hash;
}

bool Graph::Equal::operator()(const Node* left, const Node* right) const {
  return left->op == right->op && left->payload == right->payload && left->rep == right->rep &&
         (!left->isConstant() || left->type == right->type) && std::ranges::equal(left->inputs, right->inputs);
}

}  // namespace jsnap::compiler
