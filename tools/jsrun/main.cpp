// Runs a program from source or from its snapshot.
#include <dlfcn.h>
#include <err.h>
#include <fcntl.h>
#include <unistd.h>
#include <uv.h>

#include <cstdlib>

#include "runtime/base/companion-library.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/node/node.h"
#include "snapshot/base-snapshot.h"
#include "snapshot/embedded-program.h"
#include "snapshot/executable.h"
#include "snapshot/files.h"
#include "snapshot/loader.h"
#include "snapshot/profile-recorder.h"
#include "snapshot/training.h"
#include "tools/jsrun/attachments.h"
#include "tools/jsrun/command-line.h"
#include "tools/jsrun/cpu-profile.h"
#include "tools/jsrun/epilogue.h"
#include "tools/jsrun/statistics.h"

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

/// A training run and its children append their profiles to one file.
void recordForTraining(const RunCommand& command, RunStart start) {
  static constinit const char* path = nullptr;
  path = command.profilePath.empty() ? std::getenv(kProfileVariable) : command.profilePath.c_str();
  if (path == nullptr) return;
  options.isBuilding = true;
  options.stats = true;
  startProfile(start);
  const auto append = [] {
    const std::string profile = finishProfile();
    const int file = open(path, O_WRONLY | O_APPEND);
    if (file >= 0) writeAll(file, profile, "the profile");
  };
  setEpilogue({.begin = [] { return true; }, .work = append, .isAwaited = true});
}

/// A program's own executable has the base snapshot attached, not linked in.
void loadBase() {
  if (attachedSnapshotOffset() == 0) return loadBaseSnapshot();
  loadImage(SnapshotFile::open(strdup(pathOfDescriptor(unpackAttachment(kAttachedBaseSnapshot)).c_str())));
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
  recordForTraining(command, roots().suspendedFrames ? RunStart::Checkpoint : RunStart::FirstLine);
  const Result<Value> result =
      roots().suspendedFrames ? resumeSuspendedFrames() : call(realm()->internal("$main"), Value::undefined());
  CHECK(result.threw());
  failWithException();
}

[[noreturn]] void runSnapshot(SnapshotFile file, const RunCommand& command, const ProcessArguments& process) {
  std::string reason = whyImageIsUnusable(file, ownBuildId(file), process.arguments);
  if (process.changesStart()) reason = "an option must take effect before its first line";
  if (reason.empty()) {
    if (command.onlyProbe) _exit(0);
    loadImage(file);
    runToEnd(command, "snapshot");
  }
  if (command.requireSnapshot || command.onlyProbe)
    errx(1, "cannot use the snapshot %s: %s", process.entry, reason.c_str());
  file.closeDescriptor();
  loadBase();
  installProgram(readEmbeddedProgram(file));
  runToEnd(command, "fallback", reason);
}

[[noreturn, gnu::noinline]] void run(Words words) {
  fillClosedStandardDescriptors();
  // In a program's own executable, every word is the program's.
  const bool isAttached = attachedSnapshotOffset() != 0;
  if (isAttached) useAttachments();
  const bool runsOwnProgram = isAttached && !isStartedAsEngine();
  const RunCommand& command = readOptions(runsOwnProgram ? Words() : words);
  if (command.printsNotices) printNotices();
  options = command.engine;
  if (options.stats) {
    startStatistics();
    beforeProcessExit = printStatisticsAtExit;
  }

  const std::vector<const char*> requirePreloads = textsOf(command.requirePreloads);
  const std::vector<const char*> importPreloads = textsOf(command.importPreloads);
  const std::vector<const char*> nodeOptions = textsOf(command.nodeOptions);
  ProcessArguments process{.arguments = words.subspan(command.optionCount),
                           .engineOptions = words.first(command.optionCount),
                           .requirePreloads = requirePreloads,
                           .importPreloads = importPreloads,
                           .sourceMaps = command.sourceMaps,
                           .nodeOptions = nodeOptions,
                           .isAttached = isAttached};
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
  setProcessArguments(process);

  if (snapshot) runSnapshot(*snapshot, command, process);
  if (command.requireSnapshot || command.onlyProbe) errx(1, "the program is not a snapshot");
  loadBase();
  runToEnd(command, "source");
}

}  // namespace
}  // namespace jsnap

int main(int argc, char** argv) {
  jsnap::startProcess();
  argv = uv_setup_args(argc, argv);  // A copy, since process.title overwrites the original.
  jsnap::run({argv + 1, argv + argc});
}
