// Most names are only ever added to objects. While no property of some name has been overwritten, redefined or deleted,
// machine code takes that field of a known object for a constant. A name is noted when a site first learns to
// overwrite it, so stores pay nothing.
#pragma once

#include "runtime/objects/upcalls.h"
#include "runtime/objects/vm.h"

namespace jsnap {

/// A bit stands for several names. Flags in the names would copy the pages of a snapshot.
inline uint64_t& overwrittenWord(const Name* name) {
  return vm().saved.overwritten[name->hash / 64 % std::size(vm().saved.overwritten)];
}
inline bool mayBeOverwritten(const Name* name) { return (overwrittenWord(name) >> name->hash % 64 & 1) != 0; }

/// Then a store has nothing to note.
inline bool isKnownToChange(const Name* name) { return mayBeOverwritten(name) && !name->has(Name::kTakenForConstant); }

/// It invalidates code only if the name has Name::kTakenForConstant.
inline void noteOverwrite(Name* name) {
  overwrittenWord(name) |= uint64_t{1} << name->hash % 64;
  if (!name->has(Name::kTakenForConstant)) [[likely]]
    return;
  name->header &= ~Name::kTakenForConstant;
  invalidate({Assumption::kNeverOverwritten, offsetOf(name)});
}

}  // namespace jsnap
