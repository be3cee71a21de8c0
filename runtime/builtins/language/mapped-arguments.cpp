// The arguments object of a sloppy function, whose first elements are its parameters.
//
// Fast paths read dense elements without asking. So they have no capacity, which sends every store here, and a hole for
// each parameter if the function assigns one. They become sparse once anything is changed or listed.
#include <algorithm>

#include "runtime/builtins/realm/core-operations.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {
namespace {

struct MappedArguments : Object {
  static constexpr ObjectClass kClass = ObjectClass::MappedArguments;
  /// Parameter i is in slot i.
  HeapValue context;
  /// How many elements started out mapped. Once one no longer is, Bytes that tell which.
  HeapValue unmapped;

  bool isMapped(PropertyKey key) {
    if (!key.isIndex()) return false;
    if (unmapped.isInt32()) return key.asIndex() < static_cast<uint32_t>(unmapped.asInt32());
    auto* flags = unmapped.as<Bytes>();
    return key.asIndex() < flags->length && flags->data()[key.asIndex()] == 0;
  }
  void unmap(PropertyKey key) {
    if (unmapped.isInt32()) unmapped = Value::internal(Bytes::create(unmapped.asInt32()));
    unmapped.as<Bytes>()->data()[key.asIndex()] = 1;
  }
  Value parameter(PropertyKey key) { return context.as<Context>()->slots()[key.asIndex()]; }
  void spellOut() {
    if (elements->isSparse()) return;
    for (int32_t index = 0; index < unmapped.asInt32(); index++)
      elements->data()[index] = parameter(PropertyKey::index(index));
    makeSparse(this);
  }
};

MappedArguments* cast(Object* object) { return static_cast<MappedArguments*>(object); }

Result<bool> getOwnArgument(Object* object, PropertyKey key, PropertyDescriptor& found) {
  if (cast(object)->isMapped(key) && !object->elements->isSparse()) {
    found = PropertyDescriptor::data(cast(object)->parameter(key));
    return true;
  }
  const bool exists = TRY(ordinary::getOwnProperty(object, key, found));
  if (cast(object)->isMapped(key)) found.value = cast(object)->parameter(key);
  return exists;
}

Result<bool> defineArgument(Object* object, PropertyKey key, const PropertyDescriptor& wanted, OnRefusal onRefusal) {
  MappedArguments* arguments = cast(object);
  cast(object)->spellOut();
  if (!arguments->isMapped(key)) return ordinary::defineOwnProperty(object, key, wanted, onRefusal);
  writeOwn(findElement(object, key.asIndex()), arguments->parameter(key));
  if (!TRY(ordinary::defineOwnProperty(object, key, wanted, onRefusal))) return false;
  if (wanted.has & PropertyDescriptor::kValue) arguments->context.as<Context>()->assign(key.asIndex(), wanted.value);
  if (wanted.isAccessor() || ((wanted.has & PropertyDescriptor::kWritable) && !wanted.writable()))
    arguments->unmap(key);
  return true;
}

Result<Value> getArgument(Object* object, PropertyKey key, Value receiver) {
  return cast(object)->isMapped(key) ? cast(object)->parameter(key) : ordinary::get(object, key, receiver);
}

Result<bool> deleteArgument(Object* object, PropertyKey key, OnRefusal onRefusal) {
  cast(object)->spellOut();
  const bool isDeleted = TRY(ordinary::deleteProperty(object, key, onRefusal));
  if (isDeleted && cast(object)->isMapped(key)) cast(object)->unmap(key);
  return isDeleted;
}

Result<ValueArray*> listArguments(Object* object) {
  cast(object)->spellOut();
  return ordinary::ownKeys(object);
}

}  // namespace

constinit const ExoticOps kMappedArgumentsOps = {.getOwnProperty = getOwnArgument,
                                                 .defineOwnProperty = defineArgument,
                                                 .get = getArgument,
                                                 .deleteProperty = deleteArgument,
                                                 .ownKeys = listArguments};

/// A fresh unmapped arguments object, the function's context, the number of parameters, and whether it assigns one.
NATIVE(mapArguments, "$mapArguments", 4, kPure) {
  Object* plain = args[0].asObject();
  const uint32_t count = plain->elements->length;
  if (count == 0) return plain;
  auto* mapped = createObject<MappedArguments>(&*plain->prototype);
  mapped->context = Value::internal(args[1].as<Context>());
  mapped->unmapped = Value::int32(std::min(static_cast<int32_t>(count), args[2].asInt32()));
  Map* map = mapped->map();
  for (uint32_t slot = 0; slot < plain->map()->propertyCount; slot++) {
    map = map->transition(plain->map()->keyAt(slot), plain->map()->attributesAt(slot));
  }
  mapped->properties = plain->outOfLineSlots();
  mapped->setMap(map);
  mapped->elements = &*plain->elements;
  mapped->elements->capacity = 0;
  if (toBoolean(args[3]))
    std::fill_n(static_cast<Value*>(mapped->elements->data()), mapped->unmapped.asInt32(), Value::hole());
  return mapped;
}

}  // namespace jsnap
