#include "runtime/code/code-index.h"

#include <algorithm>

namespace jsnap::code_index {
namespace {

HeapValue& ownerAt(size_t index) { return roots().machineCodes->at(WeakPairs::kPrefix + 2 * index); }

void copyEntry(size_t to, size_t from) {
  ownerAt(to) = ownerAt(from);
  extents()[to] = extents()[from];
}

void grow() {
  Roots& all = roots();
  const uint32_t count = vm().saved.machineCodeCount;
  const uint32_t capacity = count + count / 2 + 64;
  Bytes* places = Bytes::create(capacity * sizeof(Extent));
  std::copy_n(extents().data(), count, places->data<Extent>());
  ValueArray* codes = ValueArray::create(WeakPairs::kPrefix + 2 * capacity);
  codes->header = Cell::headerFor(CellKind::WeakPairs);
  if (all.machineCodes) copyValues(codes->data(), all.machineCodes->data(), WeakPairs::kPrefix + 2 * count);
  all.machineCodes = codes;
  all.machineCodeIndex = places;
}

}  // namespace

size_t indexAt(uint32_t offset) {
  return std::ranges::partition_point(extents(), [&](Extent extent) { return extent.end <= offset; }) -
         extents().begin();
}

MachineCode* codeAt(size_t index) {
  const Value owner = ownerAt(index);
  return !owner.isHole() && owner.as<Cell>()->is(MachineCode::kKind) ? owner.as<MachineCode>() : nullptr;
}

void add(Cell* owner, Extent extent) {
  if (extents().size() == roots().machineCodeIndex->length / sizeof(Extent)) grow();
  const size_t place = indexAt(extent.start);
  for (size_t index = vm().saved.machineCodeCount++; index > place; index--) copyEntry(index, index - 1);
  ownerAt(place) = Value::internal(owner);
  extents()[place] = extent;
}

void removeDead(size_t first) {
  size_t kept = first;
  for (size_t index = first; index < extents().size(); index++) {
    if (!ownerAt(index).isHole()) copyEntry(kept++, index);
  }
  vm().saved.machineCodeCount = kept;
}

}  // namespace jsnap::code_index
