// Lowers conditions to branches.
#include "compiler/lowering/lowering.h"
#include "runtime/bytecode/instruction.h"

namespace jsnap::compiler {
namespace {

using lir::imm;
using lir::kConstantRegister;

lir::Operand tagImmediate(Value::Tag tag) { return imm(static_cast<int>(tag)); }

}  // namespace

lir::Comparison Lowering::isInt32(Operand value) {
  return {Condition::Below, Width::W64, temporary(Binary::Subtract, Width::W64, value, kConstantRegister),
          kConstantRegister};
}

/// For a condition that is one comparison; emits what that needs.
std::optional<lir::Comparison> Lowering::comparisonOf(const Node* condition) {
  if (!condition->has(kCondition)) return Comparison{Condition::NotEqual, Width::W32, use(condition), imm(0)};
  const Node* left = (*condition)[0];
  const Node* right = condition->inputs.back();
  const auto compare = [&](Condition which, Width width) {
    if (left == fusedLoad_ || right == fusedLoad_) {
      const Storage storage = fusedLoad_->field().storage;
      width = storage == Storage::U8 ? Width::W8 : storage == Storage::U32 ? Width::W32 : width;
    }
    return Comparison{which, width, use(left), use(right)};
  };
  const auto hasTag = [&](Value::Tag tag) {
    return Comparison{Condition::Equal, Width::W32, tagOf(use(left)), tagImmediate(tag)};
  };
  switch (condition->op) {
    case Op::WordEqual: return compare(Condition::Equal, Width::W64);
    case Op::Threw: return Comparison{Condition::Equal, Width::W64, use(left), imm(Value::kException)};
    case Op::Int32Equal: return compare(Condition::Equal, Width::W32);
    case Op::Int32Less: return compare(Condition::Less, Width::W32);
    case Op::Uint32Less: return compare(Condition::Below, Width::W32);
    case Op::Float64Equal: return Comparison{Condition::FloatEqual, Width::W64, useRegister(left), useRegister(right)};
    case Op::Float64Less: return Comparison{Condition::FloatLess, Width::W64, useRegister(left), useRegister(right)};
    case Op::Float64LessEqual:
      return Comparison{Condition::FloatLessEqual, Width::W64, useRegister(left), useRegister(right)};
    case Op::HasBits: {
      const Width width = left->rep == Rep::Int32 ? Width::W32 : Width::W64;
      return Comparison{condition->payload == -1 ? Condition::NotEqual : Condition::NonZero, width, use(left),
                        imm(condition->payload == -1 ? 0 : condition->payload)};
    }
    case Op::IsType: break;
    default: return {};
  }
  switch (condition->payload) {
    case Type::kObjectOrOddball: return Comparison{Condition::Below, Width::W64, use(left), kConstantRegister};
    case Type::kNullish: return Comparison{Condition::BelowEqual, Width::W64, use(left), imm(Value::kNull)};
    case Type::kBoolean:
      return Comparison{Condition::BelowEqual, Width::W64,
                        temporary(Binary::Subtract, Width::W64, use(left), imm(Value::kFalse)), imm(1)};
    case Type::kInt32: return isInt32(use(left));
    case Type::kString: return hasTag(Value::Tag::String);
    case Type::kSymbol: return hasTag(Value::Tag::Symbol);
    case Type::kBigInt: return hasTag(Value::Tag::BigInt);
    default: return {};
  }
}

void Lowering::decide(const Comparison& comparison, Outcomes outcomes) {
  Comparison test = comparison;
  if (!outcomes.jumpsIfYes) test.condition = negate(test.condition);
  out_.branch(test, outcomes.jumpsIfYes ? outcomes.yes : outcomes.no);
}

void Lowering::decideByHelper(Helper helper, std::initializer_list<Operand> arguments, Outcomes outcomes) {
  const Reg outcome = out_.newReg();
  callPure(helper, arguments, outcome);
  decide({Condition::NotEqual, Width::W32, outcome, imm(0)}, outcomes);
}

void Lowering::branchOn(const Node* condition, bool sense, Label target) {
  if (condition->is(Op::Not)) return branchOn((*condition)[0], !sense, target);
  if (condition->isConstant()) {
    if ((condition->payload != 0) == sense) out_.jump(target);
    return out_.bind(label());
  }
  if (const std::optional<Comparison> comparison = comparisonOf(condition))
    return decide(*comparison, {target, target, sense});
  const Label next = label();
  const Outcomes outcomes{sense ? target : next, sense ? next : target, sense};
  switch (condition->op) {
    case Op::IsType: testType(condition, outcomes); break;
    case Op::Truthy: testTruthy(condition, outcomes); break;
    case Op::StrictEqual: testStrictEqual(condition, outcomes); break;
    case Op::WordIsOneOf: testOneOf(condition, outcomes); break;
    default: testEqualsAtom(condition, outcomes);
  }
  out_.bind(next);
  if (condition->has(kCollects)) fresh_.clear();
}

void Lowering::computeCondition(Node* condition) {
  const bool isNegated = condition->is(Op::Not);
  if (std::optional<Comparison> comparison = comparisonOf(isNegated ? (*condition)[0] : condition)) {
    if (isNegated) comparison->condition = negate(comparison->condition);
    return out_.compare(define(condition), *comparison);
  }
  const Label done = label();
  out_.move(define(condition), imm(0));
  branchOn(condition, false, done);
  out_.move(define(condition), imm(1));
  out_.bind(done);
}

void Lowering::testType(const Node* condition, Outcomes outcomes) {
  const Node* input = (*condition)[0];
  const Reg value = useRegister(input);
  const unsigned kinds = condition->payload;
  if (kinds == Type::kNumber) {
    const Reg tag = tagOf(value);
    branch(tag, Condition::Equal, tagImmediate(Value::Tag::Int32), outcomes.yes, Width::W32);
    return decide({Condition::AboveEqual, Width::W32, tag, imm(Value::kDoubleBias >> 32)}, outcomes);
  }
  if (!input->type.is(Type::kObjectOrOddball)) branch(value, Condition::AboveEqual, kConstantRegister, outcomes.no);
  if (kinds == Type::kObject)
    return decide({Condition::AboveEqual, Width::W32, value, imm(Value::kOddballCount)}, outcomes);
  // An oddball reads as having a map of zeros.
  const Reg map = temporary(Storage::U32, inCage(value, 0));
  if (kinds == Type::kArray)
    return decide({Condition::Equal, Width::W8, inCage(map, offsetof(Map, objectClass)),
                   imm(static_cast<int>(ObjectClass::Array))},
                  outcomes);
  if (kinds != Type::kFunction) {
    CHECK(kinds == (Type::kNull | Type::kArray | Type::kOtherObject));
    branch(value, Condition::Equal, imm(Value::kNull), outcomes.yes, Width::W32);
    branch(map, Condition::Equal, imm(0), outcomes.no, Width::W32);
  }
  decide({kinds == Type::kFunction ? Condition::NonZero : Condition::Zero, Width::W8, inCage(map, offsetof(Map, flags)),
          imm(Map::kCallable)},
         outcomes);
}

void Lowering::testTruthy(const Node* condition, Outcomes outcomes) {
  const Reg value = useRegister((*condition)[0]);
  const Comparison aboveFalse{Condition::Above, Width::W64, value, imm(Value::kFalse)};
  if ((*condition)[0]->type.is(Type::kObjectOrOddball)) return decide(aboveFalse, outcomes);
  const Label other = coldLabel();
  if (condition->payload == 0) {
    branch(value, Condition::AboveEqual, kConstantRegister, other);
    decide(aboveFalse, outcomes);
  } else {
    branch(value, Condition::BelowEqual, imm(Value::kFalse), outcomes.no);
    branch(value, Condition::Below, kConstantRegister, outcomes.yes);
    const Reg tag = tagOf(value);
    if (condition->payload == (hint::kInt32 | hint::kString)) {
      branch(value, Condition::Equal, kConstantRegister, outcomes.no);
      branch(tag, Condition::Equal, tagImmediate(Value::Tag::Int32), outcomes.yes, Width::W32);
    }
    const bool isText = (condition->payload & hint::kString) != 0;
    branch(tag, Condition::NotEqual, tagImmediate(isText ? Value::Tag::String : Value::Tag::Int32), other, Width::W32);
    const Operand tested =
        isText ? Operand(inCage(temporary(Unary::ZeroExtend32, Width::W64, value), offsetof(String, length))) : value;
    decide({Condition::NotEqual, Width::W32, tested, imm(0)}, outcomes);
  }
  outOfLine(other, [&] { decideByHelper(Helper::truthy, {value}, outcomes); });
}

void Lowering::testStrictEqual(const Node* condition, Outcomes outcomes) {
  const Reg left = useRegister((*condition)[0]);
  const Reg right = useRegister((*condition)[1]);
  const int64_t seen = condition->payload;
  const bool mayNeedHelper = (seen & (hint::kString | hint::kDouble | hint::kOther)) != 0;
  const Label slow = mayNeedHelper ? label() : coldLabel();
  const Label byBits = label();
  if ((seen & ~hint::kString) != 0) {
    branch(left, Condition::Below, kConstantRegister, byBits);
    branch(right, Condition::Below, kConstantRegister, byBits);
  }
  if ((seen & hint::kInt32) != 0) {
    const Reg both = temporary(Binary::Or, Width::W64, left, right);
    branch(tagOf(both), Condition::Equal, tagImmediate(Value::Tag::Int32), byBits, Width::W32);
  }
  if ((seen & hint::kString) != 0) {
    // Two atoms, and strings of two lengths, need no call.
    const Reg tag = tagOf(left);
    branch(tag, Condition::NotEqual, tagImmediate(Value::Tag::String), slow, Width::W32);
    branch(left, Condition::Equal, right, outcomes.yes);
    branch(tagOf(right), Condition::NotEqual, tag, outcomes.no, Width::W32);
    const Reg first = temporary(Unary::ZeroExtend32, Width::W64, left);
    const Reg second = temporary(Unary::ZeroExtend32, Width::W64, right);
    branch(temporary(Binary::And, Width::W32, temporary(Storage::U32, inCage(first, 0)), inCage(second, 0)),
           Condition::NonZero, imm(Name::kAtom), outcomes.no, Width::W32);
    branch(temporary(Storage::U32, inCage(first, offsetof(String, length))), Condition::NotEqual,
           inCage(second, offsetof(String, length)), outcomes.no, Width::W32);
  }
  out_.jump(slow);
  out_.bind(slow);
  decideByHelper(Helper::strictEqual, {left, right}, outcomes);
  out_.jump(outcomes.jumpsIfYes ? outcomes.no : outcomes.yes);
  out_.bind(byBits);
  decide({Condition::Equal, Width::W64, left, right}, outcomes);
}

void Lowering::testOneOf(const Node* condition, Outcomes outcomes) {
  const Reg word = useRegister((*condition)[0]);
  for (const Node* choice : condition->inputs.subspan(1, condition->inputs.size() - 2))
    branch(word, Condition::Equal, use(choice), outcomes.yes);
  decide({Condition::Equal, Width::W64, word, use(condition->inputs.back())}, outcomes);
}

void Lowering::testEqualsAtom(const Node* condition, Outcomes outcomes) {
  const Reg key = useRegister((*condition)[0]);
  const Label notAtom = coldLabel();
  branch(key, Condition::Equal, imm(1), notAtom, Width::W32);
  decide({Condition::Equal, Width::W32, key, imm(condition->int32())}, outcomes);
  outOfLine(notAtom, [&] {
    const Reg value = useRegister((*condition)[1]);
    const Operand length = inCage(temporary(Unary::ZeroExtend32, Width::W64, value), offsetof(String, length));
    branch(length, Condition::NotEqual, imm(condition->payload >> 32), outcomes.no, Width::W32);
    decideByHelper(Helper::equalsAtom, {value, imm(static_cast<uint32_t>(condition->payload))}, outcomes);
  });
}

}  // namespace jsnap::compiler
