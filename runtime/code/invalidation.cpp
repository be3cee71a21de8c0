#include "runtime/code/invalidation.h"

#include <algorithm>

#include "runtime/code/code-index.h"
#include "runtime/code/code-space.h"
#include "runtime/code/machine-frames.h"
#include "runtime/objects/upcalls.h"

namespace jsnap {
namespace {

/// The index is sorted.
struct Entry {
  uint32_t hash;
  uint32_t code;

  auto operator<=>(const Entry&) const = default;
};

uint32_t hashOf(uint64_t assumption) { return hashChars(&assumption, 1); }

bool discardIfReliant(MachineCode* code, uint64_t assumption) {
  const bool relies = code != nullptr && !code->has(MachineCode::kInvalid) &&
                      std::ranges::binary_search(code->assumptions->span<uint64_t>(), assumption);
  if (relies) discardMachineCode(code);
  return relies;
}

}  // namespace

void indexAssumptions() {
  vm().saved.indexedCodeCount = vm().saved.machineCodeCount;
  std::vector<Entry> entries;
  for (const MachineCode* code : allMachineCode()) {
    for (const uint64_t assumption : code->assumptions->span<uint64_t>())
      entries.push_back({hashOf(assumption), offsetOf(code)});
  }
  std::ranges::sort(entries);
  roots().assumptionIndex = Bytes::copyOf(entries.data(), entries.size() * sizeof(Entry));
}

void invalidate(Assumption assumption) {
  if (assumption.holder != 0 && !atOffset<Cell>(assumption.holder)->has(Assumption::kReliedOn)) return;
  const auto bits = std::bit_cast<uint64_t>(assumption);
  const std::span<Entry> entries = roots().assumptionIndex->span<Entry>();
  bool found = false;
  for (const Entry entry : std::ranges::equal_range(entries, hashOf(bits), {}, &Entry::hash))
    found |= discardIfReliant(atOffset<MachineCode>(entry.code), bits);
  for (size_t index = vm().saved.indexedCodeCount; index < code_index::extents().size(); index++)
    found |= discardIfReliant(code_index::codeAt(index), bits);
  if (found) redirectInvalidFrames();
}

}  // namespace jsnap
