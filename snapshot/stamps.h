// What the file system said of each file when its content was last found right, kept in the user's cache folder.
// A stamp covers the expected content too, so one that is torn, or another snapshot's, merely fails to match.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <string>
#include <vector>

namespace jsnap {

uint64_t stampOf(const struct stat& status, uint64_t content);
/// Whether a change from now on must give the file another change time.
bool wouldShowChange(const struct stat& status, const timespec& now);

class Stamps {
 public:
  Stamps(const std::string& snapshotPath, uint32_t count);

  bool match(uint32_t index, const struct stat& status, uint64_t content) const;
  /// Whether there is a place for it, and a change after `now` must give the file another change time.
  bool canRecord(const struct stat& status, const timespec& now) const;
  /// `status` was taken after that `now`, and the content was read after that.
  void record(uint32_t index, const struct stat& status, uint64_t content, uint32_t rank);
  /// How early the run that recorded it had needed it, from 1; zero if there is none.
  uint32_t rankOf(uint32_t index) const { return stamps_[index].rank; }
  uint32_t countRecorded() const;
  /// A failure costs only time.
  void save();

 private:
  struct Stamp {
    uint64_t hash;
    uint64_t rank;
  };

  std::string path_;  // Empty if there is nowhere to keep them.
  std::vector<Stamp> stamps_;
  uint32_t firstUnsaved_ = UINT32_MAX;
  uint32_t endOfUnsaved_ = 0;
};

}  // namespace jsnap
