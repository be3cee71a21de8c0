// The backend's builder, with shorthands for WebAssembly's types and for the cage.
#pragma once

#include "mc-backend/lir.h"
#include "runtime/builtins/wasm/convention.h"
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
inline Address unwinding() { return inArea(offsetof(Area, unwinding)); }
inline Operand null() { return imm(Value::kNull); }

class Emitter {
 public:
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

  lir::Builder out{lir::Linkage::Managed, helperOffset(Helper::exit)};
};

}  // namespace jsnap::wasm
