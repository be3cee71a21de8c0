// Comparing a snapshot's tree with the disk, an entry at a time and exactly. Any thread may ask.
#pragma once

#include <algorithm>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "snapshot/stamps.h"
#include "snapshot/tree.h"

namespace jsnap {

class TreeCheck {
 public:
  TreeCheck(const PlacedTree& tree, const std::string& snapshotPath)
      : tree_(tree), snapshotPath_(snapshotPath), states_(tree.size()) {}

  /// The first of these that differs, or whose folder does. An entry is examined once, unless `anew`.
  std::optional<uint32_t> findDifference(std::span<const uint32_t> entries, bool anew = false);
  /// What differs, as in "lib/a.js has changed". Of a folder that differs, nothing inside is told.
  std::vector<std::string> describeAllDifferences();
  std::string describe(uint32_t index) const;
  /// Among the entries that were examined so far. It takes no lock, so that a signal's handler may ask.
  bool hasSeenDifference() const { return std::ranges::count(states_, State::Differs) != 0; }

 private:
  enum class State : uint8_t { Unknown, Holds, Differs };

  bool holds(uint32_t index, bool anew);
  bool examine(uint32_t index);
  bool examineFile(uint32_t index, const std::string& path);

  const PlacedTree& tree_;
  const std::string& snapshotPath_;
  std::mutex lock_;
  std::vector<State> states_;
  std::optional<Stamps> stamps_;
};

/// Follows a link.
bool hasContentOf(const std::string& path, const format::TreeEntry& file);

/// Whether nothing that require or import could take for this specifier is there, from the module at `importer`.
bool isModuleMissing(const std::string& importer, std::string_view specifier);

}  // namespace jsnap
