#include <algorithm>

#include "runtime/base/options.h"
#include "runtime/objects/map.h"
#include "runtime/objects/vm.h"

namespace jsnap {
namespace {

/// What Entry::next can count.
constexpr uint32_t kMaxCapacity = 1 << 23;
/// By chance, fewer than one bucket in 10^14 is longer.
constexpr uint32_t kLongestBucket = 16;
/// Copies into larger tables count too.
constexpr uint32_t kManyCacheEntries = 100'000;

[[gnu::noinline]] Dictionary* copyWithRoom(Dictionary* old) {
  Dictionary* copy = Dictionary::create(std::max(old->count + 1, std::min(old->count + old->count / 2, kMaxCapacity)));
  copy->header |= old->header & Dictionary::kCache;
  copy->inherited = old->inherited;
  copy->seed = old->seed;
  for (const Dictionary::Entry& entry : old->usedEntries()) {
    if (entry.key) copy = copy->add(&*entry.key, entry.value, entry.attributes);
  }
  return copy;
}

}  // namespace

Dictionary* Dictionary::create(uint32_t count) {
  if (count > kMaxCapacity) fatal("a table of names is too large");
  const uint32_t capacity = std::bit_ceil(std::max(count, 4U));
  auto* dictionary = allocateCell<Dictionary>(capacity * (sizeof(Entry) + sizeof(Bucket)));
  dictionary->capacity = capacity;
  return dictionary;
}

Dictionary* Dictionary::createCache(uint32_t count) {
  Dictionary* dictionary = create(count);
  dictionary->header |= kCache;
  return dictionary;
}

// A build holds maps and cells in memory that the collector does not see.
bool Dictionary::areCachesWeak() {
  return !options.isBuilding && (vm().cacheEntriesMade > kManyCacheEntries || options.stressGc);
}

[[gnu::always_inline]] inline bool Dictionary::link(Entry& entry) {
  Bucket& bucket = bucketOf(&*entry.key);
  entry.next = bucket.first;
  bucket.first = &entry - entries() + 1;
  return ++bucket.length <= kLongestBucket;
}

[[gnu::cold]] [[gnu::noinline]] void Dictionary::reseed() {
  do {
    seed = nextSeed(seed);
    std::fill_n(buckets(), capacity, Bucket{});
  } while (!std::ranges::all_of(usedEntries(), [&](Entry& entry) { return !entry.key || link(entry); }));
}

Dictionary* Dictionary::add(Name* name, Value value, Attributes attributes) {
  if (used == capacity) [[unlikely]]
    return copyWithRoom(this)->add(name, value, attributes);
  if (has(kCache) && vm().cacheEntriesMade <= kManyCacheEntries) vm().cacheEntriesMade++;
  Entry& entry = entries()[used++];
  entry.key = name;
  entry.attributes = attributes;
  entry.value.init(value);  // On the key's card.
  count++;
  enumerableCount += isEnumerated(name, attributes);
  if (!link(entry)) reseed();
  return this;
}

void Dictionary::remove(Entry* entry) {
  Bucket& bucket = bucketOf(&*entry->key);
  bucket.length--;
  Entry* previous = &entries()[bucket.first - 1];
  if (previous == entry) {
    bucket.first = entry->next;
  } else {
    while (&entries()[previous->next - 1] != entry) previous = &entries()[previous->next - 1];
    previous->next = entry->next;
  }
  enumerableCount -= isEnumerated(&*entry->key, entry->attributes);
  count--;
  entry->key.init(nullptr);
  entry->value.init(Value::undefined());
}

}  // namespace jsnap
