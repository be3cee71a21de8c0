#include "compiler/wasm/vectors.h"

namespace jsnap::wasm {

void Vectors::unary(std::string_view name, std::optional<uint8_t> immediate) {
  const Reg value = pop();
  t_.out.machine(name, stack_.pushResult(), value, {}, immediate);
}

void Vectors::binary(std::string_view name, std::optional<uint8_t> immediate) {
  const Reg right = pop();
  const Reg left = pop();
  t_.out.machine(name, stack_.pushResult(), left, right, immediate);
}

void Vectors::swapped(std::string_view name, std::optional<uint8_t> immediate) {
  const Reg right = pop();
  stack_.push(sse(name, right, pop(), immediate));
}

Reg Vectors::selected(Reg mask, Reg ifSet, Reg ifClear) {
  return sse("PXORrr", sse("PANDrr", sse("PXORrr", ifSet, ifClear), mask), ifClear);
}

void Vectors::bitSelect() {
  const Reg mask = pop();
  const Reg ifClear = pop();
  stack_.push(selected(mask, pop(), ifClear));
}

void Vectors::compare(Condition condition) {
  const Reg right = pop();
  const Reg left = pop();
  const auto direct = [&](Condition wanted) -> Reg {
    switch (wanted) {
      case Condition::Equal: return sse(forLanes("PCMPEQ"), left, right);
      case Condition::Greater: return sse(forLanes("PCMPGT"), left, right);
      case Condition::Less: return sse(forLanes("PCMPGT"), right, left);
      case Condition::BelowEqual: return sse(forLanes("PCMPEQ"), sse(forLanes("PMINU"), left, right), left);
      case Condition::AboveEqual: return sse(forLanes("PCMPEQ"), sse(forLanes("PMAXU"), left, right), left);
      default: return {};
    }
  };
  const Reg result = direct(condition);
  stack_.push(result ? result : inverted(direct(lir::negate(condition))));
}

void Vectors::testZeroLanes(std::string_view compare, Condition condition, int mask) {
  const Reg value = pop();
  const Reg zeroBytes = t_.machine(RegClass::General, "PMOVMSKBrr", sse(compare, zero(), value));
  stack_.pushCondition({condition, Width::W32, zeroBytes, imm(mask)});
}

void Vectors::bitmask() {
  Reg value = pop();
  if (laneSize() == 2) value = sse("PACKSSWBrr", value, zero());
  const char* name = laneSize() == 8 ? "MOVMSKPDrr" : laneSize() == 4 ? "MOVMSKPSrr" : "PMOVMSKBrr";
  t_.out.machine(name, stack_.pushResult(), value);
}

void Vectors::countBits() {
  const Reg value = pop();
  const Reg nibble = repeated<uint8_t>(0x0f);
  const Reg counts = constantOf({0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4});
  const Reg low = sse("PSHUFBrr", counts, sse("PANDrr", value, nibble));
  const Reg high = sse("PSHUFBrr", counts, sse("PANDrr", sse("PSRLWri", value, {}, 4), nibble));
  stack_.push(sse("PADDBrr", low, high));
}

void Vectors::negate() {
  const Reg value = pop();
  stack_.push(sse(forLanes("PSUB"), zero(), value));
}

void Vectors::absolute64() {
  const Reg value = pop();
  const Reg isNegative = sse("PCMPGTQrr", zero(), value);
  stack_.push(sse("PSUBQrr", sse("PXORrr", value, isNegative), isNegative));
}

Operand Vectors::popShiftCount() {
  const Operand count = stack_.pop();
  const int64_t mask = 8 * laneSize() - 1;
  return isConstant(count) ? imm(count.immediate & mask) : t_.binary(Binary::And, Width::W32, count, imm(mask));
}

/// Bytes are shifted as words.
Reg Vectors::shifted(const char* stem, unsigned size, Reg value, const Operand& count) {
  const std::string name = stem + std::string{letterOf(std::max(size, 2U))};
  if (isConstant(count)) return sse(name + "ri", value, {}, count.immediate);
  return sse(name + "rr", value, sse("MOVDI2PDIrr", count.reg));
}

Reg Vectors::shiftedByte(Binary op, uint8_t byte, const Operand& count) {
  if (!isConstant(count)) return splatOf({t_.binary(op, Width::W32, imm(byte), count), RegClass::General}, 1);
  return repeated<uint8_t>(op == Binary::ShiftLeft ? byte << count.immediate : byte >> count.immediate);
}

void Vectors::shiftLeft() {
  const Operand count = popShiftCount();
  const Reg result = shifted("PSLL", laneSize(), pop(), count);
  stack_.push(laneSize() == 1 ? sse("PANDrr", result, shiftedByte(Binary::ShiftLeft, 0xff, count)) : result);
}

void Vectors::shiftRight(Signedness signedness) {
  const Operand count = popShiftCount();
  const bool hasSignedShift = laneSize() == 2 || laneSize() == 4;
  Reg result = shifted(signedness == Signed && hasSignedShift ? "PSRA" : "PSRL", laneSize(), pop(), count);
  if (laneSize() == 1) result = sse("PANDrr", result, shiftedByte(Binary::ShiftRight, 0xff, count));
  if (signedness == Signed && !hasSignedShift) {
    // Flipping the sign bit and subtracting it extends it.
    const Reg sign = laneSize() == 1 ? shiftedByte(Binary::ShiftRight, 0x80, count)
                                     : shifted("PSRL", laneSize(), repeated(INT64_MIN), count);
    result = sse(forLanes("PSUB"), sse("PXORrr", result, sign), sign);
  }
  stack_.push(result);
}

void Vectors::multiply64() {
  const Reg right = pop();
  const Reg left = pop();
  const Reg oneCross = sse("PMULUDQrr", sse("PSRLQri", left, {}, 32), right);
  const Reg crosses = sse("PADDQrr", oneCross, sse("PMULUDQrr", sse("PSRLQri", right, {}, 32), left));
  const Reg high = sse("PSLLQri", crosses, {}, 32);
  stack_.push(sse("PADDQrr", high, sse("PMULUDQrr", left, right)));
}

void Vectors::multiplyExtended(Signedness signedness, Half half) {
  const Reg right = extended(pop(), signedness, half);
  const Reg left = extended(pop(), signedness, half);
  stack_.push(sse(laneSize() != 8 ? forLanes("PMULL") : signedness == Signed ? "PMULDQrr" : "PMULUDQrr", left, right));
}

void Vectors::multiplyFractions() {
  const Reg right = pop();
  const Reg product = sse("PMULHRSWrr", pop(), right);
  // Only -1 times -1 overflows.
  stack_.push(sse("PXORrr", product, sse("PCMPEQWrr", repeated<int16_t>(INT16_MIN), product)));
}

void Vectors::addPairs(Signedness signedness) {
  const Reg value = pop();
  if (laneSize() == 2) {
    // The instruction takes its first operand as unsigned and its second as signed.
    const Reg ones = repeated<uint8_t>(1);
    return stack_.push(signedness == Signed ? sse("PMADDUBSWrr", ones, value) : sse("PMADDUBSWrr", value, ones));
  }
  if (signedness == Signed) return stack_.push(sse("PMADDWDrr", value, repeated<uint16_t>(1)));
  const Reg high = sse("PSRLDri", value, {}, 16);
  stack_.push(sse("PADDDrr", high, sse("PANDrr", value, repeated<uint32_t>(0xffff))));
}

void Vectors::addDotProducts() {
  const Reg addend = pop();
  const Reg right = pop();
  const Reg pairs = sse("PMADDUBSWrr", right, pop());
  stack_.push(sse("PADDDrr", sse("PMADDWDrr", pairs, repeated<uint16_t>(1)), addend));
}

}  // namespace jsnap::wasm
