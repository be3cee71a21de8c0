// What the parts of the compiler share while they translate one function: the instruction at hand, the backend's
// builder, and the ways to reach the runtime.
#pragma once

#include "mc-backend/lir.h"
#include "runtime/builtins/wasm/convention.h"
#include "runtime/builtins/wasm/library/format/body-reader.h"
#include "runtime/objects/vm.h"

namespace jsnap::wasm {

using lir::Address;
using lir::Binary;
using lir::Comparison;
using lir::Condition;
using lir::imm;
using lir::Label;
using lir::Operand;
using lir::Reg;
using lir::RegClass;
using lir::Storage;
using lir::Unary;
using lir::Width;

enum Signedness : uint8_t { Unsigned, Signed };
/// The immediates of the rounding instructions: a direction, and a bit that keeps them from signalling.
enum Rounding : uint8_t { kRoundToNearest = 8, kRoundDown, kRoundUp, kRoundToZero };

inline bool isConstant(const Operand& operand) { return operand.kind == Operand::Kind::Immediate; }

constexpr RegClass classOf(ValueType type) {
  return type == ValueType::V128 ? RegClass::Vector : type.isInVectorRegister() ? RegClass::Float : RegClass::General;
}

constexpr Width widthOf(ValueType type) {
  return type == ValueType::I32 ? Width::W32 : type == ValueType::F32 ? Width::Single : Width::W64;
}

constexpr Storage storageOf(ValueType type) {
  using enum Storage;
  return std::array{U64, U32, U64, Single, F64, V128, U64, U64}[type.kind()];
}

constexpr Storage unsignedStorage(unsigned bytes) {
  return std::array{Storage::U8, Storage::U16, Storage::U32, Storage::U64}[std::countr_zero(bytes)];
}

inline Address inCage(size_t offset, Reg cell = {}) {
  return {lir::kBaseRegister, cell, 0, static_cast<int32_t>(offset)};
}
inline Address inArea(size_t offset) { return inCage(cage::kWasmArea + offset); }
inline Address overflowSlot(uint32_t index) { return inArea(offsetof(Area, overflow) + sizeof(Slot) * index); }
inline constexpr int32_t kStackLimit = cage::kVm + offsetof(Vm, stackLimit);
inline Operand null() { return imm(Value::kNull); }

class Translation {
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
  Label coldLabel() { return out.newLabel(lir::Heat::Cold); }

  /// What `write` emits runs, out of line, after a branch to `start`; then the code goes on from here.
  template <class Write>
  void outOfLine(Label start, Write write) {
    const Label done = out.newLabel();
    out.jump(done);
    out.bind(start);
    write(done);
    out.bind(done);
  }

  Reg load(Storage storage, Address address, RegClass regClass = RegClass::General) {
    const Reg value = out.newReg(regClass);
    out.load(storage, value, address);
    return value;
  }
  /// A field of a record: the cell that it names, or its int32.
  Reg field(Reg cell, size_t offset) { return load(Storage::U32, inCage(offset, cell)); }
  Reg instance() { return load(Storage::U32, inArea(offsetof(Area, instance))); }
  Reg instanceSlot(uint32_t slot) { return field(instance(), sizeof(InstanceRecord) + sizeof(Value) * slot); }
  Address inInstanceData(uint32_t offset) {
    return inCage(sizeof(Bytes) + offset, load(Storage::U32, inArea(offsetof(Area, instanceData))));
  }

  Reg binary(Binary op, Width width, const Operand& left, const Operand& right) {
    const Reg result = out.newReg(op >= Binary::FloatAdd ? RegClass::Float : RegClass::General);
    out.binary(op, width, result, left, right);
    return result;
  }
  Reg unary(Unary op, Width width, const Operand& from) {
    const Reg result = out.newReg();
    out.unary(op, width, result, from);
    return result;
  }
  Reg machine(RegClass regClass, std::string_view name, const Operand& left, Reg right = {},
              std::optional<uint8_t> immediate = {}) {
    const Reg result = out.newReg(regClass);
    out.machine(name, result, left, right ? Operand(right) : Operand(), immediate);
    return result;
  }
  Reg copy(const Operand& operand, RegClass regClass = RegClass::General) {
    const Reg reg = out.newReg(regClass);
    out.move(reg, operand);
    return reg;
  }
  Reg inRegister(const Operand& operand, RegClass regClass = RegClass::General) {
    return operand.kind == Operand::Kind::Register ? operand.reg : copy(operand, regClass);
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
  lir::Builder out{lir::Linkage::Managed, helperOffset(Helper::exit)};
  std::vector<Site> sites;  // The backend knows each by its index plus one.
};

}  // namespace jsnap::wasm
