// The internal methods of ordinary objects, arrays included.
#include "runtime/objects/constant-fields.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/own-properties.h"
#include "runtime/objects/property-cells.h"
#include "runtime/objects/prototype-elements.h"
#include "runtime/objects/upcalls.h"
#include "runtime/objects/virtual-properties.h"

namespace jsnap {
namespace {

using Has = PropertyDescriptor::Has;

bool isOpen(Object* object) { return (object->map()->flags & Map::kNotExtensible) == 0; }
Value valueOf(Field<Object> function) { return function ? Value(&*function) : Value::undefined(); }
Object* functionOf(Value value) { return value.isObject() ? value.asObject() : nullptr; }

/// The next object in which to look for this key.
Object* parentFor(Object* object, PropertyKey key) { return key.isPrivate() ? nullptr : object->prototype.get(); }

Result<Value> read(Object* holder, const OwnProperty& property, PropertyKey key, Value receiver) {
  if (property.isVirtual()) return readVirtual(holder, key.name());
  if (!property.isAccessor()) return property.value();
  const Field<Object> getter = property.value().as<Accessor>()->getter;
  return getter ? call(&*getter, receiver) : Value::undefined();
}

Result<bool> add(Object* object, PropertyKey key, Value value, Attributes attributes, OnRefusal onRefusal) {
  if (!isOpen(object) && !key.isPrivate())
    return refuse(onRefusal, "Cannot add property %, object is not extensible", {key});
  if (!key.isIndex()) {
    if (!hasRoomForName(object) && !key.isPrivate()) return throwRangeError("Too many properties");
    addNamed(object, key.name(), value, attributes);
    return true;
  }
  if (auto* array = dynamicCast<Array>(object); array != nullptr && key.asIndex() >= array->length()) {
    if (!findNamed(array, COMMON_ATOM(length)).isWritable())
      return refuseReadOnly(onRefusal, COMMON_ATOM(length), array);
  }
  if (key.asIndex() >= object->elements->length) TRY(checkElementCount(object->elements->length + 1));
  putElement(object, key.asIndex(), value, attributes);
  return true;
}

Result<bool> callSetter(Value setter, PropertyKey key, Value value, Value receiver, OnRefusal onRefusal) {
  if (setter.isUndefined())
    return refuse(onRefusal, "Cannot set property % of % which has only a getter", {key, receiver});
  TRY(call(setter, receiver, {value}));
  return true;
}

/// The end of OrdinarySet, once the chain has shown a writable data property or none.
Result<bool> setOnReceiver(PropertyKey key, Value value, Value receiver, OnRefusal onRefusal) {
  if (!receiver.isObject())
    return refuse(onRefusal, "Cannot create property '%' on % '%'", {key, typeOf(receiver), receiver});
  PropertyDescriptor existing;
  if (!TRY(jsnap::getOwnProperty(receiver.asObject(), key, existing)))
    return createDataProperty(receiver.asObject(), key, value, onRefusal);
  if (existing.isAccessor()) return refuse(onRefusal, "Cannot redefine property: %", {key});
  if (!existing.writable()) return refuseReadOnly(onRefusal, key, receiver);
  return jsnap::defineOwnProperty(receiver.asObject(), key, {.value = value, .has = Has::kValue}, onRefusal);
}

/// `current` with the fields that `wanted` has.
PropertyDescriptor merge(const PropertyDescriptor& current, const PropertyDescriptor& wanted) {
  PropertyDescriptor merged = current;
  if (wanted.isAccessor() && !current.isAccessor())
    merged = PropertyDescriptor::accessor({}, {}, current.attributes & ~attr::kWritable);
  if (wanted.isData() && current.isAccessor()) merged = PropertyDescriptor::data({}, current.attributes);
  const Attributes given = wanted.has & attr::kDefault;
  merged.attributes = (merged.attributes & ~given) | (wanted.attributes & given);
  if ((wanted.has & Has::kValue) != 0) merged.value = wanted.value;
  if ((wanted.has & Has::kGetter) != 0) merged.getter = wanted.getter;
  if ((wanted.has & Has::kSetter) != 0) merged.setter = wanted.setter;
  return merged;
}

Value storedValue(const PropertyDescriptor& complete) {
  if (!complete.isAccessor()) return complete.value;
  return Value::internal(Accessor::create(functionOf(complete.getter), functionOf(complete.setter)));
}
Attributes storedAttributes(const PropertyDescriptor& complete) {
  return complete.attributes | (complete.isAccessor() ? attr::kAccessor : 0);
}

Result<bool> redefineVirtual(Object* object, Name* name, const PropertyDescriptor& merged, bool writes,
                             OnRefusal onRefusal) {
  const Result<bool> written = writes ? writeVirtual(object, name, merged.value, onRefusal) : Result(true);
  // Even after a refusal, as ArraySetLength has it.
  if (!merged.writable() && object->objectClass() == ObjectClass::Array && isOpen(object)) makeSparse(object);
  replaceNamed(object, name, {}, merged.attributes | attr::kVirtual);
  return written;
}

}  // namespace

Result<bool> refuseReadOnly(OnRefusal onRefusal, PropertyKey key, Value receiver) {
  return refuse(onRefusal, "Cannot assign to read only property '%' of % '%'", {key, typeOf(receiver), receiver});
}

bool isCompatibleDescriptor(const PropertyDescriptor& wanted, const PropertyDescriptor& current) {
  if (current.configurable()) return true;
  const Attributes changed = (wanted.attributes ^ current.attributes) & wanted.has;
  if ((changed & (attr::kConfigurable | attr::kEnumerable)) != 0) return false;
  if (current.isAccessor()) {
    return !wanted.isData() && ((wanted.has & Has::kGetter) == 0 || wanted.getter == current.getter) &&
           ((wanted.has & Has::kSetter) == 0 || wanted.setter == current.setter);
  }
  if (wanted.isAccessor()) return false;
  return current.writable() || ((changed & attr::kWritable) == 0 &&
                                ((wanted.has & Has::kValue) == 0 || sameValue(wanted.value, current.value)));
}

namespace ordinary {

Result<bool> setPrototypeOf(Object* object, Object* prototype, OnRefusal onRefusal) {
  if (object->prototype == prototype) return true;
  if (!isOpen(object)) return refuse(onRefusal, "% is not extensible", {object});
  if (object == intrinsic(Intrinsic::ObjectPrototype)) {
    return refuse(onRefusal, "Immutable prototype object 'Object.prototype' cannot have their prototype set");
  }
  for (Object* above = prototype; above != nullptr && above->objectClass() != ObjectClass::Proxy;
       above = above->prototype.get()) {
    if (above == object) return refuse(onRefusal, "Cyclic __proto__ value");
  }
  if (object->isCallable()) static_cast<Function*>(object)->noteReshaping();
  if (object->map()->isDictionary()) forgetInheritedCells(object->dictionary());
  if ((object->map()->flags & Map::kPrototype) != 0) notePrototypeChange(object);
  setPrototype(object, prototype);
  return true;
}

Result<bool> preventExtensions(Object* object, OnRefusal /*onRefusal*/) {
  if (!isOpen(object)) return true;
  makeDictionary(object, Map::kNotExtensible);
  restrictElements(object, 0);
  return true;
}

Result<bool> getOwnProperty(Object* object, PropertyKey key, PropertyDescriptor& found) {
  const OwnProperty property = findOwn(object, key);
  if (!property) return false;
  const Attributes attributes = property.attributes & attr::kDefault;
  if (property.isAccessor()) {
    const auto* accessor = property.value().as<Accessor>();
    found = PropertyDescriptor::accessor(valueOf(accessor->getter), valueOf(accessor->setter), attributes);
  } else {
    found = PropertyDescriptor::data(TRY(read(object, property, key, object)), attributes);
  }
  return true;
}

Result<bool> defineOwnProperty(Object* object, PropertyKey key, const PropertyDescriptor& wanted, OnRefusal onRefusal) {
  const OwnProperty property = findOwn(object, key);
  if (!property) {
    if (!isOpen(object) && !key.isPrivate())
      return refuse(onRefusal, "Cannot define property %, object is not extensible", {key});
    const PropertyDescriptor complete = merge(PropertyDescriptor::data({}, 0), wanted);
    return add(object, key, storedValue(complete), storedAttributes(complete), onRefusal);
  }
  const bool hasValue = (wanted.has & Has::kValue) != 0;
  if (property.isVirtual() && object->objectClass() == ObjectClass::Array && hasValue && !wanted.value.isNumber()) {
    PropertyDescriptor converted = wanted;
    converted.value = Value::number(TRY(toArrayLength(wanted.value)));
    return ordinary::defineOwnProperty(object, key, converted, onRefusal);
  }
  if (property.isVirtual() && object->objectClass() == ObjectClass::Array && hasValue) TRY(toArrayLength(wanted.value));

  const bool keepsField = property.isVirtual() && staysVirtual(object, key.name());
  PropertyDescriptor current = PropertyDescriptor::data({}, property.attributes & attr::kDefault);
  // Reading a stack only to replace it would be a look.
  const bool isReplaced = property.isVirtual() && current.configurable() && (hasValue || wanted.isAccessor());
  if (!isReplaced) TRY(ordinary::getOwnProperty(object, key, current));
  if (!isCompatibleDescriptor(wanted, current)) return refuse(onRefusal, "Cannot redefine property: %", {key});
  const PropertyDescriptor merged = merge(current, wanted);
  if (keepsField) return redefineVirtual(object, key.name(), merged, hasValue && current.writable(), onRefusal);
  defineDirectly(object, key, storedValue(merged), storedAttributes(merged));
  return true;
}

Result<bool> hasProperty(Object* object, PropertyKey key) {
  for (PropertyDescriptor found;;) {
    if (isExoticFor(object, key) ? TRY(jsnap::getOwnProperty(object, key, found))
                                 : static_cast<bool>(findOwn(object, key)))
      return true;
    object = parentFor(object, key);
    if (object == nullptr) return false;
    if (isExoticFor(object, key)) return jsnap::hasProperty(object, key);
  }
}

Result<Value> get(Object* object, PropertyKey key, Value receiver) {
  if (PropertyDescriptor found; isExoticFor(object, key) && TRY(jsnap::getOwnProperty(object, key, found))) {
    return found.isAccessor() && !found.getter.isUndefined() ? call(found.getter, receiver) : found.value;
  }
  for (;;) {
    if (const OwnProperty property = findOwn(object, key)) return read(object, property, key, receiver);
    object = parentFor(object, key);
    if (object == nullptr) return Value::undefined();
    if (isExoticFor(object, key)) return jsnap::get(object, key, receiver);
  }
}

Result<bool> set(Object* object, PropertyKey key, Value value, Value receiver, OnRefusal onRefusal) {
  const bool isExotic = isExoticFor(object, key);
  if (PropertyDescriptor found; isExotic && TRY(jsnap::getOwnProperty(object, key, found))) {
    if (found.isAccessor()) return callSetter(found.setter, key, value, receiver, onRefusal);
    return found.writable() ? setOnReceiver(key, value, receiver, onRefusal) : refuseReadOnly(onRefusal, key, receiver);
  }
  const bool isOwnAssignment = receiver == object && !isExotic;
  const bool chainMatters = (hasExoticChain(object) && !key.isPrivate()) ||
                            (key.isIndex() ? !holds(Protector::NoPrototypeElements) : mayBeIntercepted(key.name()));
  for (Object* holder = object; holder != nullptr; holder = chainMatters ? holder->prototype.get() : nullptr) {
    if (holder != object && isExoticFor(holder, key)) return jsnap::set(holder, key, value, receiver, onRefusal);
    const OwnProperty property = findOwn(holder, key);
    if (!property) continue;
    if (property.isAccessor())
      return callSetter(valueOf(property.value().as<Accessor>()->setter), key, value, receiver, onRefusal);
    if (!property.isWritable()) return refuseReadOnly(onRefusal, key, receiver);
    if (holder != object || !isOwnAssignment) break;
    if (property.isVirtual()) return writeVirtual(object, key.name(), value, onRefusal);
    if (!key.isIndex()) noteOverwrite(key.name());
    writeOwn(property, value);
    return true;
  }
  return isOwnAssignment ? add(object, key, value, attr::kDefault, onRefusal)
                         : setOnReceiver(key, value, receiver, onRefusal);
}

Result<bool> deleteProperty(Object* object, PropertyKey key, OnRefusal onRefusal) {
  const OwnProperty property = findOwn(object, key);
  PropertyDescriptor found = PropertyDescriptor::data({}, property.attributes);
  if (isExoticFor(object, key) ? !TRY(jsnap::getOwnProperty(object, key, found)) : !property) return true;
  if (!found.configurable()) return refuse(onRefusal, "Cannot delete property '%' of %", {key, object});
  if (!property) return true;
  if (key.isIndex()) {
    removeElement(object, key.asIndex());
  } else {
    removeNamed(object, key.name());
  }
  return true;
}

}  // namespace ordinary
}  // namespace jsnap
