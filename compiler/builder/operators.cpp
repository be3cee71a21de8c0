// Arithmetic, conversions and comparisons, specialised by their hints and by what is known.
#include "compiler/builder/bigints.h"
#include "compiler/builder/function-builder.h"
#include "runtime/objects/array.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/has-instance.h"
#include "runtime/objects/ropes.h"

namespace jsnap::compiler {
namespace {

constexpr uint8_t kNumberHints = hint::kInt32 | hint::kDouble;

bool isOnly(uint8_t seen, uint8_t allowed) {
  return (seen & hint::kTypes) != 0 && (seen & hint::kTypes & ~allowed) == 0;
}

Op offsetOp(Op first, Arithmetic op, Arithmetic firstKind) {
  return static_cast<Op>(static_cast<int>(first) + static_cast<int>(op) - static_cast<int>(firstKind));
}

String* constantString(const Node* node) {
  return node->isConstant() && node->type.is(Type::kString) ? node->value().asString() : nullptr;
}

struct TypeName {
  std::string_view text;
  unsigned kinds;
};
constexpr TypeName kTypeNames[] = {
    {"undefined", Type::kUndefined}, {"boolean", Type::kBoolean},
    {"number", Type::kNumber},       {"string", Type::kString},
    {"symbol", Type::kSymbol},       {"bigint", Type::kBigInt},
    {"function", Type::kFunction},   {"object", Type::kNull | Type::kArray | Type::kOtherObject},
};

/// Whether `typeof value` is this text.
Node* hasTypeName(GraphBuilder& builder, Node* value, String* text) {
  const auto* name = std::ranges::find(kTypeNames, text->toUtf8(), &TypeName::text);
  if (name == std::end(kTypeNames)) return builder.graph().bit(false);
  return name->kinds == Type::kUndefined ? builder.equal(value, builder.undefined())
                                         : builder.isType(value, name->kinds);
}

/// The hint to go by: what the types prove, else what was seen if that may be trusted, else none.
uint8_t effectiveHint(uint8_t seen, bool maySpeculate, Type operands) {
  if (operands.is(Type::kInt32)) return hint::kInt32 | (maySpeculate ? seen & hint::kOverflow : hint::kOverflow);
  if (maySpeculate && isOnly(seen, kNumberHints)) return seen;
  if (operands.is(Type::kNumber)) return kNumberHints;
  if (operands.is(Type::kString)) return hint::kString;
  return maySpeculate ? seen : 0;
}

/// Whether the float is a sum that has seen only integers. Lists the terms that are checked to be numbers.
bool findIntegerTerms(Node* sum, NodeList& checks, unsigned& terms) {
  if (sum->is(Op::Int32ToFloat64) || sum->is(Op::Uint32ToFloat64) || sum->isConstant()) return true;
  if (sum->is(Op::CheckedNumber) && sum->payload == 0 && sum->effect != nullptr && terms > 1) {
    checks.push_back(sum);
    return true;
  }
  return (sum->is(Op::Float64Add) || sum->is(Op::Float64Subtract)) && sum->payload != 0 &&
         ++terms <= hint::kMostWideTerms && findIntegerTerms((*sum)[0], checks, terms) &&
         findIntegerTerms((*sum)[1], checks, terms);
}

/// An int32 comes as a conversion, which folding removes where the use is an integer's too.
Node* numberAsSeen(GraphBuilder& builder, Node* value, uint8_t seen) {
  if (isOnly(seen, hint::kInt32)) return builder.pure(Op::Int32ToFloat64, {builder.checkInt32(value)});
  return builder.checkNumber(value, (seen & hint::kOddball) != 0);
}

}  // namespace

/// An operand of a bitwise operator. A sum that has seen only integers need not be made of floats: the checks of its
/// terms are tightened, and then it folds.
Node* FunctionBuilder::wrapNumber(Node* value, uint8_t seen) {
  NodeList checks;
  if (unsigned terms = 1; value->is(Op::BoxFloat64) && mayExit() && findIntegerTerms((*value)[0], checks, terms)) {
    for (Node* term : checks) {
      if (isTightened(term)) continue;
      Node* integer = g_.graph().create(Op::CheckedInteger, term->inputs, kExactInteger);
      integer->reason = ExitReason::Overflow;
      integer->origin = term->origin;
      integer->state = term->state;
      integer->control = term->control;
      integer->effect = std::exchange(term->effect, integer);
    }
  }
  if (!isOnly(seen, kNumberHints) || isOnly(seen, hint::kInt32))
    return g_.pure(Op::WrapFloat64, {numberAsSeen(g_, value, seen)});
  if (g_.typeOf(value).is(Type::kInt32)) return g_.pure(Op::UnboxInt32, {value});
  Node* integer = g_.checked(Op::CheckedInteger, {value}, ExitReason::NotNumber, kWrappedInteger);
  g_.facts().narrow(value, Type::kNumber);
  return g_.pure(Op::WordLow, {integer});
}

Node* FunctionBuilder::int32Arithmetic(Arithmetic op, Node* left, Node* right) {
  if (op == Arithmetic::Add && right->isConstant() && right->int32() == 1 && g_.facts().isBounded(left))
    return g_.pure(Op::Int32Add, {left, right}, true);
  // A product must be exact as a double.
  const auto magnitude = [](const Node* value) { return std::max(-1.0 * value->type.min, 1.0 * value->type.max); };
  const bool mayWrap =
      op <= Arithmetic::Subtract || (op == Arithmetic::Multiply && magnitude(left) * magnitude(right) <= 0x1p53);
  if (mayWrap && analysis_.isTruncated(offset_))
    return g_.pure(offsetOp(Op::Int32Add, op, Arithmetic::Add), {left, right});
  return g_.checked(offsetOp(Op::CheckedAdd, op, Arithmetic::Add), {left, right}, ExitReason::Overflow);
}

Node* FunctionBuilder::bitwise(Arithmetic op, Node* left, Node* right) {
  Node* result = g_.pure(offsetOp(Op::Int32And, op, Arithmetic::BitAnd), {left, right});
  return op == Arithmetic::ShiftRightUnsigned ? g_.pure(Op::Uint32ToFloat64, {result}) : result;
}

Node* FunctionBuilder::addStrings(Node* left, Node* right) {
  const auto text = [&](Node* value) {
    Label done;
    g_.jumpIf(g_.isType(value, Type::kString), done, Likelihood::Even, {&value, 1});
    if (g_.isReachable()) g_.jump(done, g_.tryPure(Helper::stringOfPrimitive, {value}, ExitReason::WrongType));
    return g_.bindValue(done);
  };
  Node* first = text(left);
  Node* second = text(right);
  if (String* constant = constantString(first); constant != nullptr && constant->length == 0) return second;
  return joinStrings(first, second);
}

/// Makes a rope as initializeRope does.
Node* FunctionBuilder::joinStrings(Node* first, Node* second) {
  FastPath path(g_, false);
  if (!isAheadOfTime() && !g_.isCold() && g_.mayBeThorough()) {
    Node* left = g_.payload(first);
    Node* right = g_.payload(second);
    Node* leftLength = g_.load(left, fields::kStringLength);
    Node* rightLength = g_.load(right, fields::kStringLength);
    Node* length = g_.pure(Op::Int32Add, {leftLength, rightLength});
    Node* isLong = g_.pure(Op::Uint32Less, {g_.add(length, -static_cast<int32_t>(kMinIndirectLength)),
                                            g_.int32(String::kMaxLength - kMinIndirectLength)});
    for (Node* condition : {isLong, g_.pure(Op::Int32Less, {g_.int32(0), leftLength}),
                            g_.pure(Op::Int32Less, {g_.int32(0), rightLength})})
      path.require(condition, ExitReason::TooLong, Likelihood::Even);
    Node* leftFlags = g_.load(left, fields::kStringFlags);
    Node* rightFlags = g_.load(right, fields::kStringFlags);
    // The helper remembers what it makes of two atoms.
    path.require(g_.negate(g_.hasBits(g_.pure(Op::Int32And, {leftFlags, rightFlags}), Name::kAtom)),
                 ExitReason::TooLong, Likelihood::Even);
    Node* wide = g_.pure(Op::Int32And, {g_.pure(Op::Int32Or, {leftFlags, rightFlags}), g_.int32(Name::kWide)});
    Node* rope = g_.allocate(sizeof(IndirectString), Type::kAny);
    g_.initialize(rope, fields::kStringFlags,
                  g_.pure(Op::Int32Or, {wide, g_.int32(Cell::headerFor(CellKind::RopeString))}));
    g_.initialize(rope, fields::kStringLength, length);
    g_.initialize(rope, fields::kRopeLeft, left);
    g_.initialize(rope, fields::kRopeRight, right);
    path.finish(g_.pure(Op::TagCell, {rope}, static_cast<int64_t>(Value::Tag::String)));
  }
  if (g_.isReachable() || path.enterSlowPath())
    path.finish(g_.tryPure(Helper::concatStrings, {first, second}, ExitReason::TooLong));
  return path.result();
}

Node* FunctionBuilder::arithmetic(Arithmetic op, Node* left, Node* right) {
  const bool isSum = op <= Arithmetic::Subtract;
  const bool wasWide = isSum && (hint() & hint::kWideInteger) == hint::kWideInteger;
  const uint8_t seen = effectiveHint(wasWide ? (hint() & ~hint::kOther) | hint::kDouble : hint(), maySpeculate(),
                                     g_.typeOf(left) | g_.typeOf(right));
  if (isOnly(seen, kNumberHints | hint::kOddball)) {
    if (op >= Arithmetic::BitAnd) {
      Node* first = wrapNumber(left, seen);
      return bitwise(op, first, wrapNumber(right, seen));
    }
    Node* first = numberAsSeen(g_, left, seen);
    Node* second = numberAsSeen(g_, right, seen);
    const bool staysInt32 = isOnly(seen, hint::kInt32) && (seen & hint::kOverflow) == 0 &&
                            op != Arithmetic::Exponentiate && (hint() != 0 || op <= Arithmetic::Subtract);
    if (staysInt32) return int32Arithmetic(op, g_.pure(Op::WrapFloat64, {first}), g_.pure(Op::WrapFloat64, {second}));
    // The interpreter narrows what it computes from int32s, and the feedback of the result's users rests on that. But
    // where it has had doubles too, they have seen those, and narrowing would cost more than the operation.
    const bool narrows = (hint() & hint::kDouble) == 0 || op > Arithmetic::Divide;
    const bool sawIntegers = isSum && isOnly(hint(), hint::kWideInteger) && maySpeculate();
    return g_.box(g_.pure(offsetOp(Op::Float64Add, op, Arithmetic::Add), {first, second}, sawIntegers), narrows);
  }
  if (op == Arithmetic::Add && maySpeculate() && isOnly(seen, hint::kString | kNumberHints | hint::kOddball)) {
    if (isOnly(seen, hint::kString)) {
      for (Node* side : {left, right}) g_.checkType(side, Type::kString, ExitReason::NotString);
    }
    if (g_.typeOf(left).is(Type::kString) || g_.typeOf(right).is(Type::kString)) return addStrings(left, right);
  }
  if (instruction_.opcode() <= Opcode::ShiftRightUnsigned && isOnly(seen, hint::kOther)) {
    if (Node* result = bigIntArithmetic(g_, op, left, right, (seen & hint::kOverflow) == 0 && mayExit())) return result;
  }
  const bool isText =
      op == Arithmetic::Add && (g_.typeOf(left).is(Type::kString) || g_.typeOf(right).is(Type::kString));
  const Type type =
      isText ? Type::kString : Type::kNumber | Type::kBigInt | (op == Arithmetic::Add ? Type::kString : 0);
  return callHelper(Helper::arithmetic, {left, right, g_.int32(static_cast<int>(op))}, type);
}

Node* FunctionBuilder::unary(Node* value) {
  const Opcode opcode = instruction_.opcode();
  const uint8_t seen = effectiveHint(hint(), maySpeculate(), g_.typeOf(value));
  if (!isOnly(seen, kNumberHints)) {
    return callHelper(Helper::unary, {value, g_.int32(static_cast<int>(opcode))},
                      Type::kNumber | (opcode == Opcode::ToNumber ? 0 : Type::kBigInt));
  }
  switch (opcode) {
    case Opcode::Negate: return arithmetic(Arithmetic::Multiply, value, g_.constant(Value::int32(-1)));
    case Opcode::BitNot: return arithmetic(Arithmetic::BitXor, value, g_.constant(Value::int32(-1)));
    case Opcode::Increment: return arithmetic(Arithmetic::Add, value, g_.constant(Value::int32(1)));
    case Opcode::Decrement: return arithmetic(Arithmetic::Subtract, value, g_.constant(Value::int32(1)));
    default:
      if (isOnly(seen, hint::kInt32)) return g_.checkInt32(value);
      g_.checkNumber(value);
      return value;
  }
}

Node* FunctionBuilder::convert(Node* value) {
  const Opcode opcode = instruction_.opcode();
  const unsigned wanted = opcode == Opcode::ToObject ? Type::kObject : Type::kString;
  const Type type = wanted | (opcode == Opcode::ToPropertyKey ? Type::kSymbol : 0);
  if (g_.typeOf(value).is(type.bits)) return value;
  const bool wasPlain = isOnly(hint(), opcode == Opcode::ToObject ? hint::kObject : hint::kString);
  FastPath path(g_, opcode == Opcode::ToObject ? maySpeculate() : mayExit());
  path.require(g_.isType(value, wanted), ExitReason::WrongType, wasPlain ? Likelihood::Rare : Likelihood::Even);
  path.finish(value);
  if (path.enterSlowPath()) {
    const bool isPrimitive =
        opcode == Opcode::ToString && maySpeculate() && isOnly(hint(), hint::kString | kNumberHints | hint::kOddball);
    path.finish(isPrimitive ? g_.tryPure(Helper::stringOfPrimitive, {value}, ExitReason::WrongType)
                            : callHelper(Helper::unary, {value, g_.int32(static_cast<int>(opcode))}, type));
  }
  return path.result();
}

Node* FunctionBuilder::truthy(Node* value) {
  if (value->isConstant() && value->type != Type(Type::kAny)) return g_.graph().bit(toBoolean(value->value()));
  if (g_.typeOf(value).is(Type::kBoolean)) return g_.equal(value, g_.constant(Value::boolean(true)));
  if (g_.typeOf(value).is(Type::kInt32)) return g_.hasBits(g_.pure(Op::UnboxInt32, {value}), -1);
  return g_.pure(Op::Truthy, {value}, hint() & (hint::kInt32 | hint::kString));
}

Node* FunctionBuilder::strictEqual(Node* left, Node* right) {
  if (left->isConstant()) std::swap(left, right);
  if (g_.typeOf(left).is(Type::kComparedByBits) || g_.typeOf(right).is(Type::kComparedByBits))
    return g_.equal(left, right);
  if (left->is(Op::TypeOf) && right->is(Op::TypeOf)) return g_.equal(left, right);
  String* text = constantString(right);
  if (text == nullptr) return g_.pure(Op::StrictEqual, {left, right}, hint() & hint::kTypes);
  if (String* other = constantString(left)) return g_.graph().bit(equal(other, text));
  if (left->is(Op::TypeOf)) return hasTypeName(g_, (*left)[0], text);
  if (left->is(Op::StringOfUnit))
    return text->length == 1 ? g_.equal((*left)[0], g_.int32(text->at(0))) : g_.graph().bit(false);
  return g_.pure(Op::EqualsAtom, {g_.pure(Op::AtomKey, {left}), left},
                 g_.cell(atomize(text))->payload | int64_t{text->length} << 32);
}

/// Where that is all that `==` does: for two objects, two symbols, which have the same hint, or a nullish value.
void FunctionBuilder::compareIdentities(Node* left, Node* right, bool sawOddball, FastPath& path) {
  // With a constant on each edge, a test of the result is skipped.
  const auto finishWith = [&](Node* condition) {
    Label equal;
    g_.jumpIf(condition, equal);
    path.finish(g_.constant(Value::boolean(false)));
    g_.bind(equal);
    path.finish(g_.constant(Value::boolean(true)));
  };
  for (const auto& [one, other] : {std::pair(right, left), std::pair(left, right)}) {
    if (!sawOddball) break;
    Label present;
    g_.jumpUnless(g_.isType(one, Type::kNullish), present);
    finishWith(g_.isType(other, Type::kNullish));
    g_.bind(present);
  }
  for (const unsigned kinds : {Type::kObject, Type::kSymbol}) {
    Label other;
    for (Node* side : {left, right}) g_.jumpUnless(g_.isType(side, kinds), other, Likelihood::Expected);
    finishWith(g_.equal(left, right));
    g_.bind(other);
  }
  path.fail(ExitReason::WrongType, Likelihood::Expected);
}

Node* FunctionBuilder::looselyEqual(Node* left, Node* right, uint8_t seen) {
  // No object has met a primitive, so no JavaScript has run. A jump has no hint to say that this failed.
  const bool isTrusted =
      g_.compilation.request.function->generation < 2 &&
      (isOnly(seen, hint::kObject | hint::kOddball) || isOnly(seen, hint::kTypes & ~(hint::kObject | hint::kOther)));
  if (isOnly(seen, hint::kObject) && g_.compilation.request.function->generation == 0 && mayExit()) {
    for (Node* side : {left, right}) g_.checkType(side, Type::kObject);
    return g_.equal(left, right);
  }
  FastPath path(g_, isTrusted && mayExit());
  if (isTrusted && isOnly(seen, kNumberHints | hint::kOddball)) {
    const bool isBoolean = isOnly(seen, hint::kOddball);
    for (Node* side : {left, right}) {
      path.require(isBoolean ? g_.isType(side, Type::kBoolean) : g_.negate(g_.isType(side, Type::kNullish)),
                   ExitReason::WrongType, Likelihood::Expected);
    }
    Node* first = isBoolean ? left : g_.checkNumber(left, true);
    path.finish(
        g_.box(isBoolean ? g_.equal(left, right) : g_.pure(Op::Float64Equal, {first, g_.checkNumber(right, true)})));
  } else if ((seen & hint::kString) != 0) {
    for (Node* side : {left, right}) {
      path.require(g_.isType(side, Type::kString), ExitReason::WrongType,
                   isOnly(seen, hint::kString) ? Likelihood::Rare : Likelihood::Even);
    }
    if (g_.isReachable()) path.finish(g_.box(strictEqual(left, right)));
  } else {
    compareIdentities(left, right, (seen & hint::kOddball) != 0, path);
  }
  if (path.enterSlowPath()) {
    const Nodes operands{left, right, g_.int32(static_cast<int>(Relation::Equal))};
    path.finish(isTrusted ? g_.tryPure(Helper::looseEqual, {left, right}, ExitReason::WrongType)
                          : tryOrCall(Helper::looseEqual, {left, right}, Helper::relation, operands));
  }
  return g_.equal(path.result(), g_.constant(Value::boolean(true)));
}

Node* FunctionBuilder::relation(Relation which, Node* left, Node* right) {
  const uint8_t seen = effectiveHint(hint(), maySpeculate(), g_.typeOf(left) | g_.typeOf(right));
  const bool isEquality = which <= Relation::StrictEqual;
  const bool isReversed = which >= Relation::Greater;
  const bool includesEqual = which == Relation::LessEqual || which == Relation::GreaterEqual;
  const auto compareNumbers = [&](Node* first, Node* second) {
    if (isReversed) std::swap(first, second);
    return g_.pure(isEquality      ? Op::Float64Equal
                   : includesEqual ? Op::Float64LessEqual
                                   : Op::Float64Less,
                   {first, second});
  };
  const Type both = g_.typeOf(left) & g_.typeOf(right);
  if (isOnly(seen, kNumberHints | (isEquality ? 0 : hint::kOddball)) &&
      (!isEquality || both.maybe(Type::kNumber) || left->is(Op::BoxFloat64) || right->is(Op::BoxFloat64))) {
    Node* first = numberAsSeen(g_, left, seen);
    return compareNumbers(first, numberAsSeen(g_, right, seen));
  }
  if (which == Relation::StrictEqual) return strictEqual(left, right);
  if (isEquality && (seen & hint::kTypes) != 0 && !isOnly(seen, hint::kOther)) return looselyEqual(left, right, seen);
  // A jump has no hint to say that this failed.
  const bool sawBigInts = isOnly(seen, hint::kOther) && g_.compilation.request.function->generation < 2;
  if (sawBigInts || isOnly(seen, hint::kString)) {
    for (Node* side : {left, right})
      g_.checkType(side, sawBigInts ? Type::kBigInt : Type::kString,
                   sawBigInts ? ExitReason::WrongType : ExitReason::NotString);
    if (isEquality) return strictEqual(left, right);
    Node* order = g_.callPure(sawBigInts ? Helper::compareBigInts : Helper::compareStrings, {left, right});
    return compareNumbers(g_.pure(Op::Int32ToFloat64, {order}), g_.graph().float64(0));
  }
  Node* outcome = callHelper(Helper::relation, {left, right, g_.int32(static_cast<int>(which))});
  return g_.equal(outcome, g_.constant(Value::boolean(true)));
}

Node* FunctionBuilder::typeName(Node* value) {
  for (const TypeName& name : kTypeNames) {
    if (g_.typeOf(value).is(name.kinds)) return g_.constant(atomize(String::fromLatin1(name.text)));
  }
  return g_.pure(Op::TypeOf, {value});
}

Node* FunctionBuilder::isFastArray(Node* value) {
  FastPath path(g_, false);
  if (g_.assume(Protector::ArrayIteration)) {
    path.require(g_.isType(value, Type::kObjectOrOddball), ExitReason::WrongType);
    path.require(g_.equal(g_.load(value, fields::kMap), g_.cell(&*roots().arrayMap)), ExitReason::WrongMap);
    path.require(g_.equal(g_.load(value, fields::kPrototype), g_.cell(intrinsic(Intrinsic::ArrayPrototype))),
                 ExitReason::WrongMap);
    path.finish(g_.graph().bit(true));
    if (path.enterSlowPath()) path.finish(g_.callPure(Helper::isFastArray, {value}));
    Node* outcome = path.result();
    return outcome->rep == Rep::Bit ? outcome : g_.graph().bit(false);
  }
  return g_.graph().bit(false);
}

Node* FunctionBuilder::testType(Node* value, TypeTest test) {
  switch (test) {
    case TypeTest::Undefined: return g_.equal(value, g_.undefined());
    case TypeTest::Null: return g_.equal(value, g_.constant(Value::null()));
    case TypeTest::Hole: return g_.isHole(value);
    case TypeTest::Nullish: return g_.isType(value, Type::kNullish);
    case TypeTest::Boolean: return g_.isType(value, Type::kBoolean);
    case TypeTest::Number: return g_.isType(value, Type::kNumber);
    case TypeTest::String: return g_.isType(value, Type::kString);
    case TypeTest::Symbol: return g_.isType(value, Type::kSymbol);
    case TypeTest::BigInt: return g_.isType(value, Type::kBigInt);
    case TypeTest::Callable: return g_.isType(value, Type::kFunction);
    case TypeTest::Object: return g_.isType(value, Type::kObject);
    case TypeTest::TypeofObject: return g_.isType(value, Type::kNull | Type::kArray | Type::kOtherObject);
    case TypeTest::FastArray: return isFastArray(value);
  }
  UNREACHABLE();
}

Node* FunctionBuilder::instanceOf(Node* value, Node* target) {
  const bool wasPlain = (hint() & hint::kOther) == 0 && maySpeculate();
  if (wasPlain && g_.assume(Protector::NoExoticPrototypes)) {
    FastPath path(g_, mayExit());
    auto* known =
        static_cast<Function*>(knownTarget(target) != nullptr ? GraphBuilder::constantObject(target) : nullptr);
    constexpr uint32_t kFrequentCalls = 200;
    const bool isFrequent = !isAheadOfTime() || loopDepth_ > 0 || code_->caches->calls >= kFrequentCalls;
    if (known != nullptr && isFrequent && !g_.isCold() && known->objectClass() == ObjectClass::Function &&
        known->code->isConstructor() && known->prototypeProperty.isObject() && !overridesHasInstance(known)) {
      // Each function on the way to Function.prototype must still lack its own Symbol.hasInstance.
      for (Object* link = known;
           link != nullptr && link->isCallable() && link != intrinsic(Intrinsic::FunctionPrototype);
           link = link->prototype.get()) {
        if (g_.assumeUnchanged(static_cast<Function*>(link))) continue;
        path.require(g_.negate(g_.hasBits(g_.load(g_.cell(&*static_cast<Function*>(link)->code), fields::kCodeFlags),
                                          FunctionCode::kHasInstanceOverridden)),
                     ExitReason::NotPlainAccess);
        path.require(g_.equal(g_.load(g_.cell(link), fields::kPrototype), g_.cell(link->prototype.get())),
                     ExitReason::NotPlainAccess);
      }
      Node* prototype = g_.constant(known->prototypeProperty);
      if (known->code->functionKind == FunctionKind::Normal && !g_.assumeUnchanged(known))
        path.require(g_.equal(g_.load(target, fields::kFunctionPrototype), prototype), ExitReason::WrongValue);
      Label other;
      g_.jumpUnless(g_.isType(value, Type::kObjectOrOddball), other);
      Node* first = g_.load(value, fields::kPrototype);
      Label further;
      g_.jumpUnless(g_.equal(first, prototype), further);
      path.finish(g_.constant(Value::boolean(true)));
      g_.bind(further);
      // A proxy has no prototype of its own.
      path.require(g_.negate(g_.hasBits(g_.load(g_.load(value, fields::kMap), fields::kMapFlags),
                                        Map::kExoticNames | Map::kExoticChain)),
                   ExitReason::NotPlainAccess);
      path.finish(g_.box(g_.effect(Op::IsInChain, {first, prototype}, Type::kBoolean)));
      g_.bind(other);
      path.finish(g_.constant(Value::boolean(false)));
      path.enterSlowPath();
    }
    if (g_.isReachable()) path.finish(g_.tryPure(Helper::inheritsFrom, {value, target}, ExitReason::NotPlainAccess));
    return path.result();
  }
  return callHelper(Helper::testInstance, {value, target});
}

void FunctionBuilder::coerceThis() {
  Node* value = registers_[kThisRegister];
  if (hint() == 0 && maySpeculate() && code_->caches->calls != 0 && g_.typeOf(value).maybe(Type::kObject))
    return g_.checkType(value, Type::kObject);
  Label done;
  g_.jumpIf(g_.isType(value, Type::kObject), done, hint() == 0 ? Likelihood::Usual : Likelihood::Even, {&value, 1});
  g_.jump(done, g_.typeOf(value).is(Type::kNullish) ? g_.constant(&*realm()->globalThis)
                                                    : g_.callPure(Helper::coerceThis, {value}));
  registers_[kThisRegister] = g_.bindValue(done);
}

}  // namespace jsnap::compiler
