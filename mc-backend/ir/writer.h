// Appends instructions and blocks to a Function, and brings operands into the forms that x86-64 has.
#pragma once

#include "mc-backend/ir/function.h"

namespace jsnap::lir {

inline bool isRegister(const Operand& operand) { return operand.kind == Operand::Kind::Register; }
inline bool isImmediate(const Operand& operand) { return operand.kind == Operand::Kind::Immediate; }
inline bool isMemory(const Operand& operand) { return operand.kind == Operand::Kind::Memory; }
inline bool isExit(Label label) { return label.id & kExitLabelBit; }

inline Width floatWidth(Width width) { return width == Width::Single ? width : Width::W64; }

/// The low bits of `value`, sign-extended.
int64_t narrow(int64_t value, Width width);

class Writer {
 public:
  explicit Writer(Function& function) : function_(function) {}

  Reg newReg(RegClass regClass = RegClass::General);
  Label newLabel(bool cold);
  /// Falls through from the open block, if there is one.
  void bind(Label label);
  void jump(Label target);
  void branch(Flags flags, Label target);
  /// The last instruction ends its block.
  void closeBlock(std::span<const uint32_t> successors = {});

  /// The operands must be legal already. The reference lasts until the next instruction is added.
  Instruction& add(Op op, Width width = Width::W64, Reg result = {}, const Operand& left = {},
                   const Operand& right = {});
  template <typename Variant>
    requires(!std::is_same_v<Variant, Width>)
  Instruction& add(Op op, Variant variant, Width width, Reg result, const Operand& left = {},
                   const Operand& right = {}) {
    Instruction& instruction = add(op, width, result, left, right);
    instruction.variant = static_cast<uint8_t>(variant);
    return instruction;
  }

  void move(Reg to, const Operand& from, Width width = Width::W64);
  Reg inRegister(const Operand& operand, Width width, RegClass regClass = RegClass::General);
  /// A register or memory.
  Operand notImmediate(const Operand& operand, Width width, RegClass regClass = RegClass::General);
  /// A register, memory, or an immediate that an instruction can hold.
  Operand encodable(const Operand& operand, Width width);
  /// The same where memory is allowed, which a wide immediate then comes from.
  Operand secondSource(const Operand& operand, Width width);
  Address addData(std::span<const uint8_t> bytes, uint32_t alignment);

  /// Sets the flags, and tells which of them mean that the comparison holds.
  Flags compare(Comparison comparison);

 private:
  void setOperand(Instruction& instruction, Input input, const Operand& operand);
  Address constantInMemory(int64_t bits);
  Flags compareFloats(const Comparison& comparison);
  void test(Width width, Operand left, const Operand& right);

  Function& function_;
};

}  // namespace jsnap::lir
