// One collection. Marks stay set afterwards, so a young collection traces only from the roots and
// from the old cells on dirty cards. Dead cells are zeroed later, when their block is allocated from.
#include <algorithm>
#include <cstring>

#include "runtime/base/options.h"
#include "runtime/base/poison.h"
#include "runtime/base/thread-stack.h"
#include "runtime/heap/allocator.h"
#include "runtime/heap/old-marking.h"
#include "runtime/heap/persistent.h"
#include "runtime/heap/shared-marking.h"

namespace jsnap {
namespace {

constexpr uint8_t kDirtyCard = 1;
/// A snapshot's card that names no young cell, but may name old ones.
constexpr uint8_t kWrittenCard = 2;

/// Tries each 32 bits as an offset into a cell. The cage is aligned, so that covers whole pointers too.
class RootFinder {
 public:
  [[gnu::no_sanitize_address]] void scan(RootRange range) {
    const uint64_t cage = reinterpret_cast<uintptr_t>(cageBase) >> 32;
    for (const auto* word = static_cast<const uint64_t*>(range.start); word < range.end; word++) {
      const auto low = static_cast<uint32_t>(*word);
      const auto high = static_cast<uint32_t>(*word >> 32);
      consider(low, high == 0 || high == cage);
      consider(high, false);
      // An optimised loop may hold only a pointer just past its cell.
      if (high == cage) consider(low - 1, true);
    }
  }

  FoundRoots found;

 private:
  [[gnu::always_inline]] void consider(uint32_t offset, bool isWholeWord) {
    if (heapBlocks.contains(offset)) considerInHeap(offset, isWholeWord);
  }

  void considerInHeap(uint32_t offset, bool isWholeWord) {
    const uint32_t cell = cellContaining(offset);
    if (cell == 0) return;
    // Half of any double or hash would fall somewhere inside a buffer of gigabytes, and keep it.
    constexpr uint32_t kNearStart = 1 << 20;
    if (!isWholeWord && offset - cell > kNearStart && atOffset<Cell>(cell)->is(CellKind::Bytes)) return;
    // Half of an address can lie on the stack for good. Only these cells are named by offsets into them.
    const CellKind kind = atOffset<Cell>(cell)->kind();
    if (!isWholeWord && offset != cell && kind > CellKind::Bytes && kind != CellKind::TrimmedElements) return;
    found.cells.push_back(cell);
  }
};

uint64_t eightCardsAt(uint32_t offset) {
  uint64_t cards = 0;
  std::memcpy(&cards, &cardAt(offset), sizeof cards);
  return cards;
}

/// Finds cells exactly: text and hashes that were taken for offsets would keep some garbage for ever.
void scanSnapshotCards(std::span<const uint32_t> table, FoundRoots& roots, Generation generation) {
  if (table.empty()) return;
  const std::span<const uint32_t> starts = table.subspan(1);
  const auto cardOf = [&](size_t index) { return static_cast<uint32_t>(table[0] + index * kCardSize); };
  const auto scan = [&](size_t index, unsigned bit) {
    const uint32_t cell = cardOf(index) + bit * kCellAlignment;
    // A cold cell is zero until it is unpacked.
    if (atOffset<Cell>(cell)->header != 0) listDirtyReferences(cell, roots);
  };
  const uint64_t wanted = 0x0101010101010101 * (generation == Generation::All ? kDirtyCard | kWrittenCard : kDirtyCard);
  size_t unscanned = 0;  // The last cell that starts before this card has been scanned, on all its cards.
  for (size_t group = 0; group < starts.size(); group += 8) {
    if ((eightCardsAt(cardOf(group)) & wanted) == 0) continue;
    for (size_t index = group; index < group + 8; index++) {
      if ((cardAt(cardOf(index)) & wanted) == 0) continue;
      size_t earlier = index;
      while (earlier > unscanned && starts[earlier - 1] == 0) earlier--;
      if (earlier > unscanned && (starts[index] & 1) == 0) scan(earlier - 1, std::bit_width(starts[earlier - 1]) - 1);
      for (uint32_t bits = starts[index]; bits != 0; bits &= bits - 1) scan(index, std::countr_zero(bits));
      cardAt(cardOf(index)) = kWrittenCard;
      unscanned = index + 1;
    }
  }
}

void listOldCellsOn(uint32_t card, std::vector<uint32_t>& cells) {
  const Block& block = blockAt(card);
  // Most dirty cards have only young cells.
  if (block.cellSize <= kCardSize && (markWordAt(card) | markWordAt(card - kCardSize)) == 0) return;
  const uint32_t end = std::min(card + kCardSize, block.cellsEnd());
  // The first may start on an earlier card.
  uint32_t cell = card - (card - block.firstCell) % block.cellSize;
  if (!isMarked(cell)) cell = nextMarked(card, card + kCardSize);
  for (; cell < end; cell = cell + block.cellSize < end ? nextMarked(cell + block.cellSize, end) : end) {
    if (cells.empty() || cells.back() != cell) cells.push_back(cell);
  }
}

/// They are listed before anything is marked, while a mark still means old.
std::vector<uint32_t> findDirtyOldCells() {
  static_assert(kBlockSize == 4 * 8 * kCardSize);
  std::vector<uint32_t> cells;
  for (uint32_t start = heapBlocks.start; start < heapBlocks.top; start += kBlockSize) {
    uint64_t cards = 0;
    for (uint32_t done = 0; done < kBlockSize; done += 8 * kCardSize) cards |= eightCardsAt(start + done);
    if (cards == 0 || !blockAt(blockAt(start).firstCell).old) continue;
    for (uint32_t card = start; card < start + kBlockSize; card += kCardSize) {
      if (cardAt(card) != 0) listOldCellsOn(card, cells);
    }
  }
  return cells;
}

size_t markedBytes(const Block& block) {
  size_t count = 0;
  for (uint32_t done = 0; done < kBlockSize; done += kBytesPerMarkWord) {
    count += std::popcount(markWordAt(block.firstCell + done));
  }
  return count * block.cellSize;
}

void poisonDeadCells(const Block& block) {
  for (uint32_t cell = block.firstCell; cell < block.cellsEnd(); cell += block.cellSize) {
    if (!isMarked(cell)) poison(atOffset<void>(cell), block.cellSize);
  }
}

/// Gives the bytes in its marked cells.
size_t sweep(Block& block) {
  const size_t marked = markedBytes(block);
  // So that a reference that the collector missed fails soon.
  if (options.stressGc) zeroDeadCells(block, block.firstCell);
  if (kAddressSanitizer) poisonDeadCells(block);
  if (marked == 0) {
    freeBlocks(block);
    return 0;
  }
  block.young = false;
  block.old = true;
  const size_t room = block.cellsEnd() - block.firstCell - marked;
  // In a fuller block, young cells would lie scattered, and dirty the cards of old ones.
  if (room >= kBlockSize / 2) offerBlock(block);
  return marked;
}

[[gnu::noinline]] Collection collectFrom(const void* stackTop, Generation generation, size_t oldBytes,
                                         size_t stepCells) {
  retireAllocators(generation);
  if (generation == Generation::All) abandonOldMarking();
  std::vector<Block*> youngBlocks = takeYoungBlocks();

  // Only the old marks tell a cell from the remains of a dead one, so the roots are found before those go.
  RootFinder finder;
  if (generation == Generation::All || stepCells != 0 || options.stressGc) clearIdleSlots();
  finder.scan({stackTop, std::bit_cast<void*>(threadStack().end)});
  finder.scan(vmRoots());
  finder.scan(interpreterRoots());
  for (const std::span<const uint32_t> table : snapshotCellStarts())
    scanSnapshotCards(table, finder.found, stepCells != 0 && !isMarkingOld() ? Generation::All : generation);

  const size_t heapBytes = heapBlocks.top - heapBlocks.start;
  std::vector<uint32_t> weakTables;
  if (!commitPages(cageBase + kMarkStack, markStackBytes())) fatal("the system refuses memory for the collector");
  Marker marker(weakTables, reinterpret_cast<uint32_t*>(cageBase + kMarkStack));
  std::vector<uint32_t> dirty;
  size_t marked = oldBytes;
  if (generation == Generation::All) {
    std::memset(&markWordAt(heapBlocks.start), 0, heapBytes / kBytesPerMarkWord * sizeof(uint64_t));
  } else {
    constexpr size_t kAhead = 8;
    for (const Block* block : youngBlocks) marked -= block->old ? markedBytes(*block) : 0;
    dirty = findDirtyOldCells();
    for (size_t index = 0; index < dirty.size(); index++) {
      if (index + kAhead < dirty.size()) __builtin_prefetch(atOffset<void>(dirty[index + kAhead]));
      scanDirtyCell(marker, dirty[index]);
    }
  }
  finder.found.markWith(marker);
  Persistent::markAll(marker);
  markReachable(marker);
  finishMarking(marker, generation);
  if (stepCells != 0 && stepOldMarking(finder.found, dirty, stepCells)) retireAllocators(generation = Generation::All);
  WeakReference::sweepAll(marker, generation == Generation::All);
  std::memset(&cardAt(heapBlocks.start), 0, heapBytes / kCardSize);

  if (generation == Generation::All) {
    marked = 0;
    forEachBlock([&](Block& block) { marked += sweep(block); });
  } else {
    // In the order of their addresses, as in a full collection.
    std::ranges::sort(youngBlocks);
    for (Block* block : youngBlocks) marked += sweep(*block);
  }
  rewindFreeBlocks();
  // Under stress, walking the snapshot at every collection would take nearly all the time.
  if (options.verify) verifyHeap(generation == Generation::All || !options.stressGc);
  return {marked, dirty.size(), generation};
}

}  // namespace

/// The collector's own frames are no roots: what the last collection left in them would stay alive for ever.
[[gnu::noinline, gnu::no_sanitize_address, clang::disable_tail_calls]] Collection collect(Generation generation,
                                                                                          size_t oldBytes,
                                                                                          size_t stepCells) {
  __builtin_unwind_init();  // Puts the callers' registers on the stack.
  const void* const top = nullptr;
  return collectFrom(&top, generation, oldBytes, stepCells);
}

}  // namespace jsnap
