#include "compiler/lowering/lowering.h"

#include "compiler/schedule/printer.h"
#include "compiler/schedule/shortcuts.h"
#include "runtime/base/options.h"

namespace jsnap::compiler {

using lir::imm;

Lowering::Lowering(Compilation& compilation, const Schedule& schedule)
    : compilation_(compilation),
      schedule_(schedule),
      registers_(compilation.graph->nodeCount()),
      unboxed_(registers_.size()) {}

lir::Code Lowering::run() {
  size_t mostPassed = 0;
  for (Node* node : schedule_.nodes()) {
    if (node->is(Op::Call)) mostPassed = std::max(mostPassed, node->inputs.size() - 1);
    makesCalls_ |= node->is(Op::Call);
    if (node->is(Op::UnboxInt32)) unboxed_[(*node)[0]->id] = node;
    if (node->is(Op::Parameter)) registers_[node->id] = out_.parameter(node->payload);
  }
  if (mostPassed != 0) outgoing_ = out_.stackArea(mostPassed * sizeof(Value));
  for (const Block& block : schedule_.blocks())
    labels_.push_back(out_.newLabel(block.head->isCold ? lir::Heat::Cold : lir::Heat::Normal));
  for (const Block* block : orderForCode(schedule_)) lowerBlock(*block);
  out_.bind(throws_);
  out_.ret(imm(Value::kException));
  lir::Code code = out_.compile(!compilation_.request.aheadOfTime);
  compilation_.records = records_.finish(code);
  return code;
}

void Lowering::lowerBlock(const Block& block) {
  heat_ = block.head->isCold ? lir::Heat::Cold : lir::Heat::Normal;
  fresh_.clear();
  asserted_.clear();
  floatCopies_.clear();
  out_.bind(labels_[block.index]);
  for (size_t i = 0; i < block.effects.size(); i++) {
    Node* node = block.effects[i];
    if (node->is(Op::LoopEntry)) continue;
    prepare(node);
    if (compilation_.annotates) out_.annotate(describeNode(compilation_, node));
    if (fusesWith(node, i + 1 < block.effects.size() ? block.effects[i + 1] : block.terminator)) {
      fusedLoad_ = node;
      continue;
    }
    if (options.verify) assertTypesOfInputs(node);
    lower(node);
    if (options.verify) assertType(node);
    if (node->has(kCollects | kCalls)) fresh_.clear();
    if (node->has(kCalls)) floatCopies_.clear();
    if (node->is(Op::Allocate) || node->is(Op::AllocateReserved)) fresh_.push_back(node);
  }
  for (Node* node : block.floating) emitPure(node);
  lowerTerminator(block);
}

bool Lowering::fusesWith(const Node* load, const Node* next) const {
  if (!load->is(Op::Load) || schedule_.useCount(load) != 1 || next == nullptr ||
      (!next->is(Op::Check) && !next->is(Op::Branch)))
    return false;
  const Node* condition = (*next)[0];
  for (; condition->is(Op::Not); condition = (*condition)[0]) {
    if (schedule_.useCount(condition) != 1) return false;
  }
  const bool isSimple = condition->is(Op::WordEqual) || condition->is(Op::Int32Equal) || condition->is(Op::Int32Less) ||
                        condition->is(Op::Uint32Less);
  if (!isSimple || schedule_.useCount(condition) != 1 ||
      std::ranges::find(condition->inputs, load) == condition->inputs.end())
    return false;
  const Node* other = (*condition)[(*condition)[0] == load ? 1 : 0];
  const Storage storage = load->field().storage;
  if (storage == Storage::U8)
    return condition->is(Op::Int32Equal) && other->isConstant() && other->int32() >= 0 && other->int32() <= INT8_MAX;
  return storage == Storage::U64 || load->rep == Rep::Int32 ||
         (other->isConstant() && other->payload >= 0 && other->payload <= UINT32_MAX);
}

void Lowering::prepare(const Node* user) {
  for (Node* input : user->inputs) {
    if (absorbs(user, input)) {
      prepare(input);
    } else {
      emitPure(input);
    }
  }
  if (user->state != nullptr) prepare(user->state);
}

void Lowering::emitPure(Node* node) {
  if (!node->has(kPure) || registers_[node->id]) return;
  prepare(node);
  lower(node);
  if (node->has(kCollects)) fresh_.clear();
}

void Lowering::lowerCheck(const Node* check) {
  const Node* condition = (*check)[0];
  const bool wantsInt32 = condition->is(Op::IsType) && condition->payload == Type::kInt32;
  const Node* unboxed = wantsInt32 ? unboxed_[(*condition)[0]->id] : nullptr;
  if (unboxed == nullptr || registers_[unboxed->id] || schedule_.blockOf(unboxed) != schedule_.blockOf(check))
    return branchOn(condition, false, exitOf(check));
  // Taking the tag away both tests it and unboxes.
  const Reg integer = temporary(Binary::Subtract, Width::W64, use((*condition)[0]), lir::kConstantRegister);
  branch(integer, Condition::AboveEqual, lir::kConstantRegister, exitOf(check));
  registers_[unboxed->id] = integer;
}

void Lowering::lowerTerminator(const Block& block) {
  const Node* node = block.terminator;
  if (node == nullptr) {
    const Block* next = block.successors[0];
    const size_t edge = std::ranges::find(next->predecessors, &block) - next->predecessors.begin();
    if (next->head->is(Op::Loop) && edge == 0) pointAtArraysOf(*next);
    std::vector<Reg> phis;
    std::vector<Operand> values;
    for (const Node* phi : next->phis) {
      if (schedule_.useCount(phi) == 0) continue;
      phis.push_back(define(phi));
      values.push_back(useWide((*phi)[edge]));
    }
    if (!phis.empty()) out_.parallelMove(phis, values);
    return out_.jump(labels_[(block.shortcut != nullptr ? block.shortcut : next)->index]);
  }
  prepare(node);
  if (compilation_.annotates) out_.annotate(describeNode(compilation_, node));
  if (options.verify) assertTypesOfInputs(node);
  switch (node->op) {
    case Op::Return: return out_.ret(use((*node)[0]));
    case Op::Exit: return out_.jump(exitOf(node));
    case Op::Branch: {
      const auto rank = [&](size_t side) {
        return std::pair(block.successors[side]->head->isCold, block.successors[side]->index);
      };
      const size_t far = rank(1) > rank(0);
      branchOn((*node)[0], far == 1, labels_[block.successors[far]->index]);
      return out_.jump(labels_[block.successors[1 - far]->index]);
    }
    case Op::Switch: {
      std::vector<Label> targets;
      for (const Block* successor : block.successors) targets.push_back(labels_[successor->index]);
      const Reg index = useRegister((*node)[0]);
      branch(index, Condition::AboveEqual, imm(node->payload), targets.back(), Width::W32);
      return out_.tableJump(index, std::span(targets).first(node->payload));
    }
    default: return out_.unreachable();
  }
}

lir::Reg Lowering::define(const Node* node) {
  Reg& reg = registers_[node->id];
  if (!reg) reg = out_.newReg(node->rep == Rep::Float64 ? lir::RegClass::Float : lir::RegClass::General);
  return reg;
}

lir::Operand Lowering::use(const Node* node) {
  if (node == fusedLoad_) return addressOf(node);
  return node->isConstant() ? imm(node->payload) : Operand(define(node));
}

lir::Operand Lowering::useWide(const Node* node) {
  return node->isConstant() && node->rep == Rep::Int32 ? imm(static_cast<uint32_t>(node->int32())) : use(node);
}

lir::Reg Lowering::useRegister(const Node* node) {
  if (!node->isConstant()) return define(node);
  const Reg reg = out_.newReg(node->rep == Rep::Float64 ? lir::RegClass::Float : lir::RegClass::General);
  out_.move(reg, useWide(node));
  return reg;
}

lir::Reg Lowering::temporary(Binary op, Width width, Operand left, Operand right) {
  const Reg reg = out_.newReg();
  out_.binary(op, width, reg, left, right);
  return reg;
}

lir::Reg Lowering::temporary(Unary op, Width width, Operand input) {
  const Reg reg =
      out_.newReg(op == Unary::IntToFloat || op == Unary::BitsToFloat ? lir::RegClass::Float : lir::RegClass::General);
  out_.unary(op, width, reg, input);
  return reg;
}

lir::Reg Lowering::temporary(Storage storage, Address address) {
  const Reg reg = out_.newReg();
  out_.load(storage, reg, address);
  return reg;
}

std::vector<lir::Reg> Lowering::stateRegisters(const Node* state) {
  std::vector<Reg> registers;
  for (const Node* input : records_.inputsOf(state)) registers.push_back(define(input));
  return registers;
}

lir::Label Lowering::exitOf(const Node* node, ExitReason reason) {
  // A snapshot's exits share more: its code is never asked which instruction to blame.
  const Origin blamed = compilation_.request.aheadOfTime ? Origin{} : node->origin;
  Label& exit = exits_[{node->state->id, reason, blamed.function, blamed.offset}];
  if (!exit) exit = out_.newExit(records_.addSite(reason, node->origin, node->state), stateRegisters(node->state));
  return exit;
}

}  // namespace jsnap::compiler
