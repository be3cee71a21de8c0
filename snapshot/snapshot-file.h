// Reading a .jsnap file. Whatever is found damaged ends the process with one line that says so.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/snapshot_generated.h"

namespace jsnap {

class SnapshotFile {
 public:
  /// Nothing if the file cannot be read or is no snapshot. A snapshot may start at a page inside an executable.
  static std::optional<SnapshotFile> tryOpen(const char* path, size_t start = 0);
  static SnapshotFile open(const char* path, size_t start = 0);
  /// Of bytes that are in memory already, aligned to 8, and outlive the result.
  static std::optional<SnapshotFile> tryView(const char* name, std::string_view bytes);
  /// A part of this executable, which is taken on trust.
  static SnapshotFile linkedIn(const char* bytes);

  const format::Directory& directory() const { return *directory_; }
  const format::Image& image() const { return *directory_->image(); }
  format::ReportT report() const;
  /// The snapshot inside this one that starts at the program's first line. It shares the descriptor.
  std::optional<SnapshotFile> startImage() const;
  /// Tells it from every other snapshot.
  uint64_t identity() const;
  const char* bytes() const { return bytes_; }
  size_t size() const { return size_; }
  bool isInsideExecutable() const { return start_ != 0; }
  void checkEverything() const;
  /// Its bytes are known to be as they were written, so its parts are not checked again.
  void trust() { isTrusted_ = true; }
  /// Checks what every start reads, unless a stamp says that this was done since the file last changed.
  void checkStartOnce(const std::string& realPath);

  /// Checks the extent, and copies or unpacks it.
  void read(const format::Extent& extent, void* destination) const;
  std::string read(const format::Blob& blob) const;
  /// As read, but through the descriptor, so that the file's own pages do not join the process's.
  void copy(const format::Extent& extent, void* destination) const;
  /// As read, to whole pages that are not copied if that can be helped.
  void map(const format::Extent& extent, void* destination, int protection) const;
  /// Everything but copy and map still works afterwards.
  void closeDescriptor();
  /// For a copy of one that has closed it. `map` then copies.
  void forgetDescriptor() { descriptor_ = -1; }

  /// The indices of the chunks that hold this range, as first and past the last.
  std::pair<uint32_t, uint32_t> chunksOf(uint32_t position, uint32_t size) const;

 private:
  void checkHeader();
  std::array<const format::Extent*, 3> startParts() const {
    return {image().code(), image().mapped(), image().written()};
  }
  /// Where its stored bytes are.
  const char* find(const format::Extent& extent) const;
  void check(const format::Extent& extent, const void* stored) const;
  [[noreturn]] void reportDamage(const char* what) const;

  const char* path_ = nullptr;  // Null when linked in.
  const char* bytes_ = nullptr;
  const format::Directory* directory_ = nullptr;
  size_t size_ = 0;
  size_t start_ = 0;
  int descriptor_ = -1;
  bool isTrusted_ = false;
  bool isStartChecked_ = false;
};

}  // namespace jsnap
