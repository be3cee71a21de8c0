// The natives that self-hosted code installs built-ins with, and the abstract operations it cannot write itself.
#include "runtime/builtins/realm/core-operations.h"

namespace jsnap {

NATIVE(defineBuiltinProperty, "$defineProperty", 4, kPure) {
  const auto descriptor = PropertyDescriptor::data(args[2], static_cast<Attributes>(args[3].asNumber()));
  TRY(defineOwnProperty(args[0].asObject(), PropertyKey::fromPrimitive(args[1]), descriptor, OnRefusal::Throw));
  return Value::undefined();
}

NATIVE(defineBuiltinMethods, "$defineMethods", 2, kPure) {
  Object* methods = args[1].asObject();
  for (const Value name : TRY(ownKeys(methods))->span()) {
    const PropertyKey key = PropertyKey::fromPrimitive(name);
    PropertyDescriptor descriptor;
    TRY(getOwnProperty(methods, key, descriptor));
    descriptor.attributes &= ~attr::kEnumerable;
    TRY(defineOwnProperty(TRY(toObject(args[0])), key, descriptor, OnRefusal::Throw));
  }
  return Value::undefined();
}

NATIVE(defineInternal, "$defineInternal", 2, kPure) {
  defineDirectly(realm()->internals.get(), atomize(args[0].asString()), args[1]);
  return Value::undefined();
}

NATIVE(makeDictionaryOf, "$makeDictionary", 1, kPure) {
  makeDictionary(args[0].asObject());
  return Value::undefined();
}

NATIVE(protectProperty, "$protect", 3, kPure) {
  const Value protector = peekOwn(realm()->internal("$Protector").asObject(), atomize(args[0].asString()));
  CHECK(protector.isInt32());
  protect(static_cast<Protector>(protector.asInt32()), args[1].asObject(), PropertyKey::fromPrimitive(args[2]).name());
  return Value::undefined();
}

NATIVE(protectorHolds, "$holds", 1, kPure) { return Value::boolean(holds(static_cast<Protector>(args[0].asNumber()))); }

NATIVE(isConstructorValue, "$isConstructor", 1, kPure) { return Value::boolean(isConstructor(args[0])); }

NATIVE(createFromConstructor, "$createFromConstructor", 2, kPure) {
  const Value prototype = TRY(get(args[0].asObject(), COMMON_ATOM(prototype)));
  if (prototype.isObject()) return Object::create(prototype.asObject());
  Object* internals = TRY(realmOf(args[0].asObject()))->internals.get();
  return Object::create(TRY(get(internals, atomize(args[1].asString()))).asObject());
}

NATIVE(describe, "$describe", 1, kPure) { return describeValue(args[0]); }

NATIVE(classOf, "$classOf", 1, kPure) {
  if (!args[0].isObject()) return Value::undefined();
  const Map* map = args[0].asObject()->map();
  if (map->objectClass == ObjectClass::Proxy && map->variant == kContextGlobalVariant) return atom("Plain");
  switch (map->objectClass) {
    // clang-format off
#define X(name) case ObjectClass::name: return atom(#name);
    X(Plain) X(Array) X(Function) X(Arguments) X(Error) X(BooleanWrapper)
    X(NumberWrapper) X(SymbolWrapper) X(BigIntWrapper) X(Date) X(RegExp) X(Map)
    X(Set) X(WeakMap) X(WeakSet) X(WeakRef) X(ArrayBuffer)
    X(SharedArrayBuffer) X(DataView) X(RawJson) X(Host)
    X(StringWrapper) X(MappedArguments) X(TypedArray) X(ModuleNamespace) X(Proxy)
#undef X
      // clang-format on
      case ObjectClass::Count:
    break;
  }
  UNREACHABLE();
}

static Result<Value> formatError(ErrorType type, Args args) {
  const std::string format = args[0].asString()->toUtf8();
  static_cast<void>(throwError(type, format.c_str(), {args[1], args[2], args[3], args[4]}));
  return takeException();
}

NATIVE(typeError, "$typeError", 1, kPure) { return formatError(ErrorType::TypeError, args); }
NATIVE(referenceError, "$referenceError", 1, kPure) { return formatError(ErrorType::ReferenceError, args); }
NATIVE(rangeError, "$rangeError", 1, kPure) { return formatError(ErrorType::RangeError, args); }

NATIVE(notCallableError, "$notCallableError", 1, kPure) {
  static_cast<void>(throwNotCallable(args[0]));
  return takeException();
}

}  // namespace jsnap
