#include "runtime/interpreter/inline-caches.h"

#include <algorithm>
#include <cstdio>

#include "runtime/base/options.h"
#include "runtime/objects/constant-fields.h"
#include "runtime/objects/errors.h"
#include "runtime/objects/property-cells.h"
#include "runtime/objects/virtual-properties.h"

namespace jsnap {
namespace {

constexpr Lookup kGeneric{Lookup::Kind::Generic, {}};

struct Entry {
  CacheKind kind;
  Map* map;
  uint32_t index = 0;
  Cell* target = nullptr;
  Object* prototype = nullptr;
};

/// Writes only what changes, so that a snapshot's page stays shared.
void assign(Cache& cache, const Entry& entry) {
  const auto index = static_cast<uint16_t>(entry.index);
  if (cache.kind == entry.kind && cache.map == entry.map && cache.index == index && cache.target == entry.target &&
      cache.prototype == entry.prototype)
    return;
  cache.kind = entry.kind;
  cache.map = entry.map;
  cache.index = index;
  cache.target = entry.target;
  cache.prototype = entry.prototype;
}

void setFlag(Cache& cache, uint8_t flag) {
  if ((cache.flags & flag) == 0) cache.flags |= flag;
}

/// Whether the new entry takes this one's place: it is empty, stale, or about the same receivers.
bool replaces(const Entry& entry, const Cache& old) {
  if (old.kind == CacheKind::Empty) return true;
  if (old.map != entry.map) return false;
  return old.kind != CacheKind::Inherited || old.prototype == entry.prototype || !old.target;
}

bool isMirrored(const Cache& cache, const Name* name) {
  return cache.kind == CacheKind::InlineField && cache.index < Map::kMirroredKeys &&
         cache.map->inlineKeys[cache.index] == name;
}

void giveUpOnMaps(Cache& cache, const Name* name, bool maySameSlot) {
  const std::span<Cache> entries = static_cast<Caches&>(*cache.target).span();
  for (const Cache& candidate : entries) {
    const auto agrees = [&](const Cache& other) { return isMirrored(other, name) && other.index == candidate.index; };
    if (maySameSlot && std::count_if(entries.begin(), entries.end(), agrees) >= 2) {
      cache.flags |= Cache::kSawOtherSlot;
      return assign(cache, {CacheKind::SameSlot, nullptr, candidate.index});
    }
  }
  assign(cache, {CacheKind::Megamorphic, nullptr});
}

void trace(const Cache& cache, CacheKind before, Name* name) {
  const auto word = [](CacheKind kind) {
    switch (kind) {
      case CacheKind::Empty: return "empty";
      case CacheKind::SameSlot: return "same-slot";
      case CacheKind::Polymorphic: return "polymorphic";
      case CacheKind::Megamorphic: return "megamorphic";
      default: return "monomorphic";
    }
  };
  std::fprintf(stderr, "[ic] site %x .%s: %s -> %s\n", offsetOf(&cache),
               describeValue(name->toValue())->toUtf8().c_str(), word(before), word(cache.kind));
}

void addEntry(Cache& cache, const Entry& entry, const Name* name, bool maySameSlot) {
  if (cache.kind == CacheKind::Megamorphic) return;
  if (cache.kind == CacheKind::SameSlot) return setFlag(cache, Cache::kSawOtherSlot);
  if (cache.kind != CacheKind::Polymorphic) {
    if (replaces(entry, cache)) return assign(cache, entry);
    if (maySameSlot && isMirrored(cache, name) && entry.map->inlineKeys[cache.index] == name) {
      return assign(cache, {CacheKind::SameSlot, nullptr, cache.index});
    }
    Caches* list = Caches::create(kMaxPolymorphism);
    list->data()[0] = cache;
    assign(cache, {CacheKind::Polymorphic, nullptr, 0, list});
  }
  for (Cache& old : static_cast<Caches&>(*cache.target).span()) {
    if (replaces(entry, old)) return assign(old, entry);
  }
  giveUpOnMaps(cache, name, maySameSlot);
}

void learn(Cache& cache, const Entry& entry, Name* name, bool maySameSlot = true) {
  stats.cacheMisses++;
  const CacheKind before = cache.kind;
  addEntry(cache, entry, name, maySameSlot);
  if (options.traceIc && cache.kind != before) trace(cache, before, name);
}

/// Whether the site goes by the tables. Machine code does so for any with several entries.
bool usesTables(const Cache& cache) {
  return cache.kind == CacheKind::Megamorphic || cache.kind == CacheKind::SameSlot ||
         cache.kind == CacheKind::Polymorphic;
}

void teachTables(Object* object, const Entry& entry, Name* name) {
  const uint64_t shape = LookupCaches::shapeOf(object);
  const uint32_t handler = entry.kind == CacheKind::Inherited ? offsetOf(entry.target)
                                                              : static_cast<uint32_t>(entry.kind) << 16 | entry.index;
  LookupCaches::loadEntry(shape, name) = {shape, offsetOf(name), handler};
}

void learnLoad(Cache& cache, Object* object, const Entry& entry, Name* name) {
  learn(cache, entry, name);
  if (object != nullptr && usesTables(cache) && !entry.map->isDictionary()) teachTables(object, entry, name);
}

void learnStore(Cache& cache, const Entry& entry, Name* name, bool maySameSlot = true) {
  learn(cache, entry, name, maySameSlot);
  if (!usesTables(cache)) return;
  LookupCaches::probe(LookupCaches::get().stores, offsetOf(entry.map), name) = {
      offsetOf(entry.map), offsetOf(name), offsetOf(entry.target), entry.kind, static_cast<uint16_t>(entry.index)};
}

Entry fieldEntry(Map* map, const OwnProperty& property) {
  if (map->isDictionary()) return {CacheKind::DictionaryField, map, property.index};
  if (property.isAccessor()) return {CacheKind::OwnAccessor, map, property.index};
  if (property.index < map->inlineSlots) return {CacheKind::InlineField, map, property.index};
  return {CacheKind::OutOfLineField, map, property.index - map->inlineSlots};
}

Lookup generic(Cache& cache) {
  setFlag(cache, Cache::kSawAccessor);
  return kGeneric;
}

Lookup accessorLookup(Cache& cache, Field<Object> function) {
  setFlag(cache, Cache::kSawAccessor);
  return {Lookup::Kind::Accessor, function ? Value(&*function) : Value::undefined()};
}

/// `object` is null for a primitive.
Lookup loadInherited(Cache& cache, Object* object, Map* map, Object* prototype, Name* name) {
  PropertyCell* cell = name->has(Name::kBrandChecked) ? nullptr : inheritedCell(prototype, name);
  if (cell == nullptr) return generic(cache);
  const Entry entry = map->isDictionary()
                          ? Entry{CacheKind::DictionaryField, map,
                                  cache.kind == CacheKind::DictionaryField ? cache.index : 0U, cell, prototype}
                          : Entry{CacheKind::Inherited, map, 0, cell, prototype};
  learnLoad(cache, object, entry, name);
  if (cell->state == PropertyCell::State::Accessor) return accessorLookup(cache, cell->value.as<Accessor>()->getter);
  return {Lookup::Kind::Data, cell->value};
}

Lookup loadFromPrimitive(Cache& cache, Value receiver, Name* name) {
  if (receiver.isOddball() && !receiver.isBoolean()) return generic(cache);
  setFlag(cache, Cache::kSawPrimitive);
  Map* map = receiver.isString() ? &*roots().stringMap : &*roots().otherPrimitiveMap;
  if (!receiver.isString() || name != COMMON_ATOM(length))
    return loadInherited(cache, nullptr, map, prototypeOfPrimitive(receiver), name);
  learn(cache, {CacheKind::StringLength, map}, name);
  return {Lookup::Kind::Data, Value::number(receiver.asString()->length)};
}

Lookup loadVirtual(Cache& cache, Object* object, Name* name) {
  if (object->objectClass() == ObjectClass::Error) return generic(cache);
  Entry entry{CacheKind::Megamorphic, object->map()};
  if (object->objectClass() == ObjectClass::Array) entry.kind = CacheKind::ArrayLength;
  if (object->isCallable() && name == COMMON_ATOM(prototype)) entry.kind = CacheKind::FunctionPrototype;
  // `lastIndex` lies where a plain object has its first slot.
  if (object->objectClass() == ObjectClass::RegExp && !entry.map->isDictionary()) entry.kind = CacheKind::InlineField;
  if (entry.kind != CacheKind::Megamorphic && !entry.map->isDictionary()) {
    learnLoad(cache, object, entry, name);
  } else if (cache.kind == CacheKind::Empty) {
    cache.kind = CacheKind::Megamorphic;
  } else {
    setFlag(cache, Cache::kIncomplete);
  }
  if (object->isCallable() && name != COMMON_ATOM(prototype) && !entry.map->isDictionary())
    teachTables(object, {name == COMMON_ATOM(name) ? CacheKind::FunctionName : CacheKind::FunctionLength, entry.map},
                name);
  return {Lookup::Kind::Data, *readVirtual(object, name)};
}

Lookup storeOwn(Cache& cache, Object* object, const OwnProperty& property, Name* name, Value value, StoreMode mode) {
  const bool defines = mode == StoreMode::Define;
  Map* map = object->map();
  if (property.isAccessor() && !defines) {
    if (!map->isDictionary()) learnStore(cache, fieldEntry(map, property), name);
    return accessorLookup(cache, property.value().as<Accessor>()->setter);
  }
  if (property.isVirtual() && property.isWritable() && !defines && object->objectClass() == ObjectClass::RegExp &&
      !map->isDictionary()) {
    if (cache.kind != CacheKind::Megamorphic) learnStore(cache, {CacheKind::InlineField, map}, name);
    static_cast<RegExpBase*>(object)->lastIndex = value;
    return {Lookup::Kind::Data, {}};
  }
  if (!property.isWritable() || property.isVirtual() ||
      (defines && (property.attributes != attr::kDefault || name->has(Name::kBrandChecked))))
    return generic(cache);
  if ((property.attributes & attr::kInCell) != 0) {
    const auto* cell = property.place->as<PropertyCell>();
    if (!cell->mutated || cell->protectors != 0) return generic(cache);
  }
  if (name->has(Name::kTakenForConstant)) return kGeneric;
  noteOverwrite(name);
  learnStore(cache, fieldEntry(map, property), name, !defines);
  // The table serves definitions too, which must reset the attributes.
  if (property.attributes != attr::kDefault)
    LookupCaches::probe(LookupCaches::get().stores, offsetOf(map), name).map = 0;
  writeOwn(property, value);
  return {Lookup::Kind::Data, {}};
}

Lookup storeIntercepted(Cache& cache, Object* object, Name* name) {
  PropertyCell* cell = inheritedCell(object->prototype.get(), name);
  if (cell == nullptr || cell->state != PropertyCell::State::Accessor) return generic(cache);
  if (!object->map()->isDictionary())
    learnStore(cache, {CacheKind::Inherited, object->map(), 0, cell, object->prototype.get()}, name);
  return accessorLookup(cache, cell->value.as<Accessor>()->setter);
}

}  // namespace

Lookup loadAndLearn(Cache& cache, Value receiver, Name* name) {
  if (!receiver.isObject()) return loadFromPrimitive(cache, receiver, name);
  Object* object = receiver.asObject();
  if (const Value getter = getterByEntries(cache, receiver, name); getter.isObject()) {
    setFlag(cache, Cache::kSawAccessor);
    return {Lookup::Kind::Accessor, getter};
  }
  if (isExoticFor(object, name)) return generic(cache);
  const OwnProperty property = findNamed(object, name);
  if (!property) return loadInherited(cache, object, object->map(), object->prototype.get(), name);
  if (property.isVirtual()) return loadVirtual(cache, object, name);
  learnLoad(cache, object, fieldEntry(object->map(), property), name);
  if (property.isAccessor()) return accessorLookup(cache, property.value().as<Accessor>()->getter);
  return {Lookup::Kind::Data, property.value()};
}

bool interceptsAdd(Object* object, Name* name) {
  if (!mayInterceptAdd(object, name)) return false;
  return inheritedCell(object->prototype.get(), name) == nullptr || mayInterceptAdd(object, name);
}

Lookup storeAndLearn(Cache& cache, Value receiver, Name* name, Value value, StoreMode mode, KeyOrigin origin) {
  if (!receiver.isObject() || isExoticFor(receiver.asObject(), name)) return generic(cache);
  Object* object = receiver.asObject();
  if (const OwnProperty property = findNamed(object, name)) return storeOwn(cache, object, property, name, value, mode);
  if (mode != StoreMode::Define && name->has(Name::kBrandChecked)) return generic(cache);
  if (mode != StoreMode::Define && interceptsAdd(object, name)) return storeIntercepted(cache, object, name);
  Map* map = object->map();
  // These may end an assumption.
  const Field<Dictionary> inherited = map->isDictionary() ? object->dictionary()->inherited : Field<Dictionary>{};
  const bool isWatched = name == WELL_KNOWN(hasInstance) || (inherited && inherited->find(name) != nullptr);
  if (isWatched || (map->flags & Map::kNotExtensible) != 0 || !hasRoomForName(object)) return generic(cache);
  addNamed(object, name, value, attr::kDefault, origin);
  if (!object->map()->isDictionary()) {
    learnStore(cache, {CacheKind::Add, map, map->propertyCount, object->map()}, name, false);
  } else if (!name->has(Name::kTakenForConstant)) {
    // The entry serves to overwrite too.
    noteOverwrite(name);
    learnStore(cache, {CacheKind::DictionaryField, object->map(), object->dictionary()->used - 1}, name, false);
  }
  return {Lookup::Kind::Data, {}};
}

[[clang::preserve_most]] void addSlotSlowly(Object* object, uint32_t map, Value value) {
  object->addSlot(atOffset<Map>(map), value);
}

Result<> assignNamed(Object* object, Name* name, Value value) {
  Cache tables{.kind = CacheKind::Megamorphic};
  if (storePolymorphically(tables, object, name, value, StoreMode::Strict) ||
      storeAndLearn(tables, object, name, value, StoreMode::Strict, KeyOrigin::Computed).kind == Lookup::Kind::Data)
    return {};
  return setOrThrow(object, name, value);
}

void addCacheEntry(Cache& cache, const Cache& entry, const Name* name, bool maySameSlot) {
  addEntry(cache, {entry.kind, entry.map.get(), entry.index, entry.target.get(), entry.prototype.get()}, name,
           maySameSlot);
}

Cache& cacheForKey(Cache* pair, Name* name) {
  Cache& key = pair[1];
  if (key.kind == CacheKind::Empty && pair[0].kind == CacheKind::Empty) {
    key.kind = CacheKind::Key;
    key.target = name;
  } else if (key.target != name && (key.kind != CacheKind::Megamorphic || pair[0].kind != CacheKind::Megamorphic)) {
    key.kind = CacheKind::Megamorphic;
    key.target.init(nullptr);
    assign(pair[0], {CacheKind::Megamorphic, nullptr});
  }
  return pair[0];
}

}  // namespace jsnap
