// Turning a forked copy of an ending run into a builder that nothing waits for.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "tools/jsnap/cache-entry.h"

namespace jsnap {

/// The run's own steps allocate nothing, since a signal may have stopped it.
class BuildRequest {
 public:
  /// Of the CacheEntry.
  void setFolder(const std::string& folder) { folder_ = folder; }

  /// In the run: takes a place in the queue of builders. False if that is full.
  bool reserve();
  /// In the run, after the fork: waits until the copy holds none of the program's pipes, sockets and locks.
  void awaitDetaching();

  /// In the copy.
  void detach();
  [[noreturn]] void send(const std::string& profile);

 private:
  std::string folder_;
  /// The builder keeps these until it ends: on the cache, and on a place in each of the two queues.
  std::array<int, 3> locks_{};
  int handshake_[2]{};
};

}  // namespace jsnap
