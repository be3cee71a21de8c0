// Which files a snapshot runs. At home it is a cache of those on disk; sealed, it runs its own. docs/snapshots.md has
// the rules.
#pragma once

#include "runtime/node/module/program-files.h"
#include "snapshot/snapshot-file.h"
#include "snapshot/tree-check.h"

namespace jsnap {

class Sources final : public ProgramFiles {
 public:
  enum class Place : uint8_t { Home, Sealed, Refused };

  /// `path` is the snapshot's real one; its files are relative to that. `place` overrules what the disk suggests.
  Sources(const SnapshotFile& file, std::string path, std::optional<Place> place = {});

  /// Its descriptor is closed once the program runs.
  const SnapshotFile& file() const { return file_; }
  Place place() const { return place_; }
  /// Whether the snapshot is a file that its user may replace.
  bool isOnDisk() const { return isOnDisk_; }
  /// As it was typed, links included.
  std::string entryPath() const { return tree_.absolute(tree_->entry_file()->string_view()); }
  /// What stands between `node` and the program's arguments, for a run of the sources at home.
  std::vector<std::string> wordsForNode() const;
  /// Whether this absolute path, with or without an extension, is one of its files.
  bool embeds(const std::string& path) const;

  /// Of what the program used before its checkpoint, the first thing that has changed; or nothing.
  std::string whyCheckpointIsStale();
  /// All that differs on disk, as in "lib/a.js has changed".
  std::vector<std::string> differences() { return check_.describeAllDifferences(); }
  void noteWorker() { check_.noteWorker(); }
  bool hasSeenDifference() const { return check_.hasSeenDifference(); }

  /// Makes these the files of this process, for good. `invokedAs` may be a link to the snapshot, or null.
  void install(const char* invokedAs, bool isOnDisk);

  /// For a snapshot that stands in for the script that the user named.
  void setScriptArgument(std::string path) { scriptArgument_ = std::move(path); }

  bool isSealed() const override { return place_ == Place::Sealed; }
  std::string absolutePath(std::string_view relative) const override;
  bool holds(uint32_t entry, bool anew) override { return !check_.findDifference({&entry, 1}, anew); }
  bool hasContent(uint32_t entry, std::string_view bytes) const override {
    return entry < tree_.size() && bytes.size() == tree_[entry].size() && contentHash(bytes) == tree_[entry].hash();
  }
  size_t sizeOf(uint32_t entry) const override { return entry < tree_.size() ? tree_[entry].size() : 0; }
  std::string scriptArgument() const override;
  std::string pathForChildren() const override { return isOnDisk_ ? path_ : ""; }

 private:
  Place findPlace();
  bool isAmongItsOwnFiles();

  SnapshotFile file_;
  std::string path_;
  std::string madeTree_;  // For format 1, which has none.
  PlacedTree tree_;
  TreeCheck check_;
  Place place_;
  std::string link_;  // Absolute: the one by which the program was started.
  std::string scriptArgument_;
  bool isOnDisk_ = false;
};

}  // namespace jsnap
