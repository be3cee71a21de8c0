#include <err.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "snapshot/base-snapshot.h"
#include "snapshot/checksum.h"
#include "snapshot/child-process.h"
#include "snapshot/files.h"
#include "tools/jsc-aot/commands.h"
#include "tools/jsnap/builder/cache-commands.h"
#include "tools/jsnap/cache-entry.h"

namespace jsnap {
namespace {

namespace fs = std::filesystem;

/// The other builders wait meanwhile.
constexpr unsigned kMaxSeconds = 600;

/// A damaged one is learnt again.
std::string storedProfile(const CacheEntry& entry) {
  if (access(entry.profilePath().c_str(), R_OK) != 0) return {};
  std::string stored = readWholeFile(entry.profilePath());
  return parseProfiles(stored, buildId()) ? stored : "";
}

void buildInto(CacheEntry& entry, const std::string& profile) {
  BuiltSnapshot built = buildForCache(entry.record.entry, entry.pretendedPath(), storedProfile(entry) + profile);
  std::erase_if(built.profile.file_uses,
                [](const std::string& use) { return use.empty() || access(&use[1], F_OK) != 0; });
  replaceFile(entry.profilePath(), serializeProfile(built.profile), S_IRUSR | S_IWUSR);
  replaceFile(entry.snapshotPath(), built.bytes, S_IRUSR | S_IWUSR);
  // A run that begins at the first line has nothing to tell of what it writes.
  const Profile& learnt = built.profile;
  const bool isRefined = learnt.most_heap_bytes != 0 || (learnt.needs_start_image && learnt.runs > 1);
  entry.record.builds = {checksum(built.bytes.data(), built.bytes.size()), isRefined ? 1U : 0U};
  entry.save(entry.record.builds);
}

/// Those of a builder that was killed.
void removeUnfinishedFiles(const std::string& folder) {
  std::error_code error;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, error)) {
    if (file.path().has_extension()) fs::remove(file, error);
  }
}

}  // namespace

void learnInBackground(const std::string& folder) {
  const fs::path programs = fs::path(folder).parent_path();
  const std::string profile = readAll(STDIN_FILENO, "the profile");
  if (lockPath(programs.c_str(), LOCK_EX) < 0) return;
  std::optional<CacheEntry> entry = CacheEntry::at(folder);
  if (!entry) return;
  removeUnfinishedFiles(folder);
  // A build ends its process when it fails, with the cause on stderr.
  const int errors = createMemoryFile();
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    alarm(kMaxSeconds);
    dup2(errors, STDERR_FILENO);
    buildInto(*entry, profile);
    _exit(0);
  }
  if (int status = 0; child > 0 && waitpid(child, &status, 0) == child && status != 0) {
    // Later lines quote the source.
    std::string cause = readWholeFile(pathOfDescriptor(errors));
    cause = cause.substr(0, cause.find('\n'));
    if (constexpr std::string_view kPrefix = "jsc-aot: "; cause.starts_with(kPrefix)) cause.erase(0, kPrefix.size());
    CacheEntry::setText(entry->record.builds.failure, cause.empty() ? "the builder " + describeEnd(status) : cause);
    entry->save(entry->record.builds.failure);
  }
  trimCache(programs.parent_path());
}

}  // namespace jsnap
