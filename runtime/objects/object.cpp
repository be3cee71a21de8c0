// The internal methods of any object, and the abstract operations made of them.
#include "runtime/objects/object.h"

#include "runtime/objects/conversions.h"
#include "runtime/objects/lookup-caches.h"
#include "runtime/objects/own-properties.h"
#include "runtime/objects/upcalls.h"
#include "runtime/objects/virtual-properties.h"

namespace jsnap {
namespace {

/// The class's own method if it has one and the operation concerns it, else `fallback`.
template <auto kMethod, class Fallback, class... Arguments>
auto dispatch(bool isExotic, Fallback fallback, Object* object, Arguments&&... arguments)
    -> decltype(fallback(object, arguments...)) {
  if (isExotic && exoticOpsOf(object).*kMethod != nullptr) [[unlikely]] {
    TRY(checkStack());
    return (exoticOpsOf(object).*kMethod)(object, arguments...);
  }
  return fallback(object, arguments...);
}

Result<> setIntegrityLevelByMethods(Object* object, Integrity level) {
  for (const Value name : TRY(ownKeys(object))->span()) {
    const PropertyKey key = PropertyKey::fromPrimitive(name);
    PropertyDescriptor wanted{.has = PropertyDescriptor::kConfigurable};
    if (PropertyDescriptor current; level == Integrity::Frozen) {
      if (!TRY(getOwnProperty(object, key, current))) continue;
      if (!current.isAccessor()) wanted.has |= PropertyDescriptor::kWritable;
    }
    TRY(defineOwnProperty(object, key, wanted, OnRefusal::Throw));
  }
  return {};
}

}  // namespace

const ExoticOps& exoticOpsOf(const Object* object) {
  switch (object->objectClass()) {
    case ObjectClass::StringWrapper: return kStringWrapperOps;
    case ObjectClass::MappedArguments: return kMappedArgumentsOps;
    case ObjectClass::TypedArray: return kTypedArrayOps;
    case ObjectClass::ModuleNamespace: return kModuleNamespaceOps;
    default: return object->map()->variant == kContextGlobalVariant ? kContextGlobalOps : kProxyOps;
  }
}

Result<Object*> getPrototypeOf(Object* object) {
  const auto ordinary = [](Object* self) -> Result<Object*> { return self->prototype.get(); };
  return dispatch<&ExoticOps::getPrototypeOf>(object->isExotic(), ordinary, object);
}

Result<bool> setPrototypeOf(Object* object, Object* prototype, OnRefusal onRefusal) {
  return dispatch<&ExoticOps::setPrototypeOf>(object->isExotic(), ordinary::setPrototypeOf, object, prototype,
                                              onRefusal);
}

Result<bool> isExtensible(Object* object) {
  const auto ordinary = [](Object* self) -> Result<bool> { return (self->map()->flags & Map::kNotExtensible) == 0; };
  return dispatch<&ExoticOps::isExtensible>(object->isExotic(), ordinary, object);
}

Result<bool> preventExtensions(Object* object, OnRefusal onRefusal) {
  return dispatch<&ExoticOps::preventExtensions>(object->isExotic(), ordinary::preventExtensions, object, onRefusal);
}

Result<bool> getOwnProperty(Object* object, PropertyKey key, PropertyDescriptor& found) {
  return dispatch<&ExoticOps::getOwnProperty>(isExoticFor(object, key), ordinary::getOwnProperty, object, key, found);
}

Result<bool> defineOwnProperty(Object* object, PropertyKey key, const PropertyDescriptor& wanted, OnRefusal onRefusal) {
  return dispatch<&ExoticOps::defineOwnProperty>(isExoticFor(object, key), ordinary::defineOwnProperty, object, key,
                                                 wanted, onRefusal);
}

Result<bool> hasProperty(Object* object, PropertyKey key) {
  return dispatch<&ExoticOps::hasProperty>(isExoticFor(object, key), ordinary::hasProperty, object, key);
}

Result<Value> get(Object* object, PropertyKey key, Value receiver) {
  return dispatch<&ExoticOps::get>(isExoticFor(object, key), ordinary::get, object, key, receiver);
}

Result<bool> set(Object* object, PropertyKey key, Value value, Value receiver, OnRefusal onRefusal) {
  return dispatch<&ExoticOps::set>(isExoticFor(object, key), ordinary::set, object, key, value, receiver, onRefusal);
}

Result<bool> deleteProperty(Object* object, PropertyKey key, OnRefusal onRefusal) {
  return dispatch<&ExoticOps::deleteProperty>(isExoticFor(object, key), ordinary::deleteProperty, object, key,
                                              onRefusal);
}

Result<ValueArray*> ownKeys(Object* object) {
  return dispatch<&ExoticOps::ownKeys>(object->isExotic(), ordinary::ownKeys, object);
}

std::optional<Value> peekCommon(Object* object, Name* name) {
  if (object->isExotic()) return {};
  if (const OwnProperty own = findNamed(object, name))
    return own.isAccessor() || own.isVirtual() ? std::nullopt : std::optional(own.value());
  const PropertyCell* cell = inheritedCell(object->prototype.get(), name);
  if (cell == nullptr || cell->state > PropertyCell::State::Absent) return {};
  return cell->state == PropertyCell::State::Absent ? Value::hole() : Value(cell->value);
}

Result<Value> getCommon(Object* object, Name* name) {
  const std::optional<Value> value = peekCommon(object, name);
  if (!value) return get(object, name);
  return value->isHole() ? Value::undefined() : *value;
}

Result<Value> getV(Value value, PropertyKey key) {
  if (value.isObject()) return get(value.asObject(), key, value);
  if (value.isNullish()) return throwTypeError("Cannot read properties of % (reading '%')", {value, key});
  if (value.isString()) {
    String* string = value.asString();
    if (key == COMMON_ATOM(length)) return Value::number(string->length);
    if (key.isIndex() && key.asIndex() < string->length) return String::fromCodeUnit(string->at(key.asIndex()));
  }
  return key.isPrivate() ? Value::undefined() : get(prototypeOfPrimitive(value), key, value);
}

Result<Value> getMethod(Value value, PropertyKey key) {
  const Value method =
      TRY(value.isObject() && !key.isIndex() ? getCommon(value.asObject(), key.name()) : getV(value, key));
  if (method.isNullish()) return Value::undefined();
  if (!isCallable(method))
    return throwTypeError("'%' returned for property '%' of object '%' is not a function", {method, key, value});
  return method;
}

Result<> setOrThrow(Object* object, PropertyKey key, Value value) {
  TRY(set(object, key, value, object, OnRefusal::Throw));
  return {};
}

Result<bool> hasOwnProperty(Object* object, PropertyKey key) {
  if (!isExoticFor(object, key)) return static_cast<bool>(findOwn(object, key));
  PropertyDescriptor found;
  return getOwnProperty(object, key, found);
}

Result<bool> createDataProperty(Object* object, PropertyKey key, Value value, OnRefusal onRefusal) {
  return defineOwnProperty(object, key, PropertyDescriptor::data(value), onRefusal);
}

void defineDirectly(Object* object, PropertyKey key, Value value, Attributes attributes) {
  if ((attributes & attr::kAccessor) != 0) attributes &= ~attr::kWritable;
  if (key.isIndex()) return putElement(object, key.asIndex(), value, attributes);
  const OwnProperty current = findNamed(object, key.name());
  if (!current) return addNamed(object, key.name(), value, attributes);
  if (current.isVirtual() && staysVirtual(object, key.name())) {
    CHECK(!writeVirtual(object, key.name(), value, OnRefusal::ReturnFalse).threw());
    attributes |= attr::kVirtual;
  }
  replaceNamed(object, key.name(), value, attributes);
}

Value peekOwn(Object* object, PropertyKey key) {
  const OwnProperty property = findOwn(object, key);
  if (!property || property.isAccessor()) return Value::undefined();
  if (!property.isVirtual()) return property.value();
  return object->objectClass() == ObjectClass::Error ? Value::undefined() : *readVirtual(object, key.name());
}

Result<> setIntegrityLevel(Object* object, Integrity level) {
  const Attributes removed = attributesRemovedBy(level);
  if (Map* map = restrictedMap(object->map(), removed)) {
    object->setMap(map);
  } else {
    TRY(preventExtensions(object, OnRefusal::Throw));
    if (object->isExotic()) return setIntegrityLevelByMethods(object, level);
    restrictNamed(object, removed);
  }
  restrictElements(object, removed);
  return {};
}

Wrapper* Wrapper::create(Value primitive, Object* prototype) {
  const ObjectClass objectClass = primitive.isString()   ? ObjectClass::StringWrapper
                                  : primitive.isNumber() ? ObjectClass::NumberWrapper
                                  : primitive.isSymbol() ? ObjectClass::SymbolWrapper
                                  : primitive.isBigInt() ? ObjectClass::BigIntWrapper
                                                         : ObjectClass::BooleanWrapper;
  auto* wrapper = static_cast<Wrapper*>(Object::create(rootMap({objectClass, 0, sizeof(Wrapper)}), prototype));
  wrapper->primitive = primitive;
  if (primitive.isString())
    addNamed(wrapper, COMMON_ATOM(length), Value::number(primitive.asString()->length), 0, KeyOrigin::SourceText);
  return wrapper;
}

ErrorObject* ErrorObject::create(Object* prototype) {
  Map* map = rootMap({kClass, 0, sizeof(ErrorObject)})->transition(COMMON_ATOM(stack), attr::kHidden | attr::kVirtual);
  auto* error = static_cast<ErrorObject*>(Object::create(map, prototype));
  error->stack = Value::hole();
  return error;
}

Map* RegExpBase::mapFor(uint16_t instanceSize) {
  return rootMap({kClass, 0, instanceSize})->transition(COMMON_ATOM(lastIndex), attr::kWritable | attr::kVirtual);
}

}  // namespace jsnap
