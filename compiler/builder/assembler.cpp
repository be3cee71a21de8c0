#include "compiler/builder/assembler.h"
#include "compiler/graph/callees.h"

#include <cstring>

namespace jsnap::compiler {
namespace {

/// Reads now what cannot change. Null if the field may name a cell that nothing would keep.
Node* readImmutable(Graph& graph, const Node* base, const Field& field) {
  if (!base->isConstant() || field.region != kImmutable || field.outsideCage || field.storage == lir::Storage::U64)
    return nullptr;
  // Unreachable code may take anything for a cell.
  if (base->payload < cage::kCells || base->payload > UINT32_MAX) return nullptr;
  const auto* place = atOffset<uint8_t>(base->payload) + field.offset;
  uint32_t bits = *place;
  if (field.storage == lir::Storage::U32) std::memcpy(&bits, place, sizeof bits);
  return field.rep == Rep::Int32 ? graph.int32(static_cast<int32_t>(bits)) : graph.word(bits);
}

}  // namespace

Assembler::Assembler(Graph& graph) : graph_(graph) { at_.control = at_.effect = graph.start; }

Node* Assembler::append(Node* node) {
  if (!isReachable()) return node;
  forgetListsUsedBy(node);
  node->effect = at_.effect;
  node->control = at_.control;
  if (source_ != nullptr) node->origin = source_->origin();
  if (node->has(kEffect)) at_.effect = node;
  return node;
}

/// Whatever could run before a later use is built before it, but for the rest of a loop.
void Assembler::forgetListsUsedBy(const Node* user) {
  if (user->is(Op::Load) && user->field().region != kStores) return;
  std::erase_if(lists_, [&](const List& list) {
    return std::ranges::any_of(list.cells, [&](const Node* cell) {
      return !cell->isConstant() && std::ranges::count(user->inputs, cell) != 0;
    });
  });
}

const NodeList* Assembler::valuesOfList(const Node* list) const {
  const auto found = std::ranges::find(lists_, list, [](const List& other) { return other.cells[0]; });
  return found != lists_.end() ? &found->values : nullptr;
}

Node* Assembler::appendWrite(Node* node) {
  if (isReachable() && node->writes() != 0) writes_.push_back(node);
  return append(node);
}

Node* Assembler::terminate(Node* node) {
  if (isReachable()) ends_.push_back(append(node));
  at_ = {};
  return node;
}

Node* Assembler::checkpoint() {
  if (at_.checkpoint == nullptr && isReachable()) at_.checkpoint = source_->stateBefore();
  return at_.checkpoint;
}

Node* Assembler::isOneOf(Node* word, NodeList constants) {
  std::ranges::sort(constants, {}, &Node::payload);
  constants.erase(std::ranges::unique(constants, {}, &Node::payload).begin(), constants.end());
  if (constants.size() == 1) return equal(word, constants[0]);
  constants.insert(constants.begin(), word);
  return graph_.pure(Op::WordIsOneOf, constants);
}

void Assembler::check(Node* condition, ExitReason reason) {
  if (const std::optional<bool> known = at_.facts.outcomeOf(condition)) return *known ? void() : exit(reason);
  Node* node = graph_.create(Op::Check, {condition});
  node->reason = reason;
  node->state = checkpoint();
  append(node);
  at_.facts.learn(condition, true);
}

Node* Assembler::checked(Op op, Nodes inputs, ExitReason reason, int64_t payload) {
  Node* node = graph_.create(op, inputs, payload);
  node->type = inferType(node);
  if (Node* folded = fold(graph_, node)) return folded;
  if (Node* twin = at_.facts.twinOf(node)) return twin;
  node->reason = reason;
  node->state = checkpoint();
  at_.facts.rememberCheck(node);
  return append(node);
}

void Assembler::tick() {
  Node* node = graph_.create(Op::Tick, {});
  node->reason = ExitReason::Promoted;
  node->state = checkpoint();
  append(node);
}

void Assembler::exit(ExitReason reason, Node* state) {
  Node* node = graph_.create(Op::Exit, {});
  node->reason = reason;
  node->state = state != nullptr ? state : checkpoint();
  terminate(node);
}

Node* Assembler::effect(Op op, Nodes inputs, Type type, int64_t payload) {
  Node* node = graph_.create(op, inputs, payload);
  node->type = type;
  return append(node);
}

Node* Assembler::allocate(uint32_t size, Type type) { return effect(Op::Allocate, {}, type, size); }

Node* Assembler::load(Node* base, const Field& field) {
  if (Node* known = at_.facts.valueAt(base, field)) return known;
  if (Node* constant = isReachable() ? readImmutable(graph_, base, field) : nullptr) return constant;
  Node* node = graph_.create(Op::Load, {base}, graph_.detail(field), field.rep);
  node->type = field.type;
  at_.facts.remember(base, node->field(), node);
  return append(node);
}

Node* Assembler::loadIndexed(Node* base, Node* index, const Field& field) {
  constexpr int32_t kMaxKnownIndex = 16;
  if (index->isConstant() && field.region == kElements && index->int32() >= 0 && index->int32() < kMaxKnownIndex) {
    return load(base, fields::element(index->int32()));
  }
  if (Node* known = at_.facts.valueAt(base, field, index)) return known;
  Node* node = graph_.create(Op::LoadIndexed, {base, index}, graph_.detail(field), field.rep);
  node->type = field.type;
  if (field.region == kElements) at_.facts.remember(base, node->field(), node, index);
  return append(node);
}

void Assembler::initialize(Node* base, const Field& field, Node* value) {
  if (!value->isConstant() || value->payload != 0)
    append(graph_.create(Op::Store, {base, value}, graph_.detail(field)));
  remember(base, field, value);
}

void Assembler::remember(Node* base, const Field& field, Node* value) {
  at_.facts.remember(base, graph_.copy(std::span(&field, 1))[0], value);
}

void Assembler::store(Node* base, const Field& field, Node* value) {
  Node* node = appendWrite(graph_.create(Op::Store, {base, value}, graph_.detail(field)));
  at_.facts.overwrite(base, field);
  at_.facts.remember(base, node->field(), value);
  at_.checkpoint = nullptr;
}

void Assembler::storeIndexed(Node* base, Node* index, const Field& field, Node* value) {
  Node* node = appendWrite(graph_.create(Op::StoreIndexed, {base, index, value}, graph_.detail(field)));
  at_.facts.forget(field.region);
  if (field.region == kElements) at_.facts.remember(base, node->field(), value, index);
  at_.checkpoint = nullptr;
}

Node* Assembler::callPure(Helper helper, Nodes arguments, Type known) {
  const Callee& callee = calleeOf(helper);
  CHECK(callee.kind != Callee::Kind::Full && arguments.size() == callee.operands.size());
  const uint16_t writes = callee.effects.writes;
  Node* node = graph_.create(Op::CallPure, arguments,
                             graph_.detail(CallInfo{CallInfo::Target::Helper, helper, 0, writes}), callee.result.rep);
  node->type = (callee.result.type | (callee.kind == Callee::Kind::Fallible ? Type::kHole : Type())) & known;
  at_.facts.forget(writes);
  // Making room changes nothing that the interpreter could see.
  if ((writes & ~kStores) != 0) at_.checkpoint = nullptr;
  return appendWrite(node);
}

Node* Assembler::tryPure(Helper helper, Nodes arguments, ExitReason reason) {
  CHECK(calleeOf(helper).kind == Callee::Kind::Fallible);
  Node* state = checkpoint();
  Node* node = callPure(helper, arguments, calleeOf(helper).result.type);
  node->reason = reason;
  node->state = state;
  return node;
}

Node* Assembler::tryOptional(Helper helper, Nodes arguments, ExitReason reason) {
  Node* node = tryPure(helper, arguments, reason);
  node->op = Op::CallOptional;
  return node;
}

Node* Assembler::call(Op op, std::span<Node* const> inputs, const CallInfo& info, Node* state) {
  Node* node = graph_.create(op, inputs, graph_.detail(info));
  node->state = state;
  at_.facts.forget(info.writes);
  at_.checkpoint = nullptr;
  return appendWrite(node);
}

void Assembler::addEdge(Label& label, Position from, std::span<Node* const> values) {
  label.edges.push_back({std::move(from), NodeList(values.begin(), values.end()), jumps_++});
}

void Assembler::jump(Label& label, std::span<Node* const> values) {
  if (isReachable()) addEdge(label, std::move(at_), values);
  at_ = {};
}

Position Assembler::successor(Node* split, uint32_t index, bool isCold) {
  Position next = at_;
  next.control = graph_.create(Op::Case, {}, index);
  next.control->control = split;
  next.control->isCold = isCold || at_.control->isCold;
  next.control->order = graph_.nextOrder();
  return next;
}

Position Assembler::branch(Node* condition, Likelihood likelihood) {
  if (!isReachable()) return {};
  if (const std::optional<bool> known = at_.facts.outcomeOf(condition))
    return *known ? std::exchange(at_, {}) : Position();
  Node* split = append(graph_.create(Op::Branch, {condition}));
  Position taken = successor(split, 1, likelihood == Likelihood::Rare || likelihood == Likelihood::Expected);
  at_ = successor(split, 0, likelihood == Likelihood::Usual);
  taken.facts.learn(condition, true);
  at_.facts.learn(condition, false);
  return taken;
}

void Assembler::jumpUnless(Node* condition, Label& label, Likelihood likelihood, std::span<Node* const> values) {
  jumpIf(negate(condition), label, likelihood, values);
}

void Assembler::jumpIf(Node* condition, Label& label, Likelihood likelihood, std::span<Node* const> values) {
  Position taken = branch(condition, likelihood);
  if (taken.control != nullptr) addEdge(label, std::move(taken), values);
}

std::vector<Position> Assembler::dispatch(Node* index, uint32_t last) {
  std::vector<Position> cases(last + 1);
  if (isReachable() && index->isConstant()) {
    cases[std::min<uint32_t>(index->int32(), last)] = at_;
  } else if (isReachable()) {
    Node* split = append(graph_.create(Op::Switch, {index}, last));
    for (uint32_t i = 0; i <= last; i++) cases[i] = successor(split, i, false);
  }
  at_ = {};
  return cases;
}

Position Assembler::moveTo(Position position) { return std::exchange(at_, std::move(position)); }

Node* Assembler::mergeValues(Node* merge, const Label& label, size_t index) {
  NodeList inputs;
  Type type;
  for (const Label::Edge& edge : label.edges) {
    if (edge.values[index] == nullptr) return nullptr;
    inputs.push_back(edge.values[index]);
    type = type | edge.from.facts.typeOf(inputs.back());
  }
  if (std::ranges::all_of(inputs, [&](Node* input) { return input == inputs[0]; })) return inputs[0];
  Node* phi = graph_.create(Op::Phi, inputs, 0, inputs[0]->rep);
  phi->control = merge;
  forgetListsUsedBy(phi);
  phi->type = type;
  // Folding may turn a double into an int32.
  phi->bound = type.bits | (type.maybe(Type::kDouble) ? Type::kInt32 : 0);
  return phi;
}

/// `a || b` leaves a constant on one edge and a condition on the other. With constants on all, a test of it can be
/// skipped.
void Assembler::decideBooleans(Label& label, size_t index) {
  const auto isBoolean = [&](const Label::Edge& edge) {
    const Node* value = edge.values[index];
    return value != nullptr && (value->is(Op::BoxBit) || (value->isConstant() && value->type.is(Type::kBoolean)));
  };
  const auto isDecided = [&](const Label::Edge& edge) {
    return edge.values[index]->isConstant() || edge.from.facts.outcomeOf((*edge.values[index])[0]);
  };
  const auto differs = [&](const Label::Edge& edge) { return edge.values[index] != label.edges[0].values[index]; };
  if (!std::ranges::all_of(label.edges, isBoolean) || std::ranges::none_of(label.edges, differs) ||
      std::ranges::none_of(label.edges, isDecided))
    return;
  for (Label::Edge& edge : std::exchange(label.edges, {})) {
    at_ = std::move(edge.from);
    Node*& value = edge.values[index];
    if (!value->isConstant()) {
      Node* condition = (*value)[0];
      value = graph_.constant(Value::boolean(true));
      jumpIf(condition, label, Likelihood::Even, edge.values);
      value = graph_.constant(Value::boolean(false));
    }
    jump(label, edge.values);
  }
}

NodeList Assembler::bind(Label& label) {
  CHECK(!isReachable());
  if (label.edges.empty()) return {};
  // Each doubles some edges.
  constexpr size_t kMaxDecidedEdges = 8;
  for (size_t i = 0;
       label.edges.size() > 1 && label.edges.size() <= kMaxDecidedEdges && i < label.edges[0].values.size(); i++)
    decideBooleans(label, i);
  NodeList values = label.edges[0].values;
  for (const Label::Edge& edge : label.edges) {
    // A block that is still empty moves to here, out of any loop's way. One with code must stay before what it has
    // jumped over.
    Node* head = edge.from.control;
    const bool isEmpty = head->is(Op::Case) && edge.from.effect == head->control->effect;
    if (isEmpty && (label.edges.size() == 1 || head->order < lastLoopEnd_)) head->order = graph_.nextOrder();
  }
  if (label.edges.size() == 1) {
    at_ = std::move(label.edges[0].from);
    label.edges.clear();
    return values;
  }
  NodeList controls;
  NodeList effects;
  for (const Label::Edge& edge : label.edges) {
    controls.push_back(edge.from.control);
    effects.push_back(edge.from.effect);
  }
  Node* merge = graph_.create(Op::Merge, controls);
  merge->order = graph_.nextOrder();
  merge->isCold = std::ranges::all_of(controls, &Node::isCold);
  for (size_t i = 0; i < values.size(); i++) values[i] = mergeValues(merge, label, i);
  at_ = std::move(label.edges[0].from);
  for (const Label::Edge& edge : std::span(label.edges).subspan(1)) {
    at_.facts.intersect(edge.from.facts);
    if (edge.from.checkpoint != at_.checkpoint) at_.checkpoint = nullptr;
  }
  at_.control = merge;
  at_.effect = graph_.create(Op::EffectPhi, effects);
  at_.effect->control = merge;
  label.edges.clear();
  return values;
}

Node* Assembler::bindValue(Label& label) {
  const NodeList values = bind(label);
  return values.empty() ? graph_.constant(Value::undefined()) : values[0];
}

LoopLabel Assembler::openLoop(NodeList& values, const std::vector<bool>& changes, bool mayHoist) {
  LoopLabel label;
  lists_.clear();
  Node* entry = graph_.create(Op::LoopEntry, {}, mayHoist);
  entry->reason = ExitReason::WrongType;
  entry->state = checkpoint();
  append(entry);

  label.loop = graph_.create(Op::Loop, {at_.control});
  label.loop->order = graph_.nextOrder();
  label.loop->isCold = at_.control->isCold;
  label.effectPhi = graph_.create(Op::EffectPhi, {at_.effect});
  label.effectPhi->control = label.loop;
  label.phis.resize(values.size());
  for (size_t i = 0; i < values.size(); i++) {
    if (values[i] == nullptr || !changes[i]) continue;
    values[i] = label.phis[i] = graph_.create(Op::Phi, {values[i]}, 0, Rep::Tagged);
    values[i]->control = label.loop;
  }
  at_.control = label.loop;
  at_.effect = label.effectPhi;
  at_.checkpoint = nullptr;
  return label;
}

void Assembler::closeLoop(LoopLabel& label, std::span<Node* const> values) {
  if (!isReachable()) return;
  const auto addBackEdge = [&](Node* node, Node* input) {
    Node* const both[] = {(*node)[0], input};
    node->inputs = graph_.copy(std::span<Node* const>(both));
  };
  addBackEdge(label.loop, at_.control);
  addBackEdge(label.effectPhi, at_.effect);
  for (size_t i = 0; i < label.phis.size(); i++) {
    if (label.phis[i] != nullptr) addBackEdge(label.phis[i], values[i]);
  }
  // The loop may never end, and must stay alive all the same.
  ends_.push_back(label.effectPhi);
  lastLoopEnd_ = graph_.nextOrder();
  at_ = {};
}

void Assembler::rewind(const Progress& earlier) {
  at_ = earlier.at;
  ends_.resize(earlier.ends);
  writes_.resize(earlier.writes);
}

void Assembler::dropJumpsSince(const Progress& earlier, Label& label) {
  std::erase_if(label.edges, [&](const Label::Edge& edge) { return edge.ordinal >= earlier.jumps; });
}

void Assembler::ret(Node* value) { terminate(graph_.create(Op::Return, {value})); }
void Assembler::unreachable() { terminate(graph_.create(Op::Unreachable, {})); }
void Assembler::finish() { graph_.end = graph_.create(Op::End, ends_); }

}  // namespace jsnap::compiler
