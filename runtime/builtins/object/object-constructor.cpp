// Object and its static methods, but for those that enumerate.
#include "runtime/builtins/realm/core-operations.h"

namespace jsnap {

NATIVE(objectConstructor, "Object", 1, kPure | kConstructor) {
  if (!args.newTarget().isUndefined() && args.newTarget() != Value(args.callee()))
    return Object::create(TRY(prototypeFromConstructor(args.newTarget(), "$ObjectPrototype")));
  if (args[0].isNullish()) return createPlainObject();
  return toObject(args[0]);
}

static Result<Value> defineProperties(Object* object, Value properties) {
  Object* source = TRY(toObject(properties));
  // Every descriptor is read before any is applied. Each takes five places here.
  ValueList pending;
  for (const Value name : TRY(ownKeys(source))->span()) {
    const PropertyKey key = PropertyKey::fromPrimitive(name);
    if (!TRY(isOwnEnumerable(source, key))) continue;
    const PropertyDescriptor wanted = TRY(toPropertyDescriptor(TRY(get(source, key))));
    const Value flags = Value::int32(wanted.attributes | wanted.has << 8);
    for (const Value part : {name, wanted.value, wanted.getter, wanted.setter, flags}) pending.push(part);
  }
  for (uint32_t i = 0; i < pending.size(); i += 5) {
    const uint32_t flags = pending[i + 4].payload();
    const PropertyDescriptor wanted{pending[i + 1], pending[i + 2], pending[i + 3], static_cast<Attributes>(flags),
                                    static_cast<uint8_t>(flags >> 8)};
    TRY(defineOwnProperty(object, PropertyKey::fromPrimitive(pending[i]), wanted, OnRefusal::Throw));
  }
  return object;
}

NATIVE(objectCreate, "Object.create", 2, kPure) {
  Object* prototype = TRY(toPrototype(args[0]));
  // An object with no prototype is nearly always a table, whose keys would only litter the transition tree.
  Object* object = prototype != nullptr ? Object::create(nullptr) : createTable();
  setPrototype(object, prototype);
  if (args[1].isUndefined()) return object;
  return defineProperties(object, args[1]);
}

NATIVE(objectDefineProperties, "Object.defineProperties", 2, kPure) {
  if (!args[0].isObject()) return throwTypeError("Object.defineProperties called on non-object");
  return defineProperties(args[0].asObject(), args[1]);
}

NATIVE(objectDefineProperty, "Object.defineProperty", 3, kPure) {
  if (!args[0].isObject()) return throwTypeError("Object.defineProperty called on non-object");
  const PropertyKey key = TRY(toPropertyKey(args[1]));
  TRY(defineOwnProperty(args[0].asObject(), key, TRY(toPropertyDescriptor(args[2])), OnRefusal::Throw));
  return args[0];
}

NATIVE(objectGetOwnPropertyDescriptor, "Object.getOwnPropertyDescriptor", 2, kPure) {
  Object* object = TRY(toObject(args[0]));
  return describeOwnProperty(object, TRY(toPropertyKey(args[1])));
}

NATIVE(objectGetOwnPropertyDescriptors, "Object.getOwnPropertyDescriptors", 1, kPure) {
  Object* object = TRY(toObject(args[0]));
  Object* descriptors = createPlainObject();
  for (const Value name : TRY(ownKeys(object))->span()) {
    const PropertyKey key = PropertyKey::fromPrimitive(name);
    const Value descriptor = TRY(describeOwnProperty(object, key));
    if (!descriptor.isUndefined()) TRY(createDataProperty(descriptors, key, descriptor));
  }
  return descriptors;
}

NATIVE(objectHasOwn, "Object.hasOwn", 2, kPure) {
  Object* object = args[0].isObject() ? args[0].asObject() : TRY(toObject(args[0]));
  return Value::boolean(TRY(hasOwnProperty(object, TRY(toPropertyKey(args[1])))));
}

NATIVE(objectIs, "Object.is", 2, kPure) { return Value::boolean(sameValue(args[0], args[1])); }

NATIVE(objectGetPrototypeOf, "Object.getPrototypeOf", 1, kPure) {
  return Value::objectOrNull(TRY(getPrototypeOf(TRY(toObject(args[0])))));
}

NATIVE(objectSetPrototypeOf, "Object.setPrototypeOf", 2, kPure) {
  if (args[0].isNullish()) return throwTypeError("Object.setPrototypeOf called on null or undefined");
  Object* prototype = TRY(toPrototype(args[1]));
  if (args[0].isObject()) TRY(setPrototypeOf(args[0].asObject(), prototype, OnRefusal::Throw));
  return args[0];
}

NATIVE(objectPreventExtensions, "Object.preventExtensions", 1, kPure) {
  if (args[0].isObject()) TRY(preventExtensions(args[0].asObject(), OnRefusal::Throw));
  return args[0];
}

NATIVE(objectIsExtensible, "Object.isExtensible", 1, kPure) {
  return Value::boolean(args[0].isObject() && TRY(isExtensible(args[0].asObject())));
}

NATIVE(objectSeal, "Object.seal", 1, kPure) {
  if (args[0].isObject()) TRY(setIntegrityLevel(args[0].asObject(), Integrity::Sealed));
  return args[0];
}

NATIVE(objectFreeze, "Object.freeze", 1, kPure) {
  if (args[0].isObject()) TRY(setIntegrityLevel(args[0].asObject(), Integrity::Frozen));
  return args[0];
}

static Result<Value> testIntegrityLevel(Value value, Integrity level) {
  if (!value.isObject()) return Value::boolean(true);
  Object* object = value.asObject();
  if (TRY(isExtensible(object))) return Value::boolean(false);
  if (!object->elements && restrictedMap(object->map(), attributesRemovedBy(level)) == object->map())
    return Value::boolean(true);
  for (const Value name : TRY(ownKeys(object))->span()) {
    PropertyDescriptor found;
    if (!TRY(getOwnProperty(object, PropertyKey::fromPrimitive(name), found))) continue;
    if (found.configurable() || (level == Integrity::Frozen && found.isData() && found.writable()))
      return Value::boolean(false);
  }
  return Value::boolean(true);
}

NATIVE(objectIsSealed, "Object.isSealed", 1, kPure) { return testIntegrityLevel(args[0], Integrity::Sealed); }
NATIVE(objectIsFrozen, "Object.isFrozen", 1, kPure) { return testIntegrityLevel(args[0], Integrity::Frozen); }

}  // namespace jsnap
