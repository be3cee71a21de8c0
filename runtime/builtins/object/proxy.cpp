// Proxy, and its internal methods with the invariants that each enforces.
#include "runtime/builtins/object/proxy.h"

#include "runtime/builtins/realm/core-operations.h"

namespace jsnap {

Thrown throwRevokedProxy(MessagePart operation) {
  return throwTypeError("Cannot perform '%' on a proxy that has been revoked", {operation});
}

namespace {

/// A handler's method, with the target as it was when the method was looked up.
struct Trap {
  Object* target;
  Value handler;
  Value method;

  bool isAbsent() const { return method.isUndefined(); }
  template <class... Rest>
  Result<Value> operator()(Rest... rest) const {
    return call(method, handler, {Value(target), Value(rest)...});
  }
};

Result<Trap> findTrap(Object* proxy, AtomLiteral name) {
  TRY(checkStack());
  const Value target = proxyTarget(proxy);
  const Value handler = proxyHandler(proxy);
  if (handler.isNull()) return throwRevokedProxy(name.chars);
  return Trap{target.asObject(), handler, TRY(getMethod(handler, atom(name)))};
}

Result<Object*> proxyGetPrototypeOf(Object* proxy) {
  const Trap trap = TRY(findTrap(proxy, "getPrototypeOf"));
  if (trap.isAbsent()) return getPrototypeOf(trap.target);
  const Value result = TRY(trap());
  if (!result.isObject() && !result.isNull())
    return throwTypeError("'getPrototypeOf' on proxy: trap returned neither object nor null");
  Object* prototype = TRY(toPrototype(result));
  if (TRY(isExtensible(trap.target)) || TRY(getPrototypeOf(trap.target)) == prototype) return prototype;
  return throwTypeError(
      "'getPrototypeOf' on proxy: proxy target is non-extensible but the trap did not return its actual prototype");
}

Result<bool> proxySetPrototypeOf(Object* proxy, Object* prototype, OnRefusal onRefusal) {
  const Trap trap = TRY(findTrap(proxy, "setPrototypeOf"));
  if (trap.isAbsent()) return setPrototypeOf(trap.target, prototype, onRefusal);
  if (!toBoolean(TRY(trap(Value::objectOrNull(prototype)))))
    return refuse(onRefusal, "'setPrototypeOf' on proxy: trap returned falsish");
  if (TRY(isExtensible(trap.target)) || TRY(getPrototypeOf(trap.target)) == prototype) return true;
  return throwTypeError(
      "'setPrototypeOf' on proxy: trap returned truish for setting a new prototype on the non-extensible proxy target");
}

Result<bool> proxyIsExtensible(Object* proxy) {
  const Trap trap = TRY(findTrap(proxy, "isExtensible"));
  if (trap.isAbsent()) return isExtensible(trap.target);
  const bool result = toBoolean(TRY(trap()));
  if (result == TRY(isExtensible(trap.target))) return result;
  return throwTypeError(
      "'isExtensible' on proxy: trap result does not reflect extensibility of proxy target (which is '%')",
      {Value::boolean(!result)});
}

Result<bool> proxyPreventExtensions(Object* proxy, OnRefusal onRefusal) {
  const Trap trap = TRY(findTrap(proxy, "preventExtensions"));
  if (trap.isAbsent()) return preventExtensions(trap.target, onRefusal);
  if (!toBoolean(TRY(trap()))) return refuse(onRefusal, "'preventExtensions' on proxy: trap returned falsish");
  if (!TRY(isExtensible(trap.target))) return true;
  return throwTypeError("'preventExtensions' on proxy: trap returned truish but the proxy target is extensible");
}

/// A trap may call a property absent only if the target could lose it.
Result<> checkMayBeAbsent(Object* target, PropertyKey key, const PropertyDescriptor& current, const char* claim) {
  if (!current.configurable())
    return throwTypeError("% for property '%' which is non-configurable in the proxy target", {claim, key});
  if (!TRY(isExtensible(target)))
    return throwTypeError("% for property '%' but the proxy target is not extensible", {claim, key});
  return {};
}

void completeDescriptor(PropertyDescriptor& descriptor) {
  using Has = PropertyDescriptor::Has;
  descriptor.has |= descriptor.isAccessor() ? Has::kGetter | Has::kSetter : Has::kValue | Has::kWritable;
  descriptor.has |= Has::kEnumerable | Has::kConfigurable;
}

/// What both getOwnPropertyDescriptor and defineProperty require. `current` is null if the target has no such property.
Result<> checkReportedDescriptor(const char* trapName, PropertyKey key, const PropertyDescriptor& reported,
                                 const PropertyDescriptor* current, bool extensible) {
  if (current != nullptr ? !isCompatibleDescriptor(reported, *current) : !extensible) {
    return throwTypeError(
        "'%' on proxy: trap accepted a descriptor for property '%' that is incompatible with the proxy target",
        {trapName, key});
  }
  const bool reportsFixed = (reported.has & PropertyDescriptor::kConfigurable) != 0 && !reported.configurable();
  if (reportsFixed && (current == nullptr || current->configurable())) {
    return throwTypeError(
        "'%' on proxy: trap reported non-configurability for property '%' which is either non-existent or configurable "
        "in the proxy target",
        {trapName, key});
  }
  const bool reportsReadOnly = (reported.has & PropertyDescriptor::kWritable) != 0 && !reported.writable();
  if (reportsReadOnly && current != nullptr && !current->configurable() && current->writable()) {
    return throwTypeError(
        "'%' on proxy: trap reported non-writability for property '%' which is non-configurable and writable in the "
        "proxy target",
        {trapName, key});
  }
  return {};
}

Result<bool> proxyGetOwnProperty(Object* proxy, PropertyKey key, PropertyDescriptor& found) {
  const Trap trap = TRY(findTrap(proxy, "getOwnPropertyDescriptor"));
  if (trap.isAbsent()) return getOwnProperty(trap.target, key, found);
  const Value result = TRY(trap(key.toValue()));
  if (!result.isObject() && !result.isUndefined()) {
    return throwTypeError(
        "'getOwnPropertyDescriptor' on proxy: trap returned neither object nor undefined for property '%'", {key});
  }
  PropertyDescriptor current;
  const bool exists = TRY(getOwnProperty(trap.target, key, current));
  if (result.isUndefined()) {
    if (exists)
      TRY(checkMayBeAbsent(trap.target, key, current, "'getOwnPropertyDescriptor' on proxy: trap returned undefined"));
    return false;
  }
  const bool extensible = TRY(isExtensible(trap.target));
  found = TRY(toPropertyDescriptor(result));
  completeDescriptor(found);
  TRY(checkReportedDescriptor("getOwnPropertyDescriptor", key, found, exists ? &current : nullptr, extensible));
  return true;
}

Result<bool> proxyDefineOwnProperty(Object* proxy, PropertyKey key, const PropertyDescriptor& wanted,
                                    OnRefusal onRefusal) {
  const Trap trap = TRY(findTrap(proxy, "defineProperty"));
  if (trap.isAbsent()) return defineOwnProperty(trap.target, key, wanted, onRefusal);
  if (!toBoolean(TRY(trap(key.toValue(), fromPropertyDescriptor(wanted)))))
    return refuse(onRefusal, "'defineProperty' on proxy: trap returned falsish for property '%'", {key});
  PropertyDescriptor current;
  const bool exists = TRY(getOwnProperty(trap.target, key, current));
  const bool extensible = TRY(isExtensible(trap.target));
  TRY(checkReportedDescriptor("defineProperty", key, wanted, exists ? &current : nullptr, extensible));
  return true;
}

Result<bool> proxyHasProperty(Object* proxy, PropertyKey key) {
  const Trap trap = TRY(findTrap(proxy, "has"));
  if (trap.isAbsent()) return hasProperty(trap.target, key);
  if (toBoolean(TRY(trap(key.toValue())))) return true;
  PropertyDescriptor current;
  if (TRY(getOwnProperty(trap.target, key, current)))
    TRY(checkMayBeAbsent(trap.target, key, current, "'has' on proxy: trap returned falsish"));
  return false;
}

Result<Value> proxyGet(Object* proxy, PropertyKey key, Value receiver) {
  const Trap trap = TRY(findTrap(proxy, "get"));
  if (trap.isAbsent()) return get(trap.target, key, receiver);
  const Value result = TRY(trap(key.toValue(), receiver));
  PropertyDescriptor current;
  if (!TRY(getOwnProperty(trap.target, key, current)) || current.configurable()) return result;
  if (current.isData() && !current.writable() && !sameValue(result, current.value)) {
    return throwTypeError(
        "'get' on proxy: property '%' is a read-only and non-configurable data property on the proxy target but the "
        "proxy did not return its actual value (expected '%' but got '%')",
        {key, current.value, result});
  }
  if (current.isAccessor() && current.getter.isUndefined() && !result.isUndefined()) {
    return throwTypeError(
        "'get' on proxy: property '%' is a non-configurable accessor property on the proxy target and does not have a "
        "getter function, but the trap did not return 'undefined' (got '%')",
        {key, result});
  }
  return result;
}

Result<bool> proxySet(Object* proxy, PropertyKey key, Value value, Value receiver, OnRefusal onRefusal) {
  const Trap trap = TRY(findTrap(proxy, "set"));
  if (trap.isAbsent()) return set(trap.target, key, value, receiver, onRefusal);
  if (!toBoolean(TRY(trap(key.toValue(), value, receiver))))
    return refuse(onRefusal, "'set' on proxy: trap returned falsish for property '%'", {key});
  PropertyDescriptor current;
  if (!TRY(getOwnProperty(trap.target, key, current)) || current.configurable()) return true;
  if (current.isData() && !current.writable() && !sameValue(value, current.value)) {
    return throwTypeError(
        "'set' on proxy: trap returned truish for property '%' which exists in the proxy target as a non-configurable "
        "and non-writable data property with a different value",
        {key});
  }
  if (current.isAccessor() && current.setter.isUndefined()) {
    return throwTypeError(
        "'set' on proxy: trap returned truish for property '%' which exists in the proxy target as a non-configurable "
        "and non-writable accessor property without a setter",
        {key});
  }
  return true;
}

Result<bool> proxyDeleteProperty(Object* proxy, PropertyKey key, OnRefusal onRefusal) {
  const Trap trap = TRY(findTrap(proxy, "deleteProperty"));
  if (trap.isAbsent()) return deleteProperty(trap.target, key, onRefusal);
  if (!toBoolean(TRY(trap(key.toValue()))))
    return refuse(onRefusal, "'deleteProperty' on proxy: trap returned falsish for property '%'", {key});
  PropertyDescriptor current;
  if (TRY(getOwnProperty(trap.target, key, current)))
    TRY(checkMayBeAbsent(trap.target, key, current, "'deleteProperty' on proxy: trap returned truish"));
  return true;
}

Result<ValueArray*> listOfPropertyKeys(Value value) {
  if (!value.isObject()) return throwTypeError("CreateListFromArrayLike called on non-object");
  ValueList names;
  const uint64_t length = TRY(lengthOfArrayLike(value.asObject()));
  if (length > Array::kMaxDenseLength) return throwRangeError("Invalid array length");
  for (uint32_t i = 0; i < length; i++) {
    const Value name = TRY(get(value.asObject(), PropertyKey::index(i)));
    if (!name.isString() && !name.isSymbol()) return throwTypeError("% is not a valid property name", {name});
    names.push(name);
  }
  return names.toArray();
}

Result<ValueArray*> proxyOwnKeys(Object* proxy) {
  const Trap trap = TRY(findTrap(proxy, "ownKeys"));
  if (trap.isAbsent()) return ownKeys(trap.target);
  ValueArray* names = TRY(listOfPropertyKeys(TRY(trap())));
  Object* reported = createTable();
  for (const Value name : names->span()) {
    const PropertyKey key = PropertyKey::fromPrimitive(name);
    if (TRY(hasOwnProperty(reported, key)))
      return throwTypeError("'ownKeys' on proxy: trap returned duplicate entries '%'", {name});
    TRY(createDataProperty(reported, key, name));
  }

  const bool extensible = TRY(isExtensible(trap.target));
  ValueArray* targetNames = TRY(ownKeys(trap.target));
  Value missing;
  for (const Value name : targetNames->span()) {
    const PropertyKey key = PropertyKey::fromPrimitive(name);
    PropertyDescriptor current;
    const bool fixed = TRY(getOwnProperty(trap.target, key, current)) && !current.configurable();
    if ((fixed || !extensible) && missing.isUndefined() && !TRY(hasOwnProperty(reported, key))) missing = name;
  }
  if (!missing.isUndefined()) return throwTypeError("'ownKeys' on proxy: trap result did not include '%'", {missing});
  if (!extensible && names->length != targetNames->length)
    return throwTypeError("'ownKeys' on proxy: trap returned extra keys but proxy target is non-extensible");
  return names;
}

}  // namespace

constinit const ExoticOps kProxyOps{proxyGetPrototypeOf,
                                    proxySetPrototypeOf,
                                    proxyIsExtensible,
                                    proxyPreventExtensions,
                                    proxyGetOwnProperty,
                                    proxyDefineOwnProperty,
                                    proxyHasProperty,
                                    proxyGet,
                                    proxySet,
                                    proxyDeleteProperty,
                                    proxyOwnKeys};

NATIVE(callProxy, "-proxy", 0, kPure | kConstructor) {
  const Value newTarget = args.newTarget();
  if (newTarget.isUndefined()) {
    const Trap trap = TRY(findTrap(args.callee(), "apply"));
    if (trap.isAbsent()) return call(trap.target, args.thisValue(), args.from(0));
    return trap(args.thisValue(), Array::create(args.from(0)));
  }
  const Trap trap = TRY(findTrap(args.callee(), "construct"));
  if (trap.isAbsent()) return construct(trap.target, args.from(0), newTarget);
  const Value result = TRY(trap(Array::create(args.from(0)), newTarget));
  if (!result.isObject()) return throwTypeError("proxy [[Construct]] must return an object");
  return result;
}

NATIVE(createProxy, "$createProxy", 2, kPure) {
  if (!args[0].isObject() || !args[1].isObject())
    return throwTypeError("Cannot create proxy with a non-object as target or handler");
  const auto flags = static_cast<uint8_t>(Map::kExoticNames |
                                          (args[0].asObject()->map()->flags & (Map::kCallable | Map::kConstructor)));
  const Value fields[] = {args[0], args[1]};
  Object* proxy = nullptr;
  if (isCallable(args[0])) {
    proxy = createNativeFunction(callProxyRow, fields);
    proxy->setMap(rootMap({ObjectClass::Proxy, flags, sizeof(Function)}));
    proxy->prototype = nullptr;
  } else {
    proxy = Object::create(rootMap({ObjectClass::Proxy, flags, sizeof(Object) + sizeof fields}), nullptr);
    copyValues(proxy->inlineSlots(), fields, std::size(fields));
  }
  return proxy;
}

NATIVE(proxyConstructor, "Proxy", 2, kPure | kConstructor) {
  if (args.newTarget().isUndefined()) return throwTypeError("Constructor Proxy requires 'new'");
  return createProxy(args);
}

NATIVE(revokeProxy, "$revokeProxy", 1, kPure) {
  proxyTarget(args[0].asObject()) = Value::null();
  proxyHandler(args[0].asObject()) = Value::null();
  return Value::undefined();
}

NATIVE(proxyDetails, "$proxyDetails", 1, kPure) {
  if (!isProxy(args[0]) || args[0].asObject()->map()->variant == kContextGlobalVariant) return Value::undefined();
  const Value details[] = {proxyTarget(args[0].asObject()), proxyHandler(args[0].asObject())};
  return Array::create(details);
}

}  // namespace jsnap
