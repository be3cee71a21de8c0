// Machine code holds heap offsets and has no relocations, so the heap gets its final layout first.
#include "snapshot/builder.h"

#include <dlfcn.h>
#include <err.h>
#include <unistd.h>

#include "runtime/code/invalidation.h"
#include "runtime/heap/collector.h"
#include "runtime/node/start/boot.h"
#include "snapshot/files.h"
#include "snapshot/heap-walk.h"
#include "snapshot/planner.h"
#include "snapshot/profile-secrets.h"
#include "snapshot/twin.h"
#include "snapshot/wasm-image.h"

namespace jsnap {
namespace {

/// What a collection keeps depends on addresses, and a snapshot must not.
constexpr size_t kBytesBeforeCollecting = size_t{1} << 30;

constexpr size_t kMaxTinyProgram = 16 << 10;
/// Most runs never read the start image. But unpacking it would be most of the run of a program smaller than this.
constexpr size_t kMaxUnpackedStartHeap = 8 << 20;

/// Gives the runs' profiles.
std::string train(const BuildSettings& settings, SnapshotContents contents) {
  contents.wasmMemories = saveWasmMemories();
  LayoutPlan allBytecodeCold{.keepsFunctionsMapped = true};
  contents.layout = compactHeap(allBytecodeCold);
  finishLayout(contents.layout);
  postponeFirstCollection(SIZE_MAX);
  contents.compression = Compression::None;
  // At home a run reads the sources from disk.
  const EmbeddedProgram noSources{.files = std::vector<std::string>(contents.program->files.size()),
                                  .tree = contents.program->tree};
  contents.program = &noSources;
  const Trainer trainer{settings.jsrunPath, createMemoryFile(serializeSnapshot(contents)), settings.finalPath,
                        settings.checkpoint.expectedVariables};
  std::string profiles;
  // One after another, since runs may write the same files.
  for (size_t done = 0; done < settings.training.size(); done++) {
    settings.announce("Training, run " + std::to_string(done + 1) + " of " + std::to_string(settings.training.size()));
    profiles += trainer.run(settings.training[done]);
  }
  close(trainer.image);
  return profiles;
}

/// Gives the number of functions that have machine code.
uint32_t compile(std::span<const TrainedFunction> functions) {
  if (functions.empty()) return 0;
  const Compiler* compiler = loadCompiler();
  if (compiler == nullptr) errx(1, "cannot open the compiler: %s", dlerror());
  compiler->compileFunctions(chooseFunctions(functions));
  compiler->compileFunctions(chooseLoops(functions));
  indexAssumptions();
  return std::count_if(functions.begin(), functions.end(),
                       [](const TrainedFunction& function) { return function.code->machineCode; });
}

std::string serializeReport(const format::ReportT& report) {
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(format::Report::Pack(builder, &report));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

SnapshotContents install(const EmbeddedProgram& program, const BuildSettings& settings) {
  postponeFirstCollection(kBytesBeforeCollecting);
  settings.announce("Parsing");
  installProgram(program);
  return {.buildId = settings.buildId,
          .compression = settings.compression,
          .isForExecutable = settings.isExecutable,
          .program = &program};
}

/// Gives what each function has done so far.
WorkDone stopRunning() {
  generateAllBytecode();
  postponeFirstCollection(SIZE_MAX);
  WorkDone initialisation = countWorkDone();
  resetCounters();
  return initialisation;
}

TrainedProgram layOutAndCompile(Profile& profile, const WasmSources& sources, SnapshotContents& contents) {
  TrainedProgram trained = applyProfile(profile, stopRunning());
  precompileWasm(profile.wasm_modules, sources);
  contents.wasmMemories = saveWasmMemories();
  LayoutPlan plan = profile.runs == 0 ? planWithoutTraining() : planFromTraining(trained);
  contents.layout = compactHeap(plan);
  for (size_t index = 0; index < trained.functions.size(); index++) {
    trained.functions[index].code = atOffset<FunctionCode>(plan.tracked[index]);
  }
  contents.expectedHeapBytes = std::min<uint64_t>(trained.mostHeapBytes, UINT32_MAX);
  contents.compiledFunctions = compile(trained.functions);
  finishLayout(contents.layout);
  return trained;
}

/// Machine code relies on the heap that it was compiled for, so a run from the first line needs code of its own.
/// Nothing for a program that starts as well from its sources.
std::string buildStartImage(Profile& profile, const WasmSources& sources, SnapshotContents contents) {
  size_t sourceBytes = 0;
  for (const std::string& file : contents.program->files) sourceBytes += file.size();
  const EmbeddedProgram noSources;
  contents.program = &noSources;
  const auto isProgramsCode = [](const TrainedFunction& function) {
    return function.code->machineCode && !function.code->source->has(Source::kSelfHosted);
  };
  const TrainedProgram trained = layOutAndCompile(profile, sources, contents);
  if (sourceBytes <= kMaxTinyProgram && std::ranges::none_of(trained.functions, isProgramsCode) &&
      profile.wasm_modules.empty())
    return {};
  if (contents.compression == Compression::Auto &&
      (contents.isForExecutable || contents.layout.mapped.size() > kMaxUnpackedStartHeap))
    contents.compression = Compression::All;
  if (contents.compression == Compression::OnlyText)
    contents.compression = profile.needs_start_image ? Compression::Auto : Compression::All;
  return serializeSnapshot(contents);
}

}  // namespace

std::string trainProgram(const EmbeddedProgram& program, const BuildSettings& settings) {
  if (settings.training.empty()) return {};
  const Twin trainer([&] {
    SnapshotContents contents = install(program, settings);
    settings.announce("Initialising");
    format::ReportT report;
    contents.guards = runToCheckpoint(settings.checkpoint, settings.training, report);
    stopRunning();
    return train(settings, contents);
  });
  return trainer.finish();
}

BuiltSnapshot buildSnapshot(const EmbeddedProgram& program, const BuildSettings& settings, format::ReportT& report) {
  std::optional<Profile> profile = parseProfiles(settings.profiles, settings.buildId);
  if (!profile) errx(1, "a profile is damaged, or comes from another build of jsnap");
  SnapshotContents contents = install(program, settings);
  if (profile->runs != 0) dropUnknownWords(*profile, program.files);
  const WasmSources wasmSources{program.files, settings.packageFiles};
  std::optional<Twin> starter;
  if (profile->runs != 0) starter.emplace([&] { return buildStartImage(*profile, wasmSources, contents); });
  settings.announce("Initialising");
  CheckpointSettings checkpoint = settings.checkpoint;
  checkpoint.earlierRuns = &*profile;
  contents.guards = runToCheckpoint(checkpoint, settings.training, report);
  if (settings.dropsRareModules && profile->runs == 0 && dropRareModules().threw()) failWithException();
  settings.announce("Compiling");
  const TrainedProgram trained = layOutAndCompile(*profile, wasmSources, contents);

  settings.announce("Writing");
  report.training_runs = profile->runs;
  report.steps_after_checkpoint = profile->bytecodes_of_first_run;
  report.compiled_regexps = trained.regexpCount;
  report.precompiled_sources = trained.sourceCount;
  contents.report = serializeReport(report);
  if (starter) contents.startImage = starter->finish();
  return {serializeSnapshot(contents), contents.compiledFunctions, std::move(*profile)};
}

}  // namespace jsnap
