#include "runtime/builtins/weak/weak-table.h"

#include <algorithm>
#include <vector>

#include "runtime/objects/ordered-table.h"

namespace jsnap {
namespace {

// The prefix of the WeakPairs.
constexpr uint32_t kUsed = 0;  // Pairs that are not empty.
constexpr uint32_t kLayoutEpoch = 1;

Value currentEpoch() { return Value::int32(static_cast<int32_t>(vm().saved.layoutEpoch)); }

/// The first pair on the key's way for which `stops` holds.
template <class Stops>
HeapValue* probe(std::span<HeapValue> pairs, Value key, Stops stops) {
  const size_t mask = pairs.size() / 2 - 1;
  size_t at = (key.isSymbol() ? key.asSymbol()->hash : hashBits(key.bits())) & mask;
  while (!stops(pairs[2 * at])) at = (at + 1) & mask;
  return &pairs[2 * at];
}

void insert(WeakTable* table, Value key, Value value) {
  HeapValue* pair = probe(table->pairs(), key, [](Value held) { return held.isOddball(); });
  HeapValue& used = table->store.as<WeakPairs>()->at(kUsed);
  if (pair->isUndefined()) used.init(Value::int32(used.asInt32() + 1));
  pair[0] = key;
  pair[1] = value;
}

void refill(WeakTable* table, std::span<const Value> pairs) {
  table->store.as<WeakPairs>()->at(kUsed).init(Value::int32(0));
  table->store.as<WeakPairs>()->at(kLayoutEpoch).init(currentEpoch());
  for (size_t i = 0; i < pairs.size(); i += 2) {
    if (!pairs[i].isOddball()) insert(table, pairs[i], pairs[i + 1]);
  }
}

void resize(WeakTable* table) {
  const std::span<HeapValue> old = table->pairs();
  uint32_t live = 0;
  for (size_t i = 0; i < old.size(); i += 2) live += !old[i].isOddball();
  table->store = Value::internal(createWeakPairs(std::bit_ceil(live * 2 + 4)));
  refill(table, {static_cast<const Value*>(old.data()), old.size()});
}

}  // namespace

WeakPairs* createWeakPairs(uint32_t pairCount) {
  const uint32_t length = WeakPairs::kPrefix + 2 * pairCount;
  auto* pairs = allocateCell<WeakPairs>(size_t{length} * sizeof(Value));
  pairs->length = length;
  return pairs;
}

std::span<HeapValue> WeakTable::pairs() const {
  if (store.isUndefined()) return {};
  auto* all = store.as<WeakPairs>();
  return {all->data() + WeakPairs::kPrefix, all->length - WeakPairs::kPrefix};
}

HeapValue* WeakTable::find(Value key) {
  if (store.isUndefined() || !canBeHeldWeakly(key)) return nullptr;
  if (store.as<WeakPairs>()->at(kLayoutEpoch) != currentEpoch()) [[unlikely]]
    rehash();
  HeapValue* pair = probe(pairs(), key, [key](Value held) { return held == key || held.isUndefined(); });
  return pair->isUndefined() ? nullptr : pair;
}

void WeakTable::put(Value key, Value value) {
  if (HeapValue* pair = find(key)) {
    pair[1] = value;
    return;
  }
  const size_t capacity = pairs().size() / 2;
  if (capacity == 0 || store.as<WeakPairs>()->at(kUsed).payload() >= capacity / 4 * 3) resize(this);
  insert(this, key, value);
}

bool WeakTable::remove(Value key) {
  HeapValue* pair = find(key);
  if (pair == nullptr) return false;
  pair[0].init(Value::hole());
  pair[1].init(Value::undefined());
  return true;
}

void WeakTable::rehash() {
  if (store.isUndefined()) return;
  const std::vector<Value> saved(pairs().begin(), pairs().end());
  for (HeapValue& value : pairs()) value.init(Value::undefined());
  refill(this, saved);
}

}  // namespace jsnap
