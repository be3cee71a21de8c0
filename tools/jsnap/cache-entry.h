// One program's folder in the cache; see docs/jsnap.md. Anything may fail here, which costs only speed.
#pragma once

#include <climits>
#include <cstdint>
#include <optional>
#include <string>

namespace jsnap {

inline constexpr char kProgramsFolder[] = "/programs";
inline constexpr char kCacheLimitVariable[] = "JSNAP_CACHE_MIB";

/// Runs write it in place and at once, so a count may be lost. None of it decides a result.
struct CacheRecord {
  struct OfRuns {
    uint64_t count;
    /// How often a run has asked for a build since the sources last changed, and the count at which the next one may.
    uint64_t requests;
    uint64_t nextRequest;
    /// Whether the last run found sources changed, or failed a guard.
    uint64_t wasStale;
    /// Of the snapshot's file, when its bytes last matched their hash.
    uint64_t stamp;
  };
  struct OfBuilds {
    uint64_t snapshotHash;
    /// Whether a run of an earlier snapshot has told what it writes.
    uint64_t isRefined;
    char failure[240];
  };
  OfRuns runs;
  OfBuilds builds;
  char needsNodeFor[240];
  char entry[PATH_MAX];
};

class CacheEntry {
 public:
  /// Makes it if need be. Nothing if there is no cache that only this user can write.
  static std::optional<CacheEntry> of(const std::string& realEntry, uint64_t buildId);
  /// Nothing if it is not private, or has no record.
  static std::optional<CacheEntry> at(std::string folder);

  /// Of the folder.
  static std::string nameOf(const std::string& realEntry, uint64_t buildId);
  static bool isName(const std::string& name);

  /// Writes one member of `record`.
  template <class Member>
  void save(const Member& member) const {
    saveBytes(&member, sizeof member);
  }
  template <size_t kSize>
  static void setText(char (&member)[kSize], std::string_view text) {
    member[text.copy(member, kSize - 1)] = '\0';
  }

  std::string snapshotPath() const { return folder + "/snapshot"; }
  std::string profilePath() const { return folder + "/profile"; }
  std::string recordPath() const { return folder + "/record"; }
  /// The snapshot's paths are relative to this, and so stay true when the cache moves.
  std::string pretendedPath() const { return folder.substr(folder.rfind('/')); }

  /// Whether the snapshot is there, and is what the builder wrote. Damage must be found before the run has begun.
  bool hasSoundSnapshot();

  std::string folder;
  CacheRecord record;

 private:
  bool load();
  void saveBytes(const void* member, size_t size) const;
};

/// Opens and locks a file or a folder, as flock's `operation` says. Negative if that fails.
int lockPath(const char* path, int operation);

}  // namespace jsnap
