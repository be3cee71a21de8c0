// Compares stamps with the disk on a thread of its own, a little ahead of the program, in the order in which an earlier
// run needed them. A match counts only in the epoch in which its system call began.
#pragma once

#include <atomic>
#include <vector>

#include "runtime/base/background-thread.h"
#include "snapshot/stamps.h"
#include "snapshot/tree.h"

namespace jsnap {

class CheckAhead {
 public:
  /// Null where a thread would not pay. It lives as long as the process.
  static CheckAhead* start(const PlacedTree& tree, const Stamps& stamps, uint64_t identity);

  /// The program has come to the stamp of this rank.
  void follow(uint32_t epoch, uint32_t rank);
  bool hasMatched(uint32_t index, uint32_t epoch) const { return matchedIn_[index] == epoch; }

 private:
  struct Place {
    uint32_t epoch;
    uint32_t rank;
    bool operator==(const Place&) const = default;
  };

  CheckAhead(const PlacedTree& tree, const Stamps& stamps, uint64_t identity)
      : tree_(tree), stamps_(stamps), identity_(identity), matchedIn_(tree.size()) {}

  [[noreturn]] void serve();
  std::vector<uint32_t> entriesByRank() const;
  void awaitChange(Place seen);
  void check(uint32_t index, uint32_t epoch);

  const PlacedTree tree_;
  const Stamps stamps_;  // A copy, since the program records new ones.
  const uint64_t identity_;
  std::vector<std::atomic<uint32_t>> matchedIn_;
  BackgroundThread thread_;
  alignas(64) std::atomic<Place> place_{};
  std::atomic<int> isAsleep_ = 0;
};

/// What an entry's stamp vouches for: a file's content, or the names that the tree has in a folder.
inline uint64_t stampedContent(const format::TreeEntry& entry, uint64_t treeIdentity) {
  return entry.kind() == format::PathKind::File ? entry.hash() : treeIdentity;
}

}  // namespace jsnap
