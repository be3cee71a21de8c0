// Named property access through a site's cache, and through the global tables behind all sites.
// Nothing here runs JavaScript, throws or invalidates code; callers deal with what is left.
#pragma once

#include "runtime/code/helpers.h"
#include "runtime/objects/caches.h"
#include "runtime/objects/constant-fields.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/lookup-caches.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {

/// The hole if the cell is an accessor or invalid.
inline Value readCell(const PropertyCell* cell) {
  return cell->state <= PropertyCell::State::Absent ? Value(cell->value) : Value::hole();
}

inline Dictionary::Entry* hintedEntry(const Cache& cache, Object* object, const Name* name) {
  Dictionary* dictionary = object->dictionary();
  Dictionary::Entry* entry = &dictionary->entries()[cache.index];
  return cache.index < dictionary->used && entry->key == name ? entry : nullptr;
}

inline Value readPlainEntry(const Dictionary::Entry* entry) {
  if ((entry->attributes & (attr::kAccessor | attr::kVirtual)) != 0) return Value::hole();
  return (entry->attributes & attr::kInCell) != 0 ? entry->value.as<PropertyCell>()->value : entry->value;
}

/// What one monomorphic entry says, or the hole. `object` may be an oddball.
[[gnu::always_inline]] inline Value loadByEntry(const Cache& cache, Object* object, const Name* name) {
  if (cache.map.offset != object->header) return Value::hole();
  if (cache.kind == CacheKind::InlineField) [[likely]]
    return object->inlineSlots()[cache.index];
  if (cache.kind == CacheKind::Inherited) {
    return cache.prototype.offset == object->prototype.offset ? readCell(static_cast<PropertyCell*>(&*cache.target))
                                                              : Value::hole();
  }
  if (cache.kind == CacheKind::ArrayLength && !object->elements->isSparse())
    return Value::int32(static_cast<int32_t>(object->elements->length));
  if (cache.kind == CacheKind::OutOfLineField) return object->outOfLineSlots()->at(cache.index);
  if (cache.kind == CacheKind::DictionaryField) {
    if (const Dictionary::Entry* entry = hintedEntry(cache, object, name)) return readPlainEntry(entry);
  }
  return Value::hole();
}

inline bool isOrdinaryDictionary(Object* object) {
  return (object->map()->flags & (Map::kDictionary | Map::kExoticNames)) == Map::kDictionary;
}

[[gnu::always_inline]] inline Value loadFromDictionary(Object* object, const Name* name) {
  if (const Dictionary::Entry* entry = object->dictionary()->find(name)) return readPlainEntry(entry);
  const PropertyCell* cell = knownInheritedCell(object->prototype.offset, name);
  return cell != nullptr && !object->isExotic() ? readCell(cell) : Value::hole();
}

/// A virtual `name` or `length`; the hole if it has to be worked out.
inline Value loadFromCode(const FunctionCode& code, CacheKind kind) {
  if (code.dispatch == Dispatch::Bound) return Value::hole();
  if (kind == CacheKind::FunctionLength) return Value::int32(code.length);
  return code.name ? Value(&*code.name) : Value::hole();
}

/// What most entries of the table say: a field, or a prototype's cell. Else the hole.
[[gnu::always_inline]] inline Value loadByHandler(Object* object, uint32_t handler) {
  if (handler >= cage::kCells) return readCell(atOffset<PropertyCell>(handler));
  const auto kind = static_cast<CacheKind>(handler >> 16);
  const uint16_t slot = handler;
  if (kind == CacheKind::InlineField) return object->inlineSlots()[slot];
  return kind == CacheKind::OutOfLineField ? Value(object->outOfLineSlots()->at(slot)) : Value::hole();
}

[[gnu::always_inline]] inline Value loadByShape(Object* object, const Name* name) {
  return loadByHandler(object, LookupCaches::handlerOf(object, name));
}

[[gnu::always_inline]] inline Value loadByTables(Object* object, const Name* name) {
  if (isOrdinaryDictionary(object)) return loadFromDictionary(object, name);
  const uint32_t handler = LookupCaches::handlerOf(object, name);
  if (const Value value = loadByHandler(object, handler); !value.isHole()) return value;
  const auto kind = handler < cage::kCells ? static_cast<CacheKind>(handler >> 16) : CacheKind::Inherited;
  if (kind == CacheKind::FunctionName || kind == CacheKind::FunctionLength)
    return loadFromCode(*static_cast<Function*>(object)->code, kind);
  const bool isLength = kind == CacheKind::ArrayLength && !object->elements->isSparse();
  return isLength ? Value::int32(static_cast<int32_t>(object->elements->length)) : Value::hole();
}

inline bool hasInlineKey(Object* object, uint32_t slot, const Name* name) {
  return object->map()->inlineKeys[slot] == name;
}

/// The value, if the site's own entry gives it; else the hole.
[[gnu::always_inline]] inline Value loadQuickly(const Cache& cache, Value receiver, const Name* name) {
  if (receiver.isObjectOrOddball()) [[likely]] {
    Object* object = receiver.asObject();
    if (cache.kind != CacheKind::SameSlot) return loadByEntry(cache, object, name);
    return hasInlineKey(object, cache.index, name) ? Value(object->inlineSlots()[cache.index]) : Value::hole();
  }
  if (!receiver.isString() || cache.map.offset != roots().stringMap.offset) return Value::hole();
  if (cache.kind == CacheKind::StringLength) return Value::int32(static_cast<int32_t>(receiver.asString()->length));
  return cache.target ? readCell(static_cast<PropertyCell*>(&*cache.target)) : Value::hole();
}

/// The same, by the site's other entries or the tables.
[[gnu::always_inline]] inline Value loadPolymorphically(const Cache& cache, Value receiver, const Name* name) {
  if (!receiver.isObject()) return Value::hole();
  Object* object = receiver.asObject();
  if (cache.kind == CacheKind::Polymorphic) {
    auto& list = static_cast<Caches&>(*cache.target);
    for (uint32_t index = 0; index < kMaxPolymorphism; index++) {
      const Value value = loadByEntry(list.data()[index], object, name);
      if (value.isHole()) continue;
      list.hits[index] += list.hits[index] != UINT16_MAX;
      return value;
    }
  } else if (cache.kind != CacheKind::Megamorphic && cache.kind != CacheKind::DictionaryField &&
             (cache.flags & Cache::kSawOtherSlot) == 0) {
    return Value::hole();
  }
  return object->map()->isDictionary() || cache.kind == CacheKind::Megamorphic || cache.kind == CacheKind::SameSlot
             ? loadByTables(object, name)
             : Value::hole();
}

[[gnu::always_inline]] inline Value loadCached(const Cache& cache, Value receiver, const Name* name) {
  const Value value = loadQuickly(cache, receiver, name);
  return value.isHole() ? loadPolymorphically(cache, receiver, name) : value;
}

/// The hole unless the entry says that a load finds an accessor.
inline Value accessorByEntry(const Cache& entry, Object* object, const Name* name) {
  if (entry.map.offset != object->header) return Value::hole();
  if (entry.kind == CacheKind::OwnAccessor) return object->slot(entry.index);
  if (entry.kind == CacheKind::DictionaryField) {
    const Dictionary::Entry* own = hintedEntry(entry, object, name);
    const bool isAccessor = own != nullptr && (own->attributes & attr::kAccessor) != 0;
    if (!isAccessor) return Value::hole();
    return (own->attributes & attr::kInCell) != 0 ? own->value.as<PropertyCell>()->value : own->value;
  }
  if (entry.kind != CacheKind::Inherited || entry.prototype.offset != object->prototype.offset) return Value::hole();
  const auto& cell = static_cast<PropertyCell&>(*entry.target);
  return cell.state == PropertyCell::State::Accessor ? Value(cell.value) : Value::hole();
}

inline Value accessorByTables(Object* object, const Name* name) {
  const uint32_t handler = LookupCaches::handlerOf(object, name);
  if (handler < cage::kCells) {
    const bool isOwn = static_cast<CacheKind>(handler >> 16) == CacheKind::OwnAccessor;
    return isOwn ? Value(object->slot(static_cast<uint16_t>(handler))) : Value::hole();
  }
  const auto* cell = atOffset<PropertyCell>(handler);
  return cell->state == PropertyCell::State::Accessor ? Value(cell->value) : Value::hole();
}

/// The getter that a load must call, if the site's entries or the tables give it; else undefined.
inline Value getterByEntries(const Cache& cache, Value receiver, const Name* name) {
  if (!receiver.isObject()) return Value::undefined();
  const auto getterOf = [](Value accessor) { return Value::fromBits(accessor.as<Accessor>()->getter.offset); };
  if (cache.kind == CacheKind::Megamorphic || cache.kind == CacheKind::SameSlot) {
    const Value accessor = accessorByTables(receiver.asObject(), name);
    return accessor.isHole() ? Value::undefined() : getterOf(accessor);
  }
  const std::span<const Cache> entries = cache.kind == CacheKind::Polymorphic
                                             ? std::span<const Cache>(static_cast<Caches&>(*cache.target).span())
                                             : std::span(&cache, 1);
  for (const Cache& entry : entries) {
    const Value accessor = accessorByEntry(entry, receiver.asObject(), name);
    if (!accessor.isHole()) return getterOf(accessor);
  }
  return Value::undefined();
}

struct Lookup {
  enum class Kind : uint8_t { Data, Accessor, Generic };
  Kind kind;
  Value value;  // An accessor's is its getter or setter, or undefined.
};

/// Looks in full, and teaches the cache and the tables.
Lookup loadAndLearn(Cache& cache, Value receiver, Name* name);

/// Whether a prototype may have a say in adding this name to the object; false only if surely not.
[[gnu::always_inline]] inline bool mayInterceptAdd(Object* object, const Name* name) {
  if (!name->has(Name::kInterceptsStores) && holds(Protector::NoExoticPrototypes) && !hasExoticChain(object)) [[likely]]
    return false;
  const PropertyCell* cell = knownInheritedCell(object->prototype.offset, name);
  return cell == nullptr || (cell->state != PropertyCell::State::Data && cell->state != PropertyCell::State::Absent);
}
/// The same, exactly.
bool interceptsAdd(Object* object, Name* name);

/// Object::addSlot, for callers whose fast paths save no registers.
[[clang::preserve_most]] void addSlotSlowly(Object* object, uint32_t map, Value value);

/// Whether this kind of entry made the store.
[[gnu::always_inline]] inline bool storeByKind(CacheKind kind, uint32_t index, uint32_t target, Object* object,
                                               const Name* name, Value value, StoreMode mode) {
  if (kind == CacheKind::InlineField) {
    object->inlineSlots()[index] = value;
    return true;
  }
  if (kind == CacheKind::OutOfLineField) {
    object->outOfLineSlots()->at(index) = value;
    return true;
  }
  if (kind != CacheKind::Add || (mode != StoreMode::Define && mayInterceptAdd(object, name))) return false;
  const uint32_t inlined = object->map()->inlineSlots;
  if (index >= inlined && index - inlined >= object->outOfLineSlots()->length) [[unlikely]] {
    addSlotSlowly(object, target, value);
    return true;
  }
  object->slot(index) = value;
  object->setMap(atOffset<Map>(target));
  return true;
}

[[gnu::always_inline]] inline bool storeByEntry(const Cache& cache, Object* object, const Name* name, Value value,
                                                StoreMode mode) {
  if (cache.map.offset != object->header) return false;
  if (cache.kind != CacheKind::DictionaryField)
    return storeByKind(cache.kind, cache.index, cache.target.offset, object, name, value, mode);
  Dictionary::Entry* entry = hintedEntry(cache, object, name);
  if (entry == nullptr || entry->attributes != attr::kDefault) return false;
  entry->value = value;
  return true;
}

[[gnu::always_inline]] inline bool storeQuickly(const Cache& cache, Value receiver, const Name* name, Value value,
                                                StoreMode mode) {
  if (!receiver.isObjectOrOddball()) return false;
  Object* object = receiver.asObject();
  if (cache.kind != CacheKind::SameSlot) return storeByEntry(cache, object, name, value, mode);
  if (!hasInlineKey(object, cache.index, name)) return false;
  object->inlineSlots()[cache.index] = value;
  return true;
}

[[gnu::always_inline]] inline bool storePolymorphically(const Cache& cache, Value receiver, const Name* name,
                                                        Value value, StoreMode mode) {
  if (!receiver.isObject()) return false;
  Object* object = receiver.asObject();
  if (cache.kind == CacheKind::Polymorphic) {
    for (const Cache& entry : static_cast<Caches&>(*cache.target).span()) {
      if (storeByEntry(entry, object, name, value, mode)) return true;
    }
    return false;
  }
  if ((cache.kind != CacheKind::Megamorphic && (cache.flags & Cache::kSawOtherSlot) == 0) ||
      name->has(Name::kBrandChecked))
    return false;
  if (isOrdinaryDictionary(object)) {
    Dictionary::Entry* entry = object->dictionary()->find(name);
    const bool isPlain = entry != nullptr && entry->attributes == attr::kDefault && isKnownToChange(name);
    if (isPlain) entry->value = value;
    return isPlain;
  }
  const auto& own = LookupCaches::probe(LookupCaches::get().stores, object->header, name);
  return own.map == object->header && own.name == offsetOf(name) &&
         storeByKind(own.kind, own.index, own.target, object, name, value, mode);
}

/// Data means that it is stored.
Lookup storeAndLearn(Cache& cache, Value receiver, Name* name, Value value, StoreMode mode, KeyOrigin origin);

/// Set, in strict code, by way of the tables.
Result<> assignNamed(Object* object, Name* name, Value value);
/// Adds an entry that a training run learnt. A site that defines properties may not become SameSlot.
void addCacheEntry(Cache& cache, const Cache& entry, const Name* name, bool maySameSlot);

/// The cache to use for a name at a keyed site, which has two.
Cache& cacheForKey(Cache* pair, Name* name);

}  // namespace jsnap
