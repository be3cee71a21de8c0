#include <algorithm>

#include "runtime/objects/map.h"

namespace jsnap {
namespace {

/// What Entry::next can count.
constexpr uint32_t kMaxCapacity = 1 << 23;

bool isEnumerated(const Dictionary::Entry& entry) {
  return (entry.attributes & attr::kEnumerable) != 0 && !entry.key->isSymbol();
}

}  // namespace

Dictionary* Dictionary::create(uint32_t count) {
  if (count > kMaxCapacity) fatal("an object has more than 8388608 named properties");
  const uint32_t capacity = std::bit_ceil(std::max(count, 4U));
  auto* dictionary = allocateCell<Dictionary>(capacity * (sizeof(Entry) + sizeof(uint32_t)));
  dictionary->capacity = capacity;
  return dictionary;
}

Dictionary* Dictionary::add(Name* name, Value value, Attributes attributes) {
  if (used == capacity) {
    Dictionary* rebuilt = create(std::max(count + 1, std::min(count + count / 2, kMaxCapacity)));
    rebuilt->inherited = inherited;
    for (const Entry& entry : usedEntries()) {
      if (entry.key) rebuilt = rebuilt->add(&*entry.key, entry.value, entry.attributes);
    }
    return rebuilt->add(name, value, attributes);
  }
  uint32_t& bucket = buckets()[name->hash & (capacity - 1)];
  Entry& entry = entries()[used];
  entry.key = name;
  entry.attributes = attributes;
  entry.next = bucket;
  entry.value.init(value);  // On the key's card.
  bucket = ++used;
  count++;
  enumerableCount += isEnumerated(entry);
  return this;
}

void Dictionary::remove(Entry* entry) {
  uint32_t& bucket = buckets()[entry->key->hash & (capacity - 1)];
  Entry* previous = &entries()[bucket - 1];
  if (previous == entry) {
    bucket = entry->next;
  } else {
    while (&entries()[previous->next - 1] != entry) previous = &entries()[previous->next - 1];
    previous->next = entry->next;
  }
  enumerableCount -= isEnumerated(*entry);
  count--;
  entry->key.init(nullptr);
  entry->value.init(Value::undefined());
}

}  // namespace jsnap
