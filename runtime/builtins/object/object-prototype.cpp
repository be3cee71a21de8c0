// Object.prototype.
#include "runtime/builtins/object/proxy.h"
#include "runtime/builtins/realm/core-operations.h"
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

namespace {

enum class BuiltinTag : uint8_t {
  Arguments,
  Array,
  Boolean,
  Date,
  Error,
  Function,
  Null,
  Number,
  Object,
  RegExp,
  String,
  Undefined
};

BuiltinTag tagOfClass(ObjectClass objectClass) {
  switch (objectClass) {
    case ObjectClass::Arguments:
    case ObjectClass::MappedArguments: return BuiltinTag::Arguments;
    case ObjectClass::Array: return BuiltinTag::Array;
    case ObjectClass::BooleanWrapper: return BuiltinTag::Boolean;
    case ObjectClass::Date: return BuiltinTag::Date;
    case ObjectClass::Error: return BuiltinTag::Error;
    case ObjectClass::NumberWrapper: return BuiltinTag::Number;
    case ObjectClass::RegExp: return BuiltinTag::RegExp;
    case ObjectClass::StringWrapper: return BuiltinTag::String;
    default: return BuiltinTag::Object;
  }
}

Result<BuiltinTag> builtinTagOf(Value value) {
  if (value.isString()) return BuiltinTag::String;
  if (value.isNumber()) return BuiltinTag::Number;
  if (value.isBoolean()) return BuiltinTag::Boolean;
  if (value.isNullish()) return value.isNull() ? BuiltinTag::Null : BuiltinTag::Undefined;
  if (!value.isObject()) return BuiltinTag::Object;
  if (isProxy(value) && TRY(isArray(value))) return BuiltinTag::Array;
  return isCallable(value) ? BuiltinTag::Function : tagOfClass(value.asObject()->objectClass());
}

}  // namespace

static bool surelyLacksTag(Object* object) {
  for (; object != nullptr; object = object->prototype.get()) {
    if ((object->map()->flags & Map::kExoticNames) != 0 || findNamed(object, WELL_KNOWN(toStringTag))) return false;
  }
  return true;
}

/// Its data are the results for each BuiltinTag.
NATIVE(objectToString, "-toString", 0, kPure) {
  const Value receiver = args.thisValue();
  const Value description = args.callee()->context->slots()[static_cast<size_t>(TRY(builtinTagOf(receiver)))];
  if (receiver.isNullish()) return description;
  if (surelyLacksTag(receiver.isObject() ? receiver.asObject() : prototypeOfPrimitive(receiver))) return description;
  const Value tag = TRY(get(TRY(toObject(receiver)), WELL_KNOWN(toStringTag)));
  if (!tag.isString()) return description;
  StringBuilder text;
  text.append("[object ");
  text.append(tag.asString());
  text.append(u']');
  return text.finish();
}

NATIVE(createObjectToString, "$createObjectToString", 0, kPure) {
  const Value descriptions[] = {atom("[object Arguments]"), atom("[object Array]"),  atom("[object Boolean]"),
                                atom("[object Date]"),      atom("[object Error]"),  atom("[object Function]"),
                                atom("[object Null]"),      atom("[object Number]"), atom("[object Object]"),
                                atom("[object RegExp]"),    atom("[object String]"), atom("[object Undefined]")};
  return createNativeFunction(objectToStringRow, descriptions);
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
