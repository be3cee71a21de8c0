#include "compiler/regexp/flow.h"

#include <algorithm>

namespace jsnap::regexp {
namespace {

bool jumpsWithinProgram(const Instruction& instruction) {
  return traitsOf(instruction.op).jumps && instruction.target != kFailPc;
}

}  // namespace

Flow::Flow(std::span<const Instruction> code) : code_(code), facts_(code.size() + 1), firstUsedStack_(code.size()) {
  for (uint32_t pc = 0; pc < code.size(); pc++) {
    if (!jumpsWithinProgram(code[pc])) continue;
    Facts& target = facts_[code[pc].target];
    target.firstSource = std::min(target.firstSource, pc);
    target.lastSource = pc;
  }
  for (uint32_t pc = code.size(); pc-- > 0;) {
    analyze(pc);
    if (pushes(pc)) firstUsedStack_ = pc;
  }
  for (uint32_t pc = code.size(); pc-- > firstUsedStack_;) {
    if (jumpsWithinProgram(code[pc])) firstUsedStack_ = std::min(firstUsedStack_, code[pc].target);
  }
}

/// Everything after `pc` has been analysed.
void Flow::analyze(uint32_t pc) {
  const Instruction& instruction = code_[pc];
  Facts& facts = facts_[pc];
  const Facts& next = facts_[pc + 1];
  switch (instruction.op) {
    case Op::Match:
    case Op::LookEnd: facts.reachesCut = true; break;
    case Op::Jump: facts.reachesCut = instruction.target > pc && facts_[instruction.target].reachesCut; break;
    case Op::Mark:
    case Op::Save:
    case Op::Store:
    case Op::Add:
    case Op::GiveBack:
      facts.reachesCut = next.reachesCut;
      facts.pushes = traitsOf(instruction.op).pushes && !next.reachesCut;
      break;
    case Op::Fork:
      facts.trialEnd = findTrialEnd(pc);
      facts.pushes = !facts_[facts.trialEnd].reachesCut;
      break;
    case Op::Look: facts.pushes = pushesBetween(pc + 1, instruction.target); break;
    default: break;
  }
  facts.pushesFrom = next.pushesFrom + (facts.pushes ? 1 : 0);
}

uint32_t Flow::findTrialEnd(uint32_t fork) const {
  uint32_t end = fork + 1;
  uint32_t reach = end;  // The trial may not end before this, or a jump would cross its end.
  for (uint32_t pc = end;;) {
    const Instruction& instruction = code_[pc];
    const Op op = instruction.op;
    if (op == Op::Fork || op == Op::Match || op == Op::LookEnd || pushes(pc) || facts_[pc].firstSource <= fork) break;
    if (jumpsWithinProgram(instruction)) {
      if (instruction.target <= fork) break;
      reach = std::max(reach, instruction.target);
    }
    if (op == Op::Switch) reach = std::max(reach, pc + 1 + instruction.index);
    reach = std::max(reach, facts_[pc].lastSource + 1);
    pc = op == Op::Look ? instruction.target : pc + 1;
    if (reach <= pc) end = pc;
  }
  return end;
}

}  // namespace jsnap::regexp
