#include "compiler/wasm/numbers.h"

namespace jsnap::wasm {

using enum Binary;
using enum Condition;
using enum Width;

void Numbers::constant() {
  const uint64_t bits = t_.opcode().size == 4 ? static_cast<uint32_t>(t_.instruction->value) : t_.instruction->value;
  stack_.push({imm(static_cast<int64_t>(bits)), classOf(t_.opcode().result)});
}

void Numbers::select() {
  const Comparison condition = stack_.popCondition();
  const ValueStack::Entry ifFalse = stack_.popEntry();
  const Operand ifTrue = stack_.pop();
  out_.select(stack_.pushResult(ifFalse.regClass), condition, ifTrue, ifFalse.operand);
}

void Numbers::isZero() {
  Comparison comparison = width() == W32 ? stack_.popCondition() : Comparison{NotEqual, W64, stack_.pop(), imm(0)};
  comparison.condition = lir::negate(comparison.condition);
  stack_.pushCondition(comparison);
}

void Numbers::compare(Condition condition) {
  const Operand right = stack_.pop();
  stack_.pushCondition({condition, width(), stack_.pop(), right});
}

void Numbers::compareSwapped(Condition condition) {
  const Operand right = stack_.pop();
  stack_.pushCondition({condition, width(), right, stack_.pop()});
}

void Numbers::unary(Unary op) {
  const Operand value = stack_.pop();
  out_.unary(op, width(), stack_.pushResult(), value);
}

void Numbers::machine(std::string_view name) {
  const Reg value = stack_.popRegister();
  out_.machine(name, stack_.pushResult(), value);
}

void Numbers::inPlace(std::string_view name, std::optional<uint8_t> immediate) {
  const Reg value = stack_.popRegister();
  out_.machine(name, stack_.pushResult(), value, value, immediate);
}

void Numbers::binary(Binary op) {
  const Operand right = stack_.pop();
  const Operand left = stack_.pop();
  out_.binary(op, width(), stack_.pushResult(), left, right);
}

void Numbers::bitwiseAnd() {
  if (!stack_.isConditionNext()) return binary(And);
  compare(NonZero);
}

void Numbers::rotateLeft() {
  const Operand count = stack_.pop();
  const Operand opposite = isConstant(count) ? imm(-(count.immediate & 63)) : t_.unary(Unary::Negate, W32, count);
  stack_.push({opposite, RegClass::General});
  binary(RotateRight);
}

void Numbers::divide(Binary op) {
  const Operand divisor = stack_.pop();
  const Operand dividend = stack_.pop();
  const int64_t minusOne = width() == W32 ? int64_t{UINT32_MAX} : -1;
  const auto mayBe = [&](int64_t value) { return !isConstant(divisor) || divisor.immediate == value; };
  const bool isQuotient = op == Divide || op == DivideUnsigned;
  if (mayBe(0)) t_.trapIf({Equal, width(), divisor, imm(0)}, isQuotient ? Trap::DivideByZero : Trap::RemainderByZero);
  if ((op != Divide && op != Remainder) || !mayBe(minusOne)) {
    return out_.binary(op, width(), stack_.pushResult(), dividend, divisor);
  }
  // The processor faults on the least integer and -1, even for the remainder.
  const Reg result = out_.newReg();
  const Label byMinusOne = t_.coldLabel();
  out_.branch({Equal, width(), divisor, imm(minusOne)}, byMinusOne);
  out_.binary(op, width(), result, dividend, divisor);
  t_.outOfLine(byMinusOne, [&](Label) {
    if (!isQuotient) return out_.move(result, imm(0));
    t_.trapIf({Equal, width(), dividend, imm(width() == W32 ? INT32_MIN : INT64_MIN)}, Trap::DivideOverflow);
    out_.unary(Unary::Negate, width(), result, dividend);
  });
  stack_.push(result);
}

void Numbers::wrap() {
  const Operand value = stack_.pop();
  if (isConstant(value)) return stack_.push({imm(static_cast<uint32_t>(value.immediate)), RegClass::General});
  out_.unary(Unary::ZeroExtend32, W64, stack_.pushResult(), value);
}

Operand Numbers::floatConstant(double value) const {
  return imm(width() == Single ? std::bit_cast<uint32_t>(static_cast<float>(value)) : std::bit_cast<int64_t>(value));
}

Reg Numbers::signBit() { return t_.copy(floatConstant(-0.0), RegClass::Float); }

void Numbers::absolute() {
  const Reg value = stack_.popRegister();
  const Reg sign = signBit();
  out_.machine("ANDNPSrr", stack_.pushResult(), sign, value);
}

void Numbers::negate() {
  const Reg value = stack_.popRegister();
  const Reg sign = signBit();
  out_.machine("XORPSrr", stack_.pushResult(), value, sign);
}

void Numbers::copySign() {
  const Reg sign = t_.machine(RegClass::Float, "ANDPSrr", signBit(), stack_.popRegister());
  const Reg magnitude = t_.machine(RegClass::Float, "ANDNPSrr", signBit(), stack_.popRegister());
  out_.machine("ORPSrr", stack_.pushResult(), magnitude, sign);
}

void Numbers::extreme(std::string_view name, std::string_view combine) {
  const Reg right = stack_.popRegister();
  const Reg left = stack_.popRegister();
  const Label withNaN = t_.coldLabel();
  out_.branch({FloatUnordered, width(), left, right}, withNaN);
  const Reg oneWay = t_.machine(RegClass::Float, name, left, right);
  const Reg result = t_.machine(RegClass::Float, combine, oneWay, t_.machine(RegClass::Float, name, right, left));
  t_.outOfLine(withNaN, [&](Label) { out_.binary(FloatAdd, width(), result, left, right); });
  stack_.push(result);
}

/// To 64 bits; what does not fit gives the least integer.
void Numbers::truncateUnchecked(Reg to, Reg from) {
  out_.machine(width() == Single ? "CVTTSS2SI64rr_Int" : "CVTTSD2SI64rr_Int", to, from);
}

void Numbers::saturate(Reg to, Reg from, Signedness signedness) {
  const bool isNarrow = t_.opcode().result == ValueType::I32;
  const int64_t least = signedness == Unsigned ? 0 : isNarrow ? int64_t{1} << 31 : INT64_MIN;
  const int64_t greatest = isNarrow ? static_cast<uint32_t>(~least) : ~least;
  out_.select(to, {FloatLess, width(), from, imm(0)}, imm(least), imm(greatest));
  out_.select(to, {FloatUnordered, width(), from, from}, imm(0), to);
}

void Numbers::truncate(Signedness signedness, OutOfRange outOfRange) {
  const Reg value = stack_.popRegister();
  const Reg result = out_.newReg();
  const bool isNarrow = t_.opcode().result == ValueType::I32;
  const Label doubtful = t_.coldLabel();
  truncateUnchecked(result, value);
  if (isNarrow) {
    const Unary extend = signedness == Signed ? Unary::SignExtend32 : Unary::ZeroExtend32;
    out_.branch({NotEqual, W64, result, t_.unary(extend, W64, result)}, doubtful);
    if (signedness == Signed) out_.unary(Unary::ZeroExtend32, W64, result, result);
  } else {
    out_.branch(
        signedness == Signed ? Comparison{Equal, W64, result, imm(INT64_MIN)} : Comparison{Less, W64, result, imm(0)},
        doubtful);
  }
  t_.outOfLine(doubtful, [&](Label done) {
    if (!isNarrow && signedness == Signed) out_.branch({FloatEqual, width(), value, floatConstant(-0x1p63)}, done);
    if (!isNarrow && signedness == Unsigned) {
      truncateUnchecked(result, t_.binary(FloatSubtract, width(), value, floatConstant(0x1p63)));
      out_.binary(Xor, W64, result, result, imm(INT64_MIN));
      out_.branch({Less, W64, result, imm(0)}, done);
    }
    if (outOfRange == Trapping) return out_.jump(t_.exit(Trap::FloatUnrepresentable));
    saturate(result, value, signedness);
  });
  stack_.push(result);
}

void Numbers::convert(Signedness signedness) {
  const Reg value = stack_.popRegister();
  const Width to = widthOf(t_.opcode().result);
  const Reg result = out_.newReg(RegClass::Float);
  const auto convertSigned = [&](Width from, Reg integer) {
    constexpr const char* kNames[2][2] = {{"CVTSI2SDrr_Int", "CVTSI2SSrr_Int"},
                                          {"CVTSI642SDrr_Int", "CVTSI642SSrr_Int"}};
    out_.machine(kNames[from == W64][to == Single], result, t_.copy(imm(0), RegClass::Float), integer);
  };
  stack_.push(result);
  if (signedness == Signed || width() == W32) return convertSigned(signedness == Signed ? width() : W64, value);
  const Label isLarge = t_.coldLabel();
  out_.branch({Less, W64, value, imm(0)}, isLarge);
  convertSigned(W64, value);
  t_.outOfLine(isLarge, [&](Label) {
    // The bit that halving drops must still count in the rounding.
    const Reg half = t_.binary(ShiftRight, W64, value, imm(1));
    convertSigned(W64, t_.binary(Or, W64, half, t_.binary(And, W64, value, imm(1))));
    out_.binary(FloatAdd, to, result, result, result);
  });
}

}  // namespace jsnap::wasm
