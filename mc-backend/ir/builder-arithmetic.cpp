// Instruction selection for the Builder's arithmetic and comparisons.
#include <bit>

#include "mc-backend/ir/writer.h"

namespace jsnap::lir {
namespace {

int bitsIn(Width width) { return 8 << static_cast<int>(width); }

/// Keeps the low bits of `from`.
void truncate(Writer& writer, Storage storage, Reg to, const Operand& from) {
  writer.add(Op::Load, storage, Width::W64, to, writer.notImmediate(from, Width::W64));
}

void copy(Writer& writer, Width width, Reg to, const Operand& from) {
  if (width == Width::W64 || !isRegister(from)) return writer.move(to, from, width);
  truncate(writer, Storage::U32, to, from);
}

/// Puts on the right what an instruction can take there without a register.
void commute(Operand& left, Operand& right) {
  if (isImmediate(left) || (isMemory(left) && isRegister(right))) std::swap(left, right);
}

Instruction& addTwoAddress(Writer& writer, Op op, Width width, Reg to, Operand left, Operand right) {
  if (op != Op::Subtract) commute(left, right);
  if (op != Op::Multiply) {
    Reg first = writer.inRegister(left, width);
    return writer.add(op, width, to, first, writer.secondSource(right, width));
  }
  right = writer.encodable(right, width);
  if (isImmediate(right)) return writer.add(Op::MultiplyConstant, width, to, writer.notImmediate(left, width), right);
  return writer.add(op, width, to, writer.inRegister(left, width), right);
}

void addShift(Writer& writer, Binary op, Width width, Reg to, const Operand& left, const Operand& right) {
  int64_t count = right.immediate & (bitsIn(width) - 1);
  if (isImmediate(right) && count == 0) return copy(writer, width, to, left);
  Reg value = writer.inRegister(left, width);
  if (isImmediate(right)) {
    writer.add(Op::Shift, op, width, to, value, imm(count));
  } else {
    writer.add(Op::ShiftVariable, op, width, to, value, writer.inRegister(right, Width::W8));
  }
}

/// Selects a cheaper instruction, if `op` has one for this constant.
bool reduceStrength(Writer& writer, Op op, Width width, Reg to, const Operand& left, int64_t constant) {
  constant = narrow(constant, width);
  int64_t identity = op == Op::Multiply ? 1 : op == Op::And ? -1 : 0;
  if (constant == identity) {
    copy(writer, width, to, left);
  } else if (op == Op::Subtract && constant != INT64_MIN) {
    addTwoAddress(writer, Op::Add, width, to, left, imm(-constant));
  } else if (op == Op::Multiply && constant > 0 && std::has_single_bit<uint64_t>(constant)) {
    addShift(writer, Binary::ShiftLeft, width, to, left, imm(std::countr_zero<uint64_t>(constant)));
  } else if (op == Op::And && (constant == UINT8_MAX || constant == UINT16_MAX)) {
    truncate(writer, constant == UINT8_MAX ? Storage::U8 : Storage::U16, to, left);
  } else if (op == Op::And && constant == UINT32_MAX) {
    truncate(writer, Storage::U32, to, left);
  } else if (op == Op::And && fitsUint32(constant)) {
    addTwoAddress(writer, op, Width::W32, to, left, imm(constant));
  } else {
    return false;
  }
  return true;
}

void addInteger(Writer& writer, Op op, Width width, Reg to, Operand left, Operand right) {
  if (op != Op::Subtract) commute(left, right);
  // A cheaper instruction may read fewer bytes, and so miss a fault.
  if (isImmediate(right) && isMemory(left) && left.address.site) left = writer.inRegister(left, width);
  if (isImmediate(right) && reduceStrength(writer, op, width, to, left, right.immediate)) return;
  addTwoAddress(writer, op, width, to, left, right);
}

/// Multiplies by a reciprocal that is rounded up (Granlund and Montgomery). The divisor is 2 or more.
void divide32ByConstant(Writer& writer, bool isSigned, Reg to, Reg dividend, uint32_t divisor) {
  using enum Width;
  int bits = std::bit_width(divisor - 1);
  Reg wide = writer.newReg();
  Reg product = writer.newReg();
  if (isSigned) {
    writer.add(Op::SignExtend, W64, wide, dividend);
    addInteger(writer, Op::Multiply, W64, product, wide, imm((int64_t{1} << (31 + bits)) / divisor + 1));
    addShift(writer, Binary::ShiftRightSigned, W64, product, product, imm(31 + bits));
    addShift(writer, Binary::ShiftRightSigned, W64, wide, wide, imm(63));
    return addInteger(writer, Op::Subtract, W32, to, product, wide);
  }
  // The reciprocal has 33 bits. Its top one is added after the first shift, where it cannot overflow.
  uint64_t low = (((uint64_t{1} << bits) - divisor) << 32) / divisor + 1;
  truncate(writer, Storage::U32, wide, dividend);
  addInteger(writer, Op::Multiply, W64, product, wide, imm(static_cast<int64_t>(low)));
  addShift(writer, Binary::ShiftRight, W64, product, product, imm(32));
  addInteger(writer, Op::Add, W64, product, product, wide);
  addShift(writer, Binary::ShiftRight, W64, to, product, imm(bits));
}

bool divideByConstant(Writer& writer, Op op, bool isSigned, Width width, Reg to, Reg dividend, int64_t constant) {
  uint64_t divisor = width == Width::W32 ? static_cast<uint32_t>(constant) : constant;
  if (divisor < 2 || (isSigned && narrow(constant, width) < 0)) return false;
  if (!isSigned && std::has_single_bit(divisor)) {
    if (op == Op::Quotient) {
      addShift(writer, Binary::ShiftRight, width, to, dividend, imm(std::countr_zero(divisor)));
    } else {
      addInteger(writer, Op::And, width, to, dividend, imm(static_cast<int64_t>(divisor - 1)));
    }
    return true;
  }
  if (width != Width::W32) return false;
  Reg quotient = op == Op::Quotient ? to : writer.newReg();
  divide32ByConstant(writer, isSigned, quotient, dividend, divisor);
  if (op == Op::Quotient) return true;
  addInteger(writer, Op::Multiply, width, quotient, quotient, imm(constant));
  addInteger(writer, Op::Subtract, width, to, dividend, quotient);
  return true;
}

void addDivision(Writer& writer, Op op, bool isSigned, Width width, Reg to, const Operand& left, const Operand& right) {
  Reg dividend = writer.inRegister(left, width);
  if (isImmediate(right) && divideByConstant(writer, op, isSigned, width, to, dividend, right.immediate)) return;
  writer.add(op, isSigned, width, to, dividend, writer.notImmediate(right, width));
}

void addFloat(Writer& writer, Op op, Width width, Reg to, Operand left, Operand right) {
  width = floatWidth(width);
  if (op == Op::FloatAdd || op == Op::FloatMultiply) commute(left, right);
  Reg first = writer.inRegister(left, width, RegClass::Float);
  writer.add(op, width, to, first, writer.notImmediate(right, width, RegClass::Float));
}

/// x86-64-v2 has only bit scans, which leave their result undefined for zero.
void addBitScan(Writer& writer, Op op, Width width, Reg to, const Operand& from, int64_t forZero) {
  Reg fallback = writer.inRegister(imm(forZero), width);
  Reg position = writer.newReg();
  writer.add(op, width, position, writer.notImmediate(from, width)).setsFlags = true;
  writer.add(Op::MoveIf, Flags::Equal, Width::W32, to, position, fallback);
}

bool takesTwoJumps(Condition condition) {
  return condition == Condition::FloatEqual || condition == Condition::FloatNotEqual;
}

}  // namespace

void Builder::unary(Unary op, Width width, Reg to, Operand from) {
  using enum Width;
  Writer writer(*function_);
  auto floatSource = [&] { return writer.notImmediate(from, W64, RegClass::Float); };
  auto floatRegister = [&](const Operand& operand) { return writer.inRegister(operand, W64, RegClass::Float); };
  auto maskBits = [&](Op mask, int64_t bits) {
    Reg value = floatRegister(from);
    writer.add(mask, W64, to, value, floatRegister(imm(bits)));
  };
  // The immediates of roundsd: a direction, and bit 3 to keep it from signalling.
  auto round = [&](uint8_t direction) { writer.add(Op::FloatRound, direction | 8, W64, to, floatRegister(from)); };
  switch (op) {
    case Unary::Negate: writer.add(Op::Negate, width, to, writer.inRegister(from, width)); break;
    case Unary::Not: writer.add(Op::Not, width, to, writer.inRegister(from, width)); break;
    case Unary::CountLeadingZeros:
      addBitScan(writer, Op::HighestBit, width, to, from, 2 * bitsIn(width) - 1);
      writer.add(Op::Xor, W32, to, to, imm(bitsIn(width) - 1));
      break;
    case Unary::CountTrailingZeros: addBitScan(writer, Op::LowestBit, width, to, from, bitsIn(width)); break;
    case Unary::ZeroExtend32: copy(writer, W32, to, from); break;
    case Unary::SignExtend32: writer.add(Op::SignExtend, W64, to, writer.notImmediate(from, W32)); break;
    case Unary::IntToFloat: writer.add(Op::IntToFloat, width, to, writer.notImmediate(from, width)); break;
    case Unary::FloatToInt: writer.add(Op::FloatToInt, width, to, floatSource()); break;
    case Unary::FloatToBits:
    case Unary::BitsToFloat: move(to, from); break;
    case Unary::FloatNegate: maskBits(Op::FloatXor, INT64_MIN); break;
    case Unary::FloatAbs: maskBits(Op::FloatAnd, INT64_MAX); break;
    case Unary::FloatSqrt: writer.add(Op::FloatSqrt, W64, to, floatRegister(from)); break;
    case Unary::FloatFloor: round(1); break;
    case Unary::FloatCeil: round(2); break;
    case Unary::FloatTruncate: round(3); break;
    case Unary::FloatRoundToSingle:
      writer.add(Op::ToSingle, W64, to, floatSource());
      writer.add(Op::Load, Storage::F32, W64, to, to);
      break;
  }
}

void Builder::binary(Binary op, Width width, Reg to, Operand left, Operand right) {
  require(op >= Binary::FloatAdd || width >= Width::W32, "arithmetic has 32 or 64 bits");
  Writer writer(*function_);
  switch (op) {
    case Binary::Add: return addInteger(writer, Op::Add, width, to, left, right);
    case Binary::Subtract: return addInteger(writer, Op::Subtract, width, to, left, right);
    case Binary::Multiply: return addInteger(writer, Op::Multiply, width, to, left, right);
    case Binary::And: return addInteger(writer, Op::And, width, to, left, right);
    case Binary::Or: return addInteger(writer, Op::Or, width, to, left, right);
    case Binary::Xor: return addInteger(writer, Op::Xor, width, to, left, right);
    case Binary::ShiftLeft:
    case Binary::ShiftRight:
    case Binary::ShiftRightSigned:
    case Binary::RotateRight: return addShift(writer, op, width, to, left, right);
    case Binary::Divide: return addDivision(writer, Op::Quotient, true, width, to, left, right);
    case Binary::Remainder: return addDivision(writer, Op::Remainder, true, width, to, left, right);
    case Binary::DivideUnsigned: return addDivision(writer, Op::Quotient, false, width, to, left, right);
    case Binary::RemainderUnsigned: return addDivision(writer, Op::Remainder, false, width, to, left, right);
    case Binary::FloatAdd: return addFloat(writer, Op::FloatAdd, width, to, left, right);
    case Binary::FloatSubtract: return addFloat(writer, Op::FloatSubtract, width, to, left, right);
    case Binary::FloatMultiply: return addFloat(writer, Op::FloatMultiply, width, to, left, right);
    case Binary::FloatDivide: return addFloat(writer, Op::FloatDivide, width, to, left, right);
  }
}

void Builder::checked(Binary op, Reg to, Operand left, Operand right, Label overflow) {
  require(op <= Binary::Multiply, "only addition, subtraction and multiplication are checked");
  constexpr std::array kOps{Op::Add, Op::Subtract, Op::Multiply};
  Writer writer(*function_);
  // `to` may be one of the inputs. Where it is not, coalescing removes the move.
  Reg result = newReg();
  addTwoAddress(writer, kOps[static_cast<int>(op)], Width::W32, result, left, right).setsFlags = true;
  writer.branch(Flags::Overflow, overflow);
  move(to, result);
}

void Builder::compare(Reg to, const Comparison& comparison) {
  Writer writer(*function_);
  Flags flags = writer.compare(comparison);
  if (!takesTwoJumps(comparison.condition)) {
    writer.add(Op::SetIf, flags, Width::W32, to);
    return;
  }
  bool equal = flags == Flags::FloatEqual;
  Reg parity = newReg();
  writer.add(Op::SetIf, equal ? Flags::NoParity : Flags::Parity, Width::W32, parity);
  writer.add(Op::SetIf, equal ? Flags::Equal : Flags::NotEqual, Width::W32, to);
  writer.add(equal ? Op::And : Op::Or, Width::W32, to, to, parity);
}

void Builder::select(Reg to, const Comparison& comparison, Operand ifTrue, Operand ifFalse) {
  Writer writer(*function_);
  RegClass regClass = function_->classOf(to);
  if (regClass == RegClass::General && !takesTwoJumps(comparison.condition)) {
    Reg otherwise = writer.inRegister(ifFalse, Width::W64);
    Operand chosen = writer.notImmediate(ifTrue, Width::W64);
    writer.add(Op::MoveIf, writer.compare(comparison), Width::W64, to, otherwise, chosen);
    return;
  }
  Reg result = newReg(regClass);
  Label done = writer.newLabel(function_->writingCold);
  move(result, ifTrue);
  branch(comparison, done);
  move(result, ifFalse);
  bind(done);
  move(to, result);
}

void Builder::matchLanes(Width lane, Reg to, Address from, std::span<const uint16_t> needles) {
  require(lane <= Width::W16, "lanes have 8 or 16 bits");
  std::vector<uint8_t> vectors;
  for (uint16_t needle : needles) {
    if (lane == Width::W8 && needle > UINT8_MAX) continue;
    for (int byte = 0; byte < 16; byte++) vectors.push_back(lane == Width::W16 && byte % 2 ? needle >> 8 : needle);
  }
  if (vectors.empty()) return move(to, imm(0));
  Writer writer(*function_);
  function_->needles.push_back({static_cast<uint32_t>(writer.addData(vectors, 16).offset), size32(vectors) / 16});
  writer.add(Op::MatchLanes, lane, to, from).detail = size32(function_->needles) - 1;
}

}  // namespace jsnap::lir
