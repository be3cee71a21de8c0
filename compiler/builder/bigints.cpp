#include "compiler/builder/bigints.h"

#include "runtime/objects/bigint-conversions.h"

namespace jsnap::compiler {
namespace {

constexpr int32_t kWordBits = 64;
constexpr Field kLimbCount = fields::count(offsetof(BigInt, limbCount), kImmutable);
/// Zero has no limb, but its cell has zeros there.
constexpr Field kFirstLimb{sizeof(BigInt), lir::Storage::U64, Rep::Tagged, kImmutable};

/// The operator that gives the low word of the result from those of the operands.
std::optional<Op> wordOperatorOf(Arithmetic op) {
  switch (op) {
    case Arithmetic::Add: return Op::WordAdd;
    case Arithmetic::Subtract: return Op::WordSubtract;
    case Arithmetic::Multiply: return Op::WordMultiply;
    case Arithmetic::BitAnd: return Op::WordAnd;
    case Arithmetic::BitOr: return Op::WordOr;
    case Arithmetic::BitXor: return Op::WordXor;
    default: return {};
  }
}

BigInt* constantBigInt(const Node* node) {
  return node->isConstant() && node->type.is(Type::kBigInt) ? node->value().asBigInt() : nullptr;
}

/// Whether it is known to lie in [0, 2^64).
bool isUnsignedWord(const GraphBuilder& builder, const Node* bigint) {
  if (const BigInt* constant = constantBigInt(bigint)) return constant->isUnsignedWord();
  const auto made = builder.bigIntWords.find(bigint);
  return made != builder.bigIntWords.end() && !made->second.isSigned;
}

Node* shiftCount(GraphBuilder& builder, const Node* bigint) {
  BigInt* constant = constantBigInt(bigint);
  const bool isSmall = constant != nullptr && constant->isUnsignedWord() && bigIntToUint64(constant) < kWordBits;
  return isSmall ? builder.int32(static_cast<int32_t>(bigIntToUint64(constant))) : nullptr;
}

Node* loadLowWord(GraphBuilder& builder, Node* cell) {
  Node* magnitude = builder.load(cell, kFirstLimb);
  Label done;
  builder.jumpIf(builder.negate(builder.hasBits(builder.load(cell, fields::kHeader), BigInt::kNegative)), done,
                 Likelihood::Usual, {&magnitude, 1});
  builder.jump(done, builder.pure(Op::WordSubtract, {builder.graph().word(0), magnitude}));
  return builder.bindValue(done);
}

Node* lowWordOf(GraphBuilder& builder, Node* bigint, unsigned depth) {
  constexpr unsigned kMaxDepth = 6;
  if (BigInt* constant = constantBigInt(bigint)) return builder.graph().word(bigIntToUint64(constant));
  if (const auto made = builder.bigIntWords.find(bigint); made != builder.bigIntWords.end()) return made->second.word;
  if (bigint->is(Op::CallOptional) && bigint->detail<CallInfo>().helper == Helper::bigIntArithmetic &&
      depth < kMaxDepth) {
    const auto op = static_cast<Arithmetic>((*bigint)[2]->int32());
    Node* left = lowWordOf(builder, (*bigint)[0], depth + 1);
    if (op == Arithmetic::ShiftLeft) return builder.pure(Op::WordShiftLeft, {left, shiftCount(builder, (*bigint)[1])});
    return builder.pure(*wordOperatorOf(op), {left, lowWordOf(builder, (*bigint)[1], depth + 1)});
  }
  return loadLowWord(builder, builder.payload(bigint));
}

Node* shiftWordRight(GraphBuilder& builder, Node* bigint, Node* count) {
  if (!isUnsignedWord(builder, bigint)) {
    Node* cell = builder.payload(bigint);
    builder.check(builder.pure(Op::Int32Less, {builder.load(cell, kLimbCount), builder.int32(2)}), ExitReason::TooLong);
    builder.check(builder.negate(builder.hasBits(builder.load(cell, fields::kHeader), BigInt::kNegative)),
                  ExitReason::TooLong);
  }
  return bigIntOfWord(builder, builder.pure(Op::WordShiftRightUnsigned, {lowWordOf(builder, bigint, 0), count}), false);
}

}  // namespace

Node* lowWordOf(GraphBuilder& builder, Node* bigint) { return lowWordOf(builder, bigint, 0); }

Node* bigIntOfWord(GraphBuilder& builder, Node* word, bool isSigned) {
  Node* header = builder.int32(Cell::headerFor(CellKind::BigInt));
  Node* magnitude = word;
  if (isSigned) {
    Node* sign = builder.pure(Op::WordShiftRight, {word, builder.int32(kWordBits - 1)});
    magnitude = builder.pure(Op::WordSubtract, {builder.pure(Op::WordXor, {word, sign}), sign});
    Node* flag = builder.pure(Op::Int32And, {builder.pure(Op::WordLow, {sign}), builder.int32(BigInt::kNegative)});
    header = builder.pure(Op::Int32Or, {flag, header});
  }
  Node* count = builder.pure(Op::Select, {builder.hasBits(word, -1), builder.int32(1), builder.int32(0)});
  Node* cell = builder.allocate(sizeof(BigInt) + sizeof(uint64_t), Type::kAny);
  builder.initialize(cell, fields::kHeader, header);
  builder.initialize(cell, kLimbCount, count);
  builder.initialize(cell, kFirstLimb, magnitude);
  Node* bigint = builder.pure(Op::TagCell, {cell}, static_cast<int64_t>(Value::Tag::BigInt));
  builder.bigIntWords[bigint] = {word, isSigned};
  return bigint;
}

Node* bigIntArithmetic(GraphBuilder& builder, Arithmetic op, Node* left, Node* right, bool leftWasWord) {
  if (op == Arithmetic::Exponentiate || op == Arithmetic::ShiftRightUnsigned) return nullptr;
  builder.checkType(left, Type::kBigInt);
  builder.checkType(right, Type::kBigInt);
  Node* count = shiftCount(builder, right);
  if (op == Arithmetic::ShiftRight && count != nullptr && (leftWasWord || isUnsignedWord(builder, left)))
    return shiftWordRight(builder, left, count);
  const int words = isUnsignedWord(builder, left) + isUnsignedWord(builder, right);
  if (op == Arithmetic::BitAnd ? words > 0 : words == 2 && (op == Arithmetic::BitOr || op == Arithmetic::BitXor)) {
    Node* first = lowWordOf(builder, left);
    return bigIntOfWord(builder, builder.pure(*wordOperatorOf(op), {first, lowWordOf(builder, right)}), false);
  }
  const Nodes operands{left, right, builder.int32(static_cast<int>(op))};
  // The others can throw for their operands' values, so they stay even if they are not used.
  const bool isOptional = wordOperatorOf(op) || (op == Arithmetic::ShiftLeft && count != nullptr);
  return isOptional ? builder.tryOptional(Helper::bigIntArithmetic, operands, ExitReason::TooLong)
                    : builder.tryPure(Helper::bigIntArithmetic, operands, ExitReason::TooLong);
}

}  // namespace jsnap::compiler
