#include "runtime/code/code-space.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "runtime/base/options.h"
#include "runtime/bytecode/instruction.h"
#include "runtime/code/helpers.h"
#include "runtime/code/machine-frames.h"
#include "runtime/objects/upcalls.h"

// The call thunk: position-independent, so that it can be copied to the start of the code space.
asm(R"(
  .pushsection .rodata
jsnapCallThunk:
  jmp *0x7fffffff(%r14)
jsnapCallThunkEnd:
  .popsection
)");
extern "C" const uint8_t jsnapCallThunk[], jsnapCallThunkEnd[];

namespace jsnap {
namespace {

constexpr uint32_t kPageSize = 4096;
constexpr uint32_t kCodeAlignment = 16;

constinit bool inBatch = false;

void protect(uint32_t start, uint32_t end, int protection) {
  start &= ~(kPageSize - 1);
  if (mprotect(atOffset<void>(start), end - start, protection) != 0)
    fatal("cannot change the protection of machine code");
}

uint32_t append(std::span<const uint8_t> bytes) {
  const uint32_t start = cage::kCode + ((vm().saved.codeSize + kCodeAlignment - 1) & ~(kCodeAlignment - 1));
  if (bytes.size() > cage::kCodeEnd - start) return 0;
  const uint32_t end = start + bytes.size();
  if (!inBatch) protect(start, end, PROT_READ | PROT_WRITE);
  std::memcpy(atOffset<void>(start), bytes.data(), bytes.size());
  if (!inBatch) protect(start, end, PROT_READ | PROT_EXEC);
  vm().saved.codeSize = end - cage::kCode;
  return start;
}

void installCallThunk() {
  uint8_t thunk[kCodeAlignment];
  const size_t size = jsnapCallThunkEnd - jsnapCallThunk;
  std::memcpy(thunk, jsnapCallThunk, size);
  const int32_t displacement = helperOffset(Helper::invoke);
  std::memcpy(thunk + size - sizeof displacement, &displacement, sizeof displacement);
  append({thunk, size});
}

// The index lists extents by address, and their MachineCode as the keys of a weak table.
struct Extent {
  uint32_t start;
  uint32_t end;
};
/// Code stores its constants with no barrier, so it is held until a collection has made them old.
enum IndexPrefix : uint8_t { kHeldCode, kCollectionsWhenHeld };

std::span<Extent> extents() { return {roots().machineCodeIndex->data<Extent>(), vm().saved.machineCodeCount}; }
HeapValue& keyAt(ValueArray* codes, size_t index) { return codes->at(WeakPairs::kPrefix + 2 * index); }

/// The index-th code, or null if it has died.
MachineCode* codeAt(size_t index) {
  const Value key = keyAt(&*roots().machineCodes, index);
  return key.isHole() ? nullptr : key.as<MachineCode>();
}

/// Gives back the pages that only dead code is on. Dead extents that adjoin are joined, and kept while they may grow.
uint32_t releaseDeadCode() {
  uint32_t kept = 0;
  for (size_t index = 0; index < extents().size(); index++) {
    const Extent extent = extents()[index];
    Extent* last = kept != 0 && codeAt(kept - 1) == nullptr ? &extents()[kept - 1] : nullptr;
    if (codeAt(index) == nullptr && last != nullptr && extent.start - last->end < kCodeAlignment) {
      last->end = extent.end;
    } else {
      keyAt(&*roots().machineCodes, kept) = keyAt(&*roots().machineCodes, index);
      extents()[kept++] = extent;
    }
  }
  for (size_t index = 0; index < kept; index++) {
    const uint32_t start = (extents()[index].start + kPageSize - 1) & ~(kPageSize - 1);
    const uint32_t end = extents()[index].end & ~(kPageSize - 1);
    if (codeAt(index) == nullptr && start < end) madvise(atOffset<void>(start), end - start, MADV_DONTNEED);
  }
  return kept;
}

void rebuildIndex() {
  Roots& all = roots();
  const uint32_t count = vm().saved.machineCodeCount = releaseDeadCode();
  const uint32_t capacity = count + count / 2 + 64;
  Bytes* places = Bytes::create(capacity * sizeof(Extent));
  std::copy_n(extents().data(), count, places->data<Extent>());
  ValueArray* codes = ValueArray::create(WeakPairs::kPrefix + 2 * capacity);
  codes->header = Cell::headerFor(CellKind::WeakPairs);
  if (all.machineCodes) copyValues(codes->data(), all.machineCodes->data(), WeakPairs::kPrefix + 2 * count);
  all.machineCodes = codes;
  all.machineCodeIndex = places;
}

void addToIndex(MachineCode* code) {
  if (vm().saved.machineCodeCount == roots().machineCodeIndex->length / sizeof(Extent)) rebuildIndex();
  ValueArray* codes = &*roots().machineCodes;
  if (!code->has(MachineCode::kFromSnapshot)) {
    const Value now = Value::number(stats.collections);
    const Value link[] = {Value::internal(code),
                          codes->at(kCollectionsWhenHeld) == now ? Value(codes->at(kHeldCode)) : Value()};
    codes->at(kHeldCode) = Value::internal(ValueArray::copyOf(link));
    codes->at(kCollectionsWhenHeld) = Value::number(stats.collections);
  }
  keyAt(codes, vm().saved.machineCodeCount++) = Value::internal(code);
  extents().back() = {code->start, code->start + code->size};
}

Cache& loopCacheOf(MachineCode* code) {
  const Instruction loop{code->function->bytecode.load()->data() + code->loopOffset};
  return code->function->caches->data()[loop.operand(1)];
}

uint64_t bitsOf(Assumption assumption) { return std::bit_cast<uint64_t>(assumption); }

}  // namespace

uint32_t installCode(std::span<const uint8_t> bytes, const char* name) {
  if (vm().saved.codeSize == 0) installCallThunk();
  const uint32_t start = append(bytes);
  if (options.perfMap && start != 0) writePerfMapEntry(start, bytes.size(), name);
  return start;
}

void writePerfMapEntry(uint32_t start, uint32_t size, const char* name) {
  // perf reads this path and no other.
  static FILE* const file = std::fopen(("/tmp/perf-" + std::to_string(getpid()) + ".map").c_str(), "wx");
  if (file == nullptr) return;
  std::fprintf(file, "%lx %x %s\n", reinterpret_cast<uintptr_t>(atOffset<void>(start)), size, name);
  std::fflush(file);
}

void beginCodeBatch() {
  inBatch = true;
  protect(cage::kCode, cage::kCodeEnd, PROT_READ | PROT_WRITE);
}

void endCodeBatch() {
  inBatch = false;
  protect(cage::kCode, cage::kCodeEnd, PROT_READ | PROT_EXEC);
}

void registerMachineCode(MachineCode* code) {
  addToIndex(code);
  FunctionCode& function = *code->function;
  code->next = function.machineCode;
  function.machineCode = code;
  if (code->loopOffset != MachineCode::kWholeFunction) {
    loopCacheOf(code).target = code;
  } else {
    function.entry = code->start;
    function.dispatch = Dispatch::Machine;
  }
}

void retireMachineCode(MachineCode* code) {
  FunctionCode& function = *code->function;
  if (code->loopOffset != MachineCode::kWholeFunction) {
    if (loopCacheOf(code).target == code) loopCacheOf(code).target.init(nullptr);
  } else if (function.entry == code->start) {
    function.entry = kCallThunk;
    function.dispatch = Dispatch::Prepare;
  }
}

MachineCode* machineCodeAt(uint32_t offset) {
  const auto found =
      std::partition_point(extents().begin(), extents().end(), [&](Extent extent) { return extent.end <= offset; });
  return found != extents().end() && found->start <= offset ? codeAt(found - extents().begin()) : nullptr;
}

std::vector<MachineCode*> allMachineCode() {
  std::vector<MachineCode*> codes;
  for (size_t index = 0; index < extents().size(); index++) {
    if (MachineCode* code = codeAt(index)) codes.push_back(code);
  }
  return codes;
}

void discardMachineCode(MachineCode* code) {
  code->header |= MachineCode::kInvalid;
  retireMachineCode(code);
  stats.invalidations++;
  if (options.traceDeopt) {
    std::fprintf(stderr, "[invalidate] %s\n", code->function->name ? code->function->name->toUtf8().c_str() : "");
  }
}

/// This is rare, so it searches all code, and no cell needs a list of its dependents.
void invalidate(Assumption assumption) {
  if (assumption.holder != 0 && !atOffset<Cell>(assumption.holder)->has(Assumption::kReliedOn)) return;
  bool found = false;
  for (MachineCode* code : allMachineCode()) {
    const std::span<uint64_t> assumed = code->assumptions->span<uint64_t>();
    if (code->has(MachineCode::kInvalid) || !std::binary_search(assumed.begin(), assumed.end(), bitsOf(assumption)))
      continue;
    discardMachineCode(code);
    found = true;
  }
  if (found) redirectInvalidFrames();
}

}  // namespace jsnap
