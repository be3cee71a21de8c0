// What generated code calls for classes, object literals, templates and `super`.
#include <algorithm>

#include "runtime/builtins/object/plain-tables.h"
#include "runtime/builtins/realm/core-operations.h"
#include "runtime/bytecode/method-flags.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {
namespace {

Result<> nameFunction(Object* function, PropertyKey key, std::string_view prefix) {
  StringBuilder name;
  name.append(prefix);
  if (!key.isSymbol()) {
    name.append(key.toValue().asString());
  } else if (String* description = static_cast<Symbol*>(key.name())->description.get()) {
    name.append('[');
    name.append(description);
    name.append(']');
  }
  defineDirectly(function, COMMON_ATOM(name), TRY(name.finish()), attr::kConfigurable);
  return {};
}

bool isExcluded(PropertyKey key, std::span<const Value> excluded) {
  return std::any_of(excluded.begin(), excluded.end(),
                     [key](Value other) { return PropertyKey::fromPrimitive(other) == key; });
}

/// Only if the source has nothing but enumerable data properties with string keys, so that no JavaScript runs.
bool copyPlainProperties(Object* target, Object* source, std::span<const Value> excluded) {
  Enumeration* cache = source->objectClass() == ObjectClass::Plain ? cachedEnumeration(source) : nullptr;
  if (cache == nullptr || cache->count != source->map()->propertyCount) return false;
  const bool startsEmpty = !target->map()->isDictionary() && target->map()->propertyCount == 0;
  for (uint32_t i = 0; i < cache->count; i++) {
    String* key = cache->key(i);
    if (isExcluded(key, excluded)) continue;
    const Value value = source->slot(cache->slot(i));
    if (startsEmpty || !findNamed(target, key)) {
      addNamed(target, key, value, attr::kDefault, KeyOrigin::SourceText);
    } else {
      defineDirectly(target, key, value);
    }
  }
  return true;
}

Result<Object*> frozenArray(ValueArray* site, uint32_t first, Object* raw) {
  Array* array = Array::create(site->length / 2);
  for (uint32_t i = first; i < site->length; i += 2) appendElement(array, site->at(i));
  if (raw != nullptr) defineDirectly(array, atom("raw"), raw, 0);
  TRY(setIntegrityLevel(array, Integrity::Frozen));
  return array;
}

}  // namespace

/// Without an argument for a class that extends nothing.
NATIVE(createClassPrototype, "$createClassPrototype", 1, kPure) {
  Value parent = args.count == 0 ? intrinsic(Intrinsic::ObjectPrototype) : args[0];
  if (args.count > 0 && !parent.isNull()) {
    if (!isConstructor(parent)) return throwTypeError("Class extends value % is not a constructor or null", {parent});
    parent = TRY(get(parent.asObject(), COMMON_ATOM(prototype)));
    if (!parent.isObject() && !parent.isNull()) {
      return throwTypeError("Class extends value does not have valid prototype property %", {parent});
    }
  }
  Object* prototype = Object::create(parent.isNull() ? nullptr : parent.asObject(), 0);
  makePrototype(prototype);
  return prototype;
}

/// Constructor, prototype, and the parent class or null.
NATIVE(linkClass, "$linkClass", 3, kPure) {
  auto* constructor = args[0].as<Function>();
  constructor->prototypeProperty = args[1];
  defineDirectly(args[1].asObject(), COMMON_ATOM(constructor), constructor, attr::kHidden);
  if (args[2].isObject()) {
    makePrototype(args[2].asObject());
    constructor->prototype = args[2].asObject();
  }
  return Value::undefined();
}

/// Object, key, function, and method_flags if there are any.
NATIVE(defineMethod, "$defineMethod", 4, kPure) {
  const PropertyKey key = PropertyKey::fromPrimitive(args[1]);
  const int32_t flags = args[3].asInt32();
  const bool isGetter = (flags & method_flag::kGetter) != 0;
  const bool isSetter = (flags & method_flag::kSetter) != 0;
  if (flags & method_flag::kNeedsName)
    TRY(nameFunction(args[2].asObject(), key, isGetter ? "get " : isSetter ? "set " : ""));
  const Attributes enumerable = (flags & method_flag::kEnumerable) != 0 ? attr::kEnumerable : 0;
  Object* object = args[0].asObject();
  PropertyDescriptor descriptor = PropertyDescriptor::data(args[2], attr::kHidden | enumerable);
  if (isGetter || isSetter) {
    descriptor = PropertyDescriptor::accessor(isGetter ? args[2] : Value(), isSetter ? args[2] : Value(),
                                              attr::kConfigurable | enumerable);
    descriptor.has &= ~(isGetter ? PropertyDescriptor::kSetter : PropertyDescriptor::kGetter);
  }
  if (object->isCallable() && key == PropertyKey(COMMON_ATOM(prototype))) {
    return throwTypeError("Classes may not have a static property named 'prototype'");
  }
  TRY(defineOwnProperty(object, key, descriptor, OnRefusal::Throw));
  return Value::undefined();
}

NATIVE(setFunctionName, "$setFunctionName", 2, kPure) {
  TRY(nameFunction(args[0].asObject(), PropertyKey::fromPrimitive(args[1]), ""));
  return Value::undefined();
}

NATIVE(createPrivateName, "$createPrivateName", 1, kPure) {
  return Symbol::create(args[0].asString(), Name::kPrivate | Name::kBrandChecked);
}

NATIVE(setLiteralPrototype, "$setLiteralPrototype", 2, kPure) {
  if (args[1].isObject() || args[1].isNull()) {
    TRY(setPrototypeOf(args[0].asObject(), args[1].isNull() ? nullptr : args[1].asObject(), OnRefusal::Throw));
  }
  return Value::undefined();
}

/// Target, source, and perhaps an array of keys to leave out.
NATIVE(copyDataProperties, "$copyDataProperties", 3, kPure) {
  if (args[1].isNullish()) return Value::undefined();
  Object* target = args[0].asObject();
  Object* source = TRY(toObject(args[1]));
  const std::span<const Value> excluded =
      args.count > 2 ? args[2].asObject()->elements->span() : std::span<const Value>();
  if ((excluded.empty() && appendProperties(target, source)) || copyPlainProperties(target, source, excluded))
    return Value::undefined();
  if (Dictionary* table = plainTableOf(source); table != nullptr && excluded.empty() && adoptTable(target, table))
    return Value::undefined();
  for (const Value name : TRY(ownKeys(source))->span()) {
    const PropertyKey key = PropertyKey::fromPrimitive(name);
    if (isExcluded(key, excluded) || !TRY(isOwnEnumerable(source, key))) continue;
    TRY(createDataProperty(target, key, TRY(get(source, key))));
  }
  return Value::undefined();
}

/// The site has a place for the result, and then each span cooked and raw.
NATIVE(templateObject, "$templateObject", 1, kPure) {
  auto* site = args[0].as<ValueArray>();
  if (site->at(0).isUndefined()) site->at(0) = TRY(frozenArray(site, 1, TRY(frozenArray(site, 2, nullptr))));
  return site->at(0);
}

/// Where to look, key, receiver.
NATIVE(getSuper, "$getSuper", 3, kPure) {
  if (args[0].isNull()) return throwTypeError("Cannot read properties of null (reading '%')", {args[1]});
  return get(args[0].asObject(), TRY(toPropertyKey(args[1])), args[2]);
}

/// Where to look, key, value, receiver, whether the code is strict.
NATIVE(setProperty, "$setProperty", 5, kPure) {
  if (args[0].isNullish()) return throwTypeError("Cannot set properties of % (setting '%')", {args[0], args[1]});
  const OnRefusal onRefusal = args[4].isTrue() ? OnRefusal::Throw : OnRefusal::ReturnFalse;
  TRY(set(TRY(toObject(args[0])), TRY(toPropertyKey(args[1])), args[2], args[3], onRefusal));
  return Value::undefined();
}

NATIVE(deleteStrictly, "$deleteStrictly", 2, kPure) {
  Object* object = TRY(toObject(args[0]));
  return Value::boolean(TRY(deleteProperty(object, TRY(toPropertyKey(args[1])), OnRefusal::Throw)));
}

/// The value, the text of the expression that gave it, and the pattern's first key; the last two may be undefined.
NATIVE(destructuringError, "$destructuringError", 3, kPure) {
  const Value text = !args[1].isUndefined() ? args[1] : args[0].isNull() ? Value(atom("object null")) : args[0];
  static_cast<void>(args[2].isUndefined() ? throwTypeError("Cannot destructure '%' as it is %.", {text, args[0]})
                                          : throwTypeError("Cannot destructure property '%' of '%' as it is %.",
                                                           {args[2], text, args[0]}));
  return takeException();
}

}  // namespace jsnap
