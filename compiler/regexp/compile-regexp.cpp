// Translates instructions one by one. In straight-line code the position register stands still and characters are read
// at constant offsets from it, behind one bounds check.
#include "compiler/regexp/compile-regexp.h"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "compiler/regexp/flow.h"
#include "compiler/regexp/search-emitter.h"
#include "runtime/base/options.h"

namespace jsnap::regexp {
namespace {

using lir::imm;

constexpr size_t kMaxCompiledInstructions = 30'000;
constexpr int32_t kEntrySize = sizeof(Backtrack);
constexpr int32_t kFirstField = offsetof(Backtrack, first);
constexpr int32_t kSecondField = offsetof(Backtrack, second);

class MatcherEmitter : SearchEmitter {
 public:
  MatcherEmitter(const Program& program, bool wide)
      : SearchEmitter(program, wide), code_(program.instructions()), flow_(code_), labels_(code_.size()) {}

  std::vector<uint8_t> compile() {
    const Label exhausted = out_.newLabel();
    if (flow_.usesStack()) {
      out_.load(Storage::U64, top_, {.base = environment_, .offset = offsetof(Environment, stack)});
      push(exhausted);
    }
    emitSearch();
    for (pc_ = kEntryPc; pc_ < code_.size(); pc_++) {
      if (isInTrial() && scopes_.back().end == pc_) endTrial();
      if (flow_.isTarget(pc_)) {
        settle();
        out_.bind(labelAt(pc_));
      }
      emit(code_[pc_]);
    }
    for (const Scope& scope : endedScopes_) emitRecovery(scope);
    for (const Resumption& resumption : resumptions_) emitResumption(resumption);
    if (flow_.usesStack()) {
      out_.bind(backtrack_);
      add(top_, -kEntrySize);
      out_.indirectJump(load(Storage::U64, {top_}));
      out_.bind(exhausted);
      add(top_, kEntrySize);
      out_.jump(attemptFailed_);
    }
    emitExits();
    return out_.compile().bytes;
  }

 private:
  /// A Fork's trial, or a lookaround that pushes nothing. It keeps in registers what the stack would have.
  struct Scope {
    uint32_t owner;
    uint32_t end;
    Label outerFailure;
    Label target;            // The owner's.
    Reg savedPosition = {};  // Taken before anything can change the position or the symbol.
    Reg savedSymbol = {};
    Label recovery = {};  // Restores those two, and goes to the target.
    Label exit = {};      // For jumps from inside to the end.
  };
  /// The code that a stack entry leads to.
  struct Resumption {
    uint32_t owner;
    Label label;
    Label next = {};  // Where a GiveBack goes on.
  };

  Label labelIn(Label& slot) {
    if (!slot) slot = out_.newLabel();
    return slot;
  }
  Label labelAt(uint32_t pc) { return labelIn(labels_[pc]); }
  bool isInTrial() const { return !scopes_.empty() && code_[scopes_.back().owner].op == Op::Fork; }

  Label failure() {
    if (scopes_.empty()) return flow_.hasEmptyStack(pc_) ? attemptFailed_ : backtrack_;
    Scope& scope = scopes_.back();
    const Instruction& owner = code_[scope.owner];
    if (owner.op == Op::Look && !owner.has(kNegated)) return scope.outerFailure;
    return scope.savedPosition ? labelIn(scope.recovery) : scope.target;
  }

  Label targetOf(const Instruction& jump) {
    if (jump.target == kFailPc) return failure();
    return isInTrial() && scopes_.back().end == jump.target ? labelIn(scopes_.back().exit) : labelAt(jump.target);
  }

  Reg copyOf(Reg value) {
    const Reg copy = out_.newReg();
    out_.move(copy, value);
    return copy;
  }

  /// Ends straight-line code. Gives how far the position register has to move.
  int32_t takeOffset() {
    if (!scopes_.empty() && !scopes_.back().savedPosition) {
      Scope& scope = scopes_.back();
      scope.savedPosition = copyOf(position_);
      if (code_[scope.owner].has(kKeepsSymbol)) scope.savedSymbol = copyOf(symbol_);
    }
    available_ = 0;
    return std::exchange(offset_, 0);
  }
  void settle() { add(position_, takeOffset()); }
  Reg currentPosition() { return offset_ == 0 ? position_ : sum(position_, offset_); }

  void push(Label resume, Reg first = {}, Reg second = {}) {
    const Reg address = out_.newReg();
    out_.loadLabel(address, resume);
    out_.store(Storage::U64, {top_}, address);
    if (first) out_.store(Storage::U32, {.base = top_, .offset = kFirstField}, first);
    if (second) out_.store(Storage::U32, {.base = top_, .offset = kSecondField}, second);
    add(top_, kEntrySize);
  }

  Label newResumption(uint32_t owner, Label next = {}) {
    return resumptions_.emplace_back(Resumption{owner, out_.newLabel(), next}).label;
  }

  void emit(const Instruction& instruction) {
    switch (instruction.op) {
      case Op::Fail: return out_.jump(failure());
      case Op::Match:
        out_.store(Storage::U32, registerAddress(1), currentPosition());
        return out_.ret(imm(static_cast<int32_t>(Outcome::Match)));
      case Op::Unit: return emitUnits(instruction);
      case Op::Set: return emitSet(instruction);
      case Op::Advance: available_ = std::max(available_, ++offset_); return;
      case Op::Span: return emitSpan(instruction);
      case Op::GiveBack: return emitGiveBack();
      case Op::Backreference: return emitBackreference(instruction);
      case Op::InputStart: return branch(currentPosition(), Condition::NotEqual, imm(0), failure());
      case Op::InputEnd: return branch(currentPosition(), Condition::NotEqual, length_, failure());
      case Op::LineStart: return emitLineAssertion(imm(0), -1);
      case Op::LineEnd: return emitLineAssertion(length_, 0);
      case Op::WordBoundary: return emitWordBoundary(instruction);
      case Op::Peek: settle(); return loadSymbolOrEnd(symbol_);
      case Op::Guard:
        settle();
        return branchOnSymbol(instruction.index, symbol_, kSymbolCount, false, targetOf(instruction));
      case Op::Switch: return emitSwitch(instruction);
      case Op::Fork: return beginScope(flow_.trialEnd(pc_));
      case Op::Loop:
        if (flow_.pushesBetween(instruction.target, pc_)) {
          const Address limit{.base = environment_, .offset = offsetof(Environment, stackLimit)};
          branch(top_, Condition::AboveEqual, limit, stackOverflow_);
        }
        [[fallthrough]];
      case Op::Jump: settle(); return out_.jump(targetOf(instruction));
      case Op::JumpIfBelow:
        settle();
        return branch(registerAddress(instruction.index), Condition::Less, imm(instruction.value),
                      targetOf(instruction), Width::W32);
      case Op::Mark:
      case Op::Save:
      case Op::Store:
      case Op::Add: return emitWrite(instruction);
      case Op::Progress:
        return branch(registerAddress(instruction.index), Condition::Equal, currentPosition(), failure(), Width::W32);
      case Op::Look: return emitLook(instruction);
      case Op::LookEnd: return emitLookEnd(instruction);
    }
  }

  bool readsOneUnitForwards(const Instruction& instruction) const {
    const bool reads = instruction.op == Op::Unit || instruction.op == Op::Set;
    return reads && !instruction.has(kBackward) && !(wide_ && instruction.has(kCodePoints));
  }

  /// Whether only the instruction before leads to `pc`, and a failure means the same at both.
  bool continuesStraight(uint32_t pc) const {
    return !flow_.isTarget(pc) && !(isInTrial() && scopes_.back().end == pc);
  }

  /// Checks the bounds for this instruction and for the straight run of its like that follows.
  void requireInput() {
    if (available_ > offset_) return;
    available_ = offset_ + 1;
    for (uint32_t pc = pc_ + 1; continuesStraight(pc); pc++) {
      if (code_[pc].op == Op::Mark) continue;
      if (!readsOneUnitForwards(code_[pc])) break;
      available_++;
    }
    branch(available_ == 1 ? position_ : sum(position_, available_ - 1), Condition::AboveEqual, length_, failure());
  }

  void emitUnits(const Instruction& first) {
    const auto fits = [&](const Instruction& unit) {
      return unit.op == Op::Unit && (wide_ || unit.index < kWideSymbol);
    };
    if (!fits(first)) return out_.jump(failure());
    if (first.has(kBackward)) {
      settle();
      branch(position_, Condition::Equal, imm(0), failure());
      add(position_, -1);
      return branch(loadUnit(0), Condition::NotEqual, imm(first.index), failure(), Width::W32);
    }
    requireInput();
    // As many as make one comparison of 8, 16 or 32 bits.
    const uint32_t most = std::min(available_ - offset_, 4 >> wide_);
    uint32_t count = 1;
    while (count < most && continuesStraight(pc_ + count) && fits(code_[pc_ + count])) count++;
    count = std::bit_floor(count);
    uint32_t text = 0;
    for (uint32_t i = 0; i < count; i++) text |= uint32_t{code_[pc_ + i].index} << (i * 8 << wide_);
    const uint32_t bytes = count << wide_;
    const Width width = bytes == 4 ? Width::W32 : bytes == 2 ? Width::W16 : Width::W8;
    const int32_t value = bytes == 4   ? static_cast<int32_t>(text)
                          : bytes == 2 ? static_cast<int16_t>(text)
                                       : static_cast<int8_t>(text);
    branch(unitAddress(offset_), Condition::NotEqual, imm(value), failure(), width);
    offset_ += static_cast<int32_t>(count);
    pc_ += count - 1;
  }

  void emitSet(const Instruction& set) {
    if (readsOneUnitForwards(set)) {
      requireInput();
      return requireUnit(set.index, offset_++, failure());
    }
    settle();
    consumeMember(set, failure());
  }

  void emitSpan(const Instruction& span) {
    const int32_t offset = takeOffset();
    const auto positionPlus = [&](int64_t count) {
      const Reg result = out_.newReg();
      out_.binary(Binary::Add, Width::W64, result, position_, imm(offset + count));
      return result;
    };
    if (span.value > 0 || code_[pc_ + 1].op == Op::GiveBack) spanLeast_ = positionPlus(span.value);
    Reg limit = length_;
    if (span.target != kNoLimit) {
      const Reg most = positionPlus(span.target);
      limit = out_.newReg();
      out_.select(limit, {Condition::Below, Width::W64, most, length_}, most, length_);
    }
    consumeSpan(span, offset, limit);
    if (span.has(kSkipsStarts)) out_.store(Storage::U32, registerAddress(1), position_);
    if (span.value > 0) branch(position_, Condition::Below, spanLeast_, failure());
  }

  void emitGiveBack() {
    if (!flow_.pushes(pc_)) return;
    const Label next = out_.newLabel();
    branch(position_, Condition::Equal, spanLeast_, next);
    push(newResumption(pc_, next), position_, spanLeast_);
    out_.bind(next);
  }

  void emitBackreference(const Instruction& reference) {
    settle();
    const Reg group = sum(registers_, registerAddress(2 * reference.index).offset);
    const Operand arguments[] = {units_, length_, position_, group, imm(reference.mode)};
    const auto helper = static_cast<int32_t>(offsetof(Environment, matchBackreference) + wide_ * sizeof(void*));
    const Reg next = out_.newReg();
    out_.call({.target = Address{.base = environment_, .offset = helper}, .arguments = arguments, .result = next});
    branch(next, Condition::Less, imm(0), failure(), Width::W32);
    out_.unary(lir::Unary::ZeroExtend32, Width::W64, position_, next);
  }

  void emitLineAssertion(Operand edge, int32_t neighbour) {
    const Label holds = out_.newLabel();
    branch(currentPosition(), Condition::Equal, edge, holds);
    branchIfLineTerminator(offset_ + neighbour, holds);
    out_.jump(failure());
    out_.bind(holds);
  }

  /// A table byte that has the set's bit if the neighbour is a word character. There is none at `edge`.
  Reg wordBits(uint16_t set, int32_t neighbour, std::optional<Operand> edge) {
    const Reg bits = out_.newReg();
    const Label done = out_.newLabel();
    if (edge || wide_) out_.move(bits, imm(0));
    if (edge) branch(currentPosition(), Condition::Equal, *edge, done);
    if (wide_) {
      requireUnit(set, offset_ + neighbour, done);
      out_.move(bits, imm(Program::maskOf(set)));
    } else {
      out_.load(Storage::U8, bits, tableEntry(set, loadUnit(offset_ + neighbour)));
    }
    out_.bind(done);
    return bits;
  }

  void emitWordBoundary(const Instruction& boundary) {
    const Reg bits = wordBits(boundary.index, -1, offset_ > 0 ? std::nullopt : std::optional(imm(0)));
    const Reg after =
        wordBits(boundary.index, 0, available_ > offset_ ? std::nullopt : std::optional(Operand(length_)));
    out_.binary(Binary::Xor, Width::W32, bits, bits, after);
    const Condition fails = boundary.has(kNegated) ? Condition::NonZero : Condition::Zero;
    branch(bits, fails, imm(Program::maskOf(boundary.index)), failure(), Width::W32);
  }

  void emitSwitch(const Instruction& instruction) {
    settle();
    std::vector<Label> targets;
    for (const Instruction& jump : code_.subspan(pc_ + 1, instruction.index)) targets.push_back(targetOf(jump));
    out_.tableJump(load(Storage::U8, {programBase_, symbol_, 0, instruction.value}), targets);
    pc_ += instruction.index;
  }

  void emitWrite(const Instruction& write) {
    const Address address = registerAddress(write.index);
    const Reg old = flow_.pushes(pc_) || write.op == Op::Add ? load(Storage::U32, address) : Reg();
    if (flow_.pushes(pc_)) push(newResumption(pc_), old);
    if (write.op == Op::Store) return out_.store(Storage::U32, address, imm(write.value));
    if (write.op != Op::Add) return out_.store(Storage::U32, address, currentPosition());
    if (write.value != 0) out_.store(Storage::U32, address, sum(old, write.value));
  }

  void beginScope(uint32_t end) {
    settle();
    const Label outerFailure = failure();
    scopes_.push_back({pc_, end, outerFailure, targetOf(code_[pc_])});
  }

  Scope endScope() {
    const Scope scope = scopes_.back();
    scopes_.pop_back();
    if (scope.recovery) endedScopes_.push_back(scope);
    return scope;
  }

  void endTrial() {
    if (scopes_.back().exit) {
      settle();
      out_.bind(scopes_.back().exit);
    }
    const Scope trial = endScope();
    if (!flow_.pushes(trial.owner)) return;
    const Instruction& fork = code_[trial.owner];
    const Reg symbol = trial.savedPosition ? trial.savedSymbol : fork.has(kKeepsSymbol) ? symbol_ : Reg();
    const Label done = out_.newLabel();
    if (fork.index != kAnySet) branchOnSymbol(fork.index, symbol, kSymbolCount, false, done);
    push(newResumption(trial.owner), trial.savedPosition ? trial.savedPosition : position_, symbol);
    out_.bind(done);
  }

  void emitLook(const Instruction& look) {
    if (!flow_.pushes(pc_)) return beginScope(look.target);
    settle();
    out_.store(Storage::U32, registerAddress(look.index), position_);
    out_.store(Storage::U32, registerAddress(look.index + 1), top_);
    if (look.has(kNegated)) push(newResumption(pc_), position_);
  }

  void emitLookEnd(const Instruction& end) {
    offset_ = available_ = 0;
    if (!scopes_.empty()) {
      const Scope look = endScope();
      if (end.has(kNegated)) return out_.jump(look.outerFailure);
      if (look.savedPosition) out_.move(position_, look.savedPosition);
      return;
    }
    // The low half of the old top is enough to tell how much has been pushed since.
    const Reg pushed = out_.newReg();
    out_.binary(Binary::Subtract, Width::W32, pushed, top_, registerAddress(end.index + 1));
    out_.binary(Binary::Subtract, Width::W64, top_, top_, pushed);
    if (end.has(kNegated)) return out_.jump(backtrack_);
    out_.load(Storage::U32, position_, registerAddress(end.index));
  }

  void emitRecovery(const Scope& scope) {
    out_.bind(scope.recovery);
    out_.move(position_, scope.savedPosition);
    if (scope.savedSymbol) out_.move(symbol_, scope.savedSymbol);
    out_.jump(scope.target);
  }

  /// The entry has just been popped.
  void emitResumption(const Resumption& resumption) {
    const Instruction& owner = code_[resumption.owner];
    const Address first{.base = top_, .offset = kFirstField};
    const Address second{.base = top_, .offset = kSecondField};
    out_.bind(resumption.label);
    if (owner.op != Op::Fork && owner.op != Op::Look && owner.op != Op::GiveBack) {
      out_.store(Storage::U32, registerAddress(owner.index), load(Storage::U32, first));
      return out_.jump(backtrack_);
    }
    out_.load(Storage::U32, position_, first);
    if (owner.op != Op::GiveBack) {
      if (owner.has(kKeepsSymbol)) out_.load(Storage::U32, symbol_, second);
      return out_.jump(labelAt(owner.target));
    }
    const Label stepBack = out_.newLabel();
    const Reg symbol = out_.newReg();
    out_.bind(stepBack);
    branch(position_, Condition::Equal, second, backtrack_, Width::W32);
    add(position_, -1);
    loadSymbol(symbol);
    branchOnSymbol(owner.index, symbol, wide_ ? kEndSymbol : kWideSymbol, false, stepBack);
    if (wide_ && owner.has(kCodePoints)) branchIfInsidePair(stepBack);
    out_.store(Storage::U32, first, position_);
    add(top_, kEntrySize);
    out_.jump(resumption.next);
  }

  const std::span<const Instruction> code_;
  const Flow flow_;
  std::vector<Label> labels_;
  std::vector<Scope> scopes_;
  std::vector<Scope> endedScopes_;
  std::vector<Resumption> resumptions_;
  const Reg top_ = out_.newReg();
  const Label backtrack_ = out_.newLabel();
  Reg spanLeast_;
  uint32_t pc_ = kEntryPc;
  int32_t offset_ = 0;     // How far the machine's position is ahead of the register.
  int32_t available_ = 0;  // How many code units are known to follow the register.
};

}  // namespace

std::vector<uint8_t> compileRegExp(std::span<const uint8_t> bytes, bool wideSubject) {
  const auto& program = *reinterpret_cast<const Program*>(bytes.data());
  if (program.code.count > kMaxCompiledInstructions) return {};
  std::vector<uint8_t> code = MatcherEmitter(program, wideSubject).compile();
  if (options.printCode && options.filter == nullptr)
    std::fprintf(stderr, "--- code of a regexp ---\n%s", lir::disassemble(code).c_str());
  return code;
}

}  // namespace jsnap::regexp
