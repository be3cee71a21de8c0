// Telling quickly that `instanceof` is ordinary. A function that gets a Symbol.hasInstance of its own is
// marked on its code, which costs only its heirs.
#pragma once

#include "runtime/objects/vm.h"

namespace jsnap {

/// False only if unmarked functions lead to Function.prototype, whose own method cannot change. It means something only
/// while no prototype is exotic.
inline bool overridesHasInstance(const Object* target) {
  for (; target != intrinsic(Intrinsic::FunctionPrototype); target = target->prototype.get()) {
    if (target == nullptr || !target->isCallable() ||
        static_cast<const Function*>(target)->code->has(FunctionCode::kHasInstanceOverridden))
      return true;
  }
  return false;
}

}  // namespace jsnap
