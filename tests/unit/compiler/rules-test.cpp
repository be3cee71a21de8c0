// The typer's rules and the folds, as properties of seeded random expressions.
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "compiler/passes/passes.h"
#include "compiler/types/rules.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/math-functions.h"
#include "snapshot/base-snapshot.h"
#include "tests/unit/compiler/evaluator.h"

namespace jsnap::compiler {
namespace {

constexpr int32_t kIntegers[] = {0, 1, -1, 2, 4, 7, 31, 32, 33, 255, 256, -256, 65535, 1 << 30, INT32_MAX, INT32_MIN};
constexpr double kDoubles[] = {-0.0, 0.5, -1.5, 0x1p31, 0x1p32, 0x1p53, 0x1p1023, 0x1p-1074, INFINITY, -INFINITY, NAN};
constexpr unsigned kKinds[] = {Type::kInt32, Type::kNumber, Type::kBoolean, Type::kNullish};
constexpr unsigned kDoubleKinds[] = {Type::kPlainDouble, Type::kMinusZero, Type::kNaN};
constexpr int kRounds = 4000;

std::vector<Op> testedOperators() {
  constexpr std::pair<Op, Op> kRuns[] = {
      {Op::Int32Add, Op::Int32LeadingZeros}, {Op::Float64Add, Op::BoxBit},   {Op::UnboxInt32, Op::UnboxInt32},
      {Op::TypeOf, Op::Float64LessEqual},    {Op::HasBits, Op::StrictEqual}, {Op::CheckedAdd, Op::CheckedNumber},
  };
  std::vector<Op> operators;
  for (const auto& [first, last] : kRuns) {
    for (auto op = static_cast<unsigned>(first); op <= static_cast<unsigned>(last); op++)
      operators.push_back(static_cast<Op>(op));
  }
  return operators;
}

bool includes(Type outer, Type inner) { return (outer | inner) == outer; }

bool isSame(std::optional<Value> one, std::optional<Value> other) {
  return one == other || (one && other && one->isString() && strictlyEqual(*one, *other));
}

class Rules : public testing::TestWithParam<Op> {
 protected:
  static void SetUpTestSuite() { startFromBaseSnapshot(); }

  template <class List>
  auto pick(const List& list) {
    return list[random_() % std::size(list)];
  }
  bool oneIn(unsigned count) { return random_() % count == 0; }

  int32_t integer() {
    const auto bits = static_cast<uint32_t>(random_());
    if (oneIn(4)) return static_cast<int32_t>(bits) >> random_() % 32;
    return static_cast<int32_t>(pick(kIntegers) + (oneIn(3) ? bits % 3 - 1 : 0));
  }

  Type widened(Type type, Rep rep) {
    const int32_t bound = integer();
    if (rep == Rep::Bit || oneIn(3)) return type;
    if (rep == Rep::Int32 || oneIn(2)) return type | Type::range(bound, bound);
    const Type wider = type | pick(kDoubleKinds);
    return rep == Rep::Float64 ? floatTypeOf(wider) : wider;
  }

  Node* leaf(Rep rep) {
    if (counter_ != nullptr && counter_->rep == rep && oneIn(2)) return counter_;
    const bool isConstant = counter_ != nullptr || oneIn(3);
    if (rep == Rep::Bit)
      return isConstant ? graph_.bit(oneIn(2)) : variable(graph_, rep, Type::kBoolean, Value::boolean(oneIn(2)));
    Value value = rep == Rep::Int32 || oneIn(2) ? Value::int32(integer()) : Value::number(pick(kDoubles));
    if (rep == Rep::Tagged && oneIn(2)) value = Value::fromBits(random_() % Value::kHole);
    Node* constant = rep == Rep::Int32     ? graph_.int32(value.asInt32())
                     : rep == Rep::Float64 ? graph_.float64(value.asNumber())
                                           : graph_.constant(value);
    if (isConstant) return constant;
    const Type others = rep == Rep::Tagged && oneIn(2) ? Type(pick(kKinds)) : Type();
    return variable(graph_, rep, widened(widened(constant->type, rep), rep) | others, value);
  }

  /// A folded expression that does not exit.
  Node* operand(Rep rep, unsigned depth) {
    while (depth > 0 && !oneIn(12)) {
      const Op op = pick(operators_);
      if (infoOf(op).output != rep) continue;
      Node* node = unfolded(op, depth - 1);
      if (!evaluate(node)) continue;
      Node* folded = fold(graph_, node);
      return folded != nullptr ? folded : node;
    }
    return leaf(rep);
  }

  int64_t payloadFor(Op op) {
    switch (op) {
      case Op::HasBits: return integer();
      case Op::IsType: return pick(kKinds);
      case Op::Float64Function: return static_cast<int64_t>(random_() % (static_cast<int>(MathFunction::trunc) + 1));
      case Op::CheckedNumber: return oneIn(2);
      default: return op == Op::BoxFloat64;
    }
  }

  Node* unfolded(Op op, unsigned depth) {
    NodeList inputs;
    const std::string_view letters = op == Op::HasBits ? "i" : op == Op::WordIsOneOf ? "t" : infoOf(op).inputs;
    for (const char letter : letters) {
      const Rep rep = letter == 'i'   ? Rep::Int32
                      : letter == 'f' ? Rep::Float64
                      : letter == 'b' ? Rep::Bit
                                      : Rep::Tagged;
      inputs.push_back(!inputs.empty() && inputs.back()->rep == rep && oneIn(10) ? inputs.back() : operand(rep, depth));
    }
    // Strings are compared by their bits only where they are known to be atoms.
    if (op == Op::WordEqual && evaluate(inputs[0])->isString()) return unfolded(op, depth);
    // The builder tests the tag first.
    if (op == Op::UnboxInt32 && !evaluate(inputs[0])->isInt32()) return unfolded(op, depth);
    if (op == Op::WordIsOneOf) {
      for (const Value choice : {Value::boolean(oneIn(2)), Value::int32(integer())})
        inputs.push_back(graph_.constant(choice));
    }
    if (op == Op::StringOfUnit)
      inputs[0] = graph_.pure(Op::Int32And, {inputs[0], graph_.int32(oneIn(2) ? 1 : UINT16_MAX)});
    Node* node = graph_.create(op, inputs, payloadFor(op));
    node->type = inferType(node);
    return node;
  }

  static std::string describe(const Node* node) {
    const std::optional<Value> value = evaluate(node);
    std::string text = std::string("(") + infoOf(node->op).name;
    for (const Node* input : node->inputs) text += " " + describe(input);
    const std::string result = !value              ? "exit"
                               : value->isNumber() ? std::to_string(value->asNumber())
                                                   : "oddball " + std::to_string(value->bits());
    return text + " = " + result + " : " + node->type.describe() + ")";
  }

  std::mt19937_64 random_{static_cast<uint64_t>(GetParam())};
  const std::vector<Op> operators_ = testedOperators();
  Graph graph_;
  Node* counter_ = nullptr;  // While set, the only variable.
};

TEST_P(Rules, TypeHoldsTheResult) {
  for (int round = 0; round < kRounds; round++) {
    const Node* node = unfolded(GetParam(), round % 2);
    const std::optional<Value> result = evaluate(node);
    ASSERT_TRUE(!result || contains(node->type, *result)) << describe(node);
  }
}

TEST_P(Rules, WiderInputsGiveNoNarrowerType) {
  for (int round = 0; round < kRounds; round++) {
    const Node* node = unfolded(GetParam(), 0);
    NodeList wider;
    for (const Node* input : node->inputs) {
      wider.push_back(variable(graph_, input->rep, widened(input->type, input->rep), *evaluate(input)));
    }
    Node* other = graph_.create(node->op, wider, node->payload);
    other->type = inferType(other);
    ASSERT_TRUE(includes(other->type, node->type)) << describe(node) << describe(other);
  }
}

TEST_P(Rules, FoldingKeepsResultsAndExits) {
  for (int round = 0; round < kRounds; round++) {
    Node* node = unfolded(GetParam(), round % 4);
    const Node* folded = fold(graph_, node);
    if (folded == nullptr) continue;
    ASSERT_TRUE(folded->rep == node->rep && isSame(evaluate(folded), evaluate(node)))
        << describe(node) << describe(folded);
  }
}

TEST_P(Rules, LoopPhiHoldsEveryTurn) {
  constexpr int kTurns = 40;
  const Rep rep = infoOf(GetParam()).output;
  for (int round = 0; round < kRounds / 10; round++) {
    counter_ = nullptr;
    Node* start = leaf(rep);
    if (!start->isConstant()) continue;
    // counter = phi(start, step(counter)). No fold may rely on the counter's type before it is inferred.
    counter_ = variable(graph_, rep, graph_.create(Op::Phi, {}, 0, rep)->type, *evaluate(start));
    Node* const inputs[] = {start, unfolded(GetParam(), round % 3)};
    counter_->inputs = graph_.copy(std::span<Node* const>(inputs));
    counter_->control = graph_.create(Op::Loop, {graph_.start, graph_.start});
    graph_.end = graph_.create(Op::End, {counter_});
    inferTypes(graph_);
    std::optional<Value> value = evaluate(start);
    for (int turn = 0; value && turn < kTurns; turn++, value = evaluate(inputs[1])) {
      ASSERT_TRUE(contains(counter_->type, *value)) << counter_->type.describe() << " in round " << round;
      counter_->payload = static_cast<int64_t>(value->bits());
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Operator, Rules, testing::ValuesIn(testedOperators()),
                         [](const testing::TestParamInfo<Op>& test) { return infoOf(test.param).name; });

TEST(Typer, AnAdditionThatCannotWrapKeepsItsLowerBound) {
  Graph graph;
  Node* counter = variable(graph, Rep::Int32, Type::range(0, INT32_MAX), Value::int32(0));
  EXPECT_EQ(graph.pure(Op::Int32Add, {counter, graph.int32(1)}, true)->type, Type::range(1, INT32_MAX));
  EXPECT_EQ(graph.pure(Op::Int32Add, {counter, graph.int32(1)})->type, Type(Type::kInt32));
}

}  // namespace
}  // namespace jsnap::compiler
