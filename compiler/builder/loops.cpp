// Loops, and peeling: a small loop's first turn is built on its own, before the loop. What that turn has checked and
// loaded need not be again, and a loop that counts to a small constant is peeled until nothing is left of it.
#include <cstdlib>

#include "compiler/builder/function-builder.h"

namespace jsnap::compiler {
namespace {

/// A loop that training turned this often is worth exits, which let its checks be hoisted.
constexpr uint32_t kBusyIterations = 30000;
/// In bytes of bytecode.
constexpr uint32_t kLargestPeeled = 500;
/// For all the peeled turns of a loop, with what they inline.
constexpr uint32_t kMaxPeeledNodes = 700;
constexpr uint32_t kMaxUnrolledTurns = 4;

}  // namespace

/// Takes the builders back to where they were at its making. The nodes made since are left without users.
class FunctionBuilder::Bookmark {
 public:
  explicit Bookmark(FunctionBuilder& builder)
      : builder_(builder),
        progress_(builder.g_.progress()),
        registers_(builder.registers_),
        inlinedBytes_(builder.g_.inlinedBytes),
        plannedBytes_(builder.g_.plannedBytes),
        inlinedCalls_(builder.g_.compilation.inlinedCalls) {}

  std::span<Node* const> writesSince() const { return builder_.g_.writesSince(progress_.writes); }
  /// Another copy of the same code may inline as much.
  void refundInlining() const {
    builder_.g_.inlinedBytes = inlinedBytes_;
    builder_.g_.plannedBytes = plannedBytes_;
  }

  void goBack() const {
    builder_.g_.rewind(progress_);
    builder_.registers_ = registers_;
    builder_.g_.dropJumpsSince(progress_, builder_.returns_);
    // Handlers of the callers may have been jumped to as well.
    for (FunctionBuilder* frame = &builder_; frame != nullptr; frame = frame->caller_) {
      for (auto& [offset, label] : frame->targets_) builder_.g_.dropJumpsSince(progress_, label);
    }
    refundInlining();
    builder_.g_.compilation.inlinedCalls = inlinedCalls_;
  }

 private:
  FunctionBuilder& builder_;
  Assembler::Progress progress_;
  NodeList registers_;
  uint32_t inlinedBytes_;
  uint32_t plannedBytes_;
  uint32_t inlinedCalls_;
};

void FunctionBuilder::visitLoop(uint32_t end) {
  const bool isBusy = code_->caches->data()[analysis_.at(end).operand(1)].index >= kBusyIterations;
  OpenLoop loop{offset_, end};
  OpenLoop* outer = std::exchange(loop_, &loop);
  busyLoops_ += isBusy;
  loopDepth_++;
  g_.loopCount++;
  const bool mayPeel = mayExit() && !g_.isCold() && !g_.isPeeling && end - offset_ <= kLargestPeeled &&
                       !analysis_.hasLoopBetween(offset_, end);
  if (mayPeel && g_.mayBeThorough()) {
    peelAndRepeat();
  } else {
    g_.facts().forget(kEverything);
    repeat();
  }
  loopDepth_--;
  busyLoops_ -= isBusy;
  loop_ = outer;
  moveTo(end);
}

/// Builds the body once, and comes back to the header.
void FunctionBuilder::buildTurn() {
  loop_->turnsLeft.reset();
  walkOn(loop_->header + instruction_.size(), loop_->end);
  arriveAt(loop_->end);
  moveTo(loop_->header);
}

void FunctionBuilder::repeat() {
  if (!g_.isReachable()) return;
  for (uint32_t i = 0; i < registers_.size(); i++) {
    if (!analysis_.liveBefore(offset_).contains(i)) registers_[i] = nullptr;
  }
  LoopLabel label = g_.openLoop(registers_, analysis_.assignedIn(offset_, loop_->end), mayExit());
  g_.compilation.isInterruptible = !isAheadOfTime() && !g_.assume(Protector::NoInterrupts);
  if (isAheadOfTime() || g_.compilation.isQuick || g_.compilation.isInterruptible) g_.tick();
  buildTurn();
  g_.closeLoop(label, registers_);
}

/// Gives whether the copies are worth keeping.
bool FunctionBuilder::peel(const Bookmark& start) {
  const uint32_t nodeLimit = g_.graph().nodeCount() + kMaxPeeledNodes;
  const uint32_t loopsBefore = g_.loopCount;
  const auto isShort = [&] { return loop_->turnsLeft <= kMaxUnrolledTurns && loop_->turnsLeft; };
  g_.isPeeling = true;
  for (uint32_t turn = 0; turn <= kMaxUnrolledTurns + 1; turn++) {
    start.refundInlining();
    buildTurn();
    if (!g_.isReachable() || !isShort() || g_.graph().nodeCount() > nodeLimit) break;
  }
  g_.isPeeling = false;
  if (!g_.isReachable()) return true;
  const bool callsOut =
      std::ranges::any_of(start.writesSince(), [](const Node* node) { return node->writes() == kEverything; });
  return !callsOut && g_.loopCount == loopsBefore && g_.graph().nodeCount() <= nodeLimit;
}

void FunctionBuilder::peelAndRepeat() {
  const Bookmark start(*this);
  if (peel(start)) {
    if (!g_.isReachable()) return;
    // The other turns should write what the first did. They may not, where a constant decided a branch in it.
    g_.facts().forgetWrites(start.writesSince());
    start.refundInlining();
    Facts assumed = g_.facts();
    const Bookmark entry(*this);
    repeat();
    if (!assumed.forgetWrites(entry.writesSince())) return;
  }
  start.goBack();
  g_.facts().forget(kEverything);
  repeat();
}

void FunctionBuilder::noteLoopTest(uint32_t target) {
  const Opcode opcode = instruction_.opcode();
  if (loop_ == nullptr || target <= loop_->end || opcode < Opcode::JumpIfLess || opcode > Opcode::JumpIfGreaterEqual)
    return;
  const auto isCount = [](const Node* value) { return value->isConstant() && value->type.is(Type::kInt32); };
  if (isCount(input(0)) && isCount(input(1)))
    loop_->turnsLeft = std::abs(int64_t{input(0)->int32()} - input(1)->int32());
}

}  // namespace jsnap::compiler
