// Emits the loop around a pattern's attempts, which looks for places where one is worth making.
#pragma once

#include "compiler/regexp/subject-emitter.h"

namespace jsnap::regexp {

class SearchEmitter : protected SubjectEmitter {
 protected:
  SearchEmitter(const Program& program, bool wide) : SubjectEmitter(program, wide) {}

  /// Falls through to the first attempt, and comes back there for each further one, with the symbol loaded.
  void emitSearch();
  void emitExits();

  Address registerAddress(unsigned index) const {
    return {.base = registers_, .offset = static_cast<int32_t>(index * sizeof(int32_t))};
  }

  const Reg symbol_ = out_.newReg();
  const Label attemptFailed_ = out_.newLabel();
  const Label stackOverflow_ = out_.newLabel(lir::Heat::Cold);

 private:
  std::vector<Needles> prefixNeedles() const;
  void emitLineSearch();
  void emitCharacterSearch();

  const Label noMatch_ = out_.newLabel();
};

}  // namespace jsnap::regexp
