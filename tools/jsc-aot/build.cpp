#include <err.h>
#include <unistd.h>

#include <filesystem>

#include "runtime/base/companion-library.h"
#include "runtime/base/options.h"
#include "runtime/node/node.h"
#include "runtime/node/process/run-hooks.h"
#include "snapshot/base-snapshot.h"
#include "snapshot/builder.h"
#include "snapshot/executable.h"
#include "snapshot/files.h"
#include "snapshot/tree.h"
#include "tools/jsc-aot/carried-libraries.h"
#include "tools/jsc-aot/commands.h"
#include "tools/jsc-aot/gathering.h"
#include "tools/jsc-aot/launcher.h"
#include "tools/jsc-aot/summary.h"
#include "tools/jsnap/builder/cache-commands.h"

namespace jsnap {
namespace {

namespace fs = std::filesystem;

std::string outputName(const BuildCommand& command) {
  if (!command.output.empty()) return command.output;
  const fs::path beside = fs::path(command.entry).replace_extension(command.executable ? "" : ".jsnap");
  // The next install would remove it from there.
  return std::ranges::count(beside, "node_modules") != 0 ? beside.filename() : beside;
}

/// Absolute, and with no link in its folder, since embedded paths are relative to where the file really is.
fs::path resolveOutput(const std::string& name) {
  std::error_code error;
  const fs::path folder = fs::absolute(name).parent_path();
  fs::create_directories(folder, error);
  fs::path output = fs::canonical(folder, error) / fs::path(name).filename();
  if (error) errx(1, "cannot write %s: %s", name.c_str(), error.message().c_str());
  const fs::file_status status = fs::status(output, error);
  if (fs::exists(status) && !fs::is_regular_file(status))
    errx(1, "cannot write %s: it is not a regular file", name.c_str());
  return output;
}

BuildSettings settingsFor(const BuildCommand& command, const fs::path& output) {
  BuildSettings settings{.training = command.training,
                         .profiles = command.profiles,
                         .buildId = buildId(),
                         .jsrunPath = installedPath("jsrun"),
                         .finalPath = output};
  settings.dropsRareModules = command.executable;
  settings.isExecutable = command.executable;
  settings.checkpoint.expectedVariables = command.variables;
  settings.checkpoint.changingVariables = command.changingVariables;
  settings.checkpoint.folder = folderOf(output.native());
  settings.checkpoint.maxSteps = command.maxSteps.value_or(CheckpointSettings::kDefaultMaxSteps);
  for (const std::string& source : command.freeze) {
    if (source != "random" && source != "clock")
      errx(kUsageStatus, "--freeze takes random and clock, not %s", source.c_str());
    (source == "random" ? settings.checkpoint.freezeRandom : settings.checkpoint.freezeClock) = true;
  }
  if (command.compress == "all" || command.compress == "none") {
    settings.compression = command.compress == "all" ? Compression::All : Compression::None;
  } else if (!command.compress.empty() && command.compress != "auto") {
    errx(kUsageStatus, "--compress takes auto, all or none, not %s", command.compress.c_str());
  }
  settings.announce = [quiet = command.quiet](const std::string& stage) {
    if (!quiet) showProgress(stage);
  };
  return settings;
}

/// They are distinct, and none is the configuration.
std::vector<std::string> outputsOf(const BuildCommand& command) {
  std::vector<std::string> outputs;
  std::error_code error;
  const auto isSame = [&](const std::string& left, const std::string& right) {
    return fs::equivalent(left, right, error) ||
           fs::weakly_canonical(fs::absolute(left), error) == fs::weakly_canonical(fs::absolute(right), error);
  };
  for (const std::string& output : {outputName(command), command.launcher, command.depfile}) {
    if (output.empty()) continue;
    if (!command.config.empty() && isSame(output, command.config))
      errx(1, "the output would overwrite the configuration %s", command.config.c_str());
    for (const std::string& earlier : outputs) {
      if (isSame(output, earlier))
        errx(kUsageStatus, "the snapshot, the launcher and the depfile need different names; %s is two of them",
             output.c_str());
    }
    outputs.push_back(output);
  }
  return outputs;
}

std::string escapeForMake(const std::string& path) {
  std::string escaped;
  for (const char letter : path) {
    if (letter == ' ' || letter == '#') escaped += '\\';
    if (letter == '$') escaped += '$';
    escaped += letter;
  }
  return escaped;
}

void writeDepfile(const BuildCommand& command, const fs::path& folder, const format::ReportT& report) {
  std::string rule = escapeForMake(outputName(command)) + ':';
  for (const std::string& path : report.file_paths)
    rule += " \\\n  " + escapeForMake((folder / path).lexically_normal());
  if (!command.config.empty()) rule += " \\\n  " + escapeForMake(fs::absolute(command.config));
  writeWholeFile(command.depfile, rule + '\n');
}

void writeLauncher(const BuildCommand& command, const fs::path& snapshot, const std::string& typedEntry) {
  const fs::path launcher = resolveOutput(command.launcher);
  const fs::path folder = launcher.parent_path();
  const fs::path entry = (snapshot.parent_path() / typedEntry).lexically_normal().lexically_relative(folder);
  replaceFile(launcher, makeLauncher(snapshot.lexically_relative(folder), entry, command.sourceMaps), 0777);
}

/// Gives the summary's lines about the libraries.
std::string turnIntoExecutable(std::string& snapshot, const EmbeddedProgram& program, const format::ReportT& report,
                               const std::vector<std::string>& externals) {
  const CarriedLibraries carried = findLibrariesToCarry(report.file_paths, program.files, externals);
  snapshot = makeExecutable(readWholeFile(installedPath("jsrun")), snapshot, carried.files);
  return carried.description;
}

void printSummary(const BuildCommand& command, size_t size, uint32_t compiledFunctions, const format::ReportT& report) {
  constexpr size_t kShownFrames = 4;
  std::string text = outputName(command) + ": " + formatBytes(size) + ", " +
                     formatCount(report.file_paths.size(), "file") + "; machine code for " +
                     formatCount(compiledFunctions, "function") + " and " +
                     formatCount(report.compiled_regexps, "regexp") + '\n' + describeCheckpoint(report, kShownFrames);
  if (report.trained_files != 0)
    text += "It holds " + formatCount(report.trained_files, "file") +
            " of packages that only training named; inspect lists them\n";
  for (const std::string& name : command.externals) text += name + " stays on disk\n";
  if (report.training_runs == 0) text += "With --train \"ARGS\", what the program then does is compiled too\n";
  std::fputs(text.c_str(), stderr);
}

[[gnu::noinline]] void buildInThisHeap(const BuildCommand& command) {
  const fs::path output = resolveOutput(outputName(command));
  BuildSettings settings = settingsFor(command, output);
  format::ReportT report;
  settings.announce("Finding modules");
  Gathering gathering(command, output.parent_path(), outputsOf(command), report);
  const EmbeddedProgram& program = gathering.program();
  gathering.watch(settings.training);
  settings.profiles.insert(0, trainProgram(program, settings));
  gathering.addTrainedFiles();
  settings.packageFiles = gathering.packageFiles();
  BuiltSnapshot built = buildSnapshot(program, settings, report);
  const std::string carried =
      command.executable ? turnIntoExecutable(built.bytes, program, report, command.externals) : "";
  replaceFile(output, built.bytes, 0777);
  if (!command.launcher.empty()) writeLauncher(command, output, program.tree.entry_argument);
  if (!command.depfile.empty()) writeDepfile(command, output.parent_path(), report);
  settings.announce("");
  for (const std::string& warning : report.warnings) warnx("warning: %s", warning.c_str());
  if (command.quiet) return;
  printSummary(command, built.bytes.size(), built.compiledFunctions, report);
  std::fputs((gathering.whatIsNotHeld() + carried).c_str(), stderr);
}

[[gnu::noinline]] BuiltSnapshot buildForCacheInThisHeap(const BuildCommand& command, const fs::path& pretendedPath) {
  format::ReportT report;
  Gathering gathering(command, "/", {}, report);
  gathering.addTrainedFiles();
  runHooks.fixedPath = [](const std::string& relative) { return resolvePath({}, relative); };
  BuildSettings settings = settingsFor(command, pretendedPath);
  settings.packageFiles = gathering.packageFiles();
  settings.checkpoint.isRenewed = true;
  settings.compression = Compression::OnlyText;
  return buildSnapshot(gathering.program(), settings, report);
}

void startBuilding() {
  options.jit = false;
  options.isBuilding = true;
  startFromBaseSnapshot();
}

}  // namespace

BuiltSnapshot buildForCache(const std::string& entry, const std::string& pretendedPath, std::string profiles) {
  startBuilding();
  return buildForCacheInThisHeap({.entry = entry, .profiles = std::move(profiles), .quiet = true}, pretendedPath);
}

std::string installedPath(const std::string& relative) {
  return (fs::canonical(ownExecutable()).parent_path() / relative).lexically_normal();
}

void showProgress(const std::string& text) {
  if (isatty(STDERR_FILENO) != 0) std::fprintf(stderr, "\x1b[K%s\r", text.c_str());
}

int build(BuildCommand command) {
  if (command.entry.empty()) errx(kUsageStatus, "name the program to build, as in: jsc-aot build app.js");
  if (!command.launcher.empty() &&
      (command.executable || !command.requirePreloads.empty() || !command.importPreloads.empty()))
    errx(kUsageStatus, "--launcher cannot be used with --exe, --require or --import");
  if (command.usesLearntProfile) command.profiles = learntProfileOf(command.entry);
  startBuilding();
  buildInThisHeap(command);
  return 0;
}

}  // namespace jsnap
