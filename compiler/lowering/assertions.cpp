// Under --verify, machine code checks the ranges that the typer gave its int32s.
#include "compiler/lowering/lowering.h"

namespace jsnap::compiler {

using lir::imm;

void Lowering::assertRange(const Node* node) {
  const bool isNarrow = node->rep == Rep::Int32 && node->type != Type(Type::kInt32) && !node->type.isNone();
  if (!isNarrow || node->isConstant() || node == fusedLoad_) return;
  const Type type = node->type;
  const Label outside = coldLabel();
  branch(define(node), Condition::Less, imm(type.min), outside, Width::W32);
  branch(define(node), Condition::Greater, imm(type.max), outside, Width::W32);
  outOfLine(outside, [&] {
    callPure(Helper::rangeViolated, {imm(node->id), define(node), imm(type.min), imm(type.max)}, Reg());
  });
}

/// A pure node may be computed above the checks that its type rests on, so it is tested where it is used.
void Lowering::assertRangesOfInputs(const Node* user) {
  for (const Node* input : user->inputs) {
    if (input->has(kEffect) || !asserted_.insert(input).second) continue;
    if (input->has(kPure)) assertRangesOfInputs(input);
    assertRange(input);
  }
}

}  // namespace jsnap::compiler
