// The String constructor, and the exotic objects that it makes.
#include <cmath>

#include "runtime/base/unicode.h"
#include "runtime/builtins/string/string-arguments.h"

namespace jsnap {
namespace {

String* stringOf(Object* wrapper) { return static_cast<Wrapper*>(wrapper)->primitive.asString(); }

/// StringGetOwnProperty, and the length.
bool describeStringProperty(Object* wrapper, PropertyKey key, PropertyDescriptor& found) {
  String* string = stringOf(wrapper);
  if (key.isIndex() && key.asIndex() < string->length) {
    found = PropertyDescriptor::data(String::fromCodeUnit(string->at(key.asIndex())), attr::kEnumerable);
    return true;
  }
  if (key != PropertyKey(COMMON_ATOM(length))) return false;
  found = PropertyDescriptor::data(Value::number(string->length), 0);
  return true;
}

Result<bool> wrapperGetOwnProperty(Object* wrapper, PropertyKey key, PropertyDescriptor& found) {
  return describeStringProperty(wrapper, key, found) ? true : ordinary::getOwnProperty(wrapper, key, found);
}

Result<bool> wrapperDefineOwnProperty(Object* wrapper, PropertyKey key, const PropertyDescriptor& wanted,
                                      OnRefusal onRefusal) {
  PropertyDescriptor current;
  if (describeStringProperty(wrapper, key, current)) {
    return isCompatibleDescriptor(wanted, current) ? true : refuse(onRefusal, "Cannot redefine property: %", {key});
  }
  if (key.isIndex() && !wrapper->elements->isSparse()) makeSparse(wrapper);
  return ordinary::defineOwnProperty(wrapper, key, wanted, onRefusal);
}

Result<bool> wrapperDeleteProperty(Object* wrapper, PropertyKey key, OnRefusal onRefusal) {
  PropertyDescriptor current;
  if (!describeStringProperty(wrapper, key, current)) return ordinary::deleteProperty(wrapper, key, onRefusal);
  return refuse(onRefusal, "Cannot delete property '%' of [object String]", {key});
}

Result<ValueArray*> wrapperOwnKeys(Object* wrapper) {
  ValueList keys;
  for (uint32_t i = 0; i < stringOf(wrapper)->length; i++) keys.push(PropertyKey::index(i).toValue());
  const auto others = TRY(ordinary::ownKeys(wrapper))->span();
  const auto firstName = std::partition_point(others.begin(), others.end(),
                                              [](Value key) { return PropertyKey::fromPrimitive(key).isIndex(); });
  for (const Value key : std::span(others.begin(), firstName)) keys.push(key);
  keys.push(COMMON_ATOM(length));
  for (const Value key : std::span(firstName, others.end())) {
    if (key != Value(COMMON_ATOM(length))) keys.push(key);
  }
  return keys.toArray();
}

Result<Value> thisStringValue(Args args) {
  const Value value = args.thisValue();
  if (value.isString()) return value;
  if (value.isObject() && value.asObject()->objectClass() == ObjectClass::StringWrapper)
    return stringOf(value.asObject());
  return throwTypeError("String.prototype.% requires that 'this' be a String", {args.callee()->code->name.get()});
}

}  // namespace

constinit const ExoticOps kStringWrapperOps = {
    .getOwnProperty = wrapperGetOwnProperty,
    .defineOwnProperty = wrapperDefineOwnProperty,
    .deleteProperty = wrapperDeleteProperty,
    .ownKeys = wrapperOwnKeys,
};

NATIVE(stringConstructor, "String", 1, kPure | kConstructor) {
  const bool constructs = !args.newTarget().isUndefined();
  if (args[0].isSymbol() && !constructs) return describeValue(args[0]);
  String* string = args.count == 0 ? emptyString() : TRY(toString(args[0]));
  if (!constructs) return string;
  return Wrapper::create(string, TRY(prototypeFromConstructor(args.newTarget(), "$StringPrototype")));
}

NATIVE(stringFromCharCode, "String.fromCharCode", 1, kPure) {
  if (args.count == 1) return String::fromCodeUnit(static_cast<char16_t>(TRY(toUint32(args[0]))));
  StringBuilder text;
  for (const Value code : args.from(0)) text.append(static_cast<char16_t>(TRY(toUint32(code))));
  return text.finish();
}

NATIVE(stringFromCodePoint, "String.fromCodePoint", 1, kPure) {
  StringBuilder text;
  for (const Value value : args.from(0)) {
    const double code = TRY(toNumber(value));
    if (code < 0 || code > kMaxCodePoint || code != std::trunc(code))
      return throwRangeError("Invalid code point %", {value});
    text.appendCodePoint(static_cast<char32_t>(code));
  }
  return text.finish();
}

NATIVE(stringToString, "String.prototype.toString", 0, kPure) { return thisStringValue(args); }
NATIVE(stringValueOf, "String.prototype.valueOf", 0, kPure) { return thisStringValue(args); }

}  // namespace jsnap
