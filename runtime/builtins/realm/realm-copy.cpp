#include "runtime/builtins/realm/realm-copy.h"

#include <cstring>
#include <utility>
#include <vector>

#include "runtime/builtins/collection/collections.h"
#include "runtime/heap/blocks.h"
#include "runtime/heap/collector.h"
#include "runtime/objects/layout.h"

namespace jsnap {
namespace {

/// From cells to cells, by open addressing.
class CellMap {
 public:
  explicit CellMap(size_t most) : entries_(std::bit_ceil(2 * most)) {}

  /// Zero if it was not there.
  uint32_t& operator[](uint32_t cell) {
    Entry& entry = find(cell);
    entry.from = cell;
    return entry.to;
  }
  uint32_t orSame(uint32_t cell) { return find(cell).from != 0 ? find(cell).to : cell; }

 private:
  struct Entry {
    uint32_t from;
    uint32_t to;
  };

  Entry& find(uint32_t cell) {
    for (size_t index = (cell / kCellAlignment) * 0x9e3779b1ULL >> 12;; index++) {
      Entry& entry = entries_[index & (entries_.size() - 1)];
      if (entry.from == cell || entry.from == 0) return entry;
    }
  }

  std::vector<Entry> entries_;
};

/// These say nothing of a realm, or never change. Copies share even the hints in bytecode, which are only hints.
bool isShared(const Cell* cell) {
  using enum CellKind;
  constexpr CellKind kShared[] = {FlatString, RopeString, SliceString, Symbol, BigInt, Map, Enumeration, Source};
  return std::ranges::count(kShared, cell->kind()) != 0;
}

class Lister : public FieldVisitor<Lister> {
 public:
  static constexpr size_t kMostCells = 1 << 15;

  void reference(uint32_t offset) {
    if (offset < heapBlocks.start || isShared(atOffset<Cell>(offset)) || std::exchange(seen_[offset], 1) != 0) return;
    cells.push_back(Value::internal(atOffset<Cell>(offset)));
    CHECK(cells.size() < kMostCells);
  }
  void coldBytes(ColdBytes& /*bytes*/) {}

  std::vector<Value> cells;

 private:
  CellMap seen_{kMostCells};
};

struct Redirector : FieldVisitor<Redirector> {
  void reference(uint32_t& offset) {
    if (offset != 0) offset = copies.orSame(offset);
  }
  void elements(uint32_t& offset) { interior(offset, cellOfElements(offset)); }
  void interior(uint32_t& offset, uint32_t owner) { offset += copies.orSame(owner) - owner; }

  CellMap copies;
};

}  // namespace

ValueArray* listOwnCells(Realm* original) {
  // Until the array is filled, only the list holds the realm.
  const CollectionPause pause;
  Lister lister;
  lister.reference(offsetOf(original));
  for (size_t next = 0; next < lister.cells.size(); next++) lister.visitFields(lister.cells[next].as<Cell>());
  return ValueArray::copyOf(lister.cells);
}

Realm* copyRealm(ValueArray* cells) {
  const CollectionPause pause;
  Redirector redirector{.copies = CellMap(cells->length)};
  std::vector<Cell*> made;
  made.reserve(cells->length);
  for (const Value original : cells->span()) {
    const size_t size = cellSize(original.as<Cell>());
    made.push_back(static_cast<Cell*>(std::memcpy(allocate(size), original.as<Cell>(), size)));
    redirector.copies[original.payload()] = offsetOf(made.back());
  }
  for (Cell* cell : made) redirector.visitFields(cell);
  for (Cell* cell : made) {
    if (cell->kind() == CellKind::Object) rehashCollection(static_cast<Object*>(cell));
  }
  return static_cast<Realm*>(made.front());
}

}  // namespace jsnap
