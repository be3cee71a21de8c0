// Boolean.
#include "runtime/builtins/realm/core-operations.h"

namespace jsnap {

NATIVE(booleanConstructor, "Boolean", 1, kPure | kConstructor) {
  const Value value = Value::boolean(toBoolean(args[0]));
  if (args.newTarget().isUndefined()) return value;
  return Wrapper::create(value, TRY(prototypeFromConstructor(args.newTarget(), "$BooleanPrototype")));
}

NATIVE(booleanValueOf, "Boolean.prototype.valueOf", 0, kPure) {
  const Value receiver = args.thisValue();
  if (receiver.isBoolean()) return receiver;
  if (receiver.isObject() && receiver.asObject()->objectClass() == ObjectClass::BooleanWrapper)
    return receiver.as<Wrapper>()->primitive;
  return throwTypeError("Boolean.prototype.% requires that 'this' be a Boolean", {args.callee()->code->name.get()});
}

NATIVE(booleanToString, "Boolean.prototype.toString", 0, kPure) { return toString(TRY(booleanValueOf(args))); }

}  // namespace jsnap
