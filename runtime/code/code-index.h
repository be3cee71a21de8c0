// The extents of installed code by address, each with the cell that owns it. Owners are held weakly.
#pragma once

#include <span>

#include "runtime/objects/caches.h"
#include "runtime/objects/vm.h"

namespace jsnap::code_index {

struct Extent {
  uint32_t start;
  uint32_t end;
};

inline std::span<Extent> extents() { return {roots().machineCodeIndex->data<Extent>(), vm().saved.machineCodeCount}; }
/// That of the first extent that ends after this offset.
size_t indexAt(uint32_t offset);
/// Null if the owner has died, or is no MachineCode.
MachineCode* codeAt(size_t index);

void add(Cell* owner, Extent extent);
/// Forgets the extents from this index on whose owners have died.
void removeDead(size_t first);

}  // namespace jsnap::code_index
