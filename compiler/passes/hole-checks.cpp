// A test for the hole can go if a stronger one with the same exit follows, and only tests and loads lie between.
#include "compiler/passes/passes.h"

namespace jsnap::compiler {
namespace {

/// The value that this check lets no hole through for, or null.
const Node* valueProvedPresent(const Node* check) {
  if (check->is(Op::CheckedNumber) || check->is(Op::CheckedInteger)) return (*check)[0];
  const Node* condition = check->is(Op::Check) ? (*check)[0] : nullptr;
  if (condition == nullptr || condition->inputs.empty()) return nullptr;
  const Node* first = (*condition)[0];
  if (condition->is(Op::IsType)) return (condition->payload & Type::kHole) == 0 ? first : nullptr;
  // The hole reads as having a map of zero.
  const bool testsMap = (condition->is(Op::WordEqual) || condition->is(Op::WordIsOneOf)) && first->is(Op::Load) &&
                        (first->field().region & kMaps) != 0 && (*condition)[1]->isConstant() &&
                        (*condition)[1]->payload != 0;
  return testsMap ? (*first)[0] : nullptr;
}

}  // namespace

void removeHoleChecks(Graph& graph) {
  constexpr unsigned kMaxDistance = 12;
  for (const Node* check : graph.sweep()) {
    const Node* value = check->removed ? nullptr : valueProvedPresent(check);
    Node* earlier = check->effect;
    for (unsigned step = 0; value != nullptr && step < kMaxDistance; step++, earlier = earlier->effect) {
      if (earlier == value || earlier->control != check->control) break;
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
