#include "compiler/builder/facts.h"

namespace jsnap::compiler {
namespace {

constexpr size_t kMaxFacts = 64;

template <class T>
void add(std::vector<T>& list, T fact) {
  if (list.size() == kMaxFacts) list.erase(list.begin());
  list.push_back(fact);
}

bool mayAlias(const Node* one, const Node* other) {
  if (one->isConstant() && other->isConstant()) return one->payload == other->payload;
  if (one == other) return true;
  // Nothing from before an allocation is that cell.
  const auto isFreshAgainst = [](const Node* fresh, const Node* rest) {
    return fresh->is(Op::Allocate) && (rest->id < fresh->id || rest->isConstant() || rest->is(Op::Allocate));
  };
  return !isFreshAgainst(one, other) && !isFreshAgainst(other, one);
}

/// What it says of a condition that a word is one of some constants.
std::optional<bool> outcomeGiven(const Node* known, const Node* condition) {
  const bool isChoice =
      condition->is(Op::WordIsOneOf) || (condition->is(Op::WordEqual) && (*condition)[1]->isConstant());
  if (!isChoice || (*condition)[0] != (*known)[0]) return {};
  const auto isAsked = [&](const Node* choice) {
    return std::ranges::count(condition->inputs.subspan(1), choice->payload, &Node::payload) != 0;
  };
  if (std::ranges::all_of(known->inputs.subspan(1), isAsked)) return true;
  return std::ranges::none_of(known->inputs.subspan(1), isAsked) ? std::optional(false) : std::nullopt;
}

}  // namespace

Type Facts::typeOf(const Node* node) const {
  for (const Typed& typed : types_) {
    if (typed.node == node) return node->type & typed.kinds;
  }
  return node->type;
}

void Facts::narrow(Node* node, unsigned kinds) {
  if (node->type.is(kinds)) return;
  for (Typed& typed : types_) {
    if (typed.node != node) continue;
    typed.kinds &= kinds;
    return;
  }
  add(types_, {node, static_cast<uint16_t>(kinds)});
}

std::optional<bool> Facts::outcomeOf(const Node* condition) const {
  if (condition->isConstant()) return condition->payload != 0;
  if (condition->is(Op::Not)) {
    const std::optional<bool> inner = outcomeOf((*condition)[0]);
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  if (condition->is(Op::IsType)) {
    const Type type = typeOf((*condition)[0]);
    if (type.is(condition->payload) || !type.maybe(condition->payload)) return type.is(condition->payload);
  } else if (condition->is(Op::WordEqual) && !typeOf((*condition)[0]).maybe(typeOf((*condition)[1]).bits)) {
    return false;
  } else if (condition->is(Op::Truthy) && typeOf((*condition)[0]).is(Type::kObject)) {
    return true;
  }
  for (const Outcome& outcome : outcomes_) {
    if (outcome.condition == condition) return outcome.holds;
    if (!outcome.holds || !outcome.condition->is(Op::WordIsOneOf)) continue;
    if (const std::optional<bool> implied = outcomeGiven(outcome.condition, condition)) return implied;
  }
  return {};
}

void Facts::learn(Node* condition, bool outcome) {
  if (condition->is(Op::Not)) return learn((*condition)[0], !outcome);
  if (condition->is(Op::IsType)) return narrow((*condition)[0], outcome ? condition->payload : ~condition->payload);
  add(outcomes_, {condition, outcome});
  if (condition->is(Op::Truthy)) {
    narrow((*condition)[0],
           outcome ? ~(Type::kNullish | Type::kFalse) : ~(Type::kObject | Type::kTrue | Type::kSymbol));
  } else if (condition->is(Op::EqualsAtom) && outcome) {
    narrow((*condition)[1], Type::kString);
  } else if (condition->is(Op::WordEqual) && (*condition)[1]->isConstant()) {
    Node* variable = (*condition)[0];
    Node* constant = (*condition)[1];
    if (!outcome) return constant->type.is(Type::kOddball) ? narrow(variable, ~constant->type.bits) : void();
    narrow(variable, constant->type.bits);
    for (Stored& stored : memory_) {
      if (stored.value == variable) stored.value = constant;
    }
  }
}

bool Facts::isBounded(const Node* node) const {
  return std::ranges::any_of(outcomes_, [&](const Outcome& outcome) {
    const Node& test = *outcome.condition;
    const bool isSigned = test.is(Op::Int32Less) || (test.is(Op::Uint32Less) && test[1]->type.min >= 0);
    return outcome.holds && isSigned && test[0] == node;
  });
}

Node* Facts::valueAt(const Node* base, const Field& field, const Node* index) const {
  for (const Stored& stored : memory_) {
    if (stored.isAt(base, field, index)) return stored.value;
  }
  return nullptr;
}

void Facts::remember(Node* base, const Field& field, Node* value, const Node* index) {
  if (field.region == kCaches) return;
  std::erase_if(memory_, [&](const Stored& stored) { return stored.isAt(base, field, index); });
  add(memory_, {base, &field, index, value});
}

void Facts::overwrite(const Node* base, const Field& field) {
  // A named value is filed under its receiver, which may have it from a prototype or keep it out of line.
  const bool isByBase = field.region != kProperties;
  std::erase_if(memory_, [&](const Stored& stored) {
    if (!stored.field->mayOverlap(field)) return false;
    return !isByBase || (stored.field->offset == field.offset && mayAlias(stored.base, base));
  });
}

void Facts::forget(uint16_t regions) {
  std::erase_if(memory_, [&](const Stored& stored) { return (stored.field->region & regions) != 0; });
}

bool Facts::forgetWrites(std::span<Node* const> writes) {
  const auto isOverwritten = [&](const Stored& stored) {
    return std::ranges::any_of(writes, [&](const Node* write) { return write->mayWrite(*stored.field); });
  };
  return std::erase_if(memory_, isOverwritten) != 0;
}

Node* Facts::twinOf(const Node* node) const {
  for (Node* check : checks_) {
    if (check->op == node->op && check->payload == node->payload && std::ranges::equal(check->inputs, node->inputs))
      return check;
  }
  return nullptr;
}

void Facts::rememberCheck(Node* node) { add(checks_, node); }

void Facts::intersect(const Facts& other) {
  for (Typed& typed : types_) typed.kinds |= other.typeOf(typed.node).bits;
  std::erase_if(types_, [](const Typed& typed) { return typed.node->type.is(typed.kinds); });
  std::erase_if(outcomes_, [&](const Outcome& outcome) {
    return std::ranges::find(other.outcomes_, outcome) == other.outcomes_.end();
  });
  std::erase_if(memory_, [&](const Stored& stored) {
    return other.valueAt(stored.base, *stored.field, stored.index) != stored.value;
  });
  std::erase_if(checks_, [&](Node* check) { return std::ranges::find(other.checks_, check) == other.checks_.end(); });
}

}  // namespace jsnap::compiler
