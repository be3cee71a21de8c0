// A test for the hole can go if a stronger one with the same exit follows, and only tests and loads lie between.
#include "compiler/passes/passes.h"

namespace jsnap::compiler {
namespace {

/// The value that is no hole where this condition holds, or null.
const Node* presentIf(const Node* condition) {
  if (condition->inputs.empty()) return nullptr;
  const Node* first = (*condition)[0];
  if (condition->is(Op::IsType)) return (condition->payload & Type::kHole) == 0 ? first : nullptr;
  // The hole reads as having a map of zero.
  const bool testsMap = (condition->is(Op::WordEqual) || condition->is(Op::WordIsOneOf)) && first->is(Op::Load) &&
                        (first->field().region & kMaps) != 0 && (*condition)[1]->isConstant() &&
                        (*condition)[1]->payload != 0;
  return testsMap ? (*first)[0] : nullptr;
}

/// The value that this check lets no hole through for, or null.
const Node* valueProvedPresent(const Node* check) {
  if (check->is(Op::CheckedNumber) || check->is(Op::CheckedInteger)) return (*check)[0];
  return check->is(Op::Check) ? presentIf((*check)[0]) : nullptr;
}

/// The block before this one, if a hole could not have gone another way from there. Else null.
const Node* onlyWayOfHole(const Node* block, const Node* value) {
  if (!block->is(Op::Case) || !block->control->is(Op::Branch)) return nullptr;
  const Node* condition = (*block->control)[0];
  const bool isNegated = condition->is(Op::Not);
  const bool isWhereItFails = (block->payload != 0) == isNegated;
  return isWhereItFails && presentIf(isNegated ? (*condition)[0] : condition) == value ? block->control->control
                                                                                       : nullptr;
}

}  // namespace

void removeHoleChecks(Graph& graph) {
  constexpr unsigned kMaxDistance = 12;
  for (const Node* check : graph.sweep()) {
    const Node* value = check->removed ? nullptr : valueProvedPresent(check);
    Node* earlier = check->effect;
    const Node* block = check->control;
    for (unsigned step = 0; value != nullptr && step < kMaxDistance; step++, earlier = earlier->effect) {
      while (block != nullptr && earlier->control != block) block = onlyWayOfHole(block, value);
      if (earlier == value || block == nullptr) break;
      const bool isLoad = earlier->is(Op::Load) || earlier->is(Op::LoadIndexed);
      if (!isLoad && (!earlier->has(kRepeatable) || earlier->state != check->state)) break;
      const Node* test = earlier->is(Op::Check) && (*earlier)[0]->is(Op::Not) ? (*(*earlier)[0])[0] : nullptr;
      if (test != nullptr && test->is(Op::WordEqual) && (*test)[0] == value && (*test)[1]->isConstant() &&
          (*test)[1]->type == Type(Type::kHole))
        earlier->replaceWith(nullptr);
    }
  }
}

}  // namespace jsnap::compiler
