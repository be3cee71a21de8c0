// Atoms, symbols and property keys.
#include "runtime/objects/atom-table.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "runtime/base/options.h"
#include "runtime/heap/marker.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/lookup-caches.h"
#include "runtime/objects/vm.h"

namespace jsnap {
namespace {

template <class Char>
std::optional<uint32_t> arrayIndexOf(std::span<const Char> text) {
  constexpr size_t kMaxDigits = 10;
  if (text.empty() || text.size() > kMaxDigits || (text[0] == '0' && text.size() > 1)) return {};
  uint64_t index = 0;
  for (const Char digit : text) {
    if (digit < '0' || digit > '9') return {};
    index = index * 10 + (digit - '0');
  }
  return index <= PropertyKey::kMaxIndex ? std::optional<uint32_t>(index) : std::nullopt;
}

template <class Char>
[[gnu::cold]] [[gnu::noinline]] uint32_t entryHash(std::span<const Char> text, HashSeed seed) {
  return keyedHash(text, seed) | 0x80000000;
}

bool isLive(AtomTable::Entry entry) { return entry.atom != 0; }

template <class Char>
String* findIn(Field<AtomTable> table, std::span<const Char> text, uint32_t hash) {
  if (!table) return nullptr;
  if (table->seed != 0) hash = entryHash(text, table->seed);
  const AtomTable::Entry* entries = table->entries().data();
  const uint32_t mask = table->capacity - 1;
  for (uint32_t i = hash & mask; entries[i].hash != 0; i = (i + 1) & mask) {
    if (entries[i].hash != hash || entries[i].atom == 0) continue;
    auto* atom = atOffset<String>(entries[i].atom);
    const auto matches = [&](auto chars) { return std::equal(text.data(), text.data() + text.size(), chars.data()); };
    if (atom->length == text.size() && atom->visitChars(matches)) return atom;
  }
  return nullptr;
}

/// Once the table is large, a young collection looks only at the atoms made since the last one.
constinit thread_local bool areAtomsListed = false;

std::vector<uint32_t>& youngAtoms() {
  thread_local std::vector<uint32_t> list;
  return list;
}

void makeRoomForAtom() {
  Field<AtomTable>& table = roots().newAtoms;
  if (table && table->used * 2 < table->capacity) return;
  constexpr uint32_t kMinAtoms = 120;
  const auto entries = table->entries();
  AtomTable* larger =
      AtomTable::create(std::max<uint32_t>(kMinAtoms, std::count_if(entries.begin(), entries.end(), isLive) * 3 / 2));
  larger->addAll(&*table);
  table = larger;
}

/// `flat`, if given, has this text and may become the atom.
template <class Char>
String* intern(std::span<const Char> text, uint32_t hash, String* flat = nullptr) {
  if (String* found = findIn(roots().snapshotAtoms, text, hash)) return found;
  if (String* found = findIn(roots().newAtoms, text, hash)) return found;
  makeRoomForAtom();
  String* atom = flat != nullptr ? flat : String::create(text);
  atom->header |= Name::kAtom | (arrayIndexOf(text) ? uint32_t{Name::kIndex} : 0);
  atom->hash = hash;
  roots().newAtoms->add(atom);
  if (areAtomsListed) youngAtoms().push_back(offsetOf(atom));
  return atom;
}

}  // namespace

AtomTable* AtomTable::create(uint32_t count) {
  const uint32_t capacity = std::bit_ceil(2 * count + 2);
  auto* table = allocateCell<AtomTable>(size_t{capacity} * sizeof(Entry));
  table->capacity = capacity;
  return table;
}

AtomTable::Entry AtomTable::entryFor(String* atom) const {
  const uint32_t hash = seed == 0 ? atom->hash : atom->visitChars([&](auto text) { return entryHash(text, seed); });
  return {hash, offsetOf(atom)};
}

bool AtomTable::insert(Entry entry) {
  // An atom that dies and comes back takes its own tombstone. Its search went to the end of the run all the same.
  Entry* place = nullptr;
  uint32_t distance = 0;
  for (;; distance++) {
    Entry& slot = entries()[(entry.hash + distance) & (capacity - 1)];
    if (place == nullptr && !isLive(slot) && (slot.hash == entry.hash || slot.hash == 0)) place = &slot;
    if (slot.hash == 0) break;
  }
  used += place->hash == 0;
  *place = entry;
  return distance <= kLongestProbe;
}

void AtomTable::add(String* atom) {
  if (!insert(entryFor(atom))) reseed();
}

void AtomTable::remove(String* atom) {
  const Entry wanted = entryFor(atom);
  uint32_t index = wanted.hash;
  while (entries()[index & (capacity - 1)].atom != wanted.atom) index++;
  entries()[index & (capacity - 1)].atom = 0;
}

void sweepAtoms(const Marker& marker, bool onlyYoung) {
  constexpr uint32_t kLargeTable = 1 << 16;
  if (!roots().newAtoms) return;
  if (onlyYoung && areAtomsListed) {
    for (const uint32_t atom : youngAtoms()) {
      if (!marker.isLive(atom)) roots().newAtoms->remove(atOffset<String>(atom));
    }
  } else {
    for (AtomTable::Entry& entry : roots().newAtoms->entries()) {
      if (!marker.isLive(entry.atom)) entry.atom = 0;
    }
  }
  youngAtoms().clear();
  // A build moves the cells.
  areAtomsListed = !options.isBuilding && (roots().newAtoms->capacity >= kLargeTable || options.stressGc);
}

void AtomTable::addAll(AtomTable* source) {
  seed = source->seed;
  for (const Entry entry : source->entries()) {
    if (!isLive(entry)) continue;
    if (!insert(seed == source->seed ? entry : entryFor(atOffset<String>(entry.atom)))) reseed();
  }
}

[[gnu::cold]] void AtomTable::reseed() {
  std::vector<Entry> live;
  std::ranges::copy_if(entries(), std::back_inserter(live), isLive);
  do {
    seed = nextSeed(seed);
    used = 0;
    std::ranges::fill(entries(), Entry{});
  } while (!std::ranges::all_of(live, [&](Entry entry) { return insert(entryFor(atOffset<String>(entry.atom))); }));
}

String* atomize(Latin1Span text) { return intern(text, hashChars(text.data(), text.size())); }
String* atomize(WideSpan text) { return intern(text, hashChars(text.data(), text.size())); }

String* atomizeSlowly(String* string) {
  const uint32_t hash = string->contentHash();
  String* flat = string->is(CellKind::FlatString) ? string : nullptr;
  String* atom = string->visitChars([&](auto text) { return intern(text, hash, flat); });
  if (atom != string) {
    string->header |= Name::kForwarded;
    string->hash = offsetOf(atom);
    markCard(&string->hash);
  }
  return atom;
}

String* atom(AtomLiteral literal) {
  auto& known = LookupCaches::get().literals[literal.hash % std::size(LookupCaches::get().literals)];
  if (known.chars != literal.chars) [[unlikely]] {
    const Latin1Span text(reinterpret_cast<const uint8_t*>(literal.chars), literal.length);
    known = {literal.chars, offsetOf(intern(text, literal.hash))};
  }
  return atOffset<String>(known.atom);
}

Symbol* Symbol::create(String* description, uint32_t flags) {
  auto* symbol = allocateCell<Symbol>();
  symbol->header |= flags;
  const uint32_t ordinal = ++vm().saved.symbolCount;
  symbol->hash = hashChars(&ordinal, 1);
  symbol->description.init(description);
  return symbol;
}

Symbol* privateSlot(String* name) {
  if (Dictionary::Entry* entry = roots().privateSlots->find(name)) return entry->value.asSymbol();
  Symbol* symbol = Symbol::create(name, Name::kPrivate);
  roots().privateSlots = roots().privateSlots->add(name, symbol, 0);
  return symbol;
}

PropertyKey PropertyKey::parseIndex(String* digits) {
  return index(digits->visitChars([](auto text) { return arrayIndexOf(text).value_or(0); }));
}

PropertyKey PropertyKey::fromInteger(uint64_t integer) {
  return integer <= kMaxIndex ? index(integer) : fromString(numberToString(static_cast<double>(integer)));
}

PropertyKey PropertyKey::fromPrimitive(Value value) {
  if (value.isString()) return fromString(value.asString());
  if (value.isSymbol()) return value.asSymbol();
  const double number = value.asNumber();
  if (number >= 0 && number <= kMaxIndex && static_cast<uint32_t>(number) == number)
    return index(static_cast<uint32_t>(number));
  return fromString(numberToString(number));
}

Value PropertyKey::toValue() const { return isIndex() ? Value(numberToString(asIndex())) : name()->toValue(); }

}  // namespace jsnap
