#include "runtime/code/code-space.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <map>
#include <set>

#include "runtime/base/options.h"
#include "runtime/bytecode/instruction.h"
#include "runtime/code/activation.h"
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
constinit bool isReusable = true;

void protect(uint32_t start, uint32_t end, int protection) {
  start &= ~(kPageSize - 1);
  if (mprotect(atOffset<void>(start), end - start, protection) != 0)
    fatal("cannot change the protection of machine code");
}

uint32_t alignCode(size_t size) { return (size + kCodeAlignment - 1) & ~(kCodeAlignment - 1); }
uint32_t topOfCode() { return cage::kCode + alignCode(vm().saved.codeSize); }

void write(uint32_t start, std::span<const uint8_t> bytes) {
  const uint32_t end = start + bytes.size();
  if (!inBatch) protect(start, end, PROT_READ | PROT_WRITE);
  std::memcpy(atOffset<void>(start), bytes.data(), bytes.size());
  if (!inBatch) protect(start, end, PROT_READ | PROT_EXEC);
}

uint32_t append(std::span<const uint8_t> bytes) {
  const uint32_t start = topOfCode();
  if (bytes.size() > cage::kCodeEnd - start) return 0;
  write(start, bytes);
  vm().saved.codeSize = start + bytes.size() - cage::kCode;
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

// The index lists extents by address, and their owners as the keys of a weak table.
struct Extent {
  uint32_t start;
  uint32_t end;
};

std::span<Extent> extents() { return {roots().machineCodeIndex->data<Extent>(), vm().saved.machineCodeCount}; }
HeapValue& keyAt(ValueArray* codes, size_t index) { return codes->at(WeakPairs::kPrefix + 2 * index); }

/// The index-th code, or null if it has died or is not a function's.
MachineCode* codeAt(size_t index) {
  const Value key = keyAt(&*roots().machineCodes, index);
  return !key.isHole() && key.as<Cell>()->is(MachineCode::kKind) ? key.as<MachineCode>() : nullptr;
}

size_t indexAt(uint32_t offset) {
  return std::ranges::partition_point(extents(), [&](Extent extent) { return extent.end <= offset; }) -
         extents().begin();
}

Cache& loopCacheOf(MachineCode* code) {
  const Instruction loop{code->function->bytecode.load()->data() + code->loopOffset};
  return code->function->caches->data()[loop.operand(1)];
}

bool canBeEntered(MachineCode* code) {
  if (code->loopOffset == MachineCode::kWholeFunction) return code->function->entry == code->start;
  return loopCacheOf(code).target == code;
}

/// The frame chain knows the return addresses that were redirected, and the stack's words those of exits in progress.
[[gnu::no_sanitize_address]] std::set<const MachineCode*> runningCode() {
  std::set<const MachineCode*> running;
  const Activation* outermost = vm().activation;
  if (outermost == nullptr) return running;
  while (outermost->previous != nullptr) outermost = outermost->previous;
  const void* end = outermost;
  for (auto* link = static_cast<FrameLink*>(__builtin_frame_address(0)); link < end; link = link->caller)
    running.insert(machineFrameAbove(link).code);
  for (const auto* word = static_cast<const uintptr_t*>(__builtin_frame_address(0)); word < end; word++) {
    const uintptr_t offset = *word - 1 - reinterpret_cast<uintptr_t>(cageBase);
    if (offset < cage::kCodeEnd) running.insert(machineCodeAt(offset));
  }
  return running;
}

/// A function lets go of code that it will not run again, so that a later collection finds it dead.
void unlinkSupersededCode(size_t firstIndex) {
  const std::set<const MachineCode*> running = runningCode();
  for (size_t index = firstIndex; index < extents().size(); index++) {
    MachineCode* newest = codeAt(index);
    if (newest == nullptr || newest->function->machineCode != newest) continue;
    for (MachineCode* kept = newest; MachineCode* code = kept->next.get();) {
      if (canBeEntered(code) || running.contains(code)) {
        kept = code;
      } else {
        kept->next = code->next;
        code->next.init(nullptr);
      }
    }
  }
}

/// The places between live code, which are found from time to time.
class FreeSpace {
 public:
  /// Zero if no gap is large enough.
  uint32_t take(uint32_t size) {
    // A sweep reads the whole index, so it waits until a share of that is new.
    if (++requests_ > extents().size() / 16 && stats.collections != collectionsAtSweep_) sweep();
    const auto gap = startsBySize_.lower_bound(size);
    if (gap == startsBySize_.end()) return 0;
    const auto [room, start] = *gap;
    startsBySize_.erase(gap);
    if (room > size) startsBySize_.emplace(room - size, start + size);
    return start;
  }

  void sweep() {
    requests_ = 0;
    collectionsAtSweep_ = stats.collections;
    startsBySize_.clear();
    if (!isReusable) return;
    size_t kept = indexAt(bottom_);
    unlinkSupersededCode(kept);
    uint32_t free = bottom_;
    for (size_t index = kept; index < extents().size(); index++) {
      const Value owner = keyAt(&*roots().machineCodes, index);
      if (owner.isHole()) continue;
      const Extent extent = extents()[index];
      release(free, extent.start);
      free = alignCode(extent.end);
      keyAt(&*roots().machineCodes, kept) = owner;
      extents()[kept++] = extent;
    }
    release(free, topOfCode());
    vm().saved.machineCodeCount = kept;
  }

 private:
  void release(uint32_t start, uint32_t end) {
    if (start == end) return;
    startsBySize_.emplace(end - start, start);
    start = (start + kPageSize - 1) & ~(kPageSize - 1);
    end &= ~(kPageSize - 1);
    if (start < end) madvise(atOffset<void>(start), end - start, MADV_DONTNEED);
  }

  const uint32_t bottom_ = topOfCode();
  std::multimap<uint32_t, uint32_t> startsBySize_;
  uint32_t requests_ = 0;
  uint64_t collectionsAtSweep_ = stats.collections;
};

/// It is made before the first code of this process is installed.
FreeSpace& freeSpace() {
  static auto* const space = new FreeSpace();
  return *space;
}

uint32_t place(std::span<const uint8_t> bytes) {
  const uint32_t start = freeSpace().take(alignCode(bytes.size()));
  if (start == 0) return append(bytes);
  write(start, bytes);
  return start;
}

void growIndex() {
  Roots& all = roots();
  const uint32_t count = vm().saved.machineCodeCount;
  const uint32_t capacity = count + count / 2 + 64;
  Bytes* places = Bytes::create(capacity * sizeof(Extent));
  std::copy_n(extents().data(), count, places->data<Extent>());
  ValueArray* codes = ValueArray::create(WeakPairs::kPrefix + 2 * capacity);
  codes->header = Cell::headerFor(CellKind::WeakPairs);
  if (all.machineCodes) copyValues(codes->data(), all.machineCodes->data(), WeakPairs::kPrefix + 2 * count);
  all.machineCodes = codes;
  all.machineCodeIndex = places;
}

void addToIndex(Cell* owner, Extent extent) {
  if (vm().saved.machineCodeCount == roots().machineCodeIndex->length / sizeof(Extent)) growIndex();
  ValueArray* codes = &*roots().machineCodes;
  const size_t place = indexAt(extent.start);
  for (size_t index = vm().saved.machineCodeCount++; index > place; index--) {
    keyAt(codes, index) = keyAt(codes, index - 1);
    extents()[index] = extents()[index - 1];
  }
  keyAt(codes, place) = Value::internal(owner);
  extents()[place] = extent;
}

uint64_t bitsOf(Assumption assumption) { return std::bit_cast<uint64_t>(assumption); }

}  // namespace

uint32_t installCode(std::span<const uint8_t> bytes, const char* name) {
  if (vm().saved.codeSize == 0) installCallThunk();
  if (options.isBuilding) return append(bytes);
  if (options.perfMap) stopReusingCodeSpace();
  uint32_t start = place(bytes);
  if (start == 0) {
    collectGarbage();
    freeSpace().sweep();
    start = place(bytes);
  }
  if (options.perfMap && start != 0) writePerfMapEntry(start, bytes.size(), name);
  return start;
}

void stopReusingCodeSpace() { isReusable = false; }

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

void registerOwnedCode(Cell* owner, uint32_t start, uint32_t size) {
  if (!options.isBuilding) addToIndex(owner, {start, start + size});
}

void registerMachineCode(MachineCode* code) {
  addToIndex(code, {code->start, code->start + code->size});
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
  const size_t index = indexAt(offset);
  return index != extents().size() && extents()[index].start <= offset ? codeAt(index) : nullptr;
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
