// Where an object's own properties are stored. Nothing here checks whether a change is allowed.
#pragma once

#include <vector>

#include "runtime/objects/array.h"

namespace jsnap {

struct OwnProperty {
  HeapValue* place = nullptr;  // Null when absent. Of a virtual property, meaningless.
  Attributes attributes = 0;
  uint32_t index = 0;  // The slot or the dictionary's entry.

  explicit operator bool() const { return place != nullptr; }
  bool isWritable() const { return (attributes & attr::kWritable) != 0; }
  bool isAccessor() const { return (attributes & attr::kAccessor) != 0; }
  bool isVirtual() const { return (attributes & attr::kVirtual) != 0; }
  Value value() const { return (attributes & attr::kInCell) != 0 ? place->as<PropertyCell>()->value : *place; }
};

inline OwnProperty findNamed(Object* object, const Name* name) {
  const Map* map = object->map();
  if (map->isDictionary()) {
    Dictionary::Entry* entry = object->dictionary()->find(name);
    if (entry == nullptr) return {};
    return {&entry->value, entry->attributes, static_cast<uint32_t>(entry - object->dictionary()->entries())};
  }
  const int slot = map->find(name);
  if (slot < 0) return {};
  return {&object->slot(slot), map->attributesAt(slot), static_cast<uint32_t>(slot)};
}
OwnProperty findElement(Object* object, uint32_t index);
inline OwnProperty findOwn(Object* object, PropertyKey key) {
  return key.isIndex() ? findElement(object, key.asIndex()) : findNamed(object, key.name());
}

/// Objects that gain computed keys are often tables, and become dictionaries sooner.
enum class KeyOrigin : bool { Computed, SourceText };
inline bool hasRoomForName(Object* object) {
  return !object->map()->isDictionary() || object->dictionary()->count < Dictionary::kMaxCount;
}
void addNamed(Object* object, Name* name, Value value, Attributes attributes, KeyOrigin origin = KeyOrigin::Computed);
/// Defines all that the source has in the target, if it has no elements and there is a joinedMap.
bool appendProperties(Object* target, Object* source);
/// Of a data property that is not virtual.
void writeOwn(const OwnProperty& property, Value value);
void replaceNamed(Object* object, Name* name, Value value, Attributes attributes);
void removeNamed(Object* object, Name* name);
/// Takes attributes from every named property but the private ones.
void restrictNamed(Object* object, Attributes removed);

/// Adds or replaces, and makes an array long enough.
void putElement(Object* object, uint32_t index, Value value, Attributes attributes);
void removeElement(Object* object, uint32_t index);
/// After the object has stopped being extensible.
void restrictElements(Object* object, Attributes removed);
bool hasElements(Object* object);
/// In ascending order.
std::vector<uint32_t> elementIndices(Object* object);
/// Stops at an element that cannot be deleted.
Result<bool> setArrayLength(Array* array, uint32_t length, OnRefusal onRefusal);

const ExoticOps& exoticOpsOf(const Object* object);
bool mayBeNumeric(Name* name);
/// Whether the class's ExoticOps have a say about this key.
inline bool isExoticFor(const Object* object, PropertyKey key) {
  if (!object->isExotic()) [[likely]]
    return false;
  if (key.isIndex()) return true;
  if (key.isPrivate()) return false;
  return (object->map()->flags & Map::kExoticNames) != 0 ||
         (object->objectClass() == ObjectClass::TypedArray && mayBeNumeric(key.name()));
}

/// False if no prototype, but in a chain that is marked as exotic, could turn an assignment to this name into anything
/// but an addition.
bool mayBeIntercepted(const Name* name);

[[gnu::cold]] Result<bool> refuseReadOnly(OnRefusal onRefusal, PropertyKey key, Value receiver);

}  // namespace jsnap
