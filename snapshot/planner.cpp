// Copying a page on its first write costs as much as copying a dozen at load, so whatever may well be
// written goes with the written cells.
#include "snapshot/planner.h"

#include <unordered_set>

#include "runtime/bytecode/instruction.h"
#include "runtime/interpreter/interpreter.h"
#include "snapshot/heap-walk.h"

namespace jsnap {
namespace {

constexpr uint32_t kBusyIterations = 48;
/// A function that runs once is compiled whole only up to this size; of a larger one, just the busy loops.
constexpr uint32_t kMaxBytesCompiledForALoop = 2048;
/// With this many iterations a call, an exit from machine code leaves too much to the interpreter.
constexpr uint32_t kIterationsWorthReentering = 256;
constexpr uint32_t kMinIterationsOfEntry = 3;
/// Deoptimisation records and constants, for each byte of bytecode; inlining makes it vary.
constexpr uint32_t kSpareBytesPerBytecodeByte = 128;
constexpr uint32_t kMaxHeapOfTinyRun = 384 << 10;
constexpr uint32_t kMaxSpareBytes = 512 << 20;

template <class Visit>
void forEachFunction(Visit visit) {
  for (const uint32_t cell : findReachableCells().cells) {
    if (atOffset<Cell>(cell)->is(CellKind::FunctionCode)) visit(atOffset<FunctionCode>(cell));
  }
}

template <class Visit>
void forEachInstruction(FunctionCode* code, Visit visit) {
  const std::span<uint8_t> bytecode = code->bytecode.load()->span();
  for (Instruction at{bytecode.data()}; at.address < bytecode.data() + bytecode.size(); at = at.next()) {
    visit(at, static_cast<uint32_t>(at.address - bytecode.data()));
  }
}

std::unordered_set<FunctionCode*> suspendedFunctions() {
  using Set = std::unordered_set<FunctionCode*>;
  Set functions;
  const auto add = [](const StackFrame& frame, void* set) {
    static_cast<Set*>(set)->insert(frame.function->code.get());
    return true;
  };
  walkSuspendedFrames(add, &functions);
  return functions;
}

void placeCache(const Cache& cache, LayoutPlan& plan) {
  plan.read.insert(plan.read.end(), {cache.map.offset, cache.prototype.offset});
  const bool isWritten = cache.kind == CacheKind::Polymorphic || (cache.target->is(CellKind::PropertyCell) &&
                                                                  static_cast<PropertyCell&>(*cache.target).mutated);
  (isWritten ? plan.written : plan.read).push_back(cache.target.offset);
  if (cache.kind != CacheKind::Polymorphic) return;
  for (const Cache& entry : static_cast<Caches&>(*cache.target).span()) placeCache(entry, plan);
}

/// A scope notes its first instance, and a function its first call.
bool awaitsFirstUse(Cell* constant) {
  if (constant->is(CellKind::ScopeInfo))
    return static_cast<ScopeInfo*>(constant)->instances == ScopeInfo::Instances::None;
  return constant->is(CellKind::FunctionCode) && !static_cast<FunctionCode*>(constant)->caches;
}

void placeMap(const Map* map, LayoutPlan& plan) {
  plan.read.insert(plan.read.end(), {offsetOf(map), map->descriptors.offset, map->transitions.offset});
  if (map->propertyCount != 0) plan.read.push_back(map->keys().back().offset);
  if (const Enumeration* keys = map->enumeration.get())
    plan.read.insert(plan.read.end(), {offsetOf(keys), keys->keys.offset, keys->slots.offset});
}

void placeFunction(FunctionCode* code, LayoutPlan& plan) {
  plan.read.insert(plan.read.end(), {offsetOf(code), code->constants.offset, code->handlers.offset});
  for (const Value constant : code->constants->span()) {
    if (constant.isCell())
      (awaitsFirstUse(constant.as<Cell>()) ? plan.written : plan.read).push_back(constant.payload());
  }
  plan.written.push_back(code->caches.offset);
  for (const Cache& cache : code->caches->span()) placeCache(cache, plan);
}

void placeWritten(Cell* cell, LayoutPlan& plan) {
  // Training wrote to a function only to prepare it, which the image has done.
  (cell->is(CellKind::FunctionCode) ? plan.read : plan.written).push_back(offsetOf(cell));
  // A profile does not name the parts of a map.
  if (const auto* map = static_cast<Map*>(cell); cell->is(CellKind::Map))
    plan.written.insert(plan.written.end(), {map->descriptors.offset, map->transitions.offset});
}

/// The compiler may inline what a call's feedback names, though only initialisation made that call.
std::vector<FunctionCode*> withTheirCallees(std::span<const TrainedFunction> trained) {
  std::vector<FunctionCode*> functions;
  for (const TrainedFunction& function : trained) functions.push_back(function.code);
  std::unordered_set<FunctionCode*> known(functions.begin(), functions.end());
  for (size_t next = 0; next < functions.size(); next++) {
    for (const Cache& cache : functions[next]->caches->span()) {
      auto* callee = static_cast<FunctionCode*>(cache.target.get());
      if (!isCall(cache.kind) || callee == nullptr || !callee->caches || !known.insert(callee).second) continue;
      CHECK(!prepare(callee).threw());
      functions.push_back(callee);
    }
  }
  forEachFunction([&](FunctionCode* code) {
    if (known.contains(code) || !code->caches) return;
    code->caches = nullptr;
    code->dispatch = Dispatch::Prepare;
  });
  return functions;
}

struct LoopExtent {
  uint32_t header;
  uint32_t end;
  uint32_t iterations;
};

/// The outermost loops that both go round and, with the loops inside them, are busy.
void addLoopEntries(FunctionCode* code, std::vector<CompileRequest>& requests) {
  std::vector<LoopExtent> loops;
  forEachInstruction(code, [&](Instruction at, uint32_t offset) {
    if (at.opcode() == Opcode::Loop)
      loops.push_back({offset + at.operand(0), offset, code->caches->data()[at.operand(1)].index});
  });
  uint32_t coveredFrom = UINT32_MAX;
  for (auto loop = loops.rbegin(); loop != loops.rend(); ++loop) {
    if (loop->end > coveredFrom || loop->iterations < kMinIterationsOfEntry) continue;
    uint32_t total = 0;
    for (auto inner = loop; inner != loops.rend() && inner->end > loop->header; ++inner) total += inner->iterations;
    if (total < kBusyIterations) continue;
    requests.push_back({code, loop->end, true});
    coveredFrom = loop->header;
  }
}

}  // namespace

void resetCounters() {
  forEachFunction([](FunctionCode* code) {
    if (!code->caches) return;
    code->caches->calls = code->caches->iterations = 0;
    for (Cache& cache : code->caches->span()) {
      if (isCall(cache.kind) || cache.kind == CacheKind::Empty) cache.index = 0;
    }
  });
}

LayoutPlan planWithoutTraining() {
  LayoutPlan plan;
  forEachFunction([&](FunctionCode* code) {
    if (!code->caches) return;
    placeFunction(code, plan);
    plan.written.push_back(code->bytecode.field.offset);
  });
  return plan;
}

LayoutPlan planFromTraining(const TrainedProgram& trained) {
  LayoutPlan plan{.isTinyRun = trained.mostHeapBytes != 0 && trained.mostHeapBytes <= kMaxHeapOfTinyRun};
  uint64_t bytecodeBytes = 0;
  // Machine code needs its bytecode only to exit, which is rare enough to wait for a chunk.
  std::unordered_set<uint32_t> onlyForExits;
  for (const CompileRequest& request : chooseFunctions(trained.functions))
    onlyForExits.insert(request.function->bytecode.field.offset);
  for (FunctionCode* code : suspendedFunctions()) onlyForExits.erase(code->bytecode.field.offset);
  for (FunctionCode* code : withTheirCallees(trained.functions)) {
    placeFunction(code, plan);
    if (!onlyForExits.contains(code->bytecode.field.offset)) plan.read.push_back(code->bytecode.field.offset);
    bytecodeBytes += code->bytecode.field->length;
  }
  for (const Map* map : trained.maps) placeMap(map, plan);
  plan.spareBytes = std::min<uint64_t>(bytecodeBytes * kSpareBytesPerBytecodeByte, kMaxSpareBytes);
  for (const TrainedFunction& function : trained.functions) plan.tracked.push_back(offsetOf(function.code));
  for (const uint32_t cell : trained.writtenCells) placeWritten(atOffset<Cell>(cell), plan);
  for (const uint32_t offset : trained.loadedColdBytes) {
    if (!onlyForExits.contains(offset)) plan.read.push_back(offset);
  }
  return plan;
}

std::vector<CompileRequest> chooseFunctions(std::span<const TrainedFunction> functions) {
  std::vector<CompileRequest> requests;
  for (const auto [code, calls, iterations] : functions) {
    const bool isForALoop =
        calls == 1 && iterations >= kBusyIterations && code->bytecode.field->length <= kMaxBytesCompiledForALoop;
    if ((calls >= 2 || isForALoop) && code->realm == roots().mainRealm.get() &&
        !code->has(FunctionCode::kNeverOptimize)) {
      requests.push_back({code, MachineCode::kWholeFunction, true});
    }
  }
  return requests;
}

std::vector<CompileRequest> chooseLoops(std::span<const TrainedFunction> functions) {
  const std::unordered_set<FunctionCode*> suspended = suspendedFunctions();
  std::vector<CompileRequest> requests;
  for (const auto [code, calls, iterations] : functions) {
    if (code->realm != roots().mainRealm.get() || code->has(FunctionCode::kNeverOptimize)) continue;
    const bool staysInterpreted = code->dispatch != Dispatch::Machine || suspended.contains(code);
    if (staysInterpreted || iterations / std::max(calls, 1U) >= kIterationsWorthReentering)
      addLoopEntries(code, requests);
  }
  return requests;
}

}  // namespace jsnap
