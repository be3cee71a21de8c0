// Moves every live cell to the place that it will have in a snapshot, and makes that the process's heap.
#pragma once

#include <cstdint>
#include <vector>

namespace jsnap {

/// All cells are named by offset.
struct LayoutPlan {
  /// What a run is expected to read, in order of first use. A ColdBytes that is in neither list goes cold.
  std::vector<uint32_t> read;
  std::vector<uint32_t> written;
  /// Kept alive, and changed to the new offsets.
  std::vector<uint32_t> tracked;
  /// Room after the mapped cells, for what compiling will allocate.
  uint32_t spareBytes = 0;
  /// So little is allocated that a huge page would cost more than small ones.
  bool isTinyRun = false;
  /// Whether only ColdBytes go cold, and no bundles.
  bool keepsFunctionsMapped = false;
};

struct CageRange {
  uint32_t start;
  uint32_t end;

  uint32_t size() const { return end - start; }
  bool contains(uint32_t offset) const { return offset - start < size(); }
};

/// In the order in which they lie in the cage. Each is filled with cells from its start to its end.
struct HeapLayout {
  CageRange coldText;  // Source text and position tables.
  CageRange coldCode;  // Bytecode and its bundles, which are wanted a little at a time.
  CageRange mapped;
  CageRange written;
  CageRange sparse;  // Large buffers that are mostly zero.
  /// Where the cold code may be cut into chunks.
  std::vector<uint32_t> bundleStarts;
};

/// The parts of a range that are not zero, in whole pages' worth of bytes.
std::vector<CageRange> findNonZeroParts(CageRange range);

/// Every pointer into the heap is void afterwards. There must be no machine code but the thunks.
/// New cells follow the mapped ones until finishLayout, and nothing may run in between.
HeapLayout compactHeap(LayoutPlan& plan);
void finishLayout(HeapLayout& layout);

}  // namespace jsnap
