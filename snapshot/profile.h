// Profiles as data: reading, writing and merging them. None of this touches a heap.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "runtime/objects/caches.h"
#include "schema/profile_generated.h"
#include "snapshot/checksum.h"

namespace jsnap {

using Profile = profile::ProfileT;

/// The slot of a ScopeFact that is about instances.
inline constexpr uint32_t kInstances = UINT32_MAX;

inline bool isCall(CacheKind kind) { return kind >= CacheKind::OneClosure && kind <= CacheKind::ManyCodes; }
inline CacheKind kindOf(const profile::CacheEntry& entry) { return static_cast<CacheKind>(entry.kind()); }

inline uint64_t hashOfWord(std::string_view word) { return checksum(word.data(), word.size()); }

std::unique_ptr<profile::TextT> toText(std::u16string_view units);
std::u16string_view viewOf(const profile::TextT& text);

/// Its size, and a zlib stream, which has a checksum. zstd's compressor would add 300 KB to jsrun.
std::string frameProfile(std::span<const uint8_t> flatbuffer);
/// Serialised profiles can be joined end to end, which is how several processes write one file.
std::string serializeProfile(const Profile& profile);
/// Merges all that the bytes hold. Nothing if any of it is damaged, or comes from another build.
std::optional<Profile> parseProfiles(std::string_view bytes, uint64_t buildId);

void mergeProfile(Profile& into, Profile other);

}  // namespace jsnap
