// Lowers pure and checked operators.
#include "compiler/lowering/lowering.h"

namespace jsnap::compiler {
namespace {

using lir::imm;

constexpr auto kDoubleBias = static_cast<int64_t>(Value::kDoubleBias);

std::optional<lir::Binary> binaryOf(Op op) {
  switch (op) {
    case Op::Int32Add:
    case Op::WordAdd:
    case Op::CheckedAdd: return lir::Binary::Add;
    case Op::Int32Subtract:
    case Op::WordSubtract:
    case Op::CheckedSubtract: return lir::Binary::Subtract;
    case Op::Int32Multiply:
    case Op::WordMultiply:
    case Op::CheckedMultiply: return lir::Binary::Multiply;
    case Op::WordAnd:
    case Op::Int32And: return lir::Binary::And;
    case Op::WordOr:
    case Op::Int32Or: return lir::Binary::Or;
    case Op::WordXor:
    case Op::Int32Xor: return lir::Binary::Xor;
    case Op::Int32ShiftLeft: return lir::Binary::ShiftLeft;
    case Op::Int32ShiftRight: return lir::Binary::ShiftRightSigned;
    case Op::Int32ShiftRightUnsigned: return lir::Binary::ShiftRight;
    case Op::Float64Add: return lir::Binary::FloatAdd;
    case Op::Float64Subtract: return lir::Binary::FloatSubtract;
    case Op::Float64Multiply: return lir::Binary::FloatMultiply;
    case Op::Float64Divide: return lir::Binary::FloatDivide;
    default: return {};
  }
}

std::optional<lir::Unary> unaryOf(Op op) {
  switch (op) {
    case Op::Int32LeadingZeros: return lir::Unary::CountLeadingZeros;
    case Op::Float64Abs: return lir::Unary::FloatAbs;
    case Op::Float64Sqrt: return lir::Unary::FloatSqrt;
    case Op::Float64Floor: return lir::Unary::FloatFloor;
    case Op::Float64Ceil: return lir::Unary::FloatCeil;
    case Op::Float64Truncate: return lir::Unary::FloatTruncate;
    case Op::Float64RoundToSingle: return lir::Unary::FloatRoundToSingle;
    case Op::Int32ToFloat64:
    case Op::Uint32ToFloat64: return lir::Unary::IntToFloat;
    case Op::Int32ToWord: return lir::Unary::SignExtend32;
    case Op::UnboxInt32:
    case Op::WordLow:
    case Op::Payload: return lir::Unary::ZeroExtend32;
    default: return {};
  }
}

}  // namespace

void Lowering::lowerPure(Node* node) {
  if (node->has(kCondition)) return computeCondition(node);
  const Reg to = define(node);
  const Node* first = (*node)[0];
  const Width width = first->rep == Rep::Int32 && !node->is(Op::Uint32ToFloat64) ? Width::W32 : Width::W64;
  if (const auto op = binaryOf(node->op)) return out_.binary(*op, width, to, use(first), use((*node)[1]));
  if (const auto op = unaryOf(node->op)) return out_.unary(*op, width, to, useRegister(first));
  switch (node->op) {
    case Op::Argument:
      return out_.load(
          Storage::U64, to,
          {.base = useRegister(first), .offset = (node->int32() - 2) * static_cast<int32_t>(sizeof(Value))});
    case Op::WordHigh: return out_.binary(Binary::ShiftRight, Width::W64, to, use(first), imm(32));
    case Op::Float64Remainder:
    case Op::Float64Power: {
      const Operand arguments[] = {useRegister(first), useRegister((*node)[1])};
      return out_.call({inCage(helperOffset(node->is(Op::Float64Power) ? Helper::floatPower : Helper::floatRemainder)),
                        arguments, to});
    }
    case Op::Float64Function: {
      const Operand arguments[] = {useRegister(first), imm(node->payload)};
      return out_.call({inCage(helperOffset(Helper::floatFunction)), arguments, to});
    }
    case Op::Float64Canonical: {
      const Label isNaN = coldLabel();
      out_.move(to, use(first));
      branch(to, Condition::FloatUnordered, to, isNaN);
      return outOfLine(isNaN, [&] { out_.move(to, imm(Value::kCanonicalNaN)); });
    }
    case Op::Select: {
      const Comparison comparison = first->is(Op::Int32Less)
                                        ? *comparisonOf(first)
                                        : Comparison{Condition::NotEqual, Width::W32, use(first), imm(0)};
      return out_.select(to, comparison, useWide((*node)[1]), useWide((*node)[2]));
    }
    case Op::WrapFloat64: return wrapFloat64(node);
    case Op::BoxInt32: return out_.loadAddress(to, {lir::kConstantRegister, useRegister(first)});
    case Op::BoxFloat64: return boxFloat64(node);
    case Op::BoxBit: return out_.binary(Binary::Add, Width::W32, to, use(first), imm(Value::kFalse));
    case Op::TagCell: return out_.binary(Binary::Or, Width::W64, to, use(first), imm(node->payload << 32));
    case Op::AtomKey: return atomKey(node);
    case Op::StringOfUnit: return stringOfUnit(node);
    default: UNREACHABLE();
  }
}

void Lowering::exactInt32(Reg to, const Node* number, Label inexact) {
  const Reg value = useRegister(number);
  out_.unary(Unary::FloatToInt, Width::W32, to, value);
  const Reg back = temporary(Unary::IntToFloat, Width::W32, to);
  if (!number->type.maybe(Type::kMinusZero)) return branch(back, Condition::FloatNotEqual, value, inexact);
  branch(temporary(Unary::FloatToBits, Width::W64, back), Condition::NotEqual,
         temporary(Unary::FloatToBits, Width::W64, value), inexact);
}

void Lowering::boxFloat64(Node* node) {
  const Reg number = useRegister((*node)[0]);
  const Label done = label();
  if (node->payload != 0) {
    const Label inexact = label();
    const Reg integer = out_.newReg();
    exactInt32(integer, (*node)[0], inexact);
    out_.loadAddress(define(node), {lir::kConstantRegister, integer});
    out_.jump(done);
    out_.bind(inexact);
  }
  out_.binary(Binary::Add, Width::W64, define(node), temporary(Unary::FloatToBits, Width::W64, number),
              imm(kDoubleBias));
  out_.bind(done);
}

void Lowering::wrapFloat64(Node* node) {
  const Reg number = useRegister((*node)[0]);
  const Reg wide = temporary(Unary::FloatToInt, Width::W64, number);
  const Label large = coldLabel();
  branch(wide, Condition::Equal, imm(INT64_MIN), large);
  outOfLine(large, [&] { callPure(Helper::wrapDouble, {temporary(Unary::FloatToBits, Width::W64, number)}, wide); });
  out_.unary(Unary::ZeroExtend32, Width::W64, define(node), wide);
}

void Lowering::atomKey(Node* node) {
  const Reg value = useRegister((*node)[0]);
  const Reg key = define(node);
  const Label done = label();
  if (!(*node)[0]->type.is(Type::kString)) {
    out_.move(key, imm(0));
    branch(tagOf(value), Condition::NotEqual, imm(static_cast<int>(Value::Tag::String)), done, Width::W32);
  }
  out_.unary(Unary::ZeroExtend32, Width::W64, key, value);
  branch(inCage(key, 1), Condition::NonZero, imm(Name::kAtom >> 8), done, Width::W8);
  out_.move(key, imm(1));
  out_.bind(done);
}

void Lowering::stringOfUnit(Node* node) {
  const Reg unit = useRegister((*node)[0]);
  const Label wide = coldLabel();
  branch(unit, Condition::Above, imm(UINT8_MAX), wide, Width::W32);
  const Reg entry = out_.newReg();
  out_.loadAddress(entry, {temporary(Storage::U32, inCage(cage::kVm + offsetof(Vm, roots.singleCharacters))), unit, 3});
  out_.load(Storage::U64, define(node), inCage(entry, sizeof(ValueArray)));
  outOfLine(wide, [&] { callPure(Helper::stringOfUnit, {unit}, define(node)); });
}

void Lowering::lowerChecked(Node* node) {
  if (node->is(Op::CheckedNumber)) return checkedNumber(node);
  if (node->is(Op::CheckedExactInt32)) return exactInt32(define(node), (*node)[0], exitOf(node));
  const std::optional<Binary> op = binaryOf(node->op);
  if (!op) return checkedDivision(node);
  const Node* left = (*node)[0];
  const Node* right = (*node)[1];
  out_.checked(*op, define(node), use(left), use(right), exitOf(node));
  if (!node->is(Op::CheckedMultiply) || left->type.min > 0 || right->type.min > 0 ||
      (left->type.min >= 0 && right->type.min >= 0))
    return;
  const Label isZero = coldLabel();
  branch(define(node), Condition::Equal, imm(0), isZero, Width::W32);
  outOfLine(isZero, [&] {
    branch(temporary(Binary::Or, Width::W32, use(left), use(right)), Condition::Less, imm(0), exitOf(node), Width::W32);
  });
}

void Lowering::checkedDivision(Node* node) {
  const Reg left = useRegister((*node)[0]);
  const Node* divisor = (*node)[1];
  const Reg to = define(node);
  if (divisor->type.min <= 0) branch(useRegister(divisor), Condition::LessEqual, imm(0), exitOf(node), Width::W32);
  if (divisor->isConstant() && divisor->int32() > 0) {
    // n / d is n * (2^s / d + 1) >> s, plus one if n is negative. With this s the product fits 64 bits.
    const int shift = 31 + std::bit_width(static_cast<uint32_t>(divisor->int32() - 1));
    const int64_t factor = (int64_t{1} << shift) / divisor->int32() + 1;
    const Reg product =
        temporary(Binary::Multiply, Width::W64, temporary(Unary::SignExtend32, Width::W64, left), imm(factor));
    out_.binary(Binary::Add, Width::W32, to, temporary(Binary::ShiftRightSigned, Width::W64, product, imm(shift)),
                temporary(Binary::ShiftRight, Width::W32, left, imm(31)));
    if (node->is(Op::CheckedRemainder))
      out_.binary(Binary::Subtract, Width::W32, to, left, temporary(Binary::Multiply, Width::W32, to, use(divisor)));
  } else {
    out_.binary(node->is(Op::CheckedDivide) ? Binary::Divide : Binary::Remainder, Width::W32, to, left,
                useRegister(divisor));
  }
  if (node->is(Op::CheckedDivide))
    return branch(temporary(Binary::Multiply, Width::W32, to, use(divisor)), Condition::NotEqual, left, exitOf(node),
                  Width::W32);
  if ((*node)[0]->type.min >= 0) return;
  const Label isNegative = coldLabel();
  branch(left, Condition::Less, imm(0), isNegative, Width::W32);
  outOfLine(isNegative, [&] { branch(to, Condition::Equal, imm(0), exitOf(node), Width::W32); });
}

void Lowering::checkedNumber(Node* node) {
  const Reg value = useRegister((*node)[0]);
  const Reg to = define(node);
  const Label notDouble = coldLabel();
  branch(value, Condition::Below, imm(kDoubleBias), notDouble);
  out_.unary(Unary::BitsToFloat, Width::W64, to, temporary(Binary::Subtract, Width::W64, value, imm(kDoubleBias)));
  outOfLine(notDouble, [&] {
    const Label oddball = node->payload != 0 ? label() : exitOf(node);
    Comparison notInt32 = isInt32(value);
    notInt32.condition = negate(notInt32.condition);
    out_.branch(notInt32, oddball);
    out_.unary(Unary::IntToFloat, Width::W32, to, value);
    if (node->payload != 0) outOfLine(oddball, [&] { numberOfOddball(node); });
  });
}

void Lowering::numberOfOddball(Node* node) {
  const Reg value = useRegister((*node)[0]);
  const Label done = label();
  const Reg isTrue = out_.newReg();
  branch(value, Condition::Above, imm(Value::kTrue), exitOf(node));
  out_.compare(isTrue, {Condition::Equal, Width::W32, value, imm(Value::kTrue)});
  out_.unary(Unary::IntToFloat, Width::W32, define(node), isTrue);
  branch(value, Condition::NotEqual, imm(Value::kUndefined), done);
  out_.move(define(node), imm(Value::kCanonicalNaN));
  out_.bind(done);
}

}  // namespace jsnap::compiler
