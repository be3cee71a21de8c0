// Finds where a program can do without its backtrack stack.
//
// The instructions after a Fork, for as long as they push nothing and have one way in and one way out, are its
// *trial*. A failure in a trial jumps straight to the Fork's target, and the choice is pushed only when the trial has
// been passed. Nothing is pushed that Match or LookEnd is about to drop.
#pragma once

#include <vector>

#include "runtime/regexp/program.h"

namespace jsnap::regexp {

class Flow {
 public:
  explicit Flow(std::span<const Instruction> code);

  bool isTarget(uint32_t pc) const { return facts_[pc].firstSource != UINT32_MAX; }
  /// For a Look: whether it or anything inside it does.
  bool pushes(uint32_t pc) const { return facts_[pc].pushes; }
  bool pushesBetween(uint32_t first, uint32_t end) const { return facts_[first].pushesFrom > facts_[end].pushesFrom; }
  uint32_t trialEnd(uint32_t fork) const { return facts_[fork].trialEnd; }
  bool hasEmptyStack(uint32_t pc) const { return pc < firstUsedStack_; }
  bool usesStack() const { return firstUsedStack_ < code_.size(); }

 private:
  struct Facts {
    uint32_t firstSource = UINT32_MAX;  // Of the instructions that jump here.
    uint32_t lastSource = 0;
    uint32_t trialEnd = 0;
    uint32_t pushesFrom = 0;  // How many instructions push, from this one on.
    bool pushes = false;
    bool reachesCut = false;  // Goes on to Match or LookEnd with no way to fail.
  };

  uint32_t findTrialEnd(uint32_t fork) const;
  void analyze(uint32_t pc);

  std::span<const Instruction> code_;
  std::vector<Facts> facts_;
  uint32_t firstUsedStack_;
};

}  // namespace jsnap::regexp
