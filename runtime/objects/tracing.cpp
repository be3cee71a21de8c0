// The collector's view of cells: following their references, and clearing the weak ones.
#include <array>
#include <cstring>
#include <ranges>
#include <unordered_map>

#include "runtime/heap/marker.h"
#include "runtime/objects/layout.h"
#include "runtime/objects/lookup-caches.h"

namespace jsnap {
namespace {

void listOnce(std::vector<uint32_t>& cells, const Cell* cell) {
  if (cells.empty() || cells.back() != offsetOf(cell)) cells.push_back(offsetOf(cell));
}

template <class Derived>
class MarkingVisitor : public FieldVisitor<Derived> {
 public:
  explicit MarkingVisitor(Marker& marker) : marker_(marker) {}

  void reference(uint32_t offset) { marker_.mark(offset); }
  void observed(Cell* observer, uint32_t offset) {
    if (!marker_.isLive(offset)) listOnce(*marker_.weakTables, observer);
  }
  void foundThrough(uint32_t observed, uint32_t offset) {
    if (marker_.isLive(observed)) marker_.mark(offset);
  }
  void weakPairs(WeakPairs* table) {
    this->values(table->data(), WeakPairs::kPrefix);
    marker_.weakTables->push_back(offsetOf(table));
  }
  void cacheEntries(Dictionary* cache) {
    if (!Dictionary::areCachesWeak()) return this->entries(cache);
    for (Dictionary::Entry& entry : cache->usedEntries()) {
      if (!entry.key) continue;
      marker_.mark(entry.key.offset);
      // Nothing else holds a cell that watches for a protector.
      const auto* cell = entry.value.as<PropertyCell>();
      if (cell->is(CellKind::PropertyCell) && cell->protectors != 0) marker_.mark(offsetOf(cell));
    }
    marker_.weakTables->push_back(offsetOf(cache));
  }

 private:
  Marker& marker_;
};

struct WholeCellVisitor : MarkingVisitor<WholeCellVisitor> {
  using MarkingVisitor::MarkingVisitor;
};

template <class T, class Visit>
void forEachOnDirtyCards(std::span<T> items, Visit visit) {
  // Items are as aligned as they are long, so none straddles two cards.
  static_assert(kCellAlignment % sizeof(T) == 0);
  for (size_t index = 0; index < items.size();) {
    const uint32_t offset = offsetOf(&items[index]);
    const size_t end = std::min(items.size(), index + (kCardSize - offset % kCardSize) / sizeof(T));
    if (cardAt(offset) != 0) {
      for (; index < end; index++) visit(items[index]);
    }
    index = end;
  }
}

struct DirtyCardVisitor : MarkingVisitor<DirtyCardVisitor> {
  using MarkingVisitor::MarkingVisitor;
  static void each(auto items, auto visit) { forEachOnDirtyCards(items, visit); }
};

struct ListingVisitor : FieldVisitor<ListingVisitor> {
  void reference(uint32_t offset) const {
    if (offset >= heapBlocks.start) found.cells.push_back(offset);
  }
  void observed(Cell* observer, uint32_t offset) const {
    if (offset >= heapBlocks.start) listOnce(found.observers, observer);
  }
  void foundThrough(uint32_t observed, uint32_t offset) const {
    if (observed < heapBlocks.start) reference(offset);
  }
  void elements(uint32_t offset) const {
    if (offset >= heapBlocks.start) found.cells.push_back(cellOfElements(offset));
  }
  static void each(auto items, auto visit) { forEachOnDirtyCards(items, visit); }

  FoundRoots& found;
};

/// For the main loop: all of it is inlined, and it reads no cell that has not been prefetched.
struct DrainingVisitor : FieldVisitor<DrainingVisitor> {
  /// Tags an entry as Elements, whose cell is not known, nor marked, until their header is read.
  static constexpr uint32_t kElements = 1;

  [[gnu::always_inline]] void reference(uint32_t offset) { marker.mark(offset); }
  [[gnu::always_inline]] void elements(uint32_t offset) {
    if (!marker.isLive(offset)) marker.push(offset | kElements);
  }
  [[gnu::always_inline]] void rarerCell(Cell* cell) {
    Marker copy = marker;
    WholeCellVisitor(copy).rarerCell(cell);
    marker = copy;
  }

  Marker marker;
};

template <class Visit>
void forEachWeakPair(uint32_t tableOffset, Visit visit) {
  auto* table = atOffset<WeakPairs>(tableOffset);
  if (!table->is(CellKind::WeakPairs)) return;
  for (uint32_t i = WeakPairs::kPrefix; i + 1 < table->length; i += 2) {
    if (table->at(i).isCell()) visit(table->at(i), table->at(i + 1));
  }
}

/// Shows pairs of cells of which the second lives if the first does.
template <class Visit>
void forEachEphemeron(uint32_t table, Visit visit) {
  forEachWeakPair(table, [&](Value key, Value value) {
    if (value.isCell()) visit(key.payload(), value.payload());
  });
  if (!atOffset<Cell>(table)->is(CellKind::Caches)) return;
  for (const Cache& cache : atOffset<Caches>(table)->span()) visit(cache.prototype.offset, cache.target.offset);
}

/// Whether any value was unmarked, though its key was not.
bool markValuesOfLiveKeys(Marker& marker) {
  bool foundAny = false;
  for (size_t next = 0; next < marker.weakTables->size(); next++) {
    forEachEphemeron((*marker.weakTables)[next], [&](uint32_t key, uint32_t value) {
      if (marker.isLive(key)) marker.mark(value);
    });
    if (marker.isEmpty()) continue;
    foundAny = true;
    scanMarkedCells(marker, UINT32_MAX);
  }
  return foundAny;
}

/// A few rounds mostly settle them. After that, values wait under their unmarked keys, which keeps a chain linear.
void markEphemerons(Marker& marker) {
  constexpr int kRounds = 4;
  for (int round = 0; round < kRounds; round++) {
    if (!markValuesOfLiveKeys(marker)) return;
  }
  std::unordered_multimap<uint32_t, uint32_t> waiting;
  WholeCellVisitor visitor(marker);
  for (size_t next = 0; next < marker.weakTables->size(); next++) {
    forEachEphemeron((*marker.weakTables)[next], [&](uint32_t key, uint32_t value) {
      if (marker.isLive(value)) return;
      if (marker.isLive(key)) return marker.mark(value);
      waiting.emplace(key, value);
    });
    while (!marker.isEmpty()) {
      const uint32_t cell = marker.pop();
      for (auto [entry, end] = waiting.equal_range(cell); entry != end; ++entry) marker.mark(entry->second);
      visitor.visitFields(atOffset<Cell>(cell));
    }
  }
}

void dropUnusedEntries(const Marker& marker, Dictionary* cache) {
  for (Dictionary::Entry& entry : cache->usedEntries()) {
    if (entry.key && !marker.isLive(entry.value.payload())) cache->remove(&entry);
  }
}

/// The first cell of an entry is null only if that is empty.
void sweepLookupCaches(const Marker& marker) {
  const auto sweep = [&](auto& table, auto cellsOf) {
    for (auto& entry : table) {
      if (cellsOf(entry)[0] != 0 &&
          !std::ranges::all_of(cellsOf(entry), [&](uint32_t cell) { return marker.isLive(cell); }))
        entry = {};
    }
  };
  LookupCaches& caches = LookupCaches::get();
  sweep(caches.loads, [](const auto& entry) {
    return std::array{entry.name, static_cast<uint32_t>(entry.shape), static_cast<uint32_t>(entry.shape >> 32),
                      entry.handler};
  });
  sweep(caches.stores, [](const auto& entry) { return std::array{entry.name, entry.map, entry.target}; });
  sweep(caches.inherited, [](const auto& entry) { return std::array{entry.name, entry.prototype, entry.cell}; });
  sweep(caches.literals, [](const auto& entry) { return std::array{entry.atom}; });
  sweep(caches.derived, [](const auto& entry) { return std::array{entry.map, entry.change, entry.result}; });
}

void clearWeakReferences(const Marker& marker, Generation generation) {
  for (const uint32_t table : *marker.weakTables) {
    if (atOffset<Cell>(table)->is(CellKind::Dictionary)) dropUnusedEntries(marker, atOffset<Dictionary>(table));
    forgetDeadObservations(atOffset<Cell>(table), [&](uint32_t cell) { return marker.isLive(cell); });
    forEachWeakPair(table, [&](HeapValue& key, HeapValue& value) {
      if (marker.isLive(key.payload())) return;
      key.init(Value::hole());
      value.init(Value::undefined());
    });
  }
  sweepAtoms(marker, generation == Generation::Young);
}

}  // namespace

RootRange vmRoots() { return {&vm(), &vm().helpers}; }

RootRange interpreterRoots() { return {atOffset<void>(cage::kInterpreterStack), vm().stackTop}; }

void scanDirtyCell(Marker& marker, uint32_t cell) { DirtyCardVisitor(marker).visitFields(atOffset<Cell>(cell)); }

void listDirtyReferences(uint32_t cell, FoundRoots& found) {
  ListingVisitor{.found = found}.visitFields(atOffset<Cell>(cell));
}

std::array<std::span<const uint32_t>, 2> snapshotCellStarts() {
  const auto wordsOf = [](Field<Bytes> starts) {
    return starts ? std::span(starts->data<uint32_t>(), starts->length / sizeof(uint32_t)) : std::span<uint32_t>();
  };
  return {wordsOf(roots().cellStarts[0]), wordsOf(roots().cellStarts[1])};
}

/// Cells wait in a short queue between being prefetched and being scanned.
[[gnu::flatten]] void scanMarkedCells(Marker& original, uint32_t most) {
  constexpr unsigned kQueueSize = 16;
  constexpr uint32_t kTypicalCellEnd = 56;
  DrainingVisitor visitor{.marker = original};
  Marker& marker = visitor.marker;
  uint32_t queue[kQueueSize];
  unsigned head = 0;
  unsigned tail = 0;
  while (head != tail || (tail != most && !marker.isEmpty())) {
    while (tail - head < kQueueSize && tail != most && !marker.isEmpty()) {
      const uint32_t entry = marker.pop();
      __builtin_prefetch(atOffset<void>(entry));
      __builtin_prefetch(atOffset<void>(entry + kTypicalCellEnd));
      queue[tail++ % kQueueSize] = entry;
    }
    uint32_t cell = queue[head++ % kQueueSize];
    if ((cell & DrainingVisitor::kElements) != 0) {
      cell = cellOfElements(cell - DrainingVisitor::kElements);
      if (!marker.setMark(cell)) continue;
    }
    visitor.visitFields(atOffset<Cell>(cell));
  }
  original = marker;
}

/// Elements may move inside their cell, so an entry for them becomes one for the cell.
void settleMarkedCells(Marker& marker, size_t settled) {
  std::vector<uint32_t> entries;
  for (size_t depth = marker.depth(); depth > settled; depth--) entries.push_back(marker.pop());
  for (const uint32_t entry : std::views::reverse(entries)) {
    const bool isElements = (entry & DrainingVisitor::kElements) != 0;
    isElements ? marker.mark(cellOfElements(entry - DrainingVisitor::kElements)) : marker.push(entry);
  }
}

void finishMarking(Marker& marker, Generation generation) {
  markEphemerons(marker);
  clearWeakReferences(marker, generation);
  sweepLookupCaches(marker);
  std::fill(std::begin(vm().numberStrings), std::end(vm().numberStrings), Value::undefined());
  std::memset(vm().joinedAtoms, 0, sizeof vm().joinedAtoms);
}

}  // namespace jsnap
