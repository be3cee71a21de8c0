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

std::span<uint32_t> codeStarts() { return {roots().machineCodeIndex->data<uint32_t>(), vm().saved.machineCodeCount}; }

void addToIndex(MachineCode* code) {
  Roots& all = roots();
  const uint32_t count = vm().saved.machineCodeCount;
  if (count == all.machineCodes->length) {
    const uint32_t capacity = count + count / 2 + 64;
    ValueArray* codes = ValueArray::create(capacity);
    copyValues(codes->data(), all.machineCodes->data(), count);
    Bytes* starts = Bytes::create(capacity * sizeof(uint32_t));
    std::copy_n(codeStarts().data(), count, starts->data<uint32_t>());
    all.machineCodes = codes;
    all.machineCodeIndex = starts;
  }
  vm().saved.machineCodeCount++;
  all.machineCodes->at(count) = Value::internal(code);
  codeStarts()[count] = code->start;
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
  const std::span<uint32_t> starts = codeStarts();
  const auto after = std::upper_bound(starts.begin(), starts.end(), offset);
  if (after == starts.begin()) return nullptr;
  auto* code = roots().machineCodes->at(after - starts.begin() - 1).as<MachineCode>();
  return offset - code->start < code->size ? code : nullptr;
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
  for (const Value entry : roots().machineCodes->span().first(vm().saved.machineCodeCount)) {
    auto* code = entry.as<MachineCode>();
    const std::span<uint64_t> assumed = code->assumptions->span<uint64_t>();
    if (code->has(MachineCode::kInvalid) || !std::binary_search(assumed.begin(), assumed.end(), bitsOf(assumption)))
      continue;
    discardMachineCode(code);
    found = true;
  }
  if (found) redirectInvalidFrames();
}

}  // namespace jsnap
