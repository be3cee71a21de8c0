// Machine code holds heap offsets and has no relocations, so the heap gets its final layout first.
#include "snapshot/builder.h"

#include <dlfcn.h>
#include <err.h>
#include <unistd.h>

#include "runtime/heap/collector.h"
#include "snapshot/files.h"
#include "snapshot/heap-walk.h"
#include "snapshot/planner.h"

namespace jsnap {
namespace {

/// What a collection keeps depends on addresses, and a snapshot must not.
constexpr size_t kBytesBeforeCollecting = size_t{1} << 30;

/// Leaves the heap laid out as the runs saw it, so that their offsets hold here.
std::vector<std::string> train(const BuildSettings& settings, SnapshotContents contents) {
  resetCounters();
  LayoutPlan allBytecodeCold{.keepsFunctionsMapped = true};
  contents.layout = compactHeap(allBytecodeCold);
  finishLayout(contents.layout);
  postponeFirstCollection(SIZE_MAX);
  contents.compression = Compression::None;
  const EmbeddedProgram noSources;
  contents.program = &noSources;
  const Trainer trainer{settings.jsrunPath, createMemoryFile(serializeSnapshot(contents)), settings.finalPath,
                        settings.checkpoint.expectedVariables};
  std::vector<std::string> profiles;
  // One after another, since runs may write the same files.
  for (const TrainingRun& run : settings.training) {
    settings.announce("Training, run " + std::to_string(profiles.size() + 1) + " of " +
                      std::to_string(settings.training.size()));
    profiles.push_back(trainer.run(run));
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
  return std::count_if(functions.begin(), functions.end(),
                       [](const TrainedFunction& function) { return function.code->machineCode; });
}

std::string serializeReport(const format::ReportT& report) {
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(format::Report::Pack(builder, &report));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

}  // namespace

BuiltSnapshot buildSnapshot(const EmbeddedProgram& program, const BuildSettings& settings, format::ReportT& report) {
  postponeFirstCollection(kBytesBeforeCollecting);
  settings.announce("Parsing");
  installProgram(program);
  settings.announce("Initialising");
  SnapshotContents contents{.buildId = settings.buildId, .compression = settings.compression, .program = &program};
  contents.guards = runToCheckpoint(settings.checkpoint, settings.training, report);
  generateAllBytecode();

  const std::vector<std::string> profiles =
      settings.training.empty() ? std::vector<std::string>() : train(settings, contents);
  settings.announce("Compiling");
  postponeFirstCollection(SIZE_MAX);
  TrainedProgram trained = applyProfiles(profiles);
  LayoutPlan plan = profiles.empty() ? planWithoutTraining() : planFromTraining(trained);
  contents.layout = compactHeap(plan);
  for (size_t index = 0; index < trained.functions.size(); index++) {
    trained.functions[index].code = atOffset<FunctionCode>(plan.tracked[index]);
  }
  contents.compiledFunctions = compile(trained.functions);
  finishLayout(contents.layout);

  settings.announce("Writing");
  report.training_runs = profiles.size();
  report.steps_after_checkpoint = trained.bytecodesOfFirstRun;
  report.compiled_regexps = trained.regexpCount;
  report.precompiled_sources = trained.sourceCount;
  contents.report = serializeReport(report);
  return {serializeSnapshot(contents), contents.compiledFunctions};
}

}  // namespace jsnap
