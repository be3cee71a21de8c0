// BigInts. Under BigInt.asUintN only the low 64 bits of sums, products and bitwise operators matter,
// so those are computed again on words, and the exact values go unused.
#include "compiler/builder/function-builder.h"

namespace jsnap::compiler {
namespace {

constexpr Field kLimbCount = fields::count(offsetof(BigInt, limbCount), kImmutable);
/// Zero has no limb, but its cell has zeros there.
constexpr Field kFirstLimb{sizeof(BigInt), lir::Storage::U64, Rep::Tagged, kImmutable};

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

bool isCallOf(const Node* node, Helper helper) {
  return node->is(Op::CallOptional) && node->detail<CallInfo>().helper == helper;
}

}  // namespace

Node* FunctionBuilder::bigIntArithmetic(Arithmetic op, Node* left, Node* right) {
  if ((hint() & hint::kTypes) != hint::kOther || !maySpeculate() || !wordOperatorOf(op)) return nullptr;
  g_.checkType(left, Type::kBigInt);
  g_.checkType(right, Type::kBigInt);
  return g_.tryOptional(Helper::bigIntArithmetic, {left, right, g_.int32(static_cast<int>(op))}, Type::kBigInt,
                        ExitReason::TooLong);
}

Node* FunctionBuilder::lowWordOf(Node* bigint, unsigned depth) {
  constexpr unsigned kMaxDepth = 6;
  if (isCallOf(bigint, Helper::bigIntOfInt32)) return g_.pure(Op::Int32ToWord, {(*bigint)[0]});
  if (isCallOf(bigint, Helper::bigIntArithmetic) && depth < kMaxDepth) {
    Node* left = lowWordOf((*bigint)[0], depth + 1);
    return g_.pure(*wordOperatorOf(static_cast<Arithmetic>((*bigint)[2]->int32())),
                   {left, lowWordOf((*bigint)[1], depth + 1)});
  }
  if (bigint->isConstant() && bigint->type.is(Type::kBigInt)) {
    BigInt* constant = bigint->value().asBigInt();
    const uint64_t magnitude = constant->isZero() ? 0 : constant->limbs()[0];
    return g_.graph().word(constant->has(BigInt::kNegative) ? -magnitude : magnitude);
  }
  Node* cell = g_.payload(bigint);
  Node* magnitude = g_.load(cell, kFirstLimb);
  Label done;
  g_.jumpIf(g_.negate(g_.hasBits(g_.load(cell, fields::kHeader), BigInt::kNegative)), done, Likelihood::Usual,
            {&magnitude, 1});
  g_.jump(done, g_.pure(Op::WordSubtract, {g_.graph().word(0), magnitude}));
  return g_.bindValue(done);
}

Node* FunctionBuilder::bigIntOfWord(Node* word) {
  Node* count = g_.pure(Op::Select, {g_.hasBits(word, -1), g_.int32(1), g_.int32(0)});
  Node* cell = g_.allocate(sizeof(BigInt) + sizeof(uint64_t), Type::kAny);
  g_.initialize(cell, fields::kHeader, g_.int32(Cell::headerFor(CellKind::BigInt)));
  g_.initialize(cell, kLimbCount, count);
  g_.initialize(cell, kFirstLimb, word);
  return g_.pure(Op::TagCell, {cell}, static_cast<int64_t>(Value::Tag::BigInt));
}

}  // namespace jsnap::compiler
