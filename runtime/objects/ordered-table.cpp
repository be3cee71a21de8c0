#include "runtime/objects/ordered-table.h"

#include <algorithm>

#include "runtime/objects/errors.h"

namespace jsnap {
namespace {

constexpr uint32_t kMinSlots = 8;

Array* createEntries(uint32_t valueCount) {
  Array* entries = Array::create(OrderedTable::kFirstEntry + valueCount);
  appendElement(entries, Value::undefined());
  appendElement(entries, Value::int32(OrderedTable::kFirstEntry));
  return entries;
}

uint32_t keyedHashOf(Value key, HashSeed seed) {
  if (key.isString()) return key.asString()->visitChars([seed](auto text) { return keyedHash(text, seed); });
  if (key.isBigInt()) {
    const auto* halves = reinterpret_cast<const uint32_t*>(key.asBigInt()->limbs());
    return keyedHash(std::span(halves, 2 * size_t{key.asBigInt()->limbCount}), seed);
  }
  return keyedHash(key.isSymbol() ? key.asSymbol()->hash : key.bits(), seed);
}

}  // namespace

uint32_t hashKeySlowly(Value key, HashSeed seed) {
  if (seed != 0) return keyedHashOf(key, seed);
  if (key.isObjectOrOddball() || key.isInt32()) return hashBits(key.bits());
  if (key.isString()) return key.asString()->contentHash();
  if (key.isSymbol()) return key.asSymbol()->hash;
  if (key.isBigInt()) return hashChars(key.asBigInt()->limbs(), key.asBigInt()->limbCount);
  // Doubles often differ only in their upper bits.
  return hashBits(key.bits() ^ key.bits() >> 32);
}

// No program can hold a private symbol, and all realms share it.
Value OrderedTable::deletedKey() { return privateSlot(atom("$deletedKey")); }

bool OrderedTable::equalByContent(Value left, Value right) { return strictlyEqual(left, right); }

Array* OrderedTable::entries() {
  if (entriesArray.isUndefined()) entriesArray = createEntries(0);
  return entriesArray.as<Array>();
}

[[gnu::always_inline]] inline bool OrderedTable::enter(uint32_t hash, uint32_t number) {
  Index& table = index();
  uint32_t at = hash;
  while (table.slots()[at & table.mask] != 0 && table.slots()[at & table.mask] != Index::kTombstone) at++;
  table.slots()[at & table.mask] = (hash & ~table.mask) | number;
  return at - hash <= kLongestProbe;
}

bool OrderedTable::tryReindex() {
  Index& table = index();
  std::fill_n(table.slots(), table.mask + 1, 0);
  const uint32_t step = width();
  for (uint32_t at = kFirstEntry, number = 1; at < store().length; at += step, number++) {
    const Value key = store().data()[at];
    const bool isDeleted = key.isSymbol() && key.asSymbol()->has(Name::kPrivate);
    if (!isDeleted && !enter(hashKey(key, table.seed), number)) return false;
  }
  return true;
}

void OrderedTable::reindex() {
  if (indexBytes.isUndefined()) return;
  index().layoutEpoch = vm().saved.layoutEpoch;
  while (!tryReindex()) index().seed = nextSeed(index().seed);
}

[[gnu::cold]] uint32_t OrderedTable::reseedAndHash(Value key) {
  index().seed = nextSeed(index().seed);
  reindex();
  return hashKey(key, index().seed);
}

void OrderedTable::replaceEntries(Array* successor) {
  store().data()[kSuccessor] = successor;
  entriesArray = successor;
}

void OrderedTable::rebuild() {
  const uint32_t live = count();
  const HashSeed seed = indexBytes.isUndefined() ? 0 : index().seed;
  const uint32_t step = width();
  // Entries, deleted ones included, fill at most half of the slots; a quarter of them are free after this.
  const uint32_t slotCount = std::max(kMinSlots, std::bit_ceil((live + live / 3 + 1) * 2));
  const uint32_t room = slotCount / 2 * step;
  if (entriesArray.isUndefined()) {
    entriesArray = createEntries(room);
  } else if (store().length != kFirstEntry + live * step) {
    Array* compacted = createEntries(room);
    const Value deleted = deletedKey();
    for (uint32_t at = kFirstEntry; at < store().length; at += step) {
      if (store().data()[at] == deleted) continue;
      for (uint32_t part = 0; part < step; part++) appendElement(compacted, store().data()[at + part]);
    }
    replaceEntries(compacted);
  } else {
    reserveElements(entries(), kFirstEntry + room);
  }
  indexBytes = Value::internal(Bytes::create(sizeof(Index) + slotCount * sizeof(uint32_t)));
  index().mask = slotCount - 1;
  index().count = live;
  index().seed = seed;
  index().layoutEpoch = vm().saved.layoutEpoch;
  if (live != 0) reindex();
}

Result<HeapValue*> OrderedTable::add(Value key, uint32_t hash) {
  const uint32_t step = width();
  if (index().count == kMaxCount)
    return throwRangeError(step == 2 ? "Map maximum size exceeded" : "Set maximum size exceeded");
  if (store().length - kFirstEntry > index().mask / 2 * step) {
    rebuild();
    hash = hashKey(key, index().seed);
  }
  Elements& values = store();
  HeapValue* entry = values.data() + values.length;
  values.length += step;
  entry[step - 1].init(Value::undefined());
  entry[0] = key;
  enter(hash, (values.length - kFirstEntry) >> (step - 1));
  index().count++;
  return entry;
}

void OrderedTable::removeFound(const Found& found) {
  const uint32_t step = width();
  const Value deleted = deletedKey();
  *found.slot = Index::kTombstone;
  found.entry[step - 1].init(Value::undefined());
  found.entry[0] = deleted;

  // So that a queue, which takes `keys().next()` and deletes it, does not pass the same dead entries each time.
  Elements& values = store();
  uint32_t firstLive = values.data()[kFirstLive].payload();
  while (firstLive < values.length && values.data()[firstLive] == deleted) firstLive += step;
  values.data()[kFirstLive].init(Value::number(firstLive));

  constexpr uint32_t kSparsest = 16;
  if (--index().count < index().mask / kSparsest / 2) rebuild();
}

void OrderedTable::copyFrom(OrderedTable* source) {
  if (source->count() == 0) return;
  Array* copy = Array::create(source->store().capacity);
  for (const Value value : source->store().span()) appendElement(copy, value);
  entriesArray = copy;
  indexBytes = Value::internal(Bytes::copyOf(&source->index(), source->indexBytes.as<Bytes>()->length));
}

void OrderedTable::clear() {
  if (indexBytes.isUndefined()) return;
  store().length = kFirstEntry;
  replaceEntries(createEntries(0));
  indexBytes = Value::undefined();
}

}  // namespace jsnap
