#include "snapshot/compactor.h"

#include <err.h>
#include <sys/mman.h>

#include <array>
#include <cstring>
#include <utility>

#include "runtime/builtins/collection/collections.h"
#include "runtime/heap/blocks.h"
#include "runtime/heap/collector.h"
#include "runtime/interpreter/interpreter.h"
#include "snapshot/cold-bundles.h"

namespace jsnap {
namespace {

enum Group : uint8_t { kColdText, kColdCode, kMapped, kWritten, kSparse, kGroupCount };
struct Groups {
  std::array<std::vector<uint32_t>, kGroupCount> cells;
  std::vector<uint32_t> firstOfBundle;
};

constexpr uint32_t kNewAtomsRoom = 256;
constexpr uint32_t kMinSpareBytes = 1 << 20;
/// A run that was expected to be tiny gets huge pages after this much.
constexpr uint32_t kTinyRunBytes = 320 << 10;
constexpr uint64_t kMaxImageEnd = uint64_t{3} << 30;

/// One table for the atoms that are still alive, and an empty one for those to come.
void mergeAtomTables(ReachableCells& live) {
  std::vector<String*> atoms;
  for (const uint32_t offset : live.cells) {
    auto* string = atOffset<String>(offset);
    if (string->kind() <= CellKind::SliceString && string->isAtom()) atoms.push_back(string);
  }
  std::erase_if(live.cells, [](uint32_t cell) { return atOffset<Cell>(cell)->is(CellKind::AtomTable); });
  roots().snapshotAtoms = AtomTable::create(atoms.size());
  for (String* atom : atoms) roots().snapshotAtoms->add(atom);
  roots().newAtoms = AtomTable::create(kNewAtomsRoom);
  live.cells.insert(live.cells.begin(), {roots().snapshotAtoms.offset, roots().newAtoms.offset});
}

bool isSparse(uint32_t cell) {
  constexpr uint32_t kMinSparseBytes = 256 << 10;
  auto* bytes = atOffset<Bytes>(cell);
  if (!bytes->is(CellKind::Bytes) || bytes->length < kMinSparseBytes) return false;
  size_t used = 0;
  for (const CageRange part : findNonZeroParts({cell, cell + bytes->length})) used += part.size();
  return used < bytes->length / 4;
}

Groups groupCells(const ReachableCells& live, const LayoutPlan& plan) {
  const CellTable unplaced;
  for (const uint32_t cell : live.cells) unplaced[cell] = 1;
  for (const uint32_t cell : live.coldBytes) unplaced[cell] = 1;
  Groups groups;
  const auto place = [&](Group group, std::span<const uint32_t> cells) {
    for (const uint32_t cell : cells) {
      if (std::exchange(unplaced[cell], 0) != 0) groups.cells[group].push_back(cell);
    }
  };
  for (const uint32_t& cell : live.cells) {
    if (isSparse(cell)) place(kSparse, {&cell, 1});
  }
  place(kWritten, {&roots().newAtoms.offset, 1});
  place(kWritten, plan.written);
  place(kMapped, plan.read);
  place(kMapped, plan.tracked);

  std::vector<uint32_t> pinned = plan.keepsFunctionsMapped ? live.cells : groups.cells[kMapped];
  pinned.insert(pinned.end(), groups.cells[kWritten].begin(), groups.cells[kWritten].end());
  for (const Bundle& bundle : findColdBundles(unplaced, std::move(pinned))) {
    groups.firstOfBundle.push_back(bundle[0]);
    place(kColdCode, bundle);
  }
  place(kMapped, live.cells);
  place(kColdText, live.coldBytes);
  return groups;
}

/// What was trimmed from the front of elements is left behind.
size_t compactSize(Cell* cell) {
  const size_t trimmed = cell->is(CellKind::TrimmedElements) ? elementsIn(cell)->trimmed() : 0;
  return alignCell(cellSize(cell) - trimmed * sizeof(Value));
}

class Relocator : public FieldVisitor<Relocator> {
 public:
  explicit Relocator(const CellTable& destinations) : destinations_(destinations) {}

  /// The old heap stays as it is, so the copy's fields can still be followed.
  void copy(Cell* cell, char* to) {
    auto* moved = reinterpret_cast<Cell*>(to);
    if (cell->is(CellKind::Elements) || cell->is(CellKind::TrimmedElements)) {
      Elements* elements = elementsIn(cell);
      std::memcpy(to, elements, sizeof(Elements) + elements->length * sizeof(Value));
      moved->header = Cell::headerFor(CellKind::Elements);
    } else {
      std::memcpy(to, cell, cellSize(cell));
    }
    if (cell->is(CellKind::FlatString)) {
      auto* string = static_cast<String*>(moved);
      if (string->has(Name::kForwarded)) reference(string->hash);
      return interior(string->chars, offsetOf(cell));
    }
    visitFields(moved);
  }

  void reference(uint32_t& offset) const { offset = destinations_[offset]; }
  void elements(uint32_t& offset) const { offset = destinations_[cellOfElements(offset)]; }
  void interior(uint32_t& offset, uint32_t owner) const { offset += destinations_[owner] - owner; }
  void atoms(AtomTable* table) const {
    for (AtomTable::Entry& entry : table->entries()) reference(entry.atom);
  }

 private:
  const CellTable& destinations_;
};

using Ranges = std::array<CageRange, kGroupCount>;

Ranges assignOffsets(const Groups& groups, const LayoutPlan& plan, const CellTable& destinations) {
  Ranges ranges{};
  uint64_t next = cage::kCells;
  uint64_t startsBytes = plan.spareBytes;
  for (const Group group : {kColdCode, kMapped, kWritten}) {
    for (const uint32_t cell : groups.cells[group]) startsBytes += compactSize(atOffset<Cell>(cell));
  }
  // Twice what the table needs, since it has to cover its own room too.
  startsBytes /= kCardSize / sizeof(uint32_t) / 2;
  for (unsigned group = 0; group < kGroupCount; group++) {
    next = alignUp(next, kPageSize);
    if (group == kWritten) next = alignUp(next + kMinSpareBytes + plan.spareBytes + startsBytes, kHugePageSize);
    if (group == kWritten && plan.isTinyRun) next -= kTinyRunBytes;
    ranges[group].start = next;
    for (const uint32_t cell : groups.cells[group]) {
      destinations[cell] = next;
      next += compactSize(atOffset<Cell>(cell));
    }
    ranges[group].end = next;
  }
  if (next > kMaxImageEnd) errx(1, "the program's heap is too large for a snapshot: %zu MiB", next >> 20);
  return ranges;
}

struct Image {
  Ranges ranges;
  std::array<std::vector<char>, kGroupCount> cells;
  Roots roots;
  SavedState saved;
  std::vector<char> code;
  std::vector<uint32_t> objects;
  std::vector<uint32_t> seededDictionaries;
  std::vector<uint32_t> bundleStarts;
};

Image copyLiveCells(LayoutPlan& plan) {
  const CollectionPause pause;
  for (Field<Bytes>& starts : roots().cellStarts) starts = nullptr;
  ReachableCells live = findReachableCells(plan.tracked);
  mergeAtomTables(live);
  const Groups groups = groupCells(live, plan);
  const CellTable destinations;
  const char* code = atOffset<char>(cage::kCode);
  Image image{.ranges = assignOffsets(groups, plan, destinations),
              .roots = roots(),
              .saved = vm().saved,
              .code = {code, code + vm().saved.codeSize}};
  Relocator relocator(destinations);
  for (unsigned group = 0; group < kGroupCount; group++) {
    image.cells[group].resize(image.ranges[group].size());
    for (const uint32_t cell : groups.cells[group]) {
      relocator.copy(atOffset<Cell>(cell), &image.cells[group][destinations[cell] - image.ranges[group].start]);
      if (atOffset<Cell>(cell)->kind() == CellKind::Object) image.objects.push_back(destinations[cell]);
      if (atOffset<Cell>(cell)->is(CellKind::Dictionary) && atOffset<Dictionary>(cell)->seed != 0)
        image.seededDictionaries.push_back(destinations[cell]);
    }
  }
  for (const uint32_t cell : groups.firstOfBundle) image.bundleStarts.push_back(destinations[cell]);
  relocator.visitRoots(image.roots);
  for (uint32_t& cell : plan.tracked) relocator.reference(cell);
  image.saved.layoutEpoch++;
  return image;
}

void install(const Image& image) {
  resetHeap();
  commitCells(image.ranges[kSparse].end);
  CHECK(commitPages(atOffset<void>(cage::kCode), image.code.size()));
  for (unsigned group = 0; group < kGroupCount; group++) {
    std::copy(image.cells[group].begin(), image.cells[group].end(), atOffset<char>(image.ranges[group].start));
  }
  std::copy(image.code.begin(), image.code.end(), atOffset<char>(cage::kCode));
  CHECK(mprotect(atOffset<void>(cage::kCode), image.code.size(), PROT_READ | PROT_EXEC) == 0);
  new (&roots()) Roots(image.roots);
  vm().saved = image.saved;
  startHeap(image.ranges[kSparse].end);
  beginLinearAllocation(image.ranges[kMapped].end, image.ranges[kWritten].start);
  attachVm();
  for (const uint32_t dictionary : image.seededDictionaries) atOffset<Dictionary>(dictionary)->reseed();
  for (const uint32_t object : image.objects) rehashCollection(atOffset<Object>(object));
}

void forEachCell(CageRange range, auto visit) {
  for (uint32_t cell = range.start; cell < range.end; cell += alignCell(cellSize(atOffset<Cell>(cell)))) visit(cell);
}

/// A table of snapshotCellStarts, for ranges that follow each other.
Bytes* findCellStarts(std::initializer_list<CageRange> ranges) {
  const uint32_t first = ranges.begin()->start;
  const uint32_t cardCount = alignUp(std::rbegin(ranges)->end - first, kPageSize) / kCardSize;
  Bytes* table = Bytes::create((1 + cardCount) * sizeof(uint32_t));
  auto* starts = table->data<uint32_t>();
  *starts++ = first;
  for (const CageRange range : ranges) {
    forEachCell(range,
                [&](uint32_t cell) { starts[(cell - first) / kCardSize] |= 1U << cell % kCardSize / kCellAlignment; });
  }
  return table;
}

}  // namespace

std::vector<CageRange> findNonZeroParts(CageRange range) {
  const char zeros[kPageSize] = {};
  std::vector<CageRange> parts;
  for (uint32_t start = range.start; start < range.end; start += kPageSize) {
    const uint32_t end = std::min(start + kPageSize, range.end);
    if (std::memcmp(atOffset<void>(start), zeros, end - start) == 0) continue;
    if (parts.empty() || parts.back().end != start) parts.push_back({start, end});
    parts.back().end = end;
  }
  return parts;
}

HeapLayout compactHeap(LayoutPlan& plan) {
  CHECK(vm().saved.machineCodeCount == 0);
  const Image image = copyLiveCells(plan);
  install(image);
  return {image.ranges[kColdText], image.ranges[kColdCode], image.ranges[kMapped],
          image.ranges[kWritten],  image.ranges[kSparse],   image.bundleStarts};
}

void finishLayout(HeapLayout& layout) {
  roots().cellStarts[1] = findCellStarts({layout.written});
  layout.mapped.end = offsetOf(roots().cellStarts[1].get());
  roots().cellStarts[0] = findCellStarts({layout.coldCode, layout.mapped});
  layout.mapped.end = endLinearAllocation();
  for (const CageRange range : {layout.coldCode, layout.mapped, layout.written}) {
    forEachCell(range, [&](uint32_t cell) {
      auto* code = atOffset<FunctionCode>(cell);
      // The interpreter reads bytecode without asking whether it is loaded.
      if (code->is(CellKind::FunctionCode) && code->dispatch == Dispatch::Interpret &&
          layout.coldCode.contains(code->bytecode.field.offset)) {
        code->dispatch = Dispatch::Prepare;
      }
    });
  }
}

}  // namespace jsnap
