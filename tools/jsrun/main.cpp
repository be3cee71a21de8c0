// Runs a program from source or from its snapshot.
#include <dlfcn.h>
#include <err.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "runtime/base/companion-library.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/node/node.h"
#include "runtime/node/start/boot.h"
#include "snapshot/base-snapshot.h"
#include "snapshot/embedded-program.h"
#include "snapshot/executable.h"
#include "snapshot/files.h"
#include "snapshot/hand-over.h"
#include "snapshot/loader.h"
#include "snapshot/private-pages.h"
#include "snapshot/profile-recorder.h"
#include "snapshot/sources.h"
#include "snapshot/training.h"
#include "snapshot/tree.h"
#include "tools/jsnap/command.h"
#include "tools/jsnap/learning.h"
#include "tools/jsrun/attachments.h"
#include "tools/jsrun/command-line.h"
#include "tools/jsrun/cpu-profile.h"
#include "tools/jsrun/epilogue.h"
#include "tools/jsrun/statistics.h"
#include "tools/jsrun/worker-profiles.h"

namespace jsnap {
namespace {

using Words = std::span<const char* const>;

const RunCommand& readOptions(Words words) {
  const char* environment = std::getenv("JSRUN_OPTIONS");
  const char* nodeOptions = std::getenv("NODE_OPTIONS");
  if (environment == nullptr && nodeOptions == nullptr && (words.empty() || words[0][0] != '-')) return *new RunCommand;
  void* library = openCompanionLibrary("libjsnap-options.so");
  if (library == nullptr) errx(1, "%s", dlerror());
  auto* parse = reinterpret_cast<decltype(&parseRunCommand)>(dlsym(library, "parseRunCommand"));
  return *parse(words.data(), words.size(), environment, nodeOptions);
}

std::vector<const char*> textsOf(const std::vector<std::string>& strings) {
  std::vector<const char*> texts;
  texts.reserve(strings.size());
  for (const std::string& string : strings) texts.push_back(string.c_str());
  return texts;
}

void chooseEntry(const RunCommand& command, ProcessArguments& process) {
  if (command.evaluate || command.print) {
    process.entryKind = command.print ? EntryKind::Print : EntryKind::Evaluate;
    process.entry = command.code.c_str();
    return;
  }
  if (!process.arguments.empty()) {
    process.entry = process.arguments[0];
    process.arguments = process.arguments.subspan(1);
  }
  const std::string_view entry = process.entry;
  if (entry.empty() || entry == "-") process.entryKind = EntryKind::StandardInput;
}

std::optional<SnapshotFile> openIfSnapshot(std::string_view path) {
  if (path.ends_with(".jsnap")) return SnapshotFile::open(path.data());
  if (path.ends_with(".js") || path.ends_with(".mjs") || path.ends_with(".cjs")) return std::nullopt;
  return SnapshotFile::tryOpen(path.data());
}

void printStatisticsAtExit(int /*status*/) { printStatistics(); }

void profileUntilExit(const RunCommand& command) {
  startCpuProfile(command.cpuProfilePath, command.cpuProfileMicroseconds);
  beforeProcessExit = [](int /*status*/) {
    writeCpuProfile();
    if (options.stats) printStatistics();
  };
}

/// A training run and its children append their profiles to one file. False for any other run.
bool recordForTraining(const RunCommand& command, RunStart start) {
  static constinit const char* path = nullptr;
  path = command.profilePath.empty() ? std::getenv(kProfileVariable) : command.profilePath.c_str();
  if (path == nullptr) return false;
  options.isBuilding = true;
  options.stats = true;
  startProfile(start);
  recordWorkers([] { return true; });
  const auto append = [] {
    const std::string profile = serializeProfile(finishProfile()) + readWorkerProfiles();
    const int file = open(path, O_WRONLY | O_APPEND);
    if (file >= 0) writeAll(file, profile, "the profile");
  };
  const auto await = [](pid_t copy) { TEMP_FAILURE_RETRY(waitpid(copy, nullptr, 0)); };
  setEpilogue({.begin = [] { return true; }, .work = append, .await = await});
  return true;
}

/// A program's own executable has the base snapshot attached, not linked in; and only if it is likely to need it.
void loadBase() {
  if (attachedSnapshotOffset() == 0) return loadBaseSnapshot();
  constexpr size_t kBytesOfSetUp = 16 << 20;
  if (const int base = unpackAttachment(kAttachedBaseSnapshot); base >= 0) {
    loadImage(SnapshotFile::open(strdup(pathOfDescriptor(base).c_str())));
  } else if (setUpFromSources(kBytesOfSetUp).threw()) {
    failWithException();
  }
}

uint64_t ownBuildId(const SnapshotFile& file) {
  if (attachedSnapshotOffset() == 0) return buildId();
  if (file.isInsideExecutable()) return file.image().build_id();
  SnapshotFile own = SnapshotFile::open(ownExecutable(), attachedSnapshotOffset());
  own.closeDescriptor();
  return own.image().build_id();
}

/// The program ends the process itself, unless the engine's own JavaScript fails.
[[noreturn]] void runToEnd(const RunCommand& command, const char* mode, std::string_view fallbackReason = {}) {
  if (options.stats) noteProgramStart(mode, fallbackReason);
  if (command.cpuProfile) profileUntilExit(command);
  const RunStart start = roots().suspendedFrames ? RunStart::Checkpoint : RunStart::FirstLine;
  if (!recordForTraining(command, start)) startLearning(start);
  const Result<Value> result =
      roots().suspendedFrames ? resumeSuspendedFrames() : call(realm()->internal("$main"), Value::undefined());
  CHECK(result.threw());
  failWithException();
}

/// An option or a variable that changes what Node does, and that jsrun cannot honour; or nothing.
std::string whatNeedsNode(const RunCommand& command) {
  if (!command.needsNodeFor.empty()) return command.needsNodeFor;
  const char* coverage = std::getenv("NODE_V8_COVERAGE");
  return coverage != nullptr && *coverage != '\0' ? "NODE_V8_COVERAGE" : "";
}

/// Returns if the run needs no Node.
void handOverIfNeeded(const RunCommand& command, const ProcessArguments& process, const Sources* sources) {
  const std::string needed = whatNeedsNode(command);
  if (needed.empty()) return;
  const std::string cause = "jsrun cannot honour " + needed;
  if (command.requireSnapshot || command.onlyProbe) errx(1, "cannot use the snapshot: %s", cause.c_str());
  if (sources != nullptr && sources->isSealed()) errx(1, "%s, and Node cannot run a sealed snapshot", cause.c_str());
  std::vector<std::string> words = command.optionsForNode;
  if (process.entryKind == EntryKind::Embedded) {
    std::ranges::copy(sources->wordsForNode(), std::back_inserter(words));
  } else if (!command.evaluate && !command.print && *process.entry != '\0') {
    words.emplace_back(process.entry);
  }
  words.insert(words.end(), process.arguments.begin(), process.arguments.end());
  handOverToNode(words, cause);
}

std::optional<SnapshotFile> usableStartImage(const SnapshotFile& file) {
  return file.image().build_id() == ownBuildId(file) ? file.startImage() : std::nullopt;
}

/// A worker whose file is embedded starts on the snapshot's machine code.
void loadHeapOfWorker(const std::string& entry) {
  auto* sources = static_cast<Sources*>(programFiles);
  if (sources != nullptr) sources->noteWorker();
  std::optional<SnapshotFile> image;
  if (sources != nullptr && !entry.empty() && sources->embeds(entry)) image = usableStartImage(sources->file());
  if (!image) return loadBase();
  image->forgetDescriptor();
  loadImage(*image);
}

/// On the snapshot's machine code if that can be had, and otherwise from its sources.
[[noreturn]] void runFromFirstLine(SnapshotFile file, const RunCommand& command, std::string_view reason) {
  const std::optional<SnapshotFile> image = usableStartImage(file);
  if (image) {
    loadImage(*image);
  } else {
    file.closeDescriptor();
    loadBase();
    installProgram({file.read(*file.directory().manifest())});
  }
  makePagesPrivateSoon(file, image ? &*image : nullptr);
  runToEnd(command, "fallback", reason);
}

std::string whyNotResume(const SnapshotFile& file, Sources& sources, const RunCommand& command,
                         const ProcessArguments& process) {
  std::string reason = whyImageIsUnusable(file, ownBuildId(file), process.arguments);
  // An earlier training run may have written a file, which only costs this one its likeness.
  if (!reason.empty() || !command.finalPath.empty()) return reason;
  if (process.changesStart()) return "an option must take effect before its first line";
  if ((command.requireSnapshot || command.onlyProbe) && !sources.isSealed()) {
    if (const auto differences = sources.differences(); !differences.empty()) return differences[0];
  }
  return sources.whyCheckpointIsStale();
}

Sources& findSources(const SnapshotFile& file, const RunCommand& command, const char* name) {
  if (!command.finalPath.empty()) return *new Sources(file, command.finalPath, Sources::Place::Home);
  char real[PATH_MAX];
  const char* path = file.isInsideExecutable() ? executablePath().c_str() : realpath(name, real);
  auto* sources = new Sources(file, path != nullptr ? path : name);
  if (sources->place() == Sources::Place::Refused) {
    errx(1,
         "%s is not the file that %s was built from; run that file, build the snapshot again, move it, or build it "
         "with --sealed",
         sources->entryPath().c_str(), name);
  }
  return *sources;
}

[[noreturn]] void runInstalled(SnapshotFile file, Sources& sources, const RunCommand& command,
                               const ProcessArguments& process) {
  if (options.stats) noteSources(sources);
  const std::string reason = whyNotResume(file, sources, command, process);
  if (reason.empty()) {
    if (command.onlyProbe) _exit(0);
    if (sources.isOnDisk() && !sources.isSealed()) file.checkStartOnce(sources.pathForChildren());
    loadImage(file);
    if (sources.isOnDisk()) makePagesPrivateSoon(file, &file);
    runToEnd(command, "snapshot");
  }
  if (command.requireSnapshot || command.onlyProbe)
    errx(1, "cannot use the snapshot %s: %s", process.entry, reason.c_str());
  runFromFirstLine(file, command, reason);
}

[[noreturn]] void runSnapshot(SnapshotFile file, const RunCommand& command, const ProcessArguments& process) {
  Sources& sources = findSources(file, command, process.entry);
  handOverIfNeeded(command, process, &sources);
  const bool isOnDisk = command.finalPath.empty();
  sources.install(!isOnDisk ? nullptr : file.isInsideExecutable() ? invokedPath() : process.entry, isOnDisk);
  runInstalled(file, sources, command, process);
}

/// Returns if the cache has no snapshot of it.
void runFromCache(const RunCommand& command, ProcessArguments process, Words words) {
  handOverIfNeeded(command, process, nullptr);
  const std::optional<CachedProgram> cached = findInCache(process, words);
  if (!cached) return;
  process.entryKind = EntryKind::Embedded;
  setProcessArguments(process);
  runInstalled(cached->file, cached->sources, command, process);
}

/// A child of a snapshot's run sees the same sealed files, and runs an embedded module on its machine code.
/// It can resume the checkpoint if that module is the entry.
[[noreturn]] void runSource(const std::string& parentPath, const RunCommand& command, ProcessArguments process) {
  const bool isOwn = attachedSnapshotOffset() != 0 && parentPath == executablePath();
  std::optional<SnapshotFile> parent;
  if (!parentPath.empty()) parent = SnapshotFile::tryOpen(parentPath.c_str(), isOwn ? attachedSnapshotOffset() : 0);
  Sources* sources = parent ? new Sources(*parent, parentPath) : nullptr;
  char folder[PATH_MAX];
  const std::string entry =
      parent && getcwd(folder, sizeof folder) != nullptr ? resolvePath(folder, process.entry) : process.entry;
  const bool isEmbedded = sources != nullptr && sources->place() != Sources::Place::Refused &&
                          process.entryKind == EntryKind::File && sources->embeds(entry);
  handOverIfNeeded(command, process, isEmbedded ? sources : nullptr);
  if (command.requireSnapshot || command.onlyProbe) errx(1, "the program is not a snapshot");
  if (isEmbedded || (sources != nullptr && sources->isSealed())) sources->install(nullptr, true);
  // The options that a snapshot was built with are not a child's.
  if (isEmbedded && entry == sources->scriptArgument() && sources->wordsForNode().size() == 1) {
    process.entryKind = EntryKind::Embedded;
    setProcessArguments(process);
    runInstalled(*parent, *sources, command, process);
  }
  if (isEmbedded) runFromFirstLine(*parent, command, "it runs a module of its parent's snapshot");
  if (parent) parent->closeDescriptor();
  if (programFiles != nullptr) makePagesPrivateSoon(*parent, nullptr);
  loadBase();
  runToEnd(command, "source");
}

std::string takeVariable(const char* name) {
  const char* found = std::getenv(name);
  if (found == nullptr) return {};
  std::string value = found;
  unsetenv(name);
  return value;
}

[[noreturn, gnu::noinline]] void run(Words words) {
  fillClosedStandardDescriptors();
  // In a program's own executable, every word is the program's.
  const bool isAttached = attachedSnapshotOffset() != 0;
  if (isAttached) useAttachments();
  isProgramsOwnExecutable = isAttached;
  if (const char* log = std::getenv(kFileUseLogVariable)) fileUseLog = open(log, O_WRONLY | O_APPEND | O_CLOEXEC);
  const std::string parentSnapshot = takeVariable(kParentSnapshotVariable);
  const bool runsOwnProgram = isAttached && !isStartedAsEngine();
  const Role role = isAttached ? Role::Jsrun : findRole();
  if (role == Role::Jsnap) words = startJsnapCommand(words);
  if (role != Role::Jsrun) words = actAsNode(words);
  const RunCommand& command = readOptions(runsOwnProgram ? Words() : words);
  if (command.printsNotices) printNotices();
  options = command.engine;
  if (options.stats) {
    startStatistics();
    beforeProcessExit = printStatisticsAtExit;
  }

  const std::vector<const char*> requirePreloads = textsOf(command.requirePreloads);
  const std::vector<const char*> importPreloads = textsOf(command.importPreloads);
  std::vector<const char*> nodeOptions = textsOf(command.nodeOptions);
  for (const auto [name, option] : {std::pair("NODE_PRESERVE_SYMLINKS", "--preserve-symlinks"),
                                    {"NODE_PENDING_DEPRECATION", "--pending-deprecation"},
                                    {"NODE_USE_ENV_PROXY", "--use-env-proxy"}}) {
    if (const char* value = std::getenv(name); value != nullptr && std::string_view(value) == "1")
      nodeOptions.insert(nodeOptions.begin(), option);
  }
  ProcessArguments process{.arguments = words.subspan(command.optionCount),
                           .engineOptions = words.first(command.optionCount),
                           .requirePreloads = requirePreloads,
                           .importPreloads = importPreloads,
                           .sourceMaps = command.sourceMaps,
                           .nodeOptions = nodeOptions};
  std::optional<SnapshotFile> snapshot;
  if (runsOwnProgram) {
    process.entry = ownExecutable();
    snapshot = SnapshotFile::open(ownExecutable(), attachedSnapshotOffset());
  } else {
    chooseEntry(command, process);
    if (process.entryKind == EntryKind::File) snapshot = openIfSnapshot(process.entry);
  }
  if (!command.finalPath.empty()) {
    process.entry = command.finalPath.c_str();
    process.engineOptions = {};
  }
  if (snapshot) process.entryKind = EntryKind::Embedded;
  setProcessArguments(process);
  loadWorkerHeap = loadHeapOfWorker;

  if (snapshot) runSnapshot(*snapshot, command, process);
  if (role != Role::Jsrun && process.entryKind == EntryKind::File && parentSnapshot.empty())
    runFromCache(command, process, words);
  runSource(parentSnapshot, command, process);
}

}  // namespace
}  // namespace jsnap

int main(int argc, char** argv) {
  jsnap::startProcess();
  argv = uv_setup_args(argc, argv);  // A copy, since process.title overwrites the original.
  jsnap::run({argv + 1, argv + argc});
}
