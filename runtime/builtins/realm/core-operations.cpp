#include "runtime/builtins/realm/core-operations.h"

#include "runtime/builtins/object/proxy.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {

Result<bool> isArray(Value value) {
  while (isProxy(value)) {
    value = proxyTarget(value.asObject());
    if (value.isNull()) return throwRevokedProxy("IsArray");
  }
  return dynamicCast<Array>(value) != nullptr;
}

Result<Object*> receiverObject(Args args, const char* method) {
  const Value receiver = args.thisValue();
  if (receiver.isObject()) return receiver.asObject();
  if (receiver.isNullish()) return throwTypeError("% called on null or undefined", {method});
  return toObject(receiver);
}

Thrown throwIncompatibleReceiver(const char* method, Value receiver) {
  return throwTypeError("Method % called on incompatible receiver %", {method, receiver});
}

Thrown throwNotCallable(Value value) {
  if (value.isString()) return throwTypeError("string \"%\" is not a function", {value});
  if (value.isUndefined()) return throwTypeError("undefined is not a function");
  if (value.isObject() || value.isSymbol() || value.isBigInt())
    return throwTypeError("% is not a function", {typeOf(value)});
  return throwTypeError("% % is not a function", {typeOf(value), value});
}

Result<Object*> prototypeForNew(Args args, AtomLiteral fallback) {
  if (args.newTarget().isUndefined())
    return throwTypeError("Constructor % requires 'new'", {args.callee()->code->name.get()});
  return prototypeFromConstructor(args.newTarget(), fallback);
}

namespace {

/// The hole if the descriptor object has no such field.
Result<Value> readField(Object* object, String* name) {
  if (const std::optional<Value> plain = peekCommon(object, name)) return *plain;
  if (!TRY(hasProperty(object, name))) return Value::hole();
  return get(object, name);
}

/// The bit is the same in PropertyDescriptor::has and in its attributes.
Result<> readFlag(Object* object, String* name, uint8_t bit, PropertyDescriptor& descriptor) {
  const Value flag = TRY(readField(object, name));
  if (flag.isHole()) return {};
  descriptor.has |= bit;
  if (toBoolean(flag)) descriptor.attributes |= bit;
  return {};
}

}  // namespace

Result<PropertyDescriptor> toPropertyDescriptor(Value value) {
  if (!value.isObject()) return throwTypeError("Property description must be an object: %", {value});
  Object* object = value.asObject();
  PropertyDescriptor descriptor;
  TRY(readFlag(object, COMMON_ATOM(enumerable), attr::kEnumerable, descriptor));
  TRY(readFlag(object, COMMON_ATOM(configurable), attr::kConfigurable, descriptor));
  if (const Value field = TRY(readField(object, COMMON_ATOM(value))); !field.isHole()) {
    descriptor.value = field;
    descriptor.has |= PropertyDescriptor::kValue;
  }
  TRY(readFlag(object, COMMON_ATOM(writable), attr::kWritable, descriptor));
  if (const Value field = TRY(readField(object, COMMON_ATOM(get))); !field.isHole()) {
    if (!field.isUndefined() && !isCallable(field)) return throwTypeError("Getter must be a function: %", {field});
    descriptor.getter = field;
    descriptor.has |= PropertyDescriptor::kGetter;
  }
  if (const Value field = TRY(readField(object, COMMON_ATOM(set))); !field.isHole()) {
    if (!field.isUndefined() && !isCallable(field)) return throwTypeError("Setter must be a function: %", {field});
    descriptor.setter = field;
    descriptor.has |= PropertyDescriptor::kSetter;
  }
  if (descriptor.isAccessor() && descriptor.isData())
    return throwTypeError(
        "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute, %", {value});
  return descriptor;
}

Object* fromPropertyDescriptor(const PropertyDescriptor& descriptor) {
  Object* object = createPlainObject();
  const auto add = [&](uint8_t field, String* name, Value value) {
    if ((descriptor.has & field) != 0) object->addSlot(extendedMap(object->map(), name), value);
  };
  add(PropertyDescriptor::kValue, COMMON_ATOM(value), descriptor.value);
  add(PropertyDescriptor::kWritable, COMMON_ATOM(writable), Value::boolean(descriptor.writable()));
  add(PropertyDescriptor::kGetter, COMMON_ATOM(get), descriptor.getter);
  add(PropertyDescriptor::kSetter, COMMON_ATOM(set), descriptor.setter);
  add(PropertyDescriptor::kEnumerable, COMMON_ATOM(enumerable), Value::boolean(descriptor.enumerable()));
  add(PropertyDescriptor::kConfigurable, COMMON_ATOM(configurable), Value::boolean(descriptor.configurable()));
  return object;
}

Result<Value> describeOwnProperty(Object* object, PropertyKey key) {
  PropertyDescriptor found;
  if (!TRY(getOwnProperty(object, key, found))) return Value::undefined();
  return fromPropertyDescriptor(found);
}

Result<bool> isOwnEnumerable(Object* object, PropertyKey key) {
  // Reading the descriptor of an error's `stack` would format it, which is a look.
  if (!isExoticFor(object, key)) return (findOwn(object, key).attributes & attr::kEnumerable) != 0;
  PropertyDescriptor found;
  return TRY(getOwnProperty(object, key, found)) && found.enumerable();
}

Object* createTable() {
  Object* table = Object::create(plainMap(0), nullptr);
  makeDictionary(table);
  return table;
}

ValueArray* ownNames(Object* object) {
  Elements* elements = object->elements.get();
  object->elements.init(nullptr);
  ValueArray* names = *ordinary::ownKeys(object);
  object->elements = elements;
  return names;
}

Result<Object*> toPrototype(Value value) {
  if (value.isObject()) return value.asObject();
  if (value.isNull()) return nullptr;
  return throwTypeError("Object prototype may only be an Object or null: %", {value});
}

}  // namespace jsnap
