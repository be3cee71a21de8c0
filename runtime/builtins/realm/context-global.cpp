// The global object of a vm context. It has what the sandbox, an object from outside, has; and else what the realm's
// own global object has. It is laid out as a proxy of the latter, but has no traps and so no invariants.
#include "runtime/builtins/object/proxy.h"
#include "runtime/builtins/realm/realm-setup.h"
#include "runtime/objects/upcalls.h"

namespace jsnap {
namespace {

Object* builtinsOf(Object* global) { return proxyTarget(global).asObject(); }
Object* sandboxOf(Object* global) { return proxyHandler(global).asObject(); }

/// What the sandbox inherits from its own realm's Object.prototype is better had from this one's.
Result<bool> isInSandbox(Object* global, PropertyKey key) {
  Object* sandbox = sandboxOf(global);
  for (Object* holder = sandbox; holder != nullptr; holder = holder->prototype.get()) {
    if (holder->isExotic()) return hasProperty(holder, key);
    if (holder != sandbox && holder == roots().mainRealm->intrinsic(Intrinsic::ObjectPrototype)) break;
    if (TRY(hasOwnProperty(holder, key))) return true;
  }
  return false;
}

Result<bool> getOwn(Object* global, PropertyKey key, PropertyDescriptor& found) {
  if (TRY(getOwnProperty(sandboxOf(global), key, found))) return true;
  return getOwnProperty(builtinsOf(global), key, found);
}

Result<bool> define(Object* global, PropertyKey key, const PropertyDescriptor& wanted, OnRefusal onRefusal) {
  PropertyDescriptor builtin;
  const bool isBuiltin = TRY(getOwnProperty(builtinsOf(global), key, builtin));
  if (isBuiltin && !builtin.configurable() && !builtin.writable())
    return defineOwnProperty(builtinsOf(global), key, wanted, onRefusal);
  // A declaration is permanent only inside, and shows outside once it has a value.
  const PropertyDescriptor declaration = PropertyDescriptor::data(wanted.value, attr::kWritable | attr::kEnumerable);
  const bool declares = wanted.has == declaration.has && wanted.attributes == declaration.attributes;
  const bool redeclares = isBuiltin && !builtin.configurable() && wanted.has == PropertyDescriptor::kValue;
  if (!declares && !redeclares) return defineOwnProperty(sandboxOf(global), key, wanted, onRefusal);
  if (!TRY(defineOwnProperty(builtinsOf(global), key, wanted, onRefusal))) return false;
  return wanted.value.isUndefined() ? true : set(sandboxOf(global), key, wanted.value, sandboxOf(global), onRefusal);
}

Result<bool> has(Object* global, PropertyKey key) {
  return TRY(isInSandbox(global, key)) ? true : hasProperty(builtinsOf(global), key);
}

Result<Value> getFrom(Object* global, PropertyKey key, Value receiver) {
  Object* sandbox = sandboxOf(global);
  if (sandbox->objectClass() != ObjectClass::Proxy && !TRY(isInSandbox(global, key)))
    return get(builtinsOf(global), key, receiver);
  const Value value = TRY(get(sandbox, key));
  if (value.isUndefined() && !TRY(isInSandbox(global, key))) return get(builtinsOf(global), key, receiver);
  return value == Value(sandbox) ? global : value;
}

Result<bool> setIn(Object* global, PropertyKey key, Value value, Value receiver, OnRefusal onRefusal) {
  if (receiver != Value(global))
    return set(TRY(isInSandbox(global, key)) ? sandboxOf(global) : builtinsOf(global), key, value, receiver, onRefusal);
  PropertyDescriptor builtin;
  if (TRY(getOwnProperty(builtinsOf(global), key, builtin)) && builtin.isData() && !builtin.writable())
    return set(builtinsOf(global), key, value, builtinsOf(global), onRefusal);
  return set(sandboxOf(global), key, value, sandboxOf(global), onRefusal);
}

Result<bool> removeFrom(Object* global, PropertyKey key, OnRefusal onRefusal) {
  if (!TRY(deleteProperty(builtinsOf(global), key, onRefusal))) return false;
  return deleteProperty(sandboxOf(global), key, onRefusal);
}

Result<ValueArray*> keysOf(Object* global) {
  ValueList keys;
  for (const Value key : TRY(ownKeys(builtinsOf(global)))->span()) keys.push(key);
  for (const Value key : TRY(ownKeys(sandboxOf(global)))->span()) {
    if (!TRY(hasOwnProperty(builtinsOf(global), PropertyKey::fromPrimitive(key)))) keys.push(key);
  }
  return keys.toArray();
}

}  // namespace

constinit const ExoticOps kContextGlobalOps{
    .getPrototypeOf = [](Object* global) { return getPrototypeOf(builtinsOf(global)); },
    .setPrototypeOf = [](Object* global, Object* prototype,
                         OnRefusal onRefusal) { return setPrototypeOf(builtinsOf(global), prototype, onRefusal); },
    .isExtensible = [](Object*) -> Result<bool> { return true; },
    .preventExtensions = [](Object*, OnRefusal onRefusal) { return refuse(onRefusal, "Cannot freeze"); },
    .getOwnProperty = getOwn,
    .defineOwnProperty = define,
    .hasProperty = has,
    .get = getFrom,
    .set = setIn,
    .deleteProperty = removeFrom,
    .ownKeys = keysOf,
};

void giveSandbox(Realm* owner, Object* sandbox) {
  Map* map =
      rootMap({ObjectClass::Proxy, Map::kExoticNames, sizeof(Object) + 2 * sizeof(Value), kContextGlobalVariant});
  Object* global = Object::create(map, nullptr);
  proxyTarget(global) = &*owner->global;
  proxyHandler(global) = sandbox;
  defineDirectly(&*owner->global, atom("globalThis"), global, attr::kHidden);
  owner->builtins = owner->global;
  owner->sandbox = sandbox;
  owner->global = global;
  owner->globalThis = global;
}

}  // namespace jsnap
