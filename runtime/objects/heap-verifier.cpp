// Checks the heap just after a collection, when exactly the marked cells live. A missing write
// barrier shows here as an old cell that names an unmarked one.
#include <cstdio>
#include <vector>

#include "runtime/heap/marker.h"
#include "runtime/objects/layout.h"

namespace jsnap {
namespace {

class HeapVerifier : public FieldVisitor<HeapVerifier> {
 public:
  void verify(uint32_t offset) {
    holder_ = atOffset<Cell>(offset);
    require(holder_->header != 0, "is free", holder_);
    require(holder_->kind() != CellKind::Object || atOffset<Cell>(holder_->header)->is(CellKind::Map), "has no map",
            holder_);
    require(offset < heapBlocks.start || cellSize(holder_) <= blockAt(offset).cellSize, "is too long", holder_);
    visitFields(holder_);
  }

  void reference(uint32_t& offset) {
    if (offset == 0) return;
    require(offset >= cage::kCells && offset % kCellAlignment == 0, "names no cell", &offset);
    if (offset >= heapBlocks.start) return require(cellContaining(offset) == offset, "names a dead cell", &offset);
  }

  void value(Value& value) {
    if (!value.isCell()) return;
    require(value.tag() <= Value::Tag::Internal, "has an unknown tag", &value);
    FieldVisitor::value(value);
    const CellKind kind = value.as<Cell>()->kind();
    require(!value.isObject() || kind == CellKind::Object, "names no object", &value);
    require(!value.isString() || kind <= CellKind::SliceString, "names no string", &value);
  }

  void interior(uint32_t& offset, uint32_t owner) {
    if (atOffset<Cell>(owner)->is(CellKind::Bytes) && atOffset<Cell>(owner)->has(ExternalBytes::kExternal)) return;
    require(offset - owner <= cellSize(atOffset<Cell>(owner)), "points outside its owner", &offset);
  }

 private:
  void require(bool condition, const char* problem, const void* field) const {
    if (condition) return;
    std::fprintf(
        stderr, "cell %#x (kind %d, class %d), byte %d: %s\n", offsetOf(holder_), static_cast<int>(holder_->kind()),
        holder_->kind() == CellKind::Object ? static_cast<int>(static_cast<Object*>(holder_)->objectClass()) : 0,
        static_cast<int>(offsetOf(field) - offsetOf(holder_)), problem);
    CHECK(!"the heap is consistent");
  }

  Cell* holder_ = nullptr;
};

/// A snapshot's cells have no marks, so they are found by following references.
class PermanentCellFinder : public FieldVisitor<PermanentCellFinder> {
 public:
  void reference(uint32_t offset) {
    if (offset < cage::kCells || offset >= heapBlocks.start) return;
    auto seen = seen_[(offset - cage::kCells) / kCellAlignment];
    if (!seen) unscanned.push_back(offset);
    seen = true;
  }
  /// A function's constants may come with its bytecode.
  void coldBytes(ColdBytes& bytes) { bytes.load(); }

  std::vector<uint32_t> unscanned;

 private:
  std::vector<bool> seen_ = std::vector<bool>((heapBlocks.start - cage::kCells) / kCellAlignment);
};

}  // namespace

void verifyHeap(bool withSnapshot) {
  HeapVerifier verifier;
  PermanentCellFinder finder;
  finder.visitRoots(roots());
  forEachBlock([&](const Block& block) {
    for (uint32_t cell = block.firstCell; cell < block.cellsEnd(); cell += block.cellSize) {
      if (!isMarked(cell)) continue;
      verifier.verify(cell);
      finder.visitFields(atOffset<Cell>(cell));
    }
  });
  while (withSnapshot && !finder.unscanned.empty()) {
    const uint32_t cell = finder.unscanned.back();
    finder.unscanned.pop_back();
    verifier.verify(cell);
    finder.visitFields(atOffset<Cell>(cell));
  }
}

}  // namespace jsnap
