#include "runtime/interpreter/tiering.h"

#include <algorithm>
#include <utility>

#include "runtime/base/options.h"
#include "runtime/bytecode/compile-source.h"
#include "runtime/bytecode/instruction.h"
#include "runtime/code/code-space.h"
#include "runtime/code/jit.h"
#include "runtime/interpreter/interpreter.h"

namespace jsnap {
namespace {

/// Compiling an instruction costs about as much as interpreting it this many times.
constexpr uint32_t kHotCalls = 512;
constexpr uint32_t kIterationsPerCall = 6;
constexpr uint32_t kHotIterations = 2048;
/// A training run first counts all that the compiler of snapshots will ask about.
constexpr uint32_t kHotCallsOfTraining = 100'000;
/// Opening the compiler takes milliseconds, which a short run never earns back. It waits for this
/// many checks of code that is already hot.
constexpr uint32_t kChecksBeforeOpening = 400;
/// An exit costs about as much as a tenth of a compile.
constexpr uint32_t kMaxExits = 48;
/// The same, while retiring code would leave nothing but the interpreter.
constexpr uint32_t kMaxExitsBeforeOpening = 1500;

/// A tick is a call or a turn of a loop. Sampling starts after so many, or when the compiler is opened.
constexpr int32_t kTicksBeforeSampling = 8'000'000;
constexpr int32_t kTicksPerSample = 30'011;  // A prime, so as not to keep step with the program.
constexpr uint32_t kHotSamples = 4;
/// Snapshot code has less to gain, and goes by way of the interpreter.
constexpr uint32_t kHotSamplesOfSnapshot = 16;
/// Under stress, a function is interpreted this often between its first code and its second.
constexpr uint32_t kStressedWarmUp = 8;

#define X(name, ...) 0,
constinit thread_local uint64_t exitsByReason[] = {JSNAP_EXIT_REASONS(X)};
#undef X
constinit thread_local uint32_t hotChecks = 0;

bool isStressed() { return options.stressOpt || options.stressDeopt; }
bool isCompilerOpen() { return hotChecks >= kChecksBeforeOpening || isStressed(); }

bool mayCompile(const FunctionCode* code) {
  return options.jit && !code->has(FunctionCode::kNeverOptimize) && code->realm->isSetUp;
}

void sampleAfter(int32_t ticks) { vm().ticks = INT32_MAX - (isStressed() ? 0 : ticks); }

uint32_t heatOf(const FunctionCode* code) {
  return code->caches->calls + code->caches->iterations / kIterationsPerCall;
}

bool isStillTraining(const FunctionCode* code) { return options.isBuilding && heatOf(code) < kHotCallsOfTraining; }

/// Whether the compiler is open, now that so many bytes of hot bytecode have been found to run again and again.
bool countTowardOpening(uint32_t bytes) {
  constexpr uint32_t kUsualBytes = 128;
  constexpr uint32_t kMostWeight = 8;
  if (!isCompilerOpen()) hotChecks += std::clamp(bytes / kUsualBytes, 1U, kMostWeight);
  return isCompilerOpen();
}

void compile(FunctionCode* code, uint32_t loopOffset = MachineCode::kWholeFunction) {
  if (isStillTraining(code) || !countTowardOpening(code->bytecode.load()->length / 2)) return;
  const Compiler* compiler = loadCompiler();
  if (compiler == nullptr) {
    options.jit = false;
    return;
  }
  if (code->has(FunctionCode::kCompiling)) return;
  if (vm().ticks < INT32_MAX - kTicksPerSample) sampleAfter(kTicksPerSample);
  const CompileRequest request{.function = code,
                               .loopOffset = loopOffset,
                               .mayBeQuick = !code->has(FunctionCode::kProvenHot) && !options.isBuilding};
  // What a training run learns must not depend on how fast the worker is.
  const bool waits = isStressed() || options.isBuilding;
  const bool fits = waits ? compiler->compileFunction(request) : compiler->startCompiling(request);
  if (!fits && request.loopOffset == MachineCode::kWholeFunction) code->header |= FunctionCode::kTooLarge;
  if (!fits && request.loopOffset != MachineCode::kWholeFunction) code->header |= FunctionCode::kNeverOptimize;
}

void installFinished() {
  if (isCompilerOpen() && options.jit && loadCompiler() != nullptr) loadCompiler()->installFinished();
}

/// Whether this instruction has cost the same function or loop its code already, lately.
bool wasBlamedBefore(const MachineCode& code, const FunctionCode* origin, uint32_t originOffset) {
  static constinit thread_local uint32_t blamed[128] = {};
  const uint32_t parts[] = {code.function.offset, code.loopOffset, offsetOf(origin), originOffset};
  const uint32_t hash = hashChars(parts, std::size(parts));
  return std::exchange(blamed[hash % std::size(blamed)], hash) == hash;
}

void giveUp(MachineCode* code) {
  hotChecks = std::max(hotChecks, kChecksBeforeOpening);
  code->header |= MachineCode::kRetired;
  retireMachineCode(code);
}

/// The interpreter first sees what this run does with the function, and with the small ones that may be inlined in it.
void returnToInterpreter(MachineCode* code, uint32_t depth = 0) {
  constexpr uint32_t kMaxDepth = 3;
  giveUp(code);
  Caches& caches = *code->function->caches;
  caches.calls -= caches.calls % kCallsPerCheck - 1;
  for (const Cache& cache : caches.span()) {
    if (depth == kMaxDepth || (cache.kind != CacheKind::OneClosure && cache.kind != CacheKind::OneCode) ||
        !cache.target)
      continue;
    const auto& callee = static_cast<FunctionCode&>(*cache.target);
    MachineCode* inner = callee.dispatch == Dispatch::Machine ? machineCodeAt(callee.entry) : nullptr;
    const bool isAsBusy = uint64_t{cache.index} * 8 >= std::min<uint32_t>(caches.calls, UINT16_MAX);
    if (inner != nullptr && inner->has(MachineCode::kFromSnapshot) && isAsBusy && mayCompile(&callee) &&
        callee.bytecode.load()->length <= kLargestInlined)
      returnToInterpreter(inner, depth + 1);
  }
}

void compileWhole(FunctionCode* code) {
  if (mayCompile(code) && code->dispatch == Dispatch::Interpret && !code->has(FunctionCode::kTooLarge)) compile(code);
}

}  // namespace

Result<> prepareToRun(FunctionCode* code) {
  TRY(prepare(code));
  // Node's modules wait for their first check: compiling all of each start would take most of a short test's time.
  if (isStressed() && !code->source->has(kHostSource) && (!code->machineCode || code->generation > 0))
    compileWhole(code);
  return {};
}

void considerCompiling(FunctionCode* code) {
  installFinished();
  if (heatOf(code) >= kHotCalls || isStressed()) compileWhole(code);
}

void considerCompilingLoop(FunctionCode* code, uint32_t offset, Cache& loop) {
  if (loop.index == 0) loop.index = UINT16_MAX + 1 - kIterationsPerCheck;  // The count saturates.
  installFinished();
  if (loop.target || !mayCompile(code) || (loop.index < kHotIterations && !isStressed())) return;
  const uint32_t size = -Instruction{code->bytecode.load()->data() + offset}.operand(0);
  if (isStillTraining(code) || !countTowardOpening(size * (kIterationsPerCheck / kCallsPerCheck))) return;
  // Code for the whole function serves later calls; the loop gets its own if it goes on regardless.
  if (code->caches->calls > 1 && code->dispatch == Dispatch::Interpret && !code->has(FunctionCode::kTooLarge)) {
    if (!options.isBuilding) loop.index = kHotIterations / 2;
    return compileWhole(code);
  }
  compile(code, offset);
}

Result<> compileAtOnce(FunctionCode* code) {
  TRY(prepare(code));
  if (code->dispatch != Dispatch::Interpret || !mayCompile(code) || loadCompiler() == nullptr) return {};
  loadCompiler()->compileFunction({code});
  if (code->dispatch == Dispatch::Machine) code->machineCode->exits = kMaxExitsBeforeOpening;
  return {};
}

void startTicks() { sampleAfter(kTicksBeforeSampling); }

bool countSample(MachineCode* code) {
  sampleAfter(kTicksPerSample);
  installFinished();
  if (vm().interrupts != 0) {
    vm().ticks = INT32_MAX;
    return true;
  }
  FunctionCode* function = &*code->function;
  const bool isFromSnapshot = code->has(MachineCode::kFromSnapshot);
  const bool isHot = ++code->samples % (isFromSnapshot ? kHotSamplesOfSnapshot : kHotSamples) == 0;
  if (isHot && !code->has(MachineCode::kFinal) && canBeEntered(code) && mayCompile(function) &&
      loadCompiler() != nullptr) {
    function->header |= FunctionCode::kProvenHot;
    if (isFromSnapshot) {
      returnToInterpreter(code);
    } else {
      compile(function, code->loopOffset);
    }
  }
  return !canBeEntered(code);
}

std::span<const uint64_t> exitCounts() { return exitsByReason; }

void countExit(MachineCode* code, ExitReason reason, FunctionCode* origin, uint32_t originOffset) {
  exitsByReason[static_cast<size_t>(reason)]++;
  if (reason == ExitReason::WantsFeedback && !code->has(MachineCode::kRetired)) {
    giveUp(code);
    code->function->caches->calls = kCallsPerCheck - kStressedWarmUp;
  }
  if (reason == ExitReason::LeftLoop) {
    // The interpreter does not see this way out being taken.
    const Instruction leaving{origin->bytecode.load()->data() + originOffset};
    constexpr uint8_t kBothWays = hint::kTaken | hint::kNotTaken;
    const bool isBranch = leaving.opcode() > Opcode::Jump && leaving.opcode() < Opcode::Switch;
    if (isBranch && (leaving.hint() & kBothWays) != kBothWays) leaving.hint() |= kBothWays;
  }
  if (!countsAgainstCode(reason) || !options.jit) return;
  FunctionCode& function = *code->function;
  const uint32_t generation = function.generation;
  if (++code->exits < (isCompilerOpen() ? kMaxExits : kMaxExitsBeforeOpening) || code->has(MachineCode::kRetired))
    return;
  // The interpreter's feedback mostly learns from an exit. Where it did not, this tells the compiler.
  if (reason != ExitReason::Untrained && wasBlamedBefore(*code, origin, originOffset)) {
    origin->bytecode.load()->data()[originOffset + 1] |= hint::kExited;
  }
  giveUp(code);
  if (generation < kMaxGeneration) function.generation++;
}

}  // namespace jsnap
