// The arguments object of a sloppy function, whose first elements are its parameters.
#include <algorithm>

#include "runtime/builtins/core-operations.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {
namespace {

struct MappedArguments : Object {
  static constexpr ObjectClass kClass = ObjectClass::MappedArguments;
  /// Parameter i is in slot i.
  HeapValue context;
  /// Bytes: for each element that started out mapped, whether it no longer is.
  HeapValue unmapped;

  bool isMapped(PropertyKey key) {
    auto* flags = unmapped.as<Bytes>();
    return key.isIndex() && key.asIndex() < flags->length && flags->data()[key.asIndex()] == 0;
  }
  void unmap(PropertyKey key) { unmapped.as<Bytes>()->data()[key.asIndex()] = 1; }
  Value parameter(PropertyKey key) { return context.as<Context>()->slots()[key.asIndex()]; }
};

MappedArguments* cast(Object* object) { return static_cast<MappedArguments*>(object); }

Result<bool> getOwnArgument(Object* object, PropertyKey key, PropertyDescriptor& found) {
  const bool exists = TRY(ordinary::getOwnProperty(object, key, found));
  if (cast(object)->isMapped(key)) found.value = cast(object)->parameter(key);
  return exists;
}

Result<bool> defineArgument(Object* object, PropertyKey key, const PropertyDescriptor& wanted, OnRefusal onRefusal) {
  MappedArguments* arguments = cast(object);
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
  const bool isDeleted = TRY(ordinary::deleteProperty(object, key, onRefusal));
  if (isDeleted && cast(object)->isMapped(key)) cast(object)->unmap(key);
  return isDeleted;
}

}  // namespace

constinit const ExoticOps kMappedArgumentsOps = {.getOwnProperty = getOwnArgument,
                                                 .defineOwnProperty = defineArgument,
                                                 .get = getArgument,
                                                 .deleteProperty = deleteArgument};

/// A fresh unmapped arguments object, the function's context, and the number of parameters.
NATIVE(mapArguments, "$mapArguments", 3, kPure) {
  Object* plain = args[0].asObject();
  const std::span<const Value> values = plain->elements->span();
  if (values.empty()) return plain;
  auto* mapped = createObject<MappedArguments>(&*plain->prototype);
  mapped->context = Value::internal(args[1].as<Context>());
  mapped->unmapped = Value::internal(Bytes::create(std::min<uint32_t>(values.size(), args[2].asInt32())));
  for (uint32_t slot = 0; slot < plain->map()->propertyCount; slot++) {
    addNamed(mapped, plain->map()->keyAt(slot), plain->slot(slot), plain->map()->attributesAt(slot),
             KeyOrigin::SourceText);
  }
  mapped->elements = &*plain->elements;
  makeSparse(mapped);
  return mapped;
}

}  // namespace jsnap
