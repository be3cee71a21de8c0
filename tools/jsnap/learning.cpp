#include "tools/jsnap/learning.h"

#include <unistd.h>

#include <cstdio>
#include <ctime>

#include "runtime/base/options.h"
#include "runtime/bytecode/precompiled.h"
#include "runtime/node/fs/file-layer.h"
#include "runtime/node/process/run-hooks.h"
#include "snapshot/base-snapshot.h"
#include "snapshot/hand-over.h"
#include "snapshot/loader.h"
#include "tools/jsnap/build-request.h"
#include "tools/jsnap/command.h"
#include "tools/jsnap/installs.h"
#include "tools/jsrun/epilogue.h"
#include "tools/jsrun/worker-profiles.h"

namespace jsnap {
namespace {

/// What is worth a build, in functions that ran untrained.
constexpr uint64_t kWorthABuild = 12;
constexpr uint64_t kWorthOfModule = 4;
constexpr uint64_t kExitsPerFunction = 16;
/// Each request after these makes the next wait for twice as many runs, since some programs are never done learning.
constexpr uint64_t kPromptRequests = 4;
constexpr uint64_t kMaxDoublings = 7;

struct Learning {
  CacheEntry entry;
  std::span<const char* const> words;
  std::span<const char* const> arguments;
  timespec start;
  Sources* sources = nullptr;
  const format::Image* checkpoint = nullptr;
  bool failedGuard = false;
  bool hasEarlyOption = false;
  uint8_t terminals = 0;
  std::mutex usesLock;
  /// Of packages' files, as the lines of fileUseLog.
  std::string fileUses;
  BuildRequest request;
};
constinit Learning* learning = nullptr;

std::string realFile(const std::string& path) {
  char real[PATH_MAX];
  struct stat status{};
  const bool isFile = realpath(path.c_str(), real) != nullptr && stat(real, &status) == 0 && S_ISREG(status.st_mode);
  return isFile ? real : "";
}

void noteFileUse(FileUse use, const std::string& path) {
  constexpr size_t kMaxBytes = 8 << 20;
  // Of the files that are only read, a build has a use for WebAssembly alone.
  if ((use == FileUse::Read && !path.ends_with(".wasm")) || path.find("/node_modules/") == std::string::npos) return;
  const std::lock_guard guard(learning->usesLock);
  if (learning->fileUses.size() < kMaxBytes)
    learning->fileUses.append(1, static_cast<char>(use)).append(path).append(1, '\0');
}

void rememberToUseNode(const std::string& cause) {
  CacheEntry::setText(learning->entry.record.needsNodeFor, cause);
  learning->entry.save(learning->entry.record.needsNodeFor);
}

void noteDeathOfMissing(const std::string& what) {
  rememberToUseNode(what);
  if (!findRealNode().empty()) std::fputs("jsnap: from now on, this program runs with Node\n", stderr);
}

/// Where there is no Node, the program may yet do without what is missing.
void handOverForMissing(const std::string& what) {
  if (findRealNode().empty()) return;
  rememberToUseNode(what);
  giveToNode(learning->words, what, false);
}

bool hasLearntEnough() {
  const CacheRecord& record = learning->entry.record;
  if (learning->sources == nullptr || record.builds.isRefined == 0) return true;
  const size_t modules = std::ranges::count(recordedCompiles(), true, &RecordedCompile::isInPackage);
  return countUntrainedFunctions() + modules * kWorthOfModule + stats.invalidations +
             stats.deopts / kExitsPerFunction >=
         kWorthABuild;
}

bool isRequestDue() {
  const CacheRecord::OfRuns& runs = learning->entry.record.runs;
  return runs.count >= runs.nextRequest || runs.nextRequest - runs.count > 1U << kMaxDoublings;
}

bool asksForBuild() {
  CacheRecord::OfRuns& runs = learning->entry.record.runs;
  const CacheRecord::OfRuns before = runs;
  const bool isStale =
      learning->failedGuard || (learning->sources != nullptr && learning->sources->hasSeenDifference());
  // A program that rewrites its own sources is stale in every run, and must not be built after each.
  if (isStale && runs.wasStale == 0) runs.requests = runs.nextRequest = 0;
  runs.wasStale = isStale ? 1 : 0;
  const bool asks = isRequestDue() && (isStale || hasLearntEnough() || !workerProfileFiles().empty()) &&
                    learning->entry.record.needsNodeFor[0] == '\0' && learning->request.reserve();
  if (asks && ++runs.requests > kPromptRequests)
    runs.nextRequest = runs.count + (1U << std::min(runs.requests - kPromptRequests, kMaxDoublings));
  if (std::memcmp(&before, &runs, sizeof runs) != 0) learning->entry.save(runs);
  return asks;
}

/// What the run itself wrote is no file of a package.
void addFileUses(Profile& profile) {
  const timespec start = learning->start;
  for (const char* line = learning->fileUses.c_str(); *line != '\0'; line += std::strlen(line) + 1) {
    struct stat status{};
    if (stat(line + 1, &status) == 0 &&
        std::pair(status.st_ctim.tv_sec, status.st_ctim.tv_nsec) < std::pair(start.tv_sec, start.tv_nsec))
      profile.file_uses.emplace_back(line);
  }
}

/// So that the next checkpoint takes no guard which this run would fail. Values stay out of it.
void addCircumstances(Profile& profile) {
  profile.terminals = learning->terminals;
  profile.needs_start_image = learning->hasEarlyOption || !workerProfileFiles().empty();
  for (char** variable = environ; *variable != nullptr; variable++)
    profile.set_variables.push_back(hashOfWord({*variable, std::strcspn(*variable, "=")}));
  for (const std::string_view word : learning->arguments) {
    const auto isGuarded = [&](const flatbuffers::String* absent) { return absent->string_view() == word; };
    const bool isOption =
        word.starts_with("--") ? word.find('=') == std::string_view::npos : word.size() == 2 && word[0] == '-';
    if (isOption ||
        (learning->checkpoint != nullptr && std::ranges::any_of(*learning->checkpoint->absent_arguments(), isGuarded)))
      profile.present_arguments.push_back(hashOfWord(word));
  }
}

void requestBuild() {
  for (int stream = 0; stream <= STDERR_FILENO; stream++) learning->terminals |= isatty(stream) << stream;
  learning->request.detach();
  Profile profile = finishProfile();
  addFileUses(profile);
  addCircumstances(profile);
  learning->request.send(serializeProfile(profile) + readWorkerProfiles());
}

}  // namespace

std::optional<CachedProgram> findInCache(const ProcessArguments& process, std::span<const char* const> words) {
  std::string real = realFile(process.entry);
  if (real.empty()) real = realFile(process.entry + std::string(".js"));
  if (isInstall(real, process.arguments))
    giveToNode(words, "an install builds add-ons for the Node that it sees", true);
  const auto keepsLinks = [](std::string_view option) { return option.starts_with("--preserve-symlinks"); };
  std::string folder;
  if (real.empty() || std::ranges::any_of(process.nodeOptions, keepsLinks) || files::workingFolder(folder) != 0)
    return {};
  std::optional<CacheEntry> found = CacheEntry::of(real, buildId());
  if (!found) return {};
  learning = new Learning{.entry = *found, .words = words, .arguments = process.arguments};
  learning->hasEarlyOption = process.changesStart();
  CacheEntry& entry = learning->entry;
  learning->request.setFolder(entry.folder);
  clock_gettime(CLOCK_REALTIME_COARSE, &learning->start);
  const bool hasSnapshot = entry.hasSoundSnapshot();
  entry.record.runs.count++;
  entry.save(entry.record.runs);
  if (entry.record.needsNodeFor[0] != '\0') handOverForMissing(entry.record.needsNodeFor);
  std::optional<SnapshotFile> file =
      hasSnapshot ? SnapshotFile::tryOpen(strdup(entry.snapshotPath().c_str())) : std::nullopt;
  if (!file) {
    runHooks.foreseesMissing = handOverForMissing;
    return {};
  }
  file->trust();
  learning->checkpoint = &file->image();
  learning->failedGuard = !whyImageIsUnusable(*file, buildId(), process.arguments).empty();
  learning->sources = new Sources(*file, entry.pretendedPath(), Sources::Place::Home);
  learning->sources->install(nullptr, false);
  learning->sources->setScriptArgument(resolvePath(folder, process.entry));
  return CachedProgram{*file, *learning->sources};
}

void startLearning(RunStart start) {
  if (learning == nullptr) return;
  startProfile(start);
  recordWorkers([] { return isRequestDue() && hasLearntEnough(); });
  fileUseHook = noteFileUse;
  runHooks.diesOfMissing = noteDeathOfMissing;
  setEpilogue(
      {.begin = asksForBuild, .work = requestBuild, .await = [](pid_t) { learning->request.awaitDetaching(); }});
}

}  // namespace jsnap
