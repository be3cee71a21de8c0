// The hash table of a WeakMap or a WeakSet: open addressing over WeakPairs. An empty pair's key is
// undefined, and that of a removed or collected one is the hole.
#pragma once

#include "runtime/objects/object.h"

namespace jsnap {

inline bool canBeHeldWeakly(Value value) {
  return value.isObject() || (value.isSymbol() && !value.asSymbol()->has(Name::kRegistered));
}

WeakPairs* createWeakPairs(uint32_t pairCount);

struct WeakTable : Object {
  HeapValue store;  // Undefined until the first key.

  /// The pair, or null. Any value may be asked for.
  HeapValue* find(Value key);
  void put(Value key, Value value);
  bool remove(Value key);
  /// Hashes every key again, in place.
  void rehash();
  /// Keys and values alternate, empty pairs included.
  std::span<HeapValue> pairs() const;
};

}  // namespace jsnap
