// What the tools need to set up and start a Node program. Running it is one call of the internal `$main`.
#pragma once

#include "runtime/objects/upcalls.h"

namespace jsnap {

/// Runs start/boot.js in the main realm. Only the bootstrap program does.
Result<> installNode();

enum class EntryKind : uint8_t { File, StandardInput, Evaluate, Print };

/// None of this enters the heap until the program looks at it. The texts must outlive the run.
struct ProcessArguments {
  EntryKind entryKind = EntryKind::File;
  /// The script or snapshot as the user named it, or the code to evaluate. A snapshot's embedded
  /// paths are relative to the folder that really holds this file.
  const char* entry = "";
  std::span<const char* const> arguments;      // The program's own: process.argv from index 2.
  std::span<const char* const> engineOptions;  // process.execArgv.
  std::span<const char* const> requirePreloads;
  std::span<const char* const> importPreloads;
  bool sourceMaps = false;
  /// Node's further options, each as "--name" or "--name=value".
  std::span<const char* const> nodeOptions;
  /// Whether process.execPath is a program's own executable, and not plain jsrun.
  bool isAttached = false;

  /// Whether something must happen before the program's first line, so that it cannot resume a checkpoint.
  bool changesStart() const {
    return !requirePreloads.empty() || !importPreloads.empty() || !nodeOptions.empty() || sourceMaps;
  }
};
void setProcessArguments(const ProcessArguments& arguments);

/// Call it before opening anything: else a file could get such a number, and with it what the program prints.
void fillClosedStandardDescriptors();

/// A program's own executable acts as jsrun when the program starts process.execPath. Call this once.
bool isStartedAsEngine();

/// How the process ends, after its `exit` listeners have run. `$main` never returns.
/// If set, this runs first; the process then leaves by _exit.
constinit inline void (*beforeProcessExit)(int status) = nullptr;

/// Set while a checkpoint is being sought. Where a hook declines, the read is a look.
struct GuardHooks {
  /// True if a guard now fixes the variable: to `*value`, or to being unset if that stays null.
  bool (*assumeVariable)(const char* name, const char** value);
  /// True if a guard now says that none of ProcessArguments::arguments is this text.
  bool (*assumeArgumentAbsent)(const char* text);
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
};

/// Finds the program's modules and resolves their literal specifiers, in a child process so that
/// this heap learns nothing of the machine. Gives JSON with relative paths only, in a fixed order:
/// `files[i].path` names each file, and `warnings` are lines for the user.
Result<String*> scanProgram(const EmbedOptions& options);
/// Makes `$main` run this program. `contents[i]` is the text or data of `files[i]`. Every module is
/// compiled, so a syntax error in one that the entry needs at once fails here.
Result<> embedProgram(String* manifest, std::span<const std::string_view> contents);

}  // namespace jsnap
