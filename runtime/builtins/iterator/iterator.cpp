// The abstract constructor Iterator. Its methods are in js/iterator*.js.
#include "runtime/builtins/realm/core-operations.h"

namespace jsnap {

NATIVE(iteratorConstructor, "Iterator", 0, kPure | kConstructor) {
  if (args.newTarget() == Value(args.callee()))
    return throwTypeError("Abstract class Iterator not directly constructable");
  return Object::create(TRY(prototypeForNew(args, "$IteratorPrototype")));
}

}  // namespace jsnap
