// Data properties that are computed from an object's own fields, so that making the object costs
// nothing for them: an array's `length`; a function's `length`, `name` and `prototype`; an error's
// `stack`; a regexp's `lastIndex`.
#pragma once

#include "runtime/objects/function.h"
#include "runtime/objects/vm.h"

namespace jsnap {

Result<Value> readVirtual(Object* object, Name* name);
/// The property is writable. Only shortening an array can be refused.
Result<bool> writeVirtual(Object* object, Name* name, Value value, OnRefusal onRefusal);
/// Whether the engine relies on the field. Other virtual properties become ordinary when redefined.
bool staysVirtual(Object* object, Name* name);

Value createPrototypeProperty(Function* function);
inline Value prototypePropertyOf(Function* function) {
  return function->prototypeProperty.isHole() ? createPrototypeProperty(function) : function->prototypeProperty;
}
/// Get(constructor, "prototype").
inline Result<Value> getPrototypeProperty(Object* constructor) {
  auto* function = static_cast<Function*>(constructor);
  if (constructor->objectClass() == ObjectClass::Function && function->code->isConstructor()) {
    // Of the natives, bound functions and proxies have none.
    if (!function->code->isNative() || function->prototypeProperty.isObject()) return prototypePropertyOf(function);
  }
  return get(constructor, COMMON_ATOM(prototype));
}
/// The new length that an assignment of this value asks for.
Result<uint32_t> toArrayLength(Value value);

}  // namespace jsnap
