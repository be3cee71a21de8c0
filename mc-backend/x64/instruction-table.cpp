#include "mc-backend/x64/instruction-table.h"

#include "mc-backend/x64/emitter.h"

namespace jsnap::lir {
namespace {

using enum InstructionRow::Nature;
using enum Width;

constexpr Constraint kRegister{};
constexpr Constraint kAny{Constraint::Kind::Any};
constexpr Constraint kCopied{Constraint::Kind::Copied};
constexpr Constraint kOverLeft{Constraint::Kind::Left};
constexpr Constraint kByVariant{Constraint::Kind::Variant};
constexpr Constraint fixed(Physical reg) { return {Constraint::Kind::Fixed, reg}; }

constexpr LocationSummary kNoNeeds{};
constexpr LocationSummary kFromAny{kRegister, kAny};
constexpr LocationSummary kTwoAddress{kOverLeft, kCopied, kAny};
constexpr LocationSummary kTwoRegisters{kOverLeft, kCopied, kRegister};
constexpr LocationSummary kComparison{{}, kAny, kAny};

/// Copies the left input to the result, and gives the operand that is then to be combined with it.
Place startTwoAddress(Emitter& out, const Placed& p) {
  if (p.right.is(p.result.reg) && !p.left.is(p.result.reg)) return p.left;
  out.move(p.result, p.left, p.width);
  return p.right;
}

template <OpcodeName kStem>
void integerBinary(Emitter& out, const Placed& p) {
  out.binary(family<kStem>(), p.width, p.result, startTwoAddress(out, p));
}

template <OpcodeName kStem>
void integerUnary(Emitter& out, const Placed& p) {
  startTwoAddress(out, p);
  out.unary(family<kStem>(), p.width, p.result);
}

template <OpcodeName kFromRegister, OpcodeName kFromMemory>
void floatBinary(Emitter& out, const Placed& p) {
  out.emit<kFromRegister, kFromMemory>(p.result, startTwoAddress(out, p));
}

template <OpcodeName kDouble, OpcodeName kDoubleFromMemory, OpcodeName kSingle, OpcodeName kSingleFromMemory>
void floatArithmetic(Emitter& out, const Placed& p) {
  if (p.width == Single) return floatBinary<kSingle, kSingleFromMemory>(out, p);
  floatBinary<kDouble, kDoubleFromMemory>(out, p);
}

/// The opcode is the detail, and an immediate the variant. The encoder ignores operands that are left over.
void machine(Emitter& out, const Placed& p, Place source) {
  auto opcode = static_cast<Opcode>(p.instruction.detail);
  Place immediate = Place::immediate(p.instruction.variant);
  if (source.kind == Operand::Kind::None) return out.emit(opcode, {p.result, immediate});
  out.emit(opcode, {p.result, source, immediate});
}

template <OpcodeName k8, OpcodeName k16, OpcodeName k32, OpcodeName k64>
Opcode byWidth(Width width) {
  return std::array{opcode<k8>(), opcode<k16>(), opcode<k32>(), opcode<k64>()}[static_cast<int>(width)];
}

void loadSum(Emitter& out, const Placed& p, Place address) {
  out.emit(p.width == W64 ? opcode<"LEA64r">() : opcode<"LEA64_32r">(), {p.result, address});
}

void load(Emitter& out, const Placed& p) {
  switch (p.instruction.as<Storage>()) {
    case Storage::I8: return out.emit<"MOVSX32rr8", "MOVSX32rm8">(p.result, p.left);
    case Storage::U8: return out.emit<"MOVZX32rr8", "MOVZX32rm8">(p.result, p.left);
    case Storage::I16: return out.emit<"MOVSX32rr16", "MOVSX32rm16">(p.result, p.left);
    case Storage::U16: return out.emit<"MOVZX32rr16", "MOVZX32rm16">(p.result, p.left);
    case Storage::U32: return out.emit<"MOV32rr", "MOV32rm">(p.result, p.left);
    case Storage::F32:
      // Loading first ends the conversion's dependence on the register's old value.
      if (p.left.isMemory()) out.emit(opcode<"MOVSSrm">(), {p.result, p.left});
      return out.emit(opcode<"CVTSS2SDrr_Int">(), {p.result, p.left.isMemory() ? p.result : p.left});
    case Storage::U64:
    case Storage::F64: return out.move(p.result, p.left);
    case Storage::Single: return out.move(p.result, p.left, Single);
    case Storage::V128: return out.move(p.result, p.left, W128);
  }
}

void add(Emitter& out, const Placed& p) {
  bool needsCopy = !p.left.is(p.result.reg) && !p.right.is(p.result.reg);
  if (needsCopy && !p.instruction.setsFlags && p.left.isRegister()) {
    if (p.right.isImmediate()) return loadSum(out, p, Place::memory(p.left.reg, p.right.value));
    if (p.right.isRegister() && !(p.left.is(kRsp) && p.right.is(kRsp))) {
      return loadSum(out, p, Place::memory(p.left.reg, 0, p.right.reg));
    }
  }
  if (p.right.isConstant(1)) return integerUnary<"INC">(out, p);
  if (p.right.isConstant(-1)) return integerUnary<"DEC">(out, p);
  integerBinary<"ADD">(out, p);
}

void shift(Emitter& out, const Placed& p) {
  auto kind = p.instruction.as<Binary>();
  if (kind == Binary::ShiftLeft && p.right.isConstant(1) && p.left.isRegister() && !p.left.is(kRsp) &&
      !p.left.is(p.result.reg)) {
    return loadSum(out, p, Place::memory(p.left.reg, 0, p.left.reg));
  }
  const Family& opcodes = kind == Binary::ShiftLeft          ? family<"SHL">()
                          : kind == Binary::ShiftRight       ? family<"SHR">()
                          : kind == Binary::ShiftRightSigned ? family<"SAR">()
                                                             : family<"ROR">();
  out.move(p.result, p.left, p.width);
  Family::Form form = !p.right.isImmediate() ? Family::RCL : p.right.value == 1 ? Family::R1 : Family::RI;
  out.emit(opcodes(p.width, form), {p.result, p.right});
}

void divide(Emitter& out, const Placed& p) {
  bool isSigned = p.instruction.variant;
  if (isSigned) {
    out.emit(p.width == W64 ? opcode<"CQO">() : opcode<"CDQ">());
  } else {
    out.move(kRdx, Place::immediate(0));
  }
  out.unary(isSigned ? family<"IDIV">() : family<"DIV">(), p.width, p.right);
}

void matchLanes(Emitter& out, const Placed& p) {
  constexpr Physical kText = kXmm0;
  constexpr Physical kMatches = kXmm1;
  Slice needles = out.function().needles[p.instruction.detail];
  out.emit(opcode<"MOVUPSrm">(), {kText, p.left});
  for (uint32_t i = 0; i < needles.count; i++) {
    Physical lanes = i == 0 ? kMatches : kXmm2;
    out.emit(opcode<"MOVUPSrm">(), {lanes, Place::memory(kRip, needles.first + 16 * i)});
    out.emit(p.width == W8 ? opcode<"PCMPEQBrr">() : opcode<"PCMPEQWrr">(), {lanes, kText});
    if (i != 0) out.emit(opcode<"PORrr">(), {kMatches, lanes});
  }
  out.emit(opcode<"PMOVMSKBrr">(), {p.result, kMatches});
}

Place variantOf(const Placed& p) { return Place::immediate(p.instruction.variant); }

}  // namespace

// clang-format off
constexpr std::array<InstructionRow, static_cast<size_t>(Op::Count)> kInstructionTable{{
  {Op::Nop, "nop", Pure, kNoNeeds, [](Emitter&, const Placed&) {}},
  {Op::Annotate, "annotate", Effectful, kNoNeeds, [](Emitter& out, const Placed& p) { out.emitAnnotation(p); }},
  {Op::Parameter, "parameter", Pure, {kByVariant}, [](Emitter&, const Placed&) {}},
  {Op::SetConstant, "set-constant", Effectful, {{}, kAny}, [](Emitter& out, const Placed& p) { out.move(kR15, p.left); }},
  {Op::Move, "move", Pure, {kAny, kCopied}, [](Emitter& out, const Placed& p) {
    out.move(p.result, p.left, p.width);
  }},
  {Op::Load, "load", Pure, kFromAny, load},
  {Op::SignExtend, "sign-extend", Pure, kFromAny, [](Emitter& out, const Placed& p) {
    out.emit<"MOVSX64rr32", "MOVSX64rm32">(p.result, p.left);
  }},
  {Op::Store, "store", Effectful, {{}, kRegister, kRegister}, [](Emitter& out, const Placed& p) {
    out.move(p.left, p.right, p.width);
  }},
  {Op::LoadAddress, "address", Pure, {kRegister}, [](Emitter& out, const Placed& p) { loadSum(out, p, p.left); }},
  {Op::LoadLabel, "label", Pure, {kRegister}, [](Emitter& out, const Placed& p) { out.emitLoadLabel(p); }},

  {Op::Add, "add", Commutative, kTwoAddress, add},
  {Op::Subtract, "subtract", Pure, kTwoAddress, [](Emitter& out, const Placed& p) {
    if (p.right.isConstant(1)) return integerUnary<"DEC">(out, p);
    integerBinary<"SUB">(out, p);
  }},
  {Op::And, "and", Commutative, kTwoAddress, integerBinary<"AND">},
  {Op::Or, "or", Commutative, kTwoAddress, integerBinary<"OR">},
  {Op::Xor, "xor", Commutative, kTwoAddress, integerBinary<"XOR">},
  {Op::Multiply, "multiply", Commutative, kTwoAddress, integerBinary<"IMUL">},
  {Op::MultiplyConstant, "multiply", Pure, kFromAny, [](Emitter& out, const Placed& p) {
    using enum Family::Form;
    bool isByte = fitsInt8(p.right.value);
    Family::Form form = p.left.isMemory() ? (isByte ? RMI8 : RMI) : (isByte ? RRI8 : RRI);
    out.emit(family<"IMUL">()(p.width, form), {p.result, p.left, p.right});
  }},
  {Op::Shift, "shift", Pure, {kOverLeft, kCopied}, shift},
  {Op::ShiftVariable, "shift", Pure, {kOverLeft, kCopied, fixed(kRcx)}, shift},
  {Op::Quotient, "quotient", Pure, {fixed(kRax), fixed(kRax), kAny, {kRax, kRdx}}, divide},
  {Op::Remainder, "remainder", Pure, {fixed(kRdx), fixed(kRax), kAny, {kRax, kRdx}}, divide},
  {Op::Negate, "negate", Pure, {kOverLeft, kCopied}, integerUnary<"NEG">},
  {Op::Not, "not", Pure, {kOverLeft, kCopied}, integerUnary<"NOT">},
  {Op::HighestBit, "highest-bit", Pure, kFromAny, [](Emitter& out, const Placed& p) {
    out.binary(family<"BSR">(), p.width, p.result, p.left);
  }},
  {Op::LowestBit, "lowest-bit", Pure, kFromAny, [](Emitter& out, const Placed& p) {
    out.binary(family<"BSF">(), p.width, p.result, p.left);
  }},

  {Op::FloatAdd, "float-add", Commutative, kTwoAddress,
    floatArithmetic<"ADDSDrr_Int", "ADDSDrm_Int", "ADDSSrr_Int", "ADDSSrm_Int">},
  {Op::FloatSubtract, "float-subtract", Pure, kTwoAddress,
    floatArithmetic<"SUBSDrr_Int", "SUBSDrm_Int", "SUBSSrr_Int", "SUBSSrm_Int">},
  {Op::FloatMultiply, "float-multiply", Commutative, kTwoAddress,
    floatArithmetic<"MULSDrr_Int", "MULSDrm_Int", "MULSSrr_Int", "MULSSrm_Int">},
  {Op::FloatDivide, "float-divide", Pure, kTwoAddress,
    floatArithmetic<"DIVSDrr_Int", "DIVSDrm_Int", "DIVSSrr_Int", "DIVSSrm_Int">},
  // These two must not read a slot, where they would want 16 aligned bytes, so they do not commute either.
  {Op::FloatAnd, "float-and", Pure, kTwoRegisters, floatBinary<"ANDPSrr", "ANDPSrm">},
  {Op::FloatXor, "float-xor", Pure, kTwoRegisters, floatBinary<"XORPSrr", "XORPSrm">},
  // These two work in place, because they keep the upper lane and so would wait for the result's old value.
  {Op::FloatSqrt, "float-sqrt", Pure, {kOverLeft, kCopied}, [](Emitter& out, const Placed& p) {
    startTwoAddress(out, p);
    out.emit(opcode<"SQRTSDr_Int">(), {p.result, p.result});
  }},
  {Op::FloatRound, "float-round", Pure, {kOverLeft, kCopied}, [](Emitter& out, const Placed& p) {
    startTwoAddress(out, p);
    out.emit(opcode<"ROUNDSDri_Int">(), {p.result, p.result, variantOf(p)});
  }},
  {Op::ToSingle, "to-single", Pure, kFromAny, [](Emitter& out, const Placed& p) {
    out.emit<"CVTSD2SSrr_Int", "CVTSD2SSrm_Int">(p.result, p.left);
  }},
  {Op::IntToFloat, "int-to-float", Pure, kFromAny, [](Emitter& out, const Placed& p) {
    out.move(p.result, Place::immediate(0));
    if (p.width == W64) return out.emit<"CVTSI642SDrr_Int", "CVTSI642SDrm_Int">(p.result, p.left);
    out.emit<"CVTSI2SDrr_Int", "CVTSI2SDrm_Int">(p.result, p.left);
  }},
  {Op::FloatToInt, "float-to-int", Pure, kFromAny, [](Emitter& out, const Placed& p) {
    if (p.width == W64) return out.emit<"CVTTSD2SI64rr_Int", "CVTTSD2SI64rm_Int">(p.result, p.left);
    out.emit<"CVTTSD2SIrr_Int", "CVTTSD2SIrm_Int">(p.result, p.left);
  }},
  {Op::MatchLanes, "match-lanes", Pure, {kRegister, {}, {}, {kXmm0, kXmm1, kXmm2}}, matchLanes},
  {Op::Machine, "machine", Pure, {kRegister, kRegister}, [](Emitter& out, const Placed& p) {
    machine(out, p, p.left);
  }},
  {Op::MachineInPlace, "machine", Pure, kTwoRegisters, [](Emitter& out, const Placed& p) {
    out.move(p.result, p.left, p.width);
    machine(out, p, p.right);
  }},

  {Op::AtomicAdd, "atomic-add", Effectful, kTwoRegisters, [](Emitter& out, const Placed& p) {
    out.move(p.result, p.left);
    out.emit(byWidth<"LXADD8", "LXADD16", "LXADD32", "LXADD64">(p.width), {p.result, p.right});
  }},
  {Op::Exchange, "exchange", Effectful, kTwoRegisters, [](Emitter& out, const Placed& p) {
    out.move(p.result, p.left);
    out.emit(byWidth<"XCHG8rm", "XCHG16rm", "XCHG32rm", "XCHG64rm">(p.width), {p.result, p.right});
  }},
  // Both operands are taken, so its address is the base alone.
  {Op::CompareExchange, "compare-exchange", Effectful, {fixed(kRax), fixed(kRax), kRegister, {kRax}},
   [](Emitter& out, const Placed& p) {
    out.emit(byWidth<"LCMPXCHG8", "LCMPXCHG16", "LCMPXCHG32", "LCMPXCHG64">(p.width),
             {Place::memory(p.placement.inputs[kBase], 0), p.right});
  }},
  {Op::Fence, "fence", Effectful, kNoNeeds, [](Emitter& out, const Placed&) { out.emit(opcode<"MFENCE">()); }},

  {Op::Compare, "compare", Effectful, kComparison, [](Emitter& out, const Placed& p) {
    if (p.left.isRegister() && p.right.isConstant(0)) return out.binary(family<"TEST">(), p.width, p.left, p.left);
    out.binary(family<"CMP">(), p.width, p.left, p.right);
  }},
  {Op::Test, "test", Effectful, kComparison, [](Emitter& out, const Placed& p) {
    if (p.right.isMemory()) return out.binary(family<"TEST">(), p.width, p.right, p.left);
    out.binary(family<"TEST">(), p.width, p.left, p.right);
  }},
  {Op::FloatCompare, "float-compare", Effectful, {{}, kRegister, kAny}, [](Emitter& out, const Placed& p) {
    if (p.width == Single) return out.emit<"UCOMISSrr", "UCOMISSrm">(p.left, p.right);
    out.emit<"UCOMISDrr", "UCOMISDrm">(p.left, p.right);
  }},
  {Op::SetIf, "set-if", Pure, {kRegister}, [](Emitter& out, const Placed& p) {
    out.emit(opcode<"SETCCr">(), {p.result, variantOf(p)});
    out.emit(opcode<"MOVZX32rr8">(), {p.result, p.result});
  }},
  {Op::MoveIf, "move-if", Pure, kTwoAddress, [](Emitter& out, const Placed& p) {
    out.move(p.result, p.left, p.width);
    out.emit(family<"CMOV">()(p.width, p.right.isMemory() ? Family::RM : Family::RR), {p.result, p.right, variantOf(p)});
  }},

  // A call's needs depend on its arguments: see registersClaimedBy.
  {Op::Call, "call", Effectful, kNoNeeds, [](Emitter& out, const Placed& p) { out.emitCall(p); }},
  {Op::TailCall, "tail-call", Effectful, kNoNeeds, [](Emitter& out, const Placed& p) { out.emitTailCall(p); }},
  {Op::Exit, "exit", Effectful, kNoNeeds, [](Emitter& out, const Placed& p) { out.emitExit(p); }},
  {Op::Jump, "jump", Effectful, kNoNeeds, [](Emitter& out, const Placed&) { out.emitJump(); }},
  {Op::Branch, "branch", Effectful, kNoNeeds, [](Emitter& out, const Placed& p) { out.emitBranch(p); }},
  {Op::JumpTo, "jump-to", Effectful, {{}, kAny}, [](Emitter& out, const Placed& p) { out.emitJumpTo(p); }},
  {Op::Return, "return", Effectful, {{}, kByVariant}, [](Emitter& out, const Placed&) { out.emitReturn(); }},
  {Op::Trap, "trap", Effectful, kNoNeeds, [](Emitter& out, const Placed&) {
    out.emit(opcode<"TRAP">());
    out.close();
  }},
}};
// clang-format on

static_assert(std::all_of(kInstructionTable.begin(), kInstructionTable.end(), [](const InstructionRow& row) {
  return &row - kInstructionTable.data() == static_cast<int>(row.op);
}));

}  // namespace jsnap::lir
