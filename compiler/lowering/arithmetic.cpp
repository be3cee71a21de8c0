// Lowers arithmetic and conversions.
#include "compiler/lowering/lowering.h"
#include "runtime/bytecode/instruction.h"

namespace jsnap::compiler {
namespace {

using lir::imm;

constexpr auto kDoubleBias = static_cast<int64_t>(Value::kDoubleBias);

}  // namespace

void Lowering::binary(Node* node, Binary op) {
  const Width width = node->rep == Rep::Int32 ? Width::W32 : Width::W64;
  out_.binary(op, width, define(node), use((*node)[0]), use((*node)[1]));
}

void Lowering::unary(Node* node, Unary op, Width width) {
  out_.unary(op, width, define(node), useRegister((*node)[0]));
}

void Lowering::callFloatHelper(Node* node, Helper helper, Operand second) {
  const Operand arguments[] = {useRegister((*node)[0]), second};
  out_.call({inCage(helperOffset(helper)), arguments, define(node)});
}

lir::Reg Lowering::floatInstruction(std::string_view name, Reg left, Reg right) {
  const Reg result = out_.newReg(lir::RegClass::Float);
  out_.machine(name, result, left, right);
  return result;
}

lir::Reg Lowering::floatConstant(double value) {
  const Reg result = out_.newReg(lir::RegClass::Float);
  out_.move(result, imm(std::bit_cast<int64_t>(value)));
  return result;
}

void Lowering::replaceIfNaN(Reg to, Reg left, Reg right) {
  const Label isNaN = coldLabel();
  branch(left, Condition::FloatUnordered, right, isNaN);
  outOfLine(isNaN, [&] { out_.move(to, imm(Value::kCanonicalNaN)); });
}

void Lowering::canonicalFloat(Node* node) {
  out_.move(define(node), use((*node)[0]));
  replaceIfNaN(define(node), define(node), define(node));
}

/// Of two zeros the instruction gives its second, so where they may differ, the bits of both ways are combined.
void Lowering::extreme(Node* node, std::string_view instruction, std::string_view combine) {
  const Reg left = useRegister((*node)[0]);
  const Reg right = useRegister((*node)[1]);
  Reg result = floatInstruction(instruction, left, right);
  if (node->type.maybe(Type::kMinusZero))
    result = floatInstruction(combine, result, floatInstruction(instruction, right, left));
  out_.move(define(node), result);
  if (node->type.maybe(Type::kNaN)) replaceIfNaN(define(node), left, right);
}

/// MAXSD turns NaN into its second operand, and adding 2^52 leaves the nearest integer in the low bits.
void Lowering::clampFloat64(Node* node) {
  const Reg positive = floatInstruction("MAXSDrr", useRegister((*node)[0]), floatConstant(0));
  const Reg clamped = floatInstruction("MINSDrr", positive, floatConstant(UINT8_MAX));
  const Reg shifted = floatInstruction("ADDSDrr", clamped, floatConstant(0x1p52));
  out_.unary(Unary::ZeroExtend32, Width::W64, define(node), temporary(Unary::FloatToBits, Width::W64, shifted));
}

void Lowering::floatOfBits(Node* node) {
  const Reg raw = temporary(Unary::BitsToFloat, Width::W64, useRegister((*node)[0]));
  out_.move(define(node), node->payload != 0 ? floatInstruction("CVTSS2SDrr_Int", raw, raw) : raw);
}

/// What lies above a single's bits has no meaning.
void Lowering::bitsOfFloat(Node* node) {
  const Reg number = useRegister((*node)[0]);
  out_.unary(Unary::FloatToBits, Width::W64, define(node),
             node->payload != 0 ? floatInstruction("CVTSD2SSrr_Int", number, number) : number);
}

void Lowering::select(Node* node) {
  const Node* condition = (*node)[0];
  const Comparison comparison = condition->is(Op::Int32Less)
                                    ? *comparisonOf(condition)
                                    : Comparison{Condition::NotEqual, Width::W32, use(condition), imm(0)};
  out_.select(define(node), comparison, useWide((*node)[1]), useWide((*node)[2]));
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

/// Only the low half of the result has meaning.
void Lowering::wrapToWord(Reg to, Reg number) {
  const Label large = coldLabel();
  out_.unary(Unary::FloatToInt, Width::W64, to, number);
  branch(to, Condition::Equal, imm(INT64_MIN), large);
  outOfLine(large, [&] { callPure(Helper::wrapDouble, {temporary(Unary::FloatToBits, Width::W64, number)}, to); });
}

void Lowering::wrapFloat64(Node* node) {
  const Reg wide = out_.newReg();
  wrapToWord(wide, useRegister((*node)[0]));
  out_.unary(Unary::ZeroExtend32, Width::W64, define(node), wide);
}

/// A pure node may be computed above the checks of its input, so the helper takes any bits.
void Lowering::typeName(Node* node) { callPure(Helper::typeName, {use((*node)[0])}, define(node)); }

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

void Lowering::checkedArithmetic(Node* node, Binary op) {
  const Node* left = (*node)[0];
  const Node* right = (*node)[1];
  mayOverflow(node->op, left->type, right->type) ? out_.checked(op, define(node), use(left), use(right), exitOf(node))
                                                 : binary(node, op);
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
  if (const auto copy = floatCopies_.find((*node)[0]); copy != floatCopies_.end()) {
    out_.move(to, floatInstruction("PSUBQrr", copy->second, floatConstant(std::bit_cast<double>(kDoubleBias))));
  } else {
    out_.unary(Unary::BitsToFloat, Width::W64, to, temporary(Binary::Subtract, Width::W64, value, imm(kDoubleBias)));
  }
  outOfLine(notDouble, [&] {
    const Label oddball = node->payload != 0 ? label() : exitOf(node);
    Comparison notInt32 = isInt32(value);
    notInt32.condition = negate(notInt32.condition);
    out_.branch(notInt32, oddball);
    out_.unary(Unary::IntToFloat, Width::W32, to, value);
    if (node->payload != 0) outOfLine(oddball, [&] { numberOfOddball(node); });
  });
}

void Lowering::checkedInteger(Node* node) {
  const Reg value = useRegister((*node)[0]);
  const Reg to = define(node);
  const Label other = coldLabel();
  const Reg untagged = temporary(Binary::Subtract, Width::W64, value, lir::kConstantRegister);
  branch(untagged, Condition::AboveEqual, lir::kConstantRegister, other);
  node->payload == kWrappedInteger ? out_.move(to, untagged)
                                   : out_.unary(Unary::SignExtend32, Width::W32, to, untagged);
  outOfLine(other, [&] {
    branch(value, Condition::Below, imm(kDoubleBias), exitOf(node));
    const Reg bits = temporary(Binary::Subtract, Width::W64, value, imm(kDoubleBias));
    const Reg number = temporary(Unary::BitsToFloat, Width::W64, bits);
    if (node->payload == kWrappedInteger) return wrapToWord(to, number);
    out_.unary(Unary::FloatToInt, Width::W64, to, number);
    branch(temporary(Unary::FloatToBits, Width::W64, temporary(Unary::IntToFloat, Width::W64, to)), Condition::NotEqual,
           bits, exitOf(node));
    branch(temporary(Binary::Add, Width::W64, to, imm(hint::kWidestInteger)), Condition::Above,
           imm(2 * hint::kWidestInteger), exitOf(node));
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
