// What the tools need to set up and start a Node program. Running it is one call of the internal `$main`.
#pragma once

#include "runtime/objects/upcalls.h"

namespace jsnap {

enum class EntryKind : uint8_t { File, StandardInput, Evaluate, Print, Embedded };

/// None of this enters the heap until the program looks at it. The texts must outlive the run.
struct ProcessArguments {
  EntryKind entryKind = EntryKind::File;
  /// The script or snapshot as the user named it, or the code to evaluate.
  const char* entry = "";
  std::span<const char* const> arguments;      // The program's own: process.argv from index 2.
  std::span<const char* const> engineOptions;  // process.execArgv.
  std::span<const char* const> requirePreloads;
  std::span<const char* const> importPreloads;
  bool sourceMaps = false;
  /// Node's further options, each as "--name" or "--name=value".
  std::span<const char* const> nodeOptions;

  /// Whether something must happen before the program's first line, so that it cannot resume a checkpoint.
  bool changesStart() const {
    return !requirePreloads.empty() || !importPreloads.empty() || !nodeOptions.empty() || sourceMaps;
  }
};
void setProcessArguments(const ProcessArguments& arguments);

/// Call it before opening anything: else a file could get such a number, and with it what the program prints.
void fillClosedStandardDescriptors();

/// process.execPath. That of a program's own executable has a spelling of its own, under which it acts as jsrun.
std::string enginePath();
/// The real path of this program, and the one by which it was started.
const std::string& executablePath();
const char* invokedPath();
constinit inline bool isProgramsOwnExecutable = false;
bool isStartedAsEngine();

/// How the process ends, after its `exit` listeners have run. `$main` never returns.
/// If set, this runs first; the process then leaves by _exit.
constinit inline void (*beforeProcessExit)(int status) = nullptr;

/// Loads the heap that a worker starts with, into the cage of the calling thread. `entry` is its file, or empty.
constinit inline void (*loadWorkerHeap)(const std::string& entry) = nullptr;

/// Set while a checkpoint is being sought. Where a hook declines, the read is a look.
struct GuardHooks {
  /// True if a guard now fixes the variable: to `*value`, or to being unset if that stays null.
  bool (*assumeVariable)(const char* name, const char** value);
  /// True if a guard now says that none of ProcessArguments::arguments is this text.
  bool (*assumeArgumentAbsent)(const char* text);
  /// Makes a guard of this entry of the snapshot's tree.
  void (*assumeEntryHolds)(uint32_t entry);
  /// True if a guard now says that the specifier leads nowhere from this embedded module.
  bool (*assumeModuleMissing)(const char* importer, const char* specifier);
};
constinit inline GuardHooks guardHooks{};

struct EmbedOptions {
  const char* entry;
  const char* rootFolder;                  // That of the snapshot.
  std::span<const char* const> includes;   // Pairs: a folder, empty for the working one, and a glob.
  std::span<const char* const> externals;  // Package names or files.
  std::span<const char* const> requirePreloads;
  std::span<const char* const> importPreloads;
  bool sourceMaps = false;
  /// A manifest to go on from, with the files that training used: lines of the fileUseLog.
  const char* earlier = "";
  std::span<const char* const> fileUses;
  int64_t trainingStart = 0;  // In nanoseconds since 1970: a file that has changed since is not embedded.
  bool embedsAddons = false;
};

/// Finds the program's modules and resolves their literal specifiers, in a child process so that
/// this heap learns nothing of the machine. Gives JSON with relative paths only, in a fixed order:
/// `files[i].path` names each file, `tree` all that they rest on, and `warnings` are lines for the user.
/// A failure ends the process.
std::string scanProgram(const EmbedOptions& options);
/// Makes `$main` run this program. `contents[i]` is the text or data of `files[i]`. Every module is
/// compiled, so a syntax error in the entry fails here. With no contents, each is read when it is loaded.
Result<> embedProgram(String* manifest, std::span<const std::string_view> contents);

}  // namespace jsnap
