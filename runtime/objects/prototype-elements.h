// Whether an absent element may be taken as absent from the prototypes too.
//
// Protector::NoPrototypeElements says so of every object. Some programs do keep indexed properties in
// prototypes of their own. Protector::ArrayIteration survives that, and says so of the built-in prototypes.
#pragma once

#include "runtime/objects/vm.h"

namespace jsnap {

/// For Object.prototype, Array.prototype and String.prototype, of any realm.
void markBuiltinPrototype(Object* prototype);
/// Call it when a prototype gains elements or is exotic.
void notePrototypeElements(Object* prototype);
/// Call it when a prototype gets another prototype.
void notePrototypeChange(Object* prototype);

inline bool builtinPrototypesLackElements() {
  return holds(Protector::NoPrototypeElements) || holds(Protector::ArrayIteration);
}

bool chainLacksElements(const Object* object);
inline bool prototypesLackElements(const Object* object) {
  return (holds(Protector::NoPrototypeElements) && !hasExoticChain(object)) || chainLacksElements(object);
}

}  // namespace jsnap
