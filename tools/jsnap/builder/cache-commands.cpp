#include "tools/jsnap/builder/cache-commands.h"

#include <err.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <filesystem>

#include "snapshot/base-snapshot.h"
#include "snapshot/cache-folder.h"
#include "snapshot/files.h"
#include "snapshot/sources.h"
#include "tools/jsc-aot/commands.h"
#include "tools/jsc-aot/summary.h"
#include "tools/jsnap/cache-entry.h"

namespace jsnap {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kDefaultLimitMebibytes = 1024;

struct StoredProgram {
  fs::path folder;
  fs::file_time_type lastUse;
  uint64_t bytes;
};

/// The one used last comes first.
std::vector<StoredProgram> listPrograms(const std::string& root) {
  constexpr uint64_t kBytesOfFolder = 8192;
  std::vector<StoredProgram> programs;
  std::error_code error;
  for (const fs::directory_entry& folder : fs::directory_iterator(root + kProgramsFolder, error)) {
    // JSNAP_CACHE may name a folder that holds more than jsnap made.
    if (!CacheEntry::isName(folder.path().filename())) continue;
    StoredProgram& program = programs.emplace_back(
        StoredProgram{folder.path(), fs::last_write_time(folder.path() / "record", error), kBytesOfFolder});
    for (const fs::directory_entry& file : fs::directory_iterator(folder, error)) {
      const uint64_t size = file.file_size(error);
      if (!error) program.bytes += size;
    }
  }
  std::ranges::sort(programs, std::greater(), &StoredProgram::lastUse);
  return programs;
}

/// Each builder holds a shared lock on the cache, from before its run has ended.
void awaitBuilders(const std::string& root) {
  if (access(root.c_str(), R_OK) == 0) close(lockPath(root.c_str(), LOCK_EX));
}

bool isBeingBuilt(const CacheEntry& entry) {
  std::error_code error;
  return std::ranges::any_of(fs::directory_iterator(entry.folder, error), [](const fs::directory_entry& file) {
    return file.path().filename().native().starts_with(".place-") &&
           close(lockPath(file.path().c_str(), LOCK_SH | LOCK_NB)) != 0;
  });
}

std::string stateOf(CacheEntry& entry) {
  const CacheRecord& record = entry.record;
  if (!entry.folder.ends_with(CacheEntry::nameOf(record.entry, buildId()))) return "of another build of jsnap";
  if (access(record.entry, F_OK) != 0) return "the program is gone";
  if (record.needsNodeFor[0] != '\0') return std::string("runs with Node: ") + record.needsNodeFor;
  if (isBeingBuilt(entry)) return "being built";
  if (record.builds.failure[0] != '\0') return std::string("the build failed: ") + record.builds.failure;
  if (!entry.hasSoundSnapshot()) return "no snapshot yet: a run that ends will ask for one";
  const std::string path = entry.snapshotPath();
  SnapshotFile file = SnapshotFile::open(path.c_str());
  file.closeDescriptor();
  const std::vector<std::string> differences = Sources(file, entry.pretendedPath(), Sources::Place::Home).differences();
  if (!differences.empty()) return "outdated: /" + differences[0];
  return record.builds.isRefined != 0 ? "hot" : "warm: the next run refines its snapshot";
}

/// A file's name may hold anything.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, '?');
  return text;
}

void list(const std::string& root) {
  struct stat status{};
  if (stat(root.c_str(), &status) == 0 && !isPrivate(status))
    errx(1, "%s is not used, since another user owns it or may write it", root.c_str());
  uint64_t total = 0;
  size_t count = 0;
  for (const StoredProgram& program : listPrograms(root)) {
    std::optional<CacheEntry> entry = CacheEntry::at(program.folder);
    if (!entry) continue;
    if (count++ == 0) std::printf("%10s %6s  %s\n", "size", "runs", "program");
    total += program.bytes;
    std::printf("%10s %6" PRIu64 "  %s (%s)\n", formatBytes(program.bytes).c_str(), entry->record.runs.count,
                printable(entry->record.entry).c_str(), printable(stateOf(*entry)).c_str());
  }
  std::printf("%s, %s, in %s\n", formatCount(count, "program").c_str(), formatBytes(total).c_str(), root.c_str());
}

void clear(const std::string& root) {
  awaitBuilders(root);
  std::error_code error;
  for (const StoredProgram& program : listPrograms(root)) {
    fs::remove_all(program.folder, error);
    if (error) errx(1, "cannot remove %s: %s", program.folder.c_str(), error.message().c_str());
  }
}

}  // namespace

int runCacheCommand(std::span<const std::string> words) {
  if (words.size() == 2 && words[0] == "--learn") {
    learnInBackground(words[1]);
    return 0;
  }
  const std::string root = cacheFolder();
  const std::string option = words.size() == 1 ? words[0] : "";
  if (option != "--wait" && option != "--list" && option != "--clear") errx(kUsageStatus, "see jsnap --help");
  if (root.empty() && option == "--list") errx(1, "there is no cache, since neither HOME nor JSNAP_CACHE is set");
  if (!root.empty()) (option == "--wait" ? awaitBuilders : option == "--list" ? list : clear)(root);
  return 0;
}

void trimCache(const std::string& root) {
  const char* given = std::getenv(kCacheLimitVariable);
  const uint64_t mebibytes = given != nullptr ? std::min<uint64_t>(std::strtoull(given, nullptr, 10), UINT32_MAX) : 0;
  const uint64_t limit = (mebibytes != 0 ? mebibytes : kDefaultLimitMebibytes) << 20;
  uint64_t total = 0;
  std::error_code error;
  for (const StoredProgram& program : listPrograms(root)) {
    std::optional<CacheEntry> entry = CacheEntry::at(program.folder);
    if (program.bytes > limit && entry) {
      // Its record stays, to say why and to keep it from being built after every run.
      for (const std::string& path : {entry->snapshotPath(), entry->profilePath()}) fs::remove(path, error);
      CacheEntry::setText(entry->record.builds.failure, "its snapshot alone is larger than the cache's limit");
      entry->save(entry->record.builds.failure);
    } else if ((total += program.bytes) > limit) {
      fs::remove_all(program.folder, error);
    }
  }
}

std::string learntProfileOf(const std::string& entry) {
  std::error_code error;
  const std::string root = cacheFolder();
  awaitBuilders(root);
  const std::optional<CacheEntry> found =
      root.empty() ? std::nullopt : CacheEntry::of(fs::canonical(entry, error), buildId());
  if (!found || access(found->profilePath().c_str(), R_OK) != 0)
    errx(1, "this build of jsnap has learnt nothing about %s; run it with jsnap first", entry.c_str());
  return readWholeFile(found->profilePath());
}

}  // namespace jsnap
