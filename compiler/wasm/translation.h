// What the parts of the compiler share while they translate one function: the instruction at hand, the backend's
// builder, and the ways to reach the runtime.
#pragma once

#include "compiler/wasm/emitter.h"
#include "runtime/builtins/wasm/library/format/body-reader.h"

namespace jsnap::wasm {

class Translation : public Emitter {
 public:
  explicit Translation(const Module& module) : module(module), layout(module), reader(module) {}

  const Opcode& opcode() const { return instruction->opcode(); }
  /// Of the instruction after this one; that of a prefix is unknown.
  const Opcode& nextOpcode() const { return kOpcodes[reader.peek()]; }

  uint32_t addSite(Site site) {
    site.position = instruction != nullptr ? instruction->position : reader.position();
    sites.push_back(site);
    return sites.size();
  }
  Label exit(Trap trap) { return out.newExit(addSite({.trap = trap}), {}); }
  void trapIf(const Comparison& comparison, Trap trap) { out.branch(comparison, exit(trap)); }
  /// An interrupt raises the stack's limit.
  void checkInterrupts() {
    trapIf({Condition::Below, Width::W64, lir::kStackPointer, inCage(kStackLimit)}, Trap::StackOverflow);
  }
  Reg instance() { return load(Storage::U32, inArea(offsetof(Area, instance))); }
  Reg instanceSlot(uint32_t slot) { return field(instance(), sizeof(InstanceRecord) + sizeof(Value) * slot); }
  Address inInstanceData(uint32_t offset) {
    return inCage(sizeof(Bytes) + offset, load(Storage::U32, inArea(offsetof(Area, instanceData))));
  }

  /// Only as many of the result's bits have a meaning as the helper's type has.
  Reg callHelper(Helper helper, std::span<const Operand> arguments) {
    const Reg result = out.newReg();
    out.call({.target = inCage(helperOffset(helper)),
              .arguments = arguments,
              .result = result,
              .site = addSite({.trap = Trap::None})});
    return result;
  }
  Reg callHelper(Helper helper, std::initializer_list<Operand> arguments) {
    return callHelper(helper, std::span(arguments));
  }

  const Module& module;
  const InstanceLayout layout;
  BodyReader reader;
  const Instruction* instruction = nullptr;
  std::vector<Site> sites;  // The backend knows each by its index plus one.
};

}  // namespace jsnap::wasm
