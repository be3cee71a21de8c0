// The library's entry points: starting compilations, and installing their code.
#include <unistd.h>

#include <chrono>
#include <cstdio>

#include "compiler/regexp/compile-regexp.h"
#include "compiler/worker.h"
#include "runtime/base/options.h"
#include "runtime/bytecode/compile.h"
#include "runtime/bytecode/instruction.h"
#include "runtime/code/code-space.h"
#include "runtime/heap/collector.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/tiering.h"

namespace jsnap::compiler {
namespace {

/// In bytes of bytecode.
constexpr uint32_t kLargestCompiled = 120000;
/// Graphs that wait for the worker, at most.
constexpr uint32_t kMaxInProgress = 256;

Worker& worker() {
  thread_local Worker instance;
  return instance;
}

/// Compilations end in the order that they start, so their constants are kept in a ring.
constinit thread_local uint32_t startedCount = 0;
constinit thread_local uint32_t installedCount = 0;

class MainThreadTimer {
 public:
  MainThreadTimer() = default;
  MainThreadTimer(const MainThreadTimer&) = delete;
  MainThreadTimer& operator=(const MainThreadTimer&) = delete;
  ~MainThreadTimer() {
    stats.jitNanoseconds += std::chrono::nanoseconds(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

bool isTooLarge(const CompileRequest& request) {
  Bytes* bytecode = request.function->bytecode.load();
  const bool isLoop = request.loopOffset != MachineCode::kWholeFunction;
  return (isLoop ? -Instruction{bytecode->data() + request.loopOffset}.operand(0) : bytecode->length) >
         kLargestCompiled;
}

std::unique_ptr<Compilation> buildBy(InliningPlan plan, const CompileRequest& request, bool isQuick) {
  auto compilation = std::make_unique<Compilation>(request);
  compilation->inlining = std::move(plan);
  FunctionCode* function = request.function;
  const RealmScope scope(&*function->realm);
  compilation->name = function->name ? function->name->toUtf8() : "";
  const bool printsAnything = options.traceOpt || options.traceTurbo || options.printCode ||
                              options.printFlowGraph != nullptr || options.verify;
  compilation->isTraced = printsAnything && (options.filter == nullptr || compilation->name == options.filter);
  compilation->annotates = compilation->isTraced && options.printCode;
  compilation->speculates = function->generation < kMaxGeneration;
  compilation->isEager = (options.stressOpt || options.stressDeopt) && function->caches->calls == 0;
  compilation->isQuick = isQuick && !compilation->isEager;
  compilation->stressesExits = options.stressDeopt;
  buildGraph(*compilation);
  return compilation;
}

std::unique_ptr<Compilation> build(const CompileRequest& request, bool isQuick) {
  const CollectionPause pause;  // The builder copies feedback, which keeps nothing alive.
  std::unique_ptr<Compilation> first = buildBy({}, request, isQuick);
  if (!first->inlining.improve(inliningBudget(*first))) return first;
  return buildBy(std::move(first->inlining), request, isQuick);
}

bool stillHolds(Assumption assumption) {
  if (assumption.holder == 0) return holds(static_cast<Protector>(assumption.part));
  auto* holder = atOffset<Cell>(assumption.holder);
  if (holder->is(CellKind::ScopeInfo)) {
    auto* scope = static_cast<ScopeInfo*>(holder);
    return assumption.part == Assumption::kOnlyInstance ? scope->instances == ScopeInfo::Instances::One
                                                        : !scope->mutated()[assumption.part];
  }
  if (holder->is(CellKind::FunctionCode)) return !static_cast<FunctionCode*>(holder)->wasReshaped;
  if (!holder->is(CellKind::PropertyCell)) {
    return assumption.part == Assumption::kNeverOverwritten ? holder->has(Name::kTakenForConstant)
                                                            : !holder->has(Name::kInterceptsStores);
  }
  const auto* cell = static_cast<PropertyCell*>(holder);
  return assumption.part == Assumption::kValue ? !cell->mutated : cell->state != PropertyCell::State::Invalid;
}

Bytes* relyOn(std::span<const Assumption> assumptions) {
  std::vector<uint64_t> sorted;
  for (const Assumption assumption : assumptions) {
    sorted.push_back(std::bit_cast<uint64_t>(assumption));
    auto* holder = atOffset<Cell>(assumption.holder);
    if (assumption.holder != 0 && !holder->has(Assumption::kReliedOn)) holder->header |= Assumption::kReliedOn;
  }
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  return Bytes::copyOf(sorted.data(), sorted.size() * sizeof(uint64_t));
}

std::string labelOf(const Compilation& compilation) {
  FunctionCode* function = compilation.request.function;
  const uint32_t position =
      compilation.isLoop() ? sourcePositionAt(function, compilation.request.loopOffset) : function->start;
  const LineAndColumn place = locate(&*function->source, position);
  return (compilation.isLoop() ? "a loop of " : "") + (compilation.name.empty() ? "(anonymous)" : compilation.name) +
         " at " + std::to_string(place.line) + ":" + std::to_string(place.column);
}

void trace(const Compilation& compilation, const char* outcome) {
  if (!options.traceOpt || !compilation.isTraced) return;
  std::fprintf(stderr, "[opt] %s: %s, %zu bytes, %u calls inlined\n", labelOf(compilation).c_str(), outcome,
               compilation.bytes.size(), compilation.inlinedCalls);
}

void install(const Compilation& compilation) {
  if (!std::ranges::all_of(compilation.assumptions, stillHolds))
    return trace(compilation, "outdated while it was compiled");
  const uint32_t start = installCode(compilation.bytes, options.perfMap ? labelOf(compilation).c_str() : "");
  if (start == 0) {
    options.jit = false;
    return trace(compilation, "the code space is full");
  }
  auto* code = allocateCell<MachineCode>();
  if (compilation.request.aheadOfTime) code->header |= MachineCode::kFromSnapshot;
  if (!compilation.couldBeBetter) code->header |= MachineCode::kFinal;
  code->start = start;
  code->size = compilation.bytes.size();
  code->loopOffset = compilation.request.loopOffset;
  code->function = compilation.request.function;
  code->constants = ValueArray::copyOf(compilation.constants);
  code->records = Bytes::copyOf(compilation.records.data(), compilation.records.size());
  code->assumptions = relyOn(compilation.assumptions);
  registerMachineCode(code);
  stats.jitFunctions += !compilation.request.aheadOfTime;
  trace(compilation, compilation.isQuick && compilation.couldBeBetter ? "compiled quickly" : "compiled");
}

HeapValue& keptBy(uint32_t ordinal) {
  if (!roots().compilesInProgress) roots().compilesInProgress = ValueArray::create(kMaxInProgress);
  return roots().compilesInProgress->at(ordinal % kMaxInProgress);
}

void installFromWorker(const Compilation& compilation) {
  install(compilation);
  compilation.request.function->header &= ~FunctionCode::kCompiling;
  keptBy(installedCount++) = Value::undefined();
}

bool compileFunction(const CompileRequest& request) {
  if (isTooLarge(request)) return false;
  const MainThreadTimer timer;
  const std::unique_ptr<Compilation> compilation = build(request, request.mayBeQuick);
  [[maybe_unused]] const ValueArray* volatile kept = compilation->kept;  // Where the collector sees it.
  runPipeline(*compilation);
  install(*compilation);
  return true;
}

bool startCompiling(const CompileRequest& request) {
  if (isTooLarge(request)) return false;
  const MainThreadTimer timer;
  if (startedCount - installedCount == kMaxInProgress) {
    if (!request.aheadOfTime) return true;
    installFromWorker(*worker().finishOne());
  }
  HeapValue& kept = keptBy(startedCount++);
  std::unique_ptr<Compilation> compilation = build(request, request.mayBeQuick);
  kept = Value::internal(compilation->kept);
  request.function->header |= FunctionCode::kCompiling;
  worker().add(std::move(compilation));
  return true;
}

void installFinished() {
  const CodeBatch batch;
  while (startedCount != installedCount) {
    const std::unique_ptr<Compilation> compilation = worker().takeFinished();
    if (compilation == nullptr) return;
    const MainThreadTimer timer;
    installFromWorker(*compilation);
  }
}

void compileFunctions(std::span<const CompileRequest> requests) {
  const CollectionPause pause;
  // A build takes every core. This thread and the worker's first are two.
  for (static constinit long threads = 2; threads < sysconf(_SC_NPROCESSORS_ONLN); threads++) worker().addThread();
  for (const CompileRequest& request : requests) startCompiling(request);
  while (startedCount != installedCount) installFromWorker(*worker().finishOne());
  roots().compilesInProgress.init(nullptr);
}

}  // namespace
}  // namespace jsnap::compiler

extern "C" [[gnu::visibility("default")]] const jsnap::Compiler jsnapCompiler{
    jsnap::compiler::compileFunction,  jsnap::compiler::startCompiling, jsnap::compiler::installFinished,
    jsnap::compiler::compileFunctions, jsnap::regexp::compileRegExp,
};
