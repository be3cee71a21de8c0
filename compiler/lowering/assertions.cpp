// Under --verify, machine code checks each value against the type that the compiler gave it.
#include "compiler/lowering/lowering.h"

namespace jsnap::compiler {

using lir::imm;

void Lowering::assertType(const Node* node) {
  // A new cell has no map yet, and a bare word is of any type.
  const bool isNew = node->is(Op::Allocate) || node->is(Op::AllocateReserved);
  const bool isValue = node->rep == Rep::Int32 || node->rep == Rep::Float64 || (node->rep == Rep::Tagged && !isNew);
  const Type widest = node->rep == Rep::Int32 ? Type::kInt32 : node->rep == Rep::Float64 ? Type::kNumber : Type::kAny;
  if (!isValue || node->type == widest || node->isConstant() || node == fusedLoad_) return;
  Reg value = define(node);
  if (node->rep == Rep::Int32) value = temporary(Binary::Add, Width::W64, value, lir::kConstantRegister);
  if (node->rep == Rep::Float64)
    value = temporary(Binary::Add, Width::W64, temporary(Unary::FloatToBits, Width::W64, value),
                      imm(static_cast<int64_t>(Value::kDoubleBias)));
  callPure(Helper::assertType,
           {value, imm(node->rep == Rep::Float64), imm(node->type.bits), imm(node->type.min), imm(node->type.max),
            imm(node->id)},
           Reg());
}

/// A pure node may be computed above the checks that its type rests on, so it is tested where it is used.
void Lowering::assertTypesOfInputs(const Node* user) {
  for (const Node* input : user->inputs) {
    if (input->has(kEffect) || !asserted_.insert(input).second) continue;
    if (input->has(kPure)) assertTypesOfInputs(input);
    assertType(input);
  }
}

}  // namespace jsnap::compiler
