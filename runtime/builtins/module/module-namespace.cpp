// Module namespace objects, and access to the slots in which modules keep their bindings.
#include "runtime/builtins/realm/core-operations.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {
namespace {

struct ModuleNamespace : Object {
  static constexpr ObjectClass kClass = ObjectClass::ModuleNamespace;
  /// A ValueArray of triples in the order of the names: the name, a context and a slot.
  HeapValue exports;
  /// An object that has each triple's place under its name.
  HeapValue places;
};

/// Null if there is no such export.
HeapValue* findExport(Object* object, PropertyKey key) {
  auto* self = static_cast<ModuleNamespace*>(object);
  const Value place = peekOwn(self->places.asObject(), key);
  if (place.isUndefined()) return nullptr;
  const HeapValue* triple = &self->exports.as<ValueArray>()->at(place.asInt32());
  return &triple[1].as<Context>()->slots()[doubleToInt32(triple[2].asNumber())];
}

Result<Value> getExport(Object* object, PropertyKey key, Value receiver) {
  if (key.isSymbol()) return ordinary::get(object, key, receiver);
  const HeapValue* binding = findExport(object, key);
  if (binding == nullptr) return Value::undefined();
  if (binding->isHole()) return throwError(ErrorType::ReferenceError, "Cannot access '%' before initialization", {key});
  return *binding;
}

Result<bool> getOwnExport(Object* object, PropertyKey key, PropertyDescriptor& found) {
  if (key.isSymbol()) return ordinary::getOwnProperty(object, key, found);
  if (findExport(object, key) == nullptr) return false;
  found = PropertyDescriptor::data(TRY(getExport(object, key, object)), attr::kWritable | attr::kEnumerable);
  return true;
}

Result<bool> defineExport(Object* object, PropertyKey key, const PropertyDescriptor& wanted, OnRefusal onRefusal) {
  if (key.isSymbol()) return ordinary::defineOwnProperty(object, key, wanted, onRefusal);
  PropertyDescriptor current;
  const bool isSame = TRY(getOwnExport(object, key, current)) && !wanted.isAccessor() &&
                      ((wanted.attributes ^ current.attributes) & wanted.has & attr::kDefault) == 0 &&
                      (!(wanted.has & PropertyDescriptor::kValue) || sameValue(wanted.value, current.value));
  return isSame ? true : refuse(onRefusal, "Cannot redefine property: %", {key});
}

Result<bool> hasExport(Object* object, PropertyKey key) {
  return key.isSymbol() ? ordinary::hasProperty(object, key) : findExport(object, key) != nullptr;
}

Result<bool> setExport(Object* object, PropertyKey key, Value /*value*/, Value /*receiver*/, OnRefusal onRefusal) {
  return refuse(onRefusal,
                TRY(hasExport(object, key)) ? "Cannot assign to read only property '%' of object '[object Module]'"
                                            : "Cannot add property %, object is not extensible",
                {key});
}

Result<bool> deleteExport(Object* object, PropertyKey key, OnRefusal onRefusal) {
  return TRY(hasExport(object, key)) ? refuse(onRefusal, "Cannot delete property '%' of [object Module]", {key}) : true;
}

Result<ValueArray*> exportNames(Object* object) {
  const std::span<const Value> triples = static_cast<ModuleNamespace*>(object)->exports.as<ValueArray>()->span();
  ValueList names;
  for (size_t i = 0; i < triples.size(); i += 3) names.push(triples[i]);
  names.push(WELL_KNOWN(toStringTag));
  return names.toArray();
}

Context* contextIn(Value value) { return value.as<Context>(); }
uint32_t slotIn(Value value) { return doubleToInt32(value.asNumber()); }

}  // namespace

constinit const ExoticOps kModuleNamespaceOps = {.getOwnProperty = getOwnExport,
                                                 .defineOwnProperty = defineExport,
                                                 .hasProperty = hasExport,
                                                 .get = getExport,
                                                 .set = setExport,
                                                 .deleteProperty = deleteExport,
                                                 .ownKeys = exportNames};

/// From an array of the triples.
NATIVE(createNamespace, "$createNamespace", 1, kPure) {
  ValueArray* triples = ValueArray::copyOf(args[0].asObject()->elements->span());
  Object* places = createTable();
  for (uint32_t i = 0; i < triples->length; i += 3) {
    defineDirectly(places, PropertyKey::fromPrimitive(triples->at(i)), Value::number(i));
  }
  auto* result = createObject<ModuleNamespace>(nullptr);
  result->exports = Value::internal(triples);
  result->places = places;
  defineDirectly(result, WELL_KNOWN(toStringTag), atom("Module"), 0);
  TRY(ordinary::preventExtensions(result, OnRefusal::Throw));
  return result;
}

NATIVE(contextOf, "$contextOf", 1, kPure) { return Value::internal(&*args[0].as<Function>()->context); }

NATIVE(createContext, "$createContext", 1, kPure) {
  const uint32_t slotCount = slotIn(args[0]);
  return Value::internal(Context::create(ScopeInfo::create(slotCount, slotCount, nullptr), nullptr));
}

NATIVE(storeSlot, "$storeSlot", 3, kPure) {
  contextIn(args[0])->assign(slotIn(args[1]), args[2]);
  return Value::undefined();
}

/// To a context and slot, from another. The value may be the hole.
NATIVE(copySlot, "$copySlot", 4, kPure) {
  contextIn(args[0])->assign(slotIn(args[1]), contextIn(args[2])->slots()[slotIn(args[3])]);
  return Value::undefined();
}

}  // namespace jsnap
