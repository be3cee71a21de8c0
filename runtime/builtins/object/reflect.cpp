// Reflect, but for `apply`, which the interpreter dispatches itself.
#include "runtime/builtins/realm/core-operations.h"

namespace jsnap {

static Result<Object*> targetOf(Args args) {
  if (args[0].isObject()) return args[0].asObject();
  return throwTypeError("Reflect.% called on non-object", {args.callee()->code->name.get()});
}

NATIVE(reflectConstruct, "Reflect.construct", 2, kPure) {
  const Value newTarget = args.count > 2 ? args[2] : args[0];
  for (const Value value : {args[0], newTarget}) {
    if (!isConstructor(value)) return throwTypeError("% is not a constructor", {value});
  }
  return construct(args[0], TRY(listFromArrayLike(args[1]))->span(), newTarget);
}

NATIVE(reflectDefineProperty, "Reflect.defineProperty", 3, kPure) {
  Object* target = TRY(targetOf(args));
  const PropertyKey key = TRY(toPropertyKey(args[1]));
  const PropertyDescriptor wanted = TRY(toPropertyDescriptor(args[2]));
  return Value::boolean(TRY(defineOwnProperty(target, key, wanted, OnRefusal::ReturnFalse)));
}

NATIVE(reflectDeleteProperty, "Reflect.deleteProperty", 2, kPure) {
  Object* target = TRY(targetOf(args));
  return Value::boolean(TRY(deleteProperty(target, TRY(toPropertyKey(args[1])), OnRefusal::ReturnFalse)));
}

NATIVE(reflectGet, "Reflect.get", 2, kPure) {
  Object* target = TRY(targetOf(args));
  return get(target, TRY(toPropertyKey(args[1])), args.count > 2 ? args[2] : args[0]);
}

NATIVE(reflectGetOwnPropertyDescriptor, "Reflect.getOwnPropertyDescriptor", 2, kPure) {
  Object* target = TRY(targetOf(args));
  return describeOwnProperty(target, TRY(toPropertyKey(args[1])));
}

NATIVE(reflectGetPrototypeOf, "Reflect.getPrototypeOf", 1, kPure) {
  return Value::objectOrNull(TRY(getPrototypeOf(TRY(targetOf(args)))));
}

NATIVE(reflectHas, "Reflect.has", 2, kPure) {
  Object* target = TRY(targetOf(args));
  return Value::boolean(TRY(hasProperty(target, TRY(toPropertyKey(args[1])))));
}

NATIVE(reflectIsExtensible, "Reflect.isExtensible", 1, kPure) {
  return Value::boolean(TRY(isExtensible(TRY(targetOf(args)))));
}

NATIVE(reflectOwnKeys, "Reflect.ownKeys", 1, kPure) { return Array::create(TRY(ownKeys(TRY(targetOf(args))))->span()); }

NATIVE(reflectPreventExtensions, "Reflect.preventExtensions", 1, kPure) {
  return Value::boolean(TRY(preventExtensions(TRY(targetOf(args)), OnRefusal::ReturnFalse)));
}

NATIVE(reflectSet, "Reflect.set", 3, kPure) {
  Object* target = TRY(targetOf(args));
  const PropertyKey key = TRY(toPropertyKey(args[1]));
  return Value::boolean(TRY(set(target, key, args[2], args.count > 3 ? args[3] : args[0], OnRefusal::ReturnFalse)));
}

NATIVE(reflectSetPrototypeOf, "Reflect.setPrototypeOf", 2, kPure) {
  Object* target = TRY(targetOf(args));
  return Value::boolean(TRY(setPrototypeOf(target, TRY(toPrototype(args[1])), OnRefusal::ReturnFalse)));
}

}  // namespace jsnap
