// Telling quickly that `instanceof` is ordinary. A function that gets a Symbol.hasInstance of its own is
// marked on its code, which costs only its heirs; any other object breaks Protector::NoCustomHasInstance.
#pragma once

#include "runtime/objects/vm.h"

namespace jsnap {

/// Means something only while that protector holds, and no prototype is exotic.
inline bool overridesHasInstance(const Object* target) {
  for (; target != nullptr && target->isCallable(); target = target->prototype.get()) {
    if (static_cast<const Function*>(target)->code->has(FunctionCode::kHasInstanceOverridden)) return true;
  }
  // A function further up, behind some other object, is rare enough to be left to the full lookup.
  return target != nullptr && target->prototype;
}

}  // namespace jsnap
