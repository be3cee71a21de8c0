#include "runtime/bytecode/scope-info.h"

#include <bit>

namespace jsnap::bytecode {
namespace {

constexpr uint32_t kLargestUnindexed = 24;

uint32_t indexSize(uint32_t slotCount) { return slotCount > kLargestUnindexed ? std::bit_ceil(slotCount * 3 / 2) : 0; }
uint32_t indexOffset(uint32_t slotCount) { return (slotCount * sizeof(SlotBinding) + 3) & ~3U; }

/// It follows the bindings: an open-addressed table of slots plus one, by the hash of their names.
std::span<uint32_t> indexOf(ScopeInfo* scope) {
  return {reinterpret_cast<uint32_t*>(scope->bindings->data() + indexOffset(scope->slotCount)),
          indexSize(scope->slotCount)};
}

}  // namespace

void describeSlots(ScopeInfo* scope, std::span<const Value> names, std::span<const SlotBinding> bindings) {
  scope->names = ValueArray::copyOf(names);
  scope->bindings = Bytes::create(indexOffset(scope->slotCount) + indexSize(scope->slotCount) * sizeof(uint32_t));
  const std::span<uint32_t> index = indexOf(scope);
  for (uint32_t slot = 0; slot < scope->slotCount; slot++) {
    // Field by field, so that the unused bits stay zero.
    SlotBinding& binding = scope->bindings->data<SlotBinding>()[slot];
    binding.kind = bindings[slot].kind;
    binding.isAssigned = bindings[slot].isAssigned;
    binding.isExported = bindings[slot].isExported;
    if (index.empty() || names[slot].isUndefined()) continue;
    uint32_t place = names[slot].asString()->hash;
    while (index[place & (index.size() - 1)] != 0) place++;
    index[place & (index.size() - 1)] = slot + 1;
  }
}

std::optional<uint32_t> findSlot(ScopeInfo* scope, String* name) {
  const std::span<const Value> names = scope->names->span();
  const std::span<uint32_t> index = indexOf(scope);
  if (index.empty()) {
    for (uint32_t slot = 0; slot < names.size(); slot++) {
      if (names[slot] == Value(name)) return slot;
    }
    return std::nullopt;
  }
  for (uint32_t place = name->hash; const uint32_t entry = index[place & (index.size() - 1)]; place++) {
    if (names[entry - 1] == Value(name)) return entry - 1;
  }
  return std::nullopt;
}

}  // namespace jsnap::bytecode
