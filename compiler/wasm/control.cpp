#include "compiler/wasm/control.h"

#include <map>
#include <utility>

namespace jsnap::wasm {

Control::Control(Translation& translation, ValueStack& stack, Types results)
    : t_(translation), out_(translation.out), stack_(stack) {
  blocks_.push_back({Form::Block, Signature{{}, results}, 0});
}

bool Control::skips(Form form) {
  switch (form) {
    case Form::Block:
    case Form::Loop:
    case Form::If:
    case Form::Try:
    case Form::TryTable: skippedBlocks_++; return true;
    case Form::Else:
    case Form::Catch:
    case Form::CatchAll: return skippedBlocks_ != 0;
    case Form::End:
    case Form::Delegate:
      if (skippedBlocks_ == 0) return false;
      skippedBlocks_--;
      return true;
    default: return true;
  }
}

Control::Block& Control::open() {
  stack_.settle();
  const BlockType& type = t_.instruction->block;
  const Form form = t_.opcode().form;
  const auto height = static_cast<uint32_t>(stack_.height() - type.parameters().size());
  blocks_.push_back(
      {.form = form, .type = type, .height = height, .label = out_.newLabel(), .catcher = blocks_.back().catcher});
  allocateValues(blocks_.back(), form == Form::Loop ? type.parameters() : type.results());
  return blocks_.back();
}

void Control::allocateValues(Block& block, Types types) {
  for (const ValueType type : types) block.values.push_back(out_.newReg(classOf(type)));
}

void Control::fillValues(const Block& block) {
  if (block.values.empty()) return;
  std::vector<Operand> sources;
  for (const ValueStack::Entry& entry : stack_.top(block.values.size())) sources.push_back(entry.operand);
  out_.parallelMove(block.values, sources);
}

void Control::startAtLabel(const Block& block) {
  out_.bind(block.label);
  stack_.truncate(block.height);
  for (const Reg value : block.values) stack_.push(value);
  isReachable_ = true;
}

void Control::loop() {
  const Block& block = open();
  fillValues(block);
  startAtLabel(block);
  t_.checkInterrupts();
}

void Control::beginIf() {
  Comparison condition = stack_.popCondition();
  Block& block = open();
  const std::span parameters = stack_.top(block.type.parameters().size());
  block.parameters.assign(parameters.begin(), parameters.end());
  block.otherwise = out_.newLabel();
  condition.condition = lir::negate(condition.condition);
  out_.branch(condition, block.otherwise);
}

bool Control::startOtherwise(Block& block) {
  if (isReachable_) branchTo(block);
  stack_.truncate(block.height);
  isReachable_ = static_cast<bool>(block.otherwise);
  if (isReachable_) out_.bind(std::exchange(block.otherwise, Label()));
  return isReachable_;
}

void Control::beginElse() {
  Block& block = blocks_.back();
  startOtherwise(block);
  block.form = Form::Else;
  for (const ValueStack::Entry& entry : block.parameters) stack_.push(entry);
}

void Control::end() {
  Block& block = blocks_.back();
  if (blocks_.size() == 1) {
    if (isReachable_) emitReturn();
    return;
  }
  if (block.form == Form::If) beginElse();
  if (block.otherwise) endTry(block);
  if (block.isTarget && block.form != Form::Loop) {
    if (isReachable_) fillValues(block);
    startAtLabel(block);
  }
  blocks_.pop_back();
}

void Control::emitReturn() {
  const Types types = blocks_.front().type.results();
  const std::span results = stack_.top(types.size());
  if (results.empty()) return out_.ret({});
  for (uint32_t i = 1; i < results.size(); i++)
    out_.store(storageOf(types[i]), overflowSlot(i - 1), results[i].operand);
  out_.ret(t_.inRegister(results[0].operand, results[0].regClass));
}

void Control::jumpAway(Label label) {
  out_.jump(label);
  isReachable_ = false;
}

void Control::trap() {
  // Most follow the call that reports a failed assertion.
  out_.coolBlock();
  jumpAway(t_.exit(Trap::Unreachable));
}

void Control::branchTo(Block& block) {
  if (&block == &blocks_.front()) {
    emitReturn();
    return endReachableCode();
  }
  block.isTarget = true;
  fillValues(block);
  jumpAway(block.label);
}

void Control::branchIf(Comparison condition, Block& block) {
  if (block.label && block.values.empty()) {
    block.isTarget = true;
    return out_.branch(condition, block.label);
  }
  const Label notTaken = out_.newLabel();
  condition.condition = lir::negate(condition.condition);
  out_.branch(condition, notTaken);
  branchTo(block);
  out_.bind(notTaken);
  isReachable_ = true;
}

void Control::branchTable() {
  const Reg index = stack_.popRegister();
  std::map<uint32_t, Label> edges;  // By depth, for the targets that take more than a jump.
  std::vector<Label> targets;
  for (const uint32_t depth : t_.instruction->depths) {
    Block& block = blockAt(depth);
    block.isTarget = true;
    const bool isPlain = block.label && block.values.empty();
    if (!isPlain && !edges.contains(depth)) edges[depth] = out_.newLabel();
    targets.push_back(isPlain ? block.label : edges[depth]);
  }
  constexpr int64_t kMostCompared = 3;
  const int64_t count = std::ssize(targets) - 1;
  if (count <= kMostCompared) {
    for (int64_t i = 0; i < count; i++) {
      if (targets[i] != targets.back()) out_.branch({Condition::Equal, Width::W32, index, imm(i)}, targets[i]);
    }
    out_.jump(targets.back());
  } else {
    out_.branch({Condition::AboveEqual, Width::W32, index, imm(count)}, targets.back());
    out_.tableJump(index, std::span(targets).first(count));
  }
  for (const auto& [depth, label] : edges) {
    out_.bind(label);
    branchTo(blockAt(depth));
  }
  endReachableCode();
}

void Control::branchOnNull() {
  const ValueStack::Entry reference = stack_.popEntry();
  branchIf({Condition::Equal, Width::W64, reference.operand, null()}, blockAt(t_.instruction->index));
  stack_.push(reference);
}

void Control::branchOnNonNull() {
  branchIf({Condition::NotEqual, Width::W64, stack_.top(1)[0].operand, null()}, blockAt(t_.instruction->index));
  stack_.pop();
}

}  // namespace jsnap::wasm
