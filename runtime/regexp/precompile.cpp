#include "runtime/regexp/precompile.h"

#include <unordered_map>

#include "runtime/heap/blocks.h"
#include "runtime/regexp/parser.h"
#include "runtime/regexp/pattern.h"

namespace jsnap::regexp {
namespace {

/// A run that makes regexps out of its input must not fill the snapshot with them.
constexpr size_t kMaxUses = 20'000;

struct Recording {
  std::vector<Use> uses;
  std::unordered_multimap<uint32_t, size_t> byKey;
};
constinit thread_local Recording* recording = nullptr;

Use* findUse(const Pattern* pattern) {
  const auto [first, last] = recording->byKey.equal_range(pattern->key.payload());
  for (auto entry = first; entry != last; ++entry) {
    Use& use = recording->uses[entry->second];
    const auto spells = [&](auto chars) {
      return std::equal(chars.begin(), chars.end(), use.source.begin(), use.source.end());
    };
    if (pattern->source()->visitChars(spells)) return &use;
  }
  if (recording->uses.size() == kMaxUses) return nullptr;
  recording->byKey.emplace(pattern->key.payload(), recording->uses.size());
  return &recording->uses.emplace_back(Use{pattern->source()->toUtf16(), pattern->flags(), 0});
}

void record(Pattern* pattern, std::optional<bool> wide) {
  // The image has that pattern already.
  if (recording == nullptr || (!wide && offsetOf(pattern) < heapBlocks.start)) return;
  Use* use = findUse(pattern);
  if (use && wide) use->widths |= *wide ? Use::kUtf16 : Use::kLatin1;
}

void ensureMachineCode(Pattern* pattern, bool wide) {
  if (pattern->hasProgram() && pattern->code[wide].isUndefined()) pattern->compileToMachineCode(wide);
}

}  // namespace

void startRecording() {
  if (!recording) recording = new Recording;
  useHook = record;
}

std::vector<Use> recordedUses() { return recording ? recording->uses : std::vector<Use>(); }

void precompile(std::span<const Use> uses) {
  // Pinned first, so that adding to the cache cannot drop a pattern which objects in the heap still use.
  pinPatterns({});
  ValueList used;
  std::vector<uint8_t> widths;
  for (const Use& use : uses) {
    if (parse(use.source, use.flags, nullptr)) continue;  // Profiles come from files.
    used.push(Value::internal(Pattern::findOrCreate(atomize(WideSpan(use.source)), use.flags)));
    widths.push_back(use.widths);
  }
  for (const Value value : pinPatterns(used.span())->span()) {
    auto* pattern = value.as<Pattern>();
    if (!pattern->hasProgram()) pattern->generate();
  }

  // Real input may have the other width. Its code comes last, where it costs nothing unless it runs.
  for (const bool trained : {true, false}) {
    for (uint32_t i = 0; i < used.size(); i++) {
      for (const Use::Widths width : {Use::kLatin1, Use::kUtf16}) {
        if (trained ? widths[i] & width : widths[i]) ensureMachineCode(used[i].as<Pattern>(), width == Use::kUtf16);
      }
    }
  }
}

}  // namespace jsnap::regexp
