// The handlers of arithmetic, conversions, comparisons and jumps.
#pragma once

#include <cmath>

#include <optional>

#include "runtime/interpreter/handlers.h"
#include "runtime/objects/has-instance.h"

namespace jsnap::handlers {

constexpr Arithmetic arithmeticOf(Opcode opcode) {
  return static_cast<Arithmetic>(static_cast<int>(opcode) - static_cast<int>(Opcode::Add));
}
constexpr bool isJump(Opcode opcode) { return opcode >= Opcode::Jump; }
constexpr Relation relationOf(Opcode opcode) {
  return static_cast<Relation>(static_cast<int>(opcode) -
                               static_cast<int>(isJump(opcode) ? Opcode::JumpIfEqual : Opcode::Equal));
}

/// False if the result is no int32.
template <Arithmetic kKind>
[[gnu::always_inline]] inline bool applyToInt32(int32_t left, int32_t right, int32_t& result) {
  switch (kKind) {
    case Arithmetic::Add: return !__builtin_add_overflow(left, right, &result);
    case Arithmetic::Subtract: return !__builtin_sub_overflow(left, right, &result);
    case Arithmetic::Multiply:
      return !__builtin_mul_overflow(left, right, &result) && (result != 0 || (left | right) >= 0);
    case Arithmetic::Remainder:
      if (left < 0 || right <= 0) return false;
      result = left % right;
      return true;
    case Arithmetic::BitAnd: result = left & right; return true;
    case Arithmetic::BitOr: result = left | right; return true;
    case Arithmetic::BitXor: result = left ^ right; return true;
    case Arithmetic::ShiftLeft: result = left << (right & 31); return true;
    case Arithmetic::ShiftRight: result = left >> (right & 31); return true;
    case Arithmetic::ShiftRightUnsigned:
      return (result = static_cast<int32_t>(static_cast<uint32_t>(left) >> (right & 31))) >= 0;
    default: return false;
  }
}

[[gnu::always_inline]] inline bool isWideInteger(double number) {
  return std::fabs(number) <= hint::kWidestInteger &&
         std::bit_cast<uint64_t>(static_cast<double>(static_cast<int64_t>(number))) == std::bit_cast<uint64_t>(number);
}

SLOW_HANDLER(arithmeticSlowly) {
  const Value left = REGISTER(1);
  const Value right = REGISTER(2);
  observe(pc, hintFor(left) | hintFor(right));
  if (kOp == Opcode::Add && left.isString() && right.isString())
    FINISH(ATTEMPT(concat(left.asString(), right.asString())));
  const Value result = ATTEMPT(applyArithmetic(arithmeticOf(kOp), left, right));
  if (result.isDouble() || (left.isBigInt() && !left.asBigInt()->isUnsignedWord())) observe(pc, hint::kOverflow);
  FINISH(result);
}

OPCODES(Add, ShiftRightUnsigned) {
  const Value left = REGISTER(1);
  const Value right = REGISTER(2);
  if (left.isInt32() && right.isInt32()) [[likely]] {
    if (int32_t result = 0; applyToInt32<arithmeticOf(kOp)>(left.asInt32(), right.asInt32(), result)) [[likely]] {
      observe(pc, hint::kInt32);
      FINISH(Value::int32(result));
    }
  } else if (kOp <= Opcode::Divide && left.isNumber() && right.isNumber()) {
    const double first = left.asNumber();
    const double second = right.asNumber();
    if ((pc[1] & hint::kDouble) == 0)
      observe(pc, kOp <= Opcode::Subtract && isWideInteger(first) && isWideInteger(second) ? hint::kWideInteger
                                                                                           : hint::kDouble);
    FINISH(Value::rawDouble(kOp == Opcode::Add        ? first + second
                            : kOp == Opcode::Subtract ? first - second
                            : kOp == Opcode::Multiply ? first * second
                                                      : first / second));
  }
  GO(arithmeticSlowly<kOp>);
}

SLOW_HANDLER(unarySlowly) {
  observe(pc, hintFor(REGISTER(1)));
  const Value result = ATTEMPT(applyUnary(kOp, REGISTER(1)));
  if (result.isDouble()) observe(pc, hint::kOverflow);
  FINISH(result);
}

OPCODES(Negate, ToNumber) {
  constexpr Arithmetic kKind = kOp == Opcode::Negate   ? Arithmetic::Multiply
                               : kOp == Opcode::BitNot ? Arithmetic::BitXor
                                                       : Arithmetic::Add;
  constexpr int32_t kRight = kOp == Opcode::Increment ? 1 : kOp >= Opcode::ToNumeric ? 0 : -1;
  if (int32_t result = 0; REGISTER(1).isInt32() && applyToInt32<kKind>(REGISTER(1).asInt32(), kRight, result))
      [[likely]] {
    observe(pc, hint::kInt32);
    FINISH(Value::int32(result));
  }
  GO(unarySlowly<kOp>);
}

OPCODES(ToString, ToObject) {
  const Value value = REGISTER(1);
  if (kOp == Opcode::ToObject ? !value.isObject() : !value.isString()) GO(unarySlowly<kOp>);
  observe(pc, kOp == Opcode::ToObject ? hint::kObject : hint::kString);
  FINISH(value);
}

OPCODE(Not) {
  observe(pc, hintFor(REGISTER(1)));
  FINISH(Value::boolean(!toBoolean(REGISTER(1))));
}
OPCODE(TypeOf) { FINISH(typeOf(REGISTER(1))); }
OPCODE(TestType) { FINISH(Value::boolean(testType(REGISTER(1), static_cast<TypeTest>(OPERAND(2))))); }
OPCODE(InstanceOf) {
  const bool isPlain = isCallable(REGISTER(2)) && REGISTER(2).asObject()->objectClass() == ObjectClass::Function &&
                       REGISTER(2).template as<Function>()->code->isConstructor() &&
                       !overridesHasInstance(REGISTER(2).asObject()) &&
                       !(REGISTER(1).isObject() && hasExoticChain(REGISTER(1).asObject()));
  observe(pc, isPlain ? hint::kObject : hint::kOther);
  FINISH(Value::boolean(ATTEMPT(instanceOf(REGISTER(1), REGISTER(2)))));
}
OPCODE(In) {
  if (REGISTER(1).isInt32() && REGISTER(2).isObjectOrOddball()) {
    Elements& elements = *REGISTER(2).asObject()->elements;
    if (REGISTER(1).payload() < elements.length && !elements.data()[REGISTER(1).payload()].isHole()) {
      observe(pc, hint::kDenseElement);
      FINISH(Value::boolean(true));
    }
  }
  observe(pc, hint::kGenericKey);
  FINISH(Value::boolean(ATTEMPT(hasKeyAndLearn(&caches[OPERAND(3)], REGISTER(1), REGISTER(2)))));
}

// The last two operands of a conditional jump are its sense and its target.
#define BRANCH(senseIndex, outcome, seen)          \
  do {                                             \
    if ((outcome) == (OPERAND(senseIndex) != 0)) { \
      observe(pc, (seen) | hint::kTaken);          \
      pc += OPERAND((senseIndex) + 1);             \
      DISPATCH();                                  \
    }                                              \
    observe(pc, (seen) | hint::kNotTaken);         \
    NEXT();                                        \
  } while (false)

#define CONCLUDE(outcome, seen)        \
  do {                                 \
    if constexpr (isJump(kOp)) {       \
      BRANCH(2, outcome, seen);        \
    } else {                           \
      observe(pc, seen);               \
      FINISH(Value::boolean(outcome)); \
    }                                  \
  } while (false)

template <Relation kRelation, class T>
bool relates(T left, T right) {
  switch (kRelation) {
    case Relation::Less: return left < right;
    case Relation::LessEqual: return left <= right;
    case Relation::Greater: return left > right;
    case Relation::GreaterEqual: return left >= right;
    default: return left == right;
  }
}

SLOW_HANDLER(compareSlowly) {
  const Value left = REGISTER(isJump(kOp) ? 0 : 1);
  const Value right = REGISTER(isJump(kOp) ? 1 : 2);
  const bool outcome = ATTEMPT(applyRelation(relationOf(kOp), left, right));
  CONCLUDE(outcome, hintFor(left) | hintFor(right));
}

template <Opcode kOp>
  requires((kOp >= Opcode::Equal && kOp <= Opcode::GreaterEqual) ||
           (kOp >= Opcode::JumpIfEqual && kOp <= Opcode::JumpIfGreaterEqual))
HANDLER handle(HANDLER_PARAMETERS) {
  constexpr Relation kRelation = relationOf(kOp);
  const Value left = REGISTER(isJump(kOp) ? 0 : 1);
  const Value right = REGISTER(isJump(kOp) ? 1 : 2);
  if (left.isInt32() && right.isInt32()) [[likely]]
    CONCLUDE(relates<kRelation>(left.asInt32(), right.asInt32()), hint::kInt32);
  if constexpr (kRelation <= Relation::StrictEqual) {
    if (left.isObject() && right.isObject()) CONCLUDE(left == right, hint::kObject);
    if (left.isString() && right.isString()) {
      const auto* first = left.as<Name>();
      const auto* second = right.as<Name>();
      if (first == second || first->length != second->length || (first->header & second->header & Name::kAtom) != 0)
        CONCLUDE(first == second, hint::kString);
    }
    if (kRelation == Relation::StrictEqual && (left.isObjectOrOddball() || right.isObjectOrOddball()))
      CONCLUDE(left == right, hintFor(left) | hintFor(right));
  }
  if (left.isNumber() && right.isNumber())
    CONCLUDE(relates<kRelation>(left.asNumber(), right.asNumber()), hint::kDouble);
  GO(compareSlowly<kOp>);
}

OPCODE(Jump) {
  pc += OPERAND(0);
  DISPATCH();
}

OPCODE(JumpIfTruthy) {
  const Value value = REGISTER(0);
  if (value.isObjectOrOddball()) [[likely]]
    BRANCH(1, value.bits() > Value::kFalse, hint::kObject);
  BRANCH(1, toBoolean(value), hintFor(value));
}

SLOW_HANDLER(jumpIfTypeSlowly) { BRANCH(2, testType(REGISTER(0), static_cast<TypeTest>(OPERAND(1))), 0); }

OPCODE(JumpIfType) {
  const auto test = static_cast<TypeTest>(OPERAND(1));
  if (test == TypeTest::Undefined) BRANCH(2, REGISTER(0).isUndefined(), 0);
  if (test == TypeTest::FastArray) GO(jumpIfTypeSlowly<kOp>);
  BRANCH(2, testType(REGISTER(0), test), 0);
}

OPCODE(Switch) {
  const Value value = REGISTER(0);
  const uint32_t count = OPERAND(2);
  const uint32_t chosen = switchIndex(value, OPERAND(1), count);
  observe(pc, value.isInt32() ? hint::kInt32 : hint::kOther);
  pc = after<kOp>(pc) + chosen * kFixedSize<Opcode::Jump>;
  observe(pc, hint::kTaken);
  pc += operand<Opcode::Jump, 0>(pc);
  DISPATCH();
}

#undef BRANCH
#undef CONCLUDE

}  // namespace jsnap::handlers
