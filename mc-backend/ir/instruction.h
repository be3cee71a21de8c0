// Instructions as the builder leaves them: each is about one x86-64 instruction, over virtual registers.
// The flags pass from one instruction to the next unnamed; nothing that the allocator adds changes them.
#pragma once

#include <array>
#include <cstdint>

#include "mc-backend/lir.h"
#include "mc-backend/x64/registers.h"

namespace jsnap::lir {

/// Each has a row in x64/instruction-table.cpp.
// clang-format off
enum class Op : uint8_t {
  Nop, Annotate, Parameter, SetConstant, Move, Load, SignExtend, Store, LoadAddress, LoadLabel,
  Add, Subtract, And, Or, Xor, Multiply, MultiplyConstant, Shift, ShiftVariable, Quotient, Remainder,
  Negate, Not, HighestBit, LowestBit,
  FloatAdd, FloatSubtract, FloatMultiply, FloatDivide, FloatAnd, FloatXor, FloatSqrt, FloatRound,
  ToSingle, IntToFloat, FloatToInt, MatchLanes, Machine, MachineInPlace,
  AtomicAdd, Exchange, CompareExchange, Fence,
  Compare, Test, FloatCompare, SetIf, MoveIf,
  Call, TailCall, Exit, Jump, Branch, JumpTo, Return, Trap,
  Count,
};
// clang-format on

/// As a base, this addresses the function's read-only data.
inline constexpr Reg kDataRegister{5};
inline constexpr uint32_t kFirstVirtual = 6;
inline constexpr std::array<Physical, kFirstVirtual> kPinnedRegisters{kNoRegister, kR14, kR15, kRsp, kRbp, kRip};

constexpr bool isVirtual(Reg reg) { return reg.id >= kFirstVirtual; }

enum Input : uint8_t { kLeft, kRight, kBase, kIndex, kInputCount };

/// Of the two operands, at most one is memory and at most one an immediate.
struct Instruction {
  Op op = Op::Nop;
  Width width = Width::W64;
  uint8_t variant = 0;     // A Storage, Flags, Binary, Physical or rounding mode, as the operation needs.
  bool setsFlags = false;  // The next instruction reads the flags of this arithmetic.
  std::array<Operand::Kind, 2> kinds{};
  uint8_t scale = 0;
  Reg result;
  std::array<Reg, kInputCount> inputs{};
  int32_t offset = 0;
  uint32_t detail = 0;  // An index into the Function's calls, exits, tables, needles, annotations or blocks.
  uint32_t site = 0;    // That of its memory operand.
  int64_t immediate = 0;

  template <typename T>
  T as() const {
    return static_cast<T>(variant);
  }
  bool isCall() const { return op == Op::Call || op == Op::TailCall; }
  bool accessesMemory() const {
    return kinds[kLeft] == Operand::Kind::Memory || kinds[kRight] == Operand::Kind::Memory;
  }
};

}  // namespace jsnap::lir
