// Objects that serve as tables, which can be read and copied without a lookup for each key.
#pragma once

#include <algorithm>

#include "runtime/objects/own-properties.h"

namespace jsnap {

/// Its dictionary, if it has only names that are strings, with the attributes that an assignment gives. Else null.
inline Dictionary* plainTableOf(Object* object) {
  if (object->objectClass() != ObjectClass::Plain || !object->map()->isDictionary() || object->elements) return nullptr;
  const auto isPlain = [](const Dictionary::Entry& entry) {
    return !entry.key || (entry.attributes == attr::kDefault && !entry.key->isSymbol());
  };
  return std::ranges::all_of(object->dictionary()->usedEntries(), isPlain) ? object->dictionary() : nullptr;
}

/// Defines all of them in the target, if that is a plain object with no names yet.
inline bool adoptTable(Object* target, Dictionary* table) {
  // A smaller copy is better off with a map.
  constexpr uint32_t kFewestNames = 24;
  const Map* map = target->map();
  if (table->count < kFewestNames || map->objectClass != ObjectClass::Plain || map->isDictionary() ||
      map->propertyCount != 0 || (map->flags & Map::kNotExtensible) != 0)
    return false;
  Dictionary* copy = Dictionary::create(table->count + 1);
  for (const Dictionary::Entry& entry : table->usedEntries()) {
    if (entry.key) copy = copy->add(&*entry.key, entry.value, attr::kDefault);
  }
  makeDictionary(target);
  target->properties = copy;
  return true;
}

}  // namespace jsnap
