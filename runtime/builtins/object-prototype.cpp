// Object.prototype.
#include "runtime/builtins/core-operations.h"
#include "runtime/builtins/proxy.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {

NATIVE(objectHasOwnProperty, "Object.prototype.hasOwnProperty", 1, kPure) {
  const PropertyKey key =
      args[0].isString() ? PropertyKey::fromString(args[0].asString()) : TRY(toPropertyKey(args[0]));
  const Value receiver = args.thisValue();
  return Value::boolean(TRY(hasOwnProperty(receiver.isObject() ? receiver.asObject() : TRY(toObject(receiver)), key)));
}

NATIVE(objectIsPrototypeOf, "Object.prototype.isPrototypeOf", 1, kPure) {
  if (!args[0].isObject()) return Value::boolean(false);
  Object* wanted = TRY(toObject(args.thisValue()));
  Object* object = args[0].asObject();
  while (object != nullptr) {
    object = TRY(getPrototypeOf(object));
    if (object == wanted) return Value::boolean(true);
  }
  return Value::boolean(false);
}

NATIVE(objectPropertyIsEnumerable, "Object.prototype.propertyIsEnumerable", 1, kPure) {
  const PropertyKey key = TRY(toPropertyKey(args[0]));
  return Value::boolean(TRY(isOwnEnumerable(TRY(toObject(args.thisValue())), key)));
}

/// What toString gives when there is no Symbol.toStringTag.
static Result<String*> builtinDescription(Value value) {
  if (value.isString()) return atom("[object String]");
  if (value.isNumber()) return atom("[object Number]");
  if (value.isBoolean()) return atom("[object Boolean]");
  if (!value.isObject()) return atom("[object Object]");
  if (isProxy(value) && TRY(isArray(value))) return atom("[object Array]");
  if (isCallable(value)) return atom("[object Function]");
  switch (value.asObject()->objectClass()) {
    case ObjectClass::Array: return atom("[object Array]");
    case ObjectClass::Arguments:
    case ObjectClass::MappedArguments: return atom("[object Arguments]");
    case ObjectClass::Error: return atom("[object Error]");
    case ObjectClass::BooleanWrapper: return atom("[object Boolean]");
    case ObjectClass::NumberWrapper: return atom("[object Number]");
    case ObjectClass::StringWrapper: return atom("[object String]");
    case ObjectClass::Date: return atom("[object Date]");
    case ObjectClass::RegExp: return atom("[object RegExp]");
    default: return atom("[object Object]");
  }
}

static bool surelyLacksTag(Object* object) {
  for (; object != nullptr; object = object->prototype.get()) {
    if ((object->map()->flags & Map::kExoticNames) != 0 || findNamed(object, WELL_KNOWN(toStringTag))) return false;
  }
  return true;
}

NATIVE(objectToString, "Object.prototype.toString", 0, kPure) {
  const Value receiver = args.thisValue();
  if (receiver.isNullish()) return receiver.isNull() ? atom("[object Null]") : atom("[object Undefined]");
  String* description = TRY(builtinDescription(receiver));
  if (surelyLacksTag(receiver.isObject() ? receiver.asObject() : prototypeOfPrimitive(receiver))) return description;
  const Value tag = TRY(get(TRY(toObject(receiver)), WELL_KNOWN(toStringTag)));
  if (!tag.isString()) return description;
  StringBuilder text;
  text.append("[object ");
  text.append(tag.asString());
  text.append(u']');
  return text.finish();
}

NATIVE(objectToLocaleString, "Object.prototype.toLocaleString", 0, kPure) {
  if (args.thisValue().isNullish())
    return throwTypeError("Object.prototype.toLocaleString called on null or undefined");
  return call(TRY(getV(args.thisValue(), COMMON_ATOM(toString))), args.thisValue());
}

NATIVE(objectValueOf, "Object.prototype.valueOf", 0, kPure) { return toObject(args.thisValue()); }

NATIVE(objectGetProto, "get Object.prototype.__proto__", 0, kPure) {
  return Value::objectOrNull(TRY(getPrototypeOf(TRY(toObject(args.thisValue())))));
}

NATIVE(objectSetProto, "set Object.prototype.__proto__", 1, kPure) {
  const Value receiver = args.thisValue();
  if (receiver.isNullish()) return throwTypeError("set Object.prototype.__proto__ called on null or undefined");
  if (receiver.isObject() && (args[0].isObject() || args[0].isNull()))
    TRY(setPrototypeOf(receiver.asObject(), TRY(toPrototype(args[0])), OnRefusal::Throw));
  return Value::undefined();
}

/// `half` is PropertyDescriptor::kGetter or kSetter.
static Result<Value> defineAccessorHalf(Args args, uint8_t half) {
  Object* object = TRY(toObject(args.thisValue()));
  if (!isCallable(args[1]))
    return throwTypeError("Object.prototype.%: Expecting function", {&*args.callee()->code->name});
  PropertyDescriptor wanted;
  (half == PropertyDescriptor::kGetter ? wanted.getter : wanted.setter) = args[1];
  wanted.attributes = attr::kEnumerable | attr::kConfigurable;
  wanted.has = wanted.attributes | half;
  TRY(defineOwnProperty(object, TRY(toPropertyKey(args[0])), wanted, OnRefusal::Throw));
  return Value::undefined();
}

static Result<Value> lookUpAccessorHalf(Args args, Value PropertyDescriptor::* half) {
  Object* object = TRY(toObject(args.thisValue()));
  const PropertyKey key = TRY(toPropertyKey(args[0]));
  while (object != nullptr) {
    PropertyDescriptor found;
    if (TRY(getOwnProperty(object, key, found))) return found.*half;
    object = TRY(getPrototypeOf(object));
  }
  return Value::undefined();
}

NATIVE(objectDefineGetter, "Object.prototype.__defineGetter__", 2, kPure) {
  return defineAccessorHalf(args, PropertyDescriptor::kGetter);
}
NATIVE(objectDefineSetter, "Object.prototype.__defineSetter__", 2, kPure) {
  return defineAccessorHalf(args, PropertyDescriptor::kSetter);
}
NATIVE(objectLookupGetter, "Object.prototype.__lookupGetter__", 1, kPure) {
  return lookUpAccessorHalf(args, &PropertyDescriptor::getter);
}
NATIVE(objectLookupSetter, "Object.prototype.__lookupSetter__", 1, kPure) {
  return lookUpAccessorHalf(args, &PropertyDescriptor::setter);
}

}  // namespace jsnap
