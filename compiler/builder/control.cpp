// Jumps, returns and coroutines.
#include "compiler/builder/function-builder.h"

namespace jsnap::compiler {
namespace {

/// Untrained code is compiled ahead of time up to this many instructions from where training left it.
constexpr uint32_t kMaxUntrainedRun = 48;

}  // namespace

void FunctionBuilder::jumpTo(uint32_t target) {
  if (!g_.isReachable()) return;
  const RegisterSet live = analysis_.liveBefore(target);
  if (target < first_ || target >= end_) return g_.exit(ExitReason::LeftLoop, makeState(target, live));
  NodeList values = registers_;
  for (uint32_t i = 0; i < values.size(); i++) {
    if (!live.contains(i)) values[i] = nullptr;
  }
  g_.jump(targets_[target], values);
}

bool FunctionBuilder::isWorthCompiling(uint32_t target) const {
  if (!g_.compilation.speculates || g_.compilation.isEager || target < first_ || target >= end_) return true;
  // An edge into code that is compiled anyway costs nothing.
  if (const auto known = targets_.find(target);
      known != targets_.end() && !known->second.edges.empty() && isAheadOfTime())
    return true;
  // A slow path in a loop keeps checks from being hoisted, so there it is a later resort.
  constexpr uint32_t kGenerationsOfLoops = 5;
  if (mayExit() && g_.compilation.request.function->generation < (loopDepth_ > 0 ? kGenerationsOfLoops : 1))
    return false;
  for (uint32_t count = 0; count < kMaxUntrainedRun; count++) {
    const Instruction next = analysis_.at(target);
    if (next.opcode() == Opcode::Throw) return false;
    if (next.opcode() == Opcode::Return || jumpTarget(next, target) >= 0 || next.hint() != 0) return true;
    target += next.size();
  }
  return false;
}

void FunctionBuilder::followEdge(uint32_t target, bool wasSeen) {
  if (!g_.isReachable()) return;
  if (wasSeen || isWorthCompiling(target)) return jumpTo(target);
  g_.exit(ExitReason::Untrained);
}

void FunctionBuilder::branchOn(Node* condition, unsigned senseOperand) {
  Node* jumps = operand(senseOperand) != 0 ? condition : g_.negate(condition);
  const uint32_t target = offset_ + operand(senseOperand + 1);
  noteLoopTest(target);
  const bool wasTaken = (hint() & hint::kTaken) != 0;
  const bool wasPassed = (hint() & hint::kNotTaken) != 0;
  if (!g_.facts().outcomeOf(jumps)) {
    // After a generic comparison there is no state to go back to.
    const bool canExit = g_.writeCount() == earlierWrites_;
    if (canExit && !wasTaken && !isWorthCompiling(target)) {
      g_.check(g_.negate(jumps), ExitReason::Untrained);
    }
    if (canExit && !wasPassed && !isWorthCompiling(offset_ + instruction_.size()))
      g_.check(jumps, ExitReason::Untrained);
  }
  const Likelihood likelihood = wasTaken == wasPassed ? Likelihood::Even
                                : wasTaken            ? Likelihood::Usual
                                                      : Likelihood::Rare;
  Position passed = g_.moveTo(g_.branch(jumps, likelihood));
  jumpTo(target);
  g_.moveTo(std::move(passed));
}

void FunctionBuilder::visitSwitch() {
  Node* value = input(0);
  const uint32_t count = operand(2);
  Node* index = nullptr;
  if (hint() == hint::kInt32 && mayExit()) {
    index = g_.pure(Op::Int32Subtract, {g_.checkInt32(value), g_.int32(operand(1))});
  } else {
    FastPath path(g_, false);
    path.require(g_.isType(value, Type::kInt32), ExitReason::NotInt32);
    path.finish(g_.pure(Op::Int32Subtract, {g_.pure(Op::UnboxInt32, {value}), g_.int32(operand(1))}));
    if (path.enterSlowPath())
      path.finish(g_.callPure(Helper::switchIndex, {value, g_.int32(operand(1)), g_.int32(count)}));
    index = path.result();
  }
  if (!g_.isReachable()) return;
  uint32_t entry = offset_ + instruction_.size();
  for (Position& position : g_.dispatch(index, count)) {
    const Instruction jump = analysis_.at(entry);
    const bool wasSeen = jump.hint() != 0;
    if (position.control != nullptr && position.control->is(Op::Case) && !index->isConstant())
      position.control->isCold |= !wasSeen;
    g_.moveTo(std::move(position));
    followEdge(entry + jump.operand(0), wasSeen);
    entry += jump.size();
  }
}

void FunctionBuilder::visitReturn(Node* value) {
  if (caller_ == nullptr) return g_.ret(value);
  g_.jump(returns_, value);
}

void FunctionBuilder::saveRegisters() {
  Node* elements = g_.load(input(0), fields::kElementStore);
  for (uint32_t i = 0; i < registers_.size(); i++) {
    if (i < kFirstParameterRegister || analysis_.saved().contains(i))
      g_.store(elements, fields::element(kFrameHeader + i), registers_[i]);
  }
}

void FunctionBuilder::restoreRegisters() {
  Node* elements = g_.load(input(0), fields::kElementStore);
  for (uint32_t i = kFirstParameterRegister; i < registers_.size(); i++) {
    if (analysis_.saved().contains(i)) registers_[i] = g_.load(elements, fields::element(kFrameHeader + i));
  }
}

}  // namespace jsnap::compiler
