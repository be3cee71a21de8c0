// Runs programs until they are hot enough to be worth machine code.
#include <algorithm>

#include "runtime/base/unicode.h"
#include "runtime/regexp/search.h"

namespace jsnap::regexp {
namespace {

template <typename Unit>
class Interpreter {
 public:
  static Outcome match(const void* units, uint64_t length, uint64_t start, int32_t* registers, const Program* program,
                       const Environment* environment) {
    Interpreter interpreter(static_cast<const Unit*>(units), static_cast<int32_t>(length), registers, *program,
                            *environment);
    const Outcome outcome = interpreter.search(static_cast<int32_t>(start));
    lastInterpretedSteps = interpreter.steps_;
    return outcome;
  }

 private:
  static constexpr bool kWide = sizeof(Unit) == 2;

  Interpreter(const Unit* units, int32_t length, int32_t* registers, const Program& program,
              const Environment& environment)
      : units_(units), length_(length), registers_(registers), program_(program), environment_(environment) {}

  unsigned symbolAt(int32_t position) const {
    return position == length_ ? kEndSymbol : std::min<unsigned>(units_[position], kWideSymbol);
  }

  bool splitsPair(int32_t position) const {
    if constexpr (kWide) return regexp::splitsPair(units_, length_, position);
    return false;
  }

  /// The position past the next character if that is in the set, or else -1. There is a next character.
  [[gnu::always_inline]] int32_t pastMember(uint16_t set, uint8_t mode, int32_t position) const {
    const int32_t next = mode & kBackward ? position - 1 : position + 1;
    const Unit unit = units_[mode & kBackward ? next : position];
    if constexpr (kWide) {
      if (unit >= kWideSymbol) return environment_.consumeWide(units_, length_, position, &program_, set, mode);
    }
    return program_.hasSymbol(set, unit) ? next : -1;
  }

  int32_t spanEnd(const Instruction& span, int32_t position) const {
    const int32_t limit = position + std::min(length_ - position, static_cast<int32_t>(span.target));
    const uint16_t set = span.index;
    for (int32_t next = 0; position < limit && (next = pastMember(set, span.mode & kCodePoints, position)) >= 0;) {
      position = next;
    }
    return position;
  }

  /// The last position before `from` that is worth trying after a span; below `least` if there is none.
  int32_t stepBack(const Instruction& giveBack, int32_t from, int32_t least) const {
    while (--from >= least) {
      if (program_.hasSymbol(giveBack.index, symbolAt(from)) && !(giveBack.has(kCodePoints) && splitsPair(from))) break;
    }
    return from;
  }

  bool isWordBoundary(uint16_t wordSet, int32_t position) const {
    return (position > 0 && pastMember(wordSet, kBackward, position) >= 0) !=
           (position < length_ && pastMember(wordSet, 0, position) >= 0);
  }

  Outcome search(int32_t start) {
    const int32_t last = program_.triesOnce ? start : length_ - static_cast<int32_t>(program_.minLength);
    const uint16_t firstSet = program_.firstSet;
    for (; start <= last; start++) {
      if (!program_.hasSymbol(firstSet, symbolAt(start)) || (program_.unicode && splitsPair(start))) continue;
      registers_[0] = start;
      const Outcome outcome = attempt(start);
      if (outcome != Outcome::NoMatch) return outcome;
      if (program_.skipsStarts) start = registers_[1];
    }
    return Outcome::NoMatch;
  }

  [[gnu::always_inline]] Outcome attempt(int32_t position) {
    const Instruction* const code = program_.instructions().data();
    const Instruction* pc = code + kEntryPc;
    Backtrack* top = environment_.stack;
    unsigned symbol = symbolAt(position);
    int32_t spanLeast = 0;
    const auto push = [&](const Instruction& owner, int32_t first, int32_t second) {
      *top++ = {reinterpret_cast<uintptr_t>(&owner), first, second};
    };
    const auto write = [&](const Instruction& owner, int32_t value) {
      push(owner, registers_[owner.index], 0);
      registers_[owner.index] = value;
    };

    // A case that succeeds continues, and one that fails breaks.
    for (;;) {
      const Instruction& instruction = *pc++;
      steps_++;
      switch (instruction.op) {
        case Op::Fail: break;
        case Op::Match: registers_[1] = position; return Outcome::Match;
        case Op::Unit:
          if (instruction.has(kBackward)) {
            if (position > 0 && units_[--position] == instruction.index) continue;
          } else if (position < length_ && units_[position++] == instruction.index) {
            continue;
          }
          break;
        case Op::Set:
          if (position == (instruction.has(kBackward) ? 0 : length_)) break;
          position = pastMember(instruction.index, instruction.mode, position);
          if (position >= 0) continue;
          break;
        case Op::Advance: position++; continue;
        case Op::Span:
          spanLeast = static_cast<int32_t>(std::min<int64_t>(int64_t{position} + instruction.value, kNoLimit));
          steps_ -= position;
          position = spanEnd(instruction, position);
          steps_ += position;
          if (instruction.has(kSkipsStarts)) registers_[1] = position;
          if (position >= spanLeast) continue;
          break;
        case Op::GiveBack:
          if (position > spanLeast) push(instruction, position, spanLeast);
          continue;
        case Op::Backreference:
          position = environment_.matchBackreference[kWide](units_, length_, position,
                                                            registers_ + 2 * instruction.index, instruction.mode);
          if (position >= 0) continue;
          break;
        case Op::InputStart:
          if (position == 0) continue;
          break;
        case Op::InputEnd:
          if (position == length_) continue;
          break;
        case Op::LineStart:
          if (position == 0 || isLineTerminator(units_[position - 1])) continue;
          break;
        case Op::LineEnd:
          if (position == length_ || isLineTerminator(units_[position])) continue;
          break;
        case Op::WordBoundary:
          if (isWordBoundary(instruction.index, position) != instruction.has(kNegated)) continue;
          break;
        case Op::Peek: symbol = symbolAt(position); continue;
        case Op::Guard:
          if (!program_.hasSymbol(instruction.index, symbol)) pc = code + instruction.target;
          continue;
        case Op::Switch: pc = code + pc[program_.bytes()[instruction.value + symbol]].target; continue;
        case Op::Fork:
          if (program_.hasSymbol(instruction.index, symbol)) push(instruction, position, static_cast<int32_t>(symbol));
          continue;
        case Op::Loop:
          if (top >= environment_.stackLimit.load(std::memory_order_relaxed)) return Outcome::StackOverflow;
          [[fallthrough]];
        case Op::Jump: pc = code + instruction.target; continue;
        case Op::JumpIfBelow:
          if (registers_[instruction.index] < instruction.value) pc = code + instruction.target;
          continue;
        case Op::Mark: registers_[instruction.index] = position; continue;
        case Op::Save: write(instruction, position); continue;
        case Op::Store: write(instruction, instruction.value); continue;
        case Op::Add: write(instruction, registers_[instruction.index] + instruction.value); continue;
        case Op::Progress:
          if (registers_[instruction.index] != position) continue;
          break;
        case Op::Look:
          registers_[instruction.index] = position;
          registers_[instruction.index + 1] = static_cast<int32_t>(top - environment_.stack);
          if (instruction.has(kNegated)) push(instruction, position, 0);
          continue;
        case Op::LookEnd:
          position = registers_[instruction.index];
          top = environment_.stack + registers_[instruction.index + 1];
          if (!instruction.has(kNegated)) continue;
          break;
      }

      for (pc = nullptr; !pc;) {
        if (top == environment_.stack) return Outcome::NoMatch;
        Backtrack& entry = *--top;
        const auto& owner = *reinterpret_cast<const Instruction*>(entry.resume);
        if (owner.op == Op::Fork || owner.op == Op::Look) {
          position = entry.first;
          symbol = entry.second;
          pc = code + owner.target;
        } else if (owner.op != Op::GiveBack) {
          registers_[owner.index] = entry.first;
        } else if (position = stepBack(owner, entry.first, entry.second); position >= entry.second) {
          entry.first = position;
          top++;
          pc = &owner + 1;
        }
      }
    }
  }

  const Unit* units_;
  int32_t length_;
  int32_t* registers_;
  const Program& program_;
  const Environment& environment_;
  uint64_t steps_ = 0;
};

}  // namespace

Matcher interpreterFor(bool wide) { return wide ? Interpreter<char16_t>::match : Interpreter<uint8_t>::match; }

}  // namespace jsnap::regexp
