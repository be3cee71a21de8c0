// The storage of named properties: slots under a map, or a dictionary.
#include <algorithm>

#include "runtime/objects/array.h"
#include "runtime/objects/constant-fields.h"
#include "runtime/objects/has-instance.h"
#include "runtime/objects/own-properties.h"
#include "runtime/objects/property-cells.h"
#include "runtime/objects/prototype-elements.h"
#include "runtime/objects/transition-budget.h"
#include "runtime/objects/upcalls.h"

namespace jsnap {
namespace {

constexpr uint32_t kMaxComputedProperties = 24;

bool mayTransition(Object* object, KeyOrigin origin) {
  const Map* map = object->map();
  if (map->propertyCount >= Map::kMaxProperties) {
    const bool isLargeInstance = map->inlineSlots == Map::kMaxInlineSlots && object->prototype &&
                                 object->prototype != intrinsic(Intrinsic::ObjectPrototype);
    return isLargeInstance && origin == KeyOrigin::SourceText && map->propertyCount < Map::kMaxFields;
  }
  if (origin == KeyOrigin::SourceText) return true;
  const bool looksLikeTable =
      !object->prototype || map->propertyCount >= std::max<uint32_t>(kMaxComputedProperties, map->inlineSlots);
  return !looksLikeTable && spendTransition();
}

void noteIfIntercepting(Object* object, Name* name, Attributes attributes) {
  if ((object->map()->flags & Map::kPrototype) == 0 || (attributes & attr::kWritable) != 0 ||
      name->has(Name::kInterceptsStores))
    return;
  name->header |= Name::kInterceptsStores;
  invalidate({0, offsetOf(name)});
}

void noteIfHasInstance(Object* object, Name* name) {
  // Each realm's Function.prototype has the ordinary one.
  if (name != WELL_KNOWN(hasInstance) || !object->isCallable() || object == intrinsic(Intrinsic::FunctionPrototype))
    return;
  static_cast<Function*>(object)->code->header |= FunctionCode::kHasInstanceOverridden;
  static_cast<Function*>(object)->noteReshaping();
}

void setAttributes(Object* object, Dictionary::Entry* entry, Attributes attributes) {
  detachCell(entry);
  if (!entry->key->isSymbol()) {
    object->dictionary()->enumerableCount +=
        ((attributes & attr::kEnumerable) != 0) - ((entry->attributes & attr::kEnumerable) != 0);
  }
  entry->attributes = attributes;
  noteIfIntercepting(object, &*entry->key, attributes);
}

bool hasIndexedBehaviour(Object* object) {
  if (object->objectClass() == ObjectClass::StringWrapper &&
      static_cast<Wrapper*>(object)->primitive.as<Name>()->length == 0) {
    return hasElements(object);
  }
  return object->isExotic() || hasElements(object);
}

void prepareForHeirs(Object* object) {
  if ((object->map()->flags & Map::kPrototype) != 0) return;
  makeDictionary(object, Map::kPrototype | (hasExoticChain(object) ? Map::kExoticChain : 0));
  for (const Dictionary::Entry& entry : object->dictionary()->usedEntries()) {
    if (entry.key) noteIfIntercepting(object, &*entry.key, entry.attributes);
  }
  // So that the first element comes by the slow path.
  if (object->elements->capacity != 0 && !hasIndexedBehaviour(object)) object->elements->capacity = 0;
}

[[gnu::always_inline]] inline void makeRoomFor(Object* object, const Map* next) {
  ValueArray* old = object->outOfLineSlots();
  if (next->propertyCount <= next->inlineSlots + old->length) return;
  // The map shares its descriptors with those that objects like this one have gone on to.
  const uint32_t expected = next->descriptors->count - next->inlineSlots;
  ValueArray* larger = ValueArray::create(std::max({expected | 1, 2 * old->length + 1, 3U}));
  for (uint32_t i = 0; i < old->length; i++) larger->at(i).init(old->at(i));
  object->properties = larger;
}

}  // namespace

Object* Object::create(Map* map, Object* prototype) {
  makePrototype(prototype);
  return createRaw(map, prototype);
}

void Object::addSlot(Map* next, Value value) {
  makeRoomFor(this, next);
  setMap(next);
  slot(next->propertyCount - 1) = value;
}

bool appendProperties(Object* target, Object* source) {
  const uint32_t first = target->map()->propertyCount;
  const uint32_t count = source->map()->propertyCount;
  Map* joined = source->elements ? nullptr : joinedMap(target->map(), source->map());
  if (joined == nullptr) return false;
  makeRoomFor(target, joined);
  target->setMap(joined);
  for (uint32_t index = 0; index < count; index++) target->slot(first + index) = source->slot(index);
  return true;
}

void makeDictionary(Object* object, uint8_t extraFlags) {
  Map* map = object->map();
  RootKey key = rootKeyOf(map);
  key.flags |= Map::kDictionary | extraFlags;
  if (key.flags == map->flags) return;
  Map* next = rootMap(key);
  if (!map->isDictionary()) {
    Dictionary* dictionary = Dictionary::create(map->propertyCount + 1);
    for (uint32_t i = 0; i < map->propertyCount; i++) {
      const Attributes attributes = map->attributesAt(i);
      dictionary =
          dictionary->add(map->keyAt(i), (attributes & attr::kVirtual) != 0 ? Value() : object->slot(i), attributes);
    }
    for (uint32_t i = 0; i < map->inlineSlots; i++) object->inlineSlots()[i].init(Value::undefined());
    object->properties = dictionary;
  }
  object->setMap(next);
}

void makePrototypeSlowly(Object* object) {
  prepareForHeirs(object);
  if (hasIndexedBehaviour(object) || hasExoticChain(object)) notePrototypeElements(object);
  if (hasExoticChain(object) || object->objectClass() == ObjectClass::TypedArray)
    breakProtector(Protector::NoExoticPrototypes);
}

void setPrototype(Object* heir, Object* prototype) {
  const bool isPlainLeaf = heir->objectClass() == ObjectClass::Plain && (heir->map()->flags & Map::kPrototype) == 0;
  if (isPlainLeaf && prototype != nullptr && hasExoticChain(prototype)) {
    prepareForHeirs(prototype);
    makeDictionary(heir, Map::kExoticChain);
    makeSparse(heir);
  } else {
    makePrototype(prototype);
  }
  heir->prototype = prototype;
}

void addNamed(Object* object, Name* name, Value value, Attributes attributes, KeyOrigin origin) {
  noteIfHasInstance(object, name);
  if (Map* map = object->map(); !map->isDictionary()) {
    Map* next = map->findTransition(name, attributes);
    if (next == nullptr &&
        mayTransition(object, name->isSymbol() && name->has(Name::kPrivate) ? KeyOrigin::SourceText : origin)) {
      next = map->transition(name, attributes);
    }
    if (next != nullptr) return object->addSlot(next, value);
    makeDictionary(object);
  }
  Dictionary* dictionary = object->dictionary();
  noteShadowing(dictionary, name);
  noteIfIntercepting(object, name, attributes);
  if (Dictionary* grown = dictionary->add(name, value, attributes); grown != dictionary) object->properties = grown;
}

void writeOwn(const OwnProperty& property, Value value) {
  if ((property.attributes & attr::kInCell) != 0) return writeCell(property.place->as<PropertyCell>(), value);
  *property.place = value;
}

void replaceNamed(Object* object, Name* name, Value value, Attributes attributes) {
  noteOverwrite(name);
  const OwnProperty current = findNamed(object, name);
  if ((current.attributes & ~attr::kInCell) == attributes) {
    if (current.isVirtual()) return;
    // A cell's accessor is a constant to machine code.
    if (!current.isAccessor() || (current.attributes & attr::kInCell) == 0) return writeOwn(current, value);
  }
  makeDictionary(object);
  Dictionary::Entry* entry = object->dictionary()->find(name);
  setAttributes(object, entry, attributes);
  entry->value = value;
}

void removeNamed(Object* object, Name* name) {
  noteOverwrite(name);
  if (Map* map = object->map(); !map->isDictionary()) {
    const uint32_t last = map->propertyCount - 1;
    if (map->keyAt(last) == name && (map->attributesAt(last) & attr::kVirtual) == 0) {
      object->slot(last).init(Value::undefined());
      return object->setMap(&*map->parent);
    }
    makeDictionary(object);
  }
  Dictionary::Entry* entry = object->dictionary()->find(name);
  detachCell(entry);
  object->dictionary()->remove(entry);
}

void restrictNamed(Object* object, Attributes removed) {
  for (Dictionary::Entry& entry : object->dictionary()->usedEntries()) {
    if (!entry.key || entry.key->has(Name::kPrivate) || (entry.attributes & removed) == 0) continue;
    setAttributes(object, &entry, entry.attributes & ~(removed | attr::kInCell));
  }
}

bool mayBeIntercepted(const Name* name) {
  return !name->has(Name::kPrivate) && (name->has(Name::kInterceptsStores) || !holds(Protector::NoExoticPrototypes));
}

bool mayBeNumeric(Name* name) {
  if (name->isSymbol() || name->length == 0) return false;
  const char16_t first = static_cast<String*>(name)->at(0);
  return (first >= '0' && first <= '9') || first == '-' || first == 'I' || first == 'N';
}

}  // namespace jsnap
