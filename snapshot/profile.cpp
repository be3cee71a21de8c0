#include "snapshot/profile.h"

#include <zlib.h>

#include <cstring>
#include <map>
#include <tuple>

namespace jsnap {
namespace {

using FrameSize = uint32_t;

constexpr uint64_t kMaxProfileBytes = 1 << 30;
constexpr uint64_t kBestDeflateRatio = 1032;

uint32_t saturatingSum(uint32_t left, uint32_t right, uint32_t limit) {
  return std::min<uint64_t>(uint64_t{left} + right, limit);
}

profile::Counts most(profile::Counts left, profile::Counts right) {
  return {std::max(left.calls(), right.calls()), std::max(left.iterations(), right.iterations())};
}

/// Appends the items whose keys are new, and gives each other one to `combine`, after its equal.
template <class Item, class KeyOf, class Combine>
void unite(std::vector<Item>& items, std::vector<Item>& others, KeyOf keyOf, Combine combine) {
  std::map<decltype(keyOf(items[0])), size_t> places;
  for (size_t index = 0; index < items.size(); index++) places.emplace(keyOf(items[index]), index);
  for (Item& other : others) {
    const auto [place, isNew] = places.emplace(keyOf(other), items.size());
    if (isNew) {
      items.push_back(std::move(other));
    } else {
      combine(items[place->second], other);
    }
  }
}

template <class Item, class KeyOf>
void unite(std::vector<Item>& items, std::vector<Item>& others, KeyOf keyOf) {
  unite(items, others, keyOf, [](Item& /*kept*/, Item& /*equal*/) {});
}

void mergeEntries(std::vector<profile::CacheEntry>& entries, std::vector<profile::CacheEntry>& others) {
  // The index is a count in a call's cache and in a loop's, whose kind is Empty.
  const auto identity = [](const profile::CacheEntry& entry) {
    const bool counts = isCall(kindOf(entry)) || kindOf(entry) == CacheKind::Empty;
    return std::tuple(entry.site(), entry.kind(), entry.map(), entry.prototype(), entry.target(),
                      counts ? 0 : entry.index());
  };
  unite(entries, others, identity, [](profile::CacheEntry& kept, const profile::CacheEntry& equal) {
    const uint16_t index = isCall(kindOf(kept)) ? saturatingSum(kept.index(), equal.index(), UINT16_MAX)
                                                : std::max(kept.index(), equal.index());
    kept = {kept.map(),
            kept.prototype(),
            kept.target(),
            kept.site(),
            index,
            kept.kind(),
            static_cast<uint8_t>(kept.flags() | equal.flags())};
  });
  std::multimap<uint32_t, profile::CacheEntry> bySite;
  for (const profile::CacheEntry& entry : entries) bySite.emplace(entry.site(), entry);
  std::ranges::transform(bySite, entries.begin(), [](const auto& placed) { return placed.second; });
}

void mergeFunction(profile::FunctionT& into, profile::FunctionT& other) {
  into.ran_after_checkpoint |= other.ran_after_checkpoint;
  into.outran_counts |= other.outran_counts;
  into.most = most(into.most, other.most);
  into.most_from_first_line = most(into.most_from_first_line, other.most_from_first_line);
  into.total = {saturatingSum(into.total.calls(), other.total.calls(), INT32_MAX),
                saturatingSum(into.total.iterations(), other.total.iterations(), INT32_MAX)};
  if (into.instance_map == 0) into.instance_map = other.instance_map;
  for (size_t index = 0; index < std::min(into.hints.size(), other.hints.size()); index++)
    into.hints[index] |= other.hints[index];
  mergeEntries(into.entries, other.entries);
}

/// The verifier knows only of a list's own alignment, not of its elements'.
bool hasAlignedLists(const profile::Profile& stored) {
  const auto areAligned = [](const auto*... lists) {
    return ((reinterpret_cast<uintptr_t>(lists->Data()) % alignof(uint64_t) == 0 || lists->size() == 0) && ...);
  };
  return areAligned(stored.shapes(), stored.enumerated_shapes(), stored.scope_facts(), stored.changes(),
                    stored.intercepted_names(), stored.set_variables(), stored.present_arguments(),
                    stored.written_cells(), stored.loaded_cold_bytes()) &&
         std::ranges::all_of(*stored.functions(),
                             [&](const profile::Function* function) { return areAligned(function->entries()); });
}

/// Takes it off the front of the text.
std::unique_ptr<Profile> parseFrame(std::string_view& text) {
  FrameSize stated = 0;
  if (text.size() < sizeof stated) return nullptr;
  std::memcpy(&stated, text.data(), sizeof stated);
  text.remove_prefix(sizeof stated);
  if (stated > std::min(kMaxProfileBytes, text.size() * kBestDeflateRatio)) return nullptr;
  std::vector<uint8_t> bytes(stated);
  uLongf size = stated;
  uLong used = text.size();
  if (uncompress2(bytes.data(), &size, reinterpret_cast<const Bytef*>(text.data()), &used) != Z_OK || size != stated)
    return nullptr;
  text.remove_prefix(used);
  constexpr unsigned kMaxDepth = 8;
  flatbuffers::Verifier verifier(bytes.data(), size, kMaxDepth, size / sizeof(uint32_t));
  const bool isSound = profile::VerifyProfileBuffer(verifier) && hasAlignedLists(*profile::GetProfile(bytes.data()));
  return isSound ? profile::UnPackProfile(bytes.data()) : nullptr;
}

}  // namespace

std::unique_ptr<profile::TextT> toText(std::u16string_view units) {
  auto text = std::make_unique<profile::TextT>();
  text->units.assign(units.begin(), units.end());
  return text;
}

std::u16string_view viewOf(const profile::TextT& text) {
  return {reinterpret_cast<const char16_t*>(text.units.data()), text.units.size()};
}

std::string frameProfile(std::span<const uint8_t> flatbuffer) {
  const FrameSize stated = flatbuffer.size();
  uLongf size = compressBound(stated);
  std::string frame(sizeof stated + size, '\0');
  std::memcpy(frame.data(), &stated, sizeof stated);
  CHECK(compress2(reinterpret_cast<Bytef*>(&frame[sizeof stated]), &size, flatbuffer.data(), stated, Z_BEST_SPEED) ==
        Z_OK);
  frame.resize(sizeof stated + size);
  return frame;
}

std::string serializeProfile(const Profile& profile) {
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(profile::Profile::Pack(builder, &profile));
  return frameProfile({builder.GetBufferPointer(), builder.GetSize()});
}

std::optional<Profile> parseProfiles(std::string_view bytes, uint64_t buildId) {
  Profile merged;
  merged.build_id = buildId;
  while (!bytes.empty()) {
    const std::unique_ptr<Profile> next = parseFrame(bytes);
    if (next == nullptr || next->build_id != buildId) return std::nullopt;
    mergeProfile(merged, std::move(*next));
  }
  return merged;
}

void mergeProfile(Profile& into, Profile other) {
  into.runs += other.runs;
  into.terminals |= other.terminals;
  into.needs_start_image |= other.needs_start_image;
  into.broken_protectors |= other.broken_protectors;
  into.most_heap_bytes = std::max(into.most_heap_bytes, other.most_heap_bytes);
  if (into.bytecodes_of_first_run == 0) into.bytecodes_of_first_run = other.bytecodes_of_first_run;
  unite(into.atoms, other.atoms, [](const auto& text) { return viewOf(*text); });
  unite(into.shapes, other.shapes,
        [](const profile::Shape& shape) { return std::tuple(shape.parent(), shape.key(), shape.attributes()); });
  unite(
      into.texts, other.texts, [](const auto& text) { return std::string_view(text->recipe); },
      [](auto& kept, auto& equal) { kept->copies = std::max(kept->copies, equal->copies); });
  unite(
      into.functions, other.functions, [](const auto& function) { return function->code; },
      [](auto& kept, auto& equal) { mergeFunction(*kept, *equal); });
  unite(into.scope_facts, other.scope_facts,
        [](const profile::ScopeFact& fact) { return std::pair(fact.scope(), fact.slot()); });
  unite(into.changes, other.changes,
        [](const profile::PropertyChange& made) { return std::tuple(made.object(), made.key(), made.change()); });
  unite(
      into.regexps, other.regexps, [](const auto& use) { return std::pair(viewOf(*use->source), use->flags); },
      [](auto& kept, auto& equal) { kept->widths |= equal->widths; });
  unite(
      into.wasm_modules, other.wasm_modules, [](const auto& module) { return module->hash; },
      [](auto& kept, auto& equal) { unite(kept->functions, equal->functions, [](uint32_t index) { return index; }); });
  unite(into.file_uses, other.file_uses, [](const std::string& use) { return use; });
  for (const auto names : {&Profile::intercepted_names, &Profile::written_cells, &Profile::loaded_cold_bytes,
                           &Profile::enumerated_shapes, &Profile::set_variables, &Profile::present_arguments})
    unite(into.*names, other.*names, [](uint64_t name) { return name; });
}

}  // namespace jsnap
