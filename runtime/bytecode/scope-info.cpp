#include "runtime/bytecode/scope-info.h"

#include <algorithm>
#include <bit>

#include "runtime/base/keyed-hash.h"

namespace jsnap::bytecode {
namespace {

constexpr uint32_t kLargestUnindexed = 24;

bool isIndexed(const ScopeInfo* scope) { return scope->slotCount > kLargestUnindexed; }
uint32_t indexSize(uint32_t slotCount) { return std::bit_ceil(slotCount * 3 / 2); }
uint32_t indexOffset(uint32_t slotCount) { return (slotCount * sizeof(SlotBinding) + 3) & ~3U; }

/// It follows the bindings: a seed, then an open-addressed table of slots plus one, by the hash of their names.
class SlotIndex {
 public:
  explicit SlotIndex(ScopeInfo* scope)
      : names_(scope->names->span()),
        seed_(*reinterpret_cast<HashSeed*>(scope->bindings->data() + indexOffset(scope->slotCount))),
        places_(&seed_ + 1, indexSize(scope->slotCount)) {}

  static uint32_t bytesFor(uint32_t slotCount) { return (indexSize(slotCount) + 1) * sizeof(uint32_t); }

  void fill() {
    while (!tryFill()) {
      seed_ = nextSeed(seed_);
      std::ranges::fill(places_, 0);
    }
  }

  /// Where the name is, or the empty place where it belongs.
  uint32_t& placeOf(String* name) {
    uint32_t at = seed_ == 0 ? name->hash : name->visitChars([&](auto text) { return keyedHash(text, seed_); });
    for (;; at++) {
      uint32_t& place = places_[at & (places_.size() - 1)];
      if (place == 0 || names_[place - 1] == Value(name)) return place;
    }
  }

 private:
  bool tryFill() {
    for (uint32_t slot = 0; slot < names_.size(); slot++) {
      if (names_[slot].isUndefined()) continue;
      uint32_t& place = placeOf(names_[slot].asString());
      if (place == 0) place = slot + 1;
      if (isInLongRun(&place - places_.data(), places_.size(), [&](uint32_t at) { return places_[at] != 0; }))
        return false;
    }
    return true;
  }

  std::span<const Value> names_;
  HashSeed& seed_;
  std::span<uint32_t> places_;
};

}  // namespace

void describeSlots(ScopeInfo* scope, std::span<const Value> names, std::span<const SlotBinding> bindings) {
  scope->names = ValueArray::copyOf(names);
  scope->bindings =
      Bytes::create(indexOffset(scope->slotCount) + (isIndexed(scope) ? SlotIndex::bytesFor(scope->slotCount) : 0));
  for (uint32_t slot = 0; slot < scope->slotCount; slot++) {
    // Field by field, so that the unused bits stay zero.
    SlotBinding& binding = scope->bindings->data<SlotBinding>()[slot];
    binding.kind = bindings[slot].kind;
    binding.isAssigned = bindings[slot].isAssigned;
    binding.isExported = bindings[slot].isExported;
  }
  if (isIndexed(scope)) SlotIndex(scope).fill();
}

std::optional<uint32_t> findSlot(ScopeInfo* scope, String* name) {
  if (isIndexed(scope)) {
    const uint32_t place = SlotIndex(scope).placeOf(name);
    return place != 0 ? std::optional(place - 1) : std::nullopt;
  }
  const std::span<const Value> names = scope->names->span();
  for (uint32_t slot = 0; slot < names.size(); slot++) {
    if (names[slot] == Value(name)) return slot;
  }
  return std::nullopt;
}

}  // namespace jsnap::bytecode
