#include "tools/jsnap/cache-entry.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <tuple>

#include "snapshot/cache-folder.h"
#include "snapshot/checksum.h"
#include "snapshot/stamps.h"

namespace jsnap {
namespace {

constexpr size_t kNameLength = 16;

bool isPrivateFolder(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? isPrivate(status) : makePrivateFolder(path);
}

bool hasHash(const std::string& path, size_t size, uint64_t hash) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  struct stat status{};
  const bool isSame = fstat(file, &status) == 0 && static_cast<size_t>(status.st_size) == size;
  void* bytes = isSame ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0) : MAP_FAILED;
  close(file);
  if (bytes == MAP_FAILED) return false;
  const bool matches = checksum(bytes, size) == hash;
  munmap(bytes, size);
  return matches;
}

}  // namespace

std::string CacheEntry::nameOf(const std::string& realEntry, uint64_t buildId) {
  const std::string key = realEntry + '\0' + std::to_string(buildId);
  char name[kNameLength + 1];
  std::snprintf(name, sizeof name, "%016" PRIx64, checksum(key.data(), key.size()));
  return name;
}

bool CacheEntry::isName(const std::string& name) {
  return name.size() == kNameLength && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::optional<CacheEntry> CacheEntry::of(const std::string& realEntry, uint64_t buildId) {
  std::string root = cacheFolder();
  if (root.empty() || realEntry.size() >= PATH_MAX || !isPrivateFolder(root)) return std::nullopt;
  // The program may change its folder before the cache is written.
  if (char real[PATH_MAX]; root[0] != '/' && realpath(root.c_str(), real) != nullptr) root = real;
  std::optional<CacheEntry> entry(std::in_place);
  entry->folder = root + kProgramsFolder + '/' + nameOf(realEntry, buildId);
  if (!isPrivateFolder(root + kProgramsFolder) || !isPrivateFolder(entry->folder)) return std::nullopt;
  if (!entry->load() || entry->record.entry != realEntry) {
    entry->record = {};
    setText(entry->record.entry, realEntry);
    entry->save(entry->record);
  }
  return entry;
}

std::optional<CacheEntry> CacheEntry::at(std::string folder) {
  std::optional<CacheEntry> entry(std::in_place);
  entry->folder = std::move(folder);
  return isPrivateFolder(entry->folder) && entry->load() ? entry : std::nullopt;
}

bool CacheEntry::load() {
  const int file = open(recordPath().c_str(), O_RDONLY | O_CLOEXEC);
  const bool isWhole = read(file, &record, sizeof record) == sizeof record;
  close(file);
  for (char* end : {std::end(record.builds.failure), std::end(record.needsNodeFor), std::end(record.entry)})
    end[-1] = 0;
  return isWhole;
}

void CacheEntry::saveBytes(const void* member, size_t size) const {
  // Past a limit on the size of files, a write would end the process.
  rlimit limit{};
  if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur < sizeof record) return;
  const int file = open(recordPath().c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) return;
  std::ignore = pwrite(file, member, size, static_cast<const char*>(member) - reinterpret_cast<const char*>(&record));
  close(file);
}

bool CacheEntry::hasSoundSnapshot() {
  const std::string path = snapshotPath();
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !isPrivate(status)) return false;
  const uint64_t stamp = stampOf(status, record.builds.snapshotHash);
  if (stamp == record.runs.stamp) return true;
  if (!hasHash(path, status.st_size, record.builds.snapshotHash)) return false;
  if (wouldShowChange(status, now)) record.runs.stamp = stamp;
  return true;
}

int lockPath(const char* path, int operation) {
  int file = open(path, O_RDONLY);
  if (file < 0) file = open(path, O_RDONLY | O_CREAT, S_IRUSR | S_IWUSR);
  if (file < 0 || flock(file, operation) == 0) return file;
  close(file);
  return -1;
}

}  // namespace jsnap
