// Comparing a snapshot's tree with the disk, an entry at a time and exactly. Any thread may ask.
#pragma once

#include <algorithm>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "snapshot/check-ahead.h"
#include "snapshot/stamps.h"
#include "snapshot/tree.h"

namespace jsnap {

class TreeCheck {
 public:
  TreeCheck(const PlacedTree& tree, const std::string& snapshotPath, uint64_t identity)
      : tree_(tree), snapshotPath_(snapshotPath), identity_(identity), answers_(tree.size()) {}

  /// The first of these that differs, or whose folder does. An answer is used again for a period: until the clock of
  /// files ticks or this process may have changed the disk. With `anew` it lasts an epoch, which also ends whenever the
  /// program has to do with the outside.
  std::optional<uint32_t> findDifference(std::span<const uint32_t> entries, bool anew = false);
  /// Another thread of the program can tell of a change through shared memory, so from now on no epoch lasts.
  void noteWorker() { hasWorkers_ = true; }
  /// What differs, as in "lib/a.js has changed". Of a folder that differs, nothing inside is told.
  std::vector<std::string> describeAllDifferences();
  std::string describe(uint32_t index) const;
  /// Among the entries that were examined so far. It takes no lock, so that a signal's handler may ask.
  bool hasSeenDifference() const { return hasSeenDifference_; }

 private:
  /// A folder's stamp vouches for the links and the absent names in it: none can come or go without changing it.
  enum class State : uint8_t { Holds, Vouches, Differs };
  struct Answer {
    uint32_t period = 0;
    uint32_t epoch = 0;
    uint32_t rank = 0;  // In the order in which this run first needed them.
    State state = State::Holds;
  };

  void notePeriod();
  bool holds(uint32_t index, bool anew = false);
  void openStamps();
  bool wasMatchedAhead(uint32_t index);
  State examine(uint32_t index);
  State examineFolder(uint32_t index, const std::string& path);
  bool examineFile(uint32_t index, const std::string& path);

  const PlacedTree& tree_;
  const std::string& snapshotPath_;
  uint64_t identity_;
  std::mutex lock_;
  std::vector<Answer> answers_;
  bool hasSeenDifference_ = false;
  std::atomic<bool> hasWorkers_ = false;
  uint32_t period_ = 0;
  uint32_t epoch_ = 0;
  uint32_t lastRank_ = 0;
  uint32_t stampedRank_ = 0;  // Of the stamp that this run has come to.
  timespec now_{};
  uint32_t changesSeen_ = 0;
  std::optional<Stamps> stamps_;
  CheckAhead* ahead_ = nullptr;
  /// Of each folder, what its stamp vouches for. Made when the first stamp is.
  std::vector<std::vector<uint32_t>> names_;
};

/// Follows a link.
bool hasContentOf(const std::string& path, const format::TreeEntry& file);

/// Whether nothing that require or import could take for this specifier is there, from the module at `importer`.
bool isModuleMissing(const std::string& importer, std::string_view specifier);

}  // namespace jsnap
