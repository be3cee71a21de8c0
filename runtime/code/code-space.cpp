// Which machine code a function uses, and when it stops using it.
#include "runtime/code/code-space.h"

#include <algorithm>
#include <cstdio>
#include <set>

#include "runtime/base/options.h"
#include "runtime/bytecode/instruction.h"
#include "runtime/code/activation.h"
#include "runtime/code/code-index.h"
#include "runtime/code/machine-frames.h"
#include "runtime/objects/upcalls.h"

namespace jsnap {
namespace {

Cache& loopCacheOf(MachineCode* code) {
  const Instruction loop{code->function->bytecode.load()->data() + code->loopOffset};
  return code->function->caches->data()[loop.operand(1)];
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

}  // namespace

bool canBeEntered(MachineCode* code) {
  if (code->loopOffset == MachineCode::kWholeFunction) return code->function->entry == code->start;
  return loopCacheOf(code).target == code;
}

void unlinkSupersededCode(size_t firstIndex) {
  const std::set<const MachineCode*> running = runningCode();
  for (size_t index = firstIndex; index < code_index::extents().size(); index++) {
    MachineCode* newest = code_index::codeAt(index);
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

void registerOwnedCode(Cell* owner, uint32_t start, uint32_t size) {
  if (!options.isBuilding) code_index::add(owner, {start, start + size});
}

void registerMachineCode(MachineCode* code) {
  code_index::add(code, {code->start, code->start + code->size});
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
  const size_t index = code_index::indexAt(offset);
  return index != code_index::extents().size() && code_index::extents()[index].start <= offset
             ? code_index::codeAt(index)
             : nullptr;
}

std::vector<MachineCode*> allMachineCode() {
  std::vector<MachineCode*> codes;
  for (size_t index = 0; index < code_index::extents().size(); index++) {
    if (MachineCode* code = code_index::codeAt(index)) codes.push_back(code);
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

void invalidateRunningCode() {
  for (const MachineCode* code : runningCode()) {
    if (code != nullptr && !code->has(MachineCode::kInvalid)) discardMachineCode(const_cast<MachineCode*>(code));
  }
  redirectInvalidFrames();
}

}  // namespace jsnap
