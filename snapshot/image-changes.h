// What a run has done to the image that it started from, found by reading that image again.
#pragma once

#include <vector>

#include "schema/profile_generated.h"
#include "snapshot/heap-walk.h"
#include "snapshot/snapshot-file.h"

namespace jsnap {

/// Cells are named by offset. Those in cold chunks are not compared.
class ImageChanges {
 public:
  struct PropertyChange {
    uint32_t object;
    uint32_t key;
    profile::Change change;
  };

  explicit ImageChanges(const SnapshotFile& file);

  /// A cell as it was before the run, or null if it is cold or was born since.
  template <class T>
  T* original(uint32_t offset) {
    return static_cast<T*>(originalCell(offset));
  }
  bool wasWritten(uint32_t cell) const { return isWritten_[cell] != 0; }
  /// Puts the image in the place of the heap's cells and roots, or those back.
  void exchange();

  std::vector<uint32_t> writtenCells;
  std::vector<PropertyChange> propertyChanges;

 private:
  struct Range {
    uint32_t start;
    std::vector<char> bytes;
  };

  Cell* originalCell(uint32_t offset);
  void compareObject(Object* object, Object* before);

  std::vector<Range> ranges_;
  std::vector<char> roots_;
  CellTable isWritten_;
};

}  // namespace jsnap
