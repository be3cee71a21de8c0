#include "snapshot/stamps.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "snapshot/cache-folder.h"
#include "snapshot/checksum.h"
#include "snapshot/tree.h"

namespace jsnap {
namespace {

/// Snapshots share this many files, which bounds the folder.
constexpr uint64_t kFileCount = 4096;
constexpr int64_t kSecond = 1'000'000'000;

int64_t nanoseconds(const timespec& time) { return time.tv_sec * kSecond + time.tv_nsec; }

int openPrivate(const std::string& path, int flags) {
  const int descriptor = open(path.c_str(), flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, S_IRUSR | S_IWUSR);
  struct stat status{};
  if (descriptor < 0 || (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && isPrivate(status)))
    return descriptor;
  close(descriptor);
  return -1;
}

}  // namespace

uint64_t stampOf(const struct stat& status, uint64_t content) {
  const auto bits = [](int64_t number) { return static_cast<uint64_t>(number); };
  const uint64_t fields[] = {status.st_dev,
                             status.st_ino,
                             bits(status.st_size),
                             bits(status.st_mtim.tv_sec),
                             bits(status.st_mtim.tv_nsec),
                             bits(nanoseconds(status.st_ctim)),
                             content};
  return checksum(fields, sizeof fields);
}

bool wouldShowChange(const struct stat& status, const timespec& now) {
  // Images such as squashfs give every file a fixed time, and some file systems count in two seconds.
  if (status.st_ctim.tv_sec <= 1) return false;
  const int64_t granularity = status.st_ctim.tv_nsec % (kSecond / 100) == 0 ? 3 * kSecond : kSecond / 20;
  return nanoseconds(status.st_ctim) + granularity < nanoseconds(now);
}

Stamps::Stamps(const std::string& snapshotPath, uint32_t count) : path_(cacheFolder()), stamps_(count) {
  if (path_.empty()) return;
  path_ += "/stamps/" + std::to_string(checksum(snapshotPath.data(), snapshotPath.size()) % kFileCount);
  const int descriptor = openPrivate(path_, O_RDONLY);
  if (descriptor < 0) return;
  if (read(descriptor, stamps_.data(), count * sizeof(Stamp)) < 0) path_.clear();
  close(descriptor);
}

bool Stamps::match(uint32_t index, const struct stat& status, uint64_t content) const {
  return stamps_[index].hash == stampOf(status, content);
}

bool Stamps::canRecord(const struct stat& status, const timespec& now) const {
  return !path_.empty() && wouldShowChange(status, now);
}

uint32_t Stamps::countRecorded() const {
  return std::ranges::count_if(stamps_, [](const Stamp& stamp) { return stamp.rank != 0; });
}

void Stamps::record(uint32_t index, const struct stat& status, uint64_t content, uint32_t rank) {
  stamps_[index] = {stampOf(status, content), rank};
  firstUnsaved_ = std::min(firstUnsaved_, index);
  endOfUnsaved_ = std::max(endOfUnsaved_, index + 1);
}

void Stamps::save() {
  if (endOfUnsaved_ == 0 || path_.empty()) return;
  // A write past this limit would end the process.
  rlimit limit{};
  if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur < stamps_.size() * sizeof(Stamp)) return path_.clear();
  int descriptor = openPrivate(path_, O_WRONLY);
  if (descriptor < 0 && makePrivateFolder(std::string(folderOf(path_))))
    descriptor = openPrivate(path_, O_WRONLY | O_CREAT);
  const size_t size = (endOfUnsaved_ - firstUnsaved_) * sizeof(Stamp);
  const auto offset = static_cast<off_t>(firstUnsaved_ * sizeof(Stamp));
  if (descriptor < 0 || pwrite(descriptor, &stamps_[firstUnsaved_], size, offset) < 0) path_.clear();
  if (descriptor >= 0) close(descriptor);
  firstUnsaved_ = UINT32_MAX;
  endOfUnsaved_ = 0;
}

}  // namespace jsnap
