#include "runtime/objects/map.h"

#include <algorithm>
#include <cwchar>

#include "runtime/objects/lookup-caches.h"
#include "runtime/objects/vm.h"

namespace jsnap {
namespace {

/// The parent's descriptors and one more: in the same array, unless another child has extended it.
Descriptors* extendDescriptors(const Map* parent, Name* name, Attributes attributes) {
  Descriptors* descriptors = &*parent->descriptors;
  const uint32_t count = parent->propertyCount;
  if (descriptors->count != count || count == descriptors->capacity) {
    const uint32_t capacity = std::min(count + count / 2 + 4, Map::kMaxFields);
    auto* copy = allocateCell<Descriptors>(capacity * (sizeof(Field<Name>) + sizeof(Attributes)));
    copy->capacity = capacity;
    for (uint32_t i = 0; i < count; i++) {
      copy->keys()[i].init(parent->keyAt(i));
      copy->attributes()[i] = parent->attributesAt(i);
    }
    descriptors = copy;
  }
  descriptors->keys()[count] = name;
  descriptors->attributes()[count] = attributes;
  descriptors->count = count + 1;
  return descriptors;
}

Name* lastKey(const Map* map) { return map->keyAt(map->propertyCount - 1); }

Map* firstTransition(const Map* map, const Name* name) {
  if (!map->transitions) return nullptr;
  if (map->transitions->is(CellKind::Map)) {
    auto* only = static_cast<Map*>(&*map->transitions);
    return lastKey(only) == name ? only : nullptr;
  }
  Dictionary::Entry* entry = static_cast<Dictionary&>(*map->transitions).find(name);
  return entry != nullptr ? entry->value.as<Map>() : nullptr;
}

void linkTransition(Map* parent, Map* child) {
  if (Map* first = firstTransition(parent, lastKey(child))) {
    child->sibling = first->sibling;
    first->sibling = child;
    return;
  }
  if (!parent->transitions) {
    parent->transitions = child;
    return;
  }
  if (parent->transitions->is(CellKind::Map)) {
    auto* only = static_cast<Map*>(&*parent->transitions);
    parent->transitions = Dictionary::createCache(2)->add(lastKey(only), Value::internal(only), 0);
  }
  auto* table = static_cast<Dictionary*>(&*parent->transitions);
  Dictionary* grown = table->add(lastKey(child), Value::internal(child), 0);
  if (grown != table) parent->transitions = grown;
}

uint64_t bitsOf(RootKey key) {
  return static_cast<uint64_t>(key.objectClass) | key.flags << 8 | key.variant << 24 | uint64_t{key.instanceSize} << 32;
}

[[gnu::noinline]] Map* createRoot(RootKey key) {
  auto* map = allocateCell<Map>();
  map->objectClass = key.objectClass;
  map->flags = key.flags;
  map->instanceSize = key.instanceSize;
  map->variant = key.variant;
  if (key.objectClass == ObjectClass::Plain) map->inlineSlots = (key.instanceSize - sizeof(Object)) / sizeof(Value);
  return map;
}

Map* findDerived(const Map* map, uint32_t change, auto derive) {
  auto& known = LookupCaches::probe(LookupCaches::get().derived, offsetOf(map), change);
  if (known.map != offsetOf(map) || known.change != change) [[unlikely]]
    known = {offsetOf(map), change, offsetOf(derive())};
  return known.result != 0 ? atOffset<Map>(known.result) : nullptr;
}

Map* restrict(const Map* map, Attributes removed) {
  if (std::ranges::all_of(map->keys(), [](Field<Name> key) { return key->has(Name::kPrivate); })) return nullptr;
  RootKey key = rootKeyOf(map);
  key.flags |= Map::kNotExtensible;
  Map* restricted = rootMap(key);
  for (uint32_t slot = 0; slot < map->propertyCount; slot++) {
    Name* name = map->keyAt(slot);
    restricted = restricted->transition(name, map->attributesAt(slot) & ~(name->has(Name::kPrivate) ? 0 : removed));
  }
  return restricted;
}

Map* join(Map* map, const Map* added) {
  const auto isPlain = [](const Map* one) { return one->objectClass == ObjectClass::Plain && one->flags == 0; };
  if (!isPlain(map) || !isPlain(added) || map->propertyCount + added->propertyCount > Map::kMaxProperties)
    return nullptr;
  for (uint32_t slot = 0; slot < added->propertyCount; slot++) {
    const Name* name = added->keyAt(slot);
    if (added->attributesAt(slot) != attr::kDefault || name->has(Name::kPrivate) || map->find(name) >= 0)
      return nullptr;
  }
  for (uint32_t slot = 0; slot < added->propertyCount; slot++)
    map = map->transition(added->keyAt(slot), attr::kDefault);
  return map;
}

}  // namespace

int Map::find(const Name* name) const {
  const Field<Name>* keys = descriptors->keys();
  if (constexpr uint32_t kWorthVectors = 24; propertyCount > kWorthVectors) {
    const auto* words = reinterpret_cast<const wchar_t*>(keys);
    const wchar_t* found = std::wmemchr(words, static_cast<wchar_t>(offsetOf(name)), propertyCount);
    return found != nullptr ? static_cast<int>(found - words) : -1;
  }
  for (int slot = 0; slot < propertyCount; slot++) {
    if (keys[slot] == name) return slot;
  }
  return -1;
}

Map* Map::findTransition(const Name* name, Attributes attributes) const {
  Map* next = firstTransition(this, name);
  while (next != nullptr && next->attributesAt(propertyCount) != attributes) next = next->sibling.get();
  return next;
}

Map* Map::transition(Name* name, Attributes attributes) {
  if (Map* existing = findTransition(name, attributes)) return existing;
  CHECK(!isDictionary() && propertyCount < kMaxFields);
  Descriptors* extended = extendDescriptors(this, name, attributes);
  auto* next = allocateCell<Map>();
  next->objectClass = objectClass;
  next->flags = flags;
  next->inlineSlots = inlineSlots;
  next->propertyCount = propertyCount + 1;
  next->instanceSize = instanceSize;
  next->variant = variant;
  next->parent.init(this);
  next->descriptors.init(extended);
  for (uint32_t i = 0; i < kMirroredKeys; i++) next->inlineKeys[i].offset = inlineKeys[i].offset;
  const bool isWritableField = (attributes & (attr::kWritable | attr::kAccessor | attr::kVirtual)) == attr::kWritable;
  if (isWritableField && propertyCount < std::min<uint32_t>(inlineSlots, kMirroredKeys))
    next->inlineKeys[propertyCount].init(name);
  linkTransition(this, next);
  return next;
}

Map* rootMap(RootKey key) {
  if (key.objectClass >= ObjectClass::ModuleNamespace) key.flags |= Map::kExoticNames;
  const uint64_t bits = bitsOf(key);
  // The table has room for every combination, so it never grows.
  ValueArray& table = *roots().rootMaps;
  for (uint32_t index = bits * LookupCaches::kShapeFactor >> 32;; index++) {
    HeapValue& place = table.at(index % Roots::kRootMapCount);
    if (place.isUndefined()) [[unlikely]]
      place = Value::internal(createRoot(key));
    if (bitsOf(rootKeyOf(place.as<Map>())) == bits) [[likely]]
      return place.as<Map>();
  }
}

Map* plainMap(uint32_t inlineSlots) {
  return &*roots().plainMaps[(std::min(inlineSlots, Map::kMaxInlineSlots) + 1) / 2];
}

Map* restrictedMap(const Map* map, Attributes removed) {
  if (map->objectClass > ObjectClass::Array || map->isDictionary()) return nullptr;
  return findDerived(map, removed, [&] { return restrict(map, removed); });
}

Map* extendedMap(Map* map, Name* name) {
  return findDerived(map, offsetOf(name), [&] { return map->transition(name, attr::kDefault); });
}

Map* joinedMap(Map* map, const Map* added) {
  return findDerived(map, offsetOf(added), [&] { return join(map, added); });
}

Accessor* Accessor::create(Object* getter, Object* setter) {
  auto* accessor = allocateCell<Accessor>();
  accessor->getter.init(getter);
  accessor->setter.init(setter);
  return accessor;
}

}  // namespace jsnap
