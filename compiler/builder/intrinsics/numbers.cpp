// Math, Number and BigInt.
#include "compiler/builder/bigints.h"
#include "compiler/builder/intrinsics/intrinsics.h"
#include "runtime/objects/math-functions.h"

namespace jsnap::compiler {

struct NumberIntrinsics : Intrinsics {
  Node* exactInt32Argument(size_t index) const {
    path.require(g.isType(argument(index), Type::kInt32), ExitReason::NotInt32);
    return g.pure(Op::UnboxInt32, {argument(index)});
  }
  Node* narrowed(Node* number) const {
    return gaveOnlyInt32() && path.exits() ? g.checked(Op::CheckedExactInt32, {number}, ExitReason::NotInt32) : number;
  }

  template <Op kOp>
  Node* floatFunction() const {
    return sawOnlyNumbers() ? g.pure(kOp, {numberArgument(0)}) : nullptr;
  }
  template <Op kOp>
  Node* rounding() const {
    return sawOnlyNumbers() ? narrowed(g.pure(kOp, {numberArgument(0)})) : nullptr;
  }
  template <MathFunction kFunction>
  Node* mathFunction() const {
    return sawOnlyNumbers() ? g.pure(Op::Float64Function, {numberArgument(0)}, static_cast<int>(kFunction)) : nullptr;
  }

  Node* round() const {
    if (!sawOnlyNumbers()) return nullptr;
    Node* number = numberArgument(0);
    Node* above = g.pure(Op::Float64Ceil, {number});
    Label done;
    g.jumpIf(g.pure(Op::Float64LessEqual, {g.pure(Op::Float64Subtract, {above, g.graph().float64(0.5)}), number}), done,
             Likelihood::Even, {&above, 1});
    g.jump(done, g.pure(Op::Float64Subtract, {above, g.graph().float64(1)}));
    const NodeList merged = g.bind(done);
    return merged.empty() ? above : narrowed(merged[0]);
  }
  Node* abs() const {
    if (!sawOnlyInt32() || !gaveOnlyInt32()) return floatFunction<Op::Float64Abs>();
    Node* value = int32Argument(0);
    path.require(g.negate(g.equal(value, g.int32(INT32_MIN))), ExitReason::Overflow);
    return g.pure(Op::Select,
                  {g.pure(Op::Int32Less, {value, g.int32(0)}), g.pure(Op::Int32Subtract, {g.int32(0), value}), value});
  }
  template <Op kOp>
  Node* extreme() const {
    if (site.arguments.empty() || !sawOnlyNumbers()) return nullptr;
    Node* result = nullptr;
    for (size_t i = 0; i < site.arguments.size(); i++) {
      Node* number = sawOnlyInt32() ? g.pure(Op::Int32ToFloat64, {exactInt32Argument(i)}) : numberArgument(i);
      result = i == 0 ? number : g.pure(kOp, {result, number});
    }
    return result;
  }
  Node* sign() const {
    if (!sawOnlyInt32()) return sawOnlyNumbers() ? narrowed(mathFunction<MathFunction::sign>()) : nullptr;
    Node* value = exactInt32Argument(0);
    return g.pure(Op::Select, {g.pure(Op::Int32Less, {g.int32(0), value}), g.int32(1),
                               g.pure(Op::Int32ShiftRight, {value, g.int32(31)})});
  }
  Node* imul() const {
    if (!sawOnlyNumbers() || site.arguments.size() != 2) return nullptr;
    Node* first = wrappedArgument(0);
    return g.pure(Op::Int32Multiply, {first, wrappedArgument(1)});
  }
  Node* clz32() const { return sawOnlyNumbers() ? g.pure(Op::Int32LeadingZeros, {wrappedArgument(0)}) : nullptr; }
  Node* pow() const {
    if (!sawOnlyNumbers() || site.arguments.size() != 2) return nullptr;
    Node* base = numberArgument(0);
    return g.pure(Op::Float64Power, {base, numberArgument(1)});
  }

  Node* bigInt() const {
    if (!sawOnlyInt32() || site.arguments.empty()) return nullptr;
    return bigIntOfWord(g, g.pure(Op::Int32ToWord, {int32Argument(0)}), true);
  }
  template <bool kIsSigned>
  Node* wrapBigInt() const {
    constexpr int32_t kWordBits = 64;
    const Node* bits = argument(0);
    if (!bits->isConstant() || !bits->type.is(Type::kInt32) || bits->int32() <= 0 || bits->int32() > kWordBits)
      return nullptr;
    path.require(g.isType(argument(1), Type::kBigInt), ExitReason::WrongType);
    Node* unused = g.int32(kWordBits - bits->int32());
    Node* raised = g.pure(Op::WordShiftLeft, {lowWordOf(g, argument(1)), unused});
    return bigIntOfWord(g, g.pure(kIsSigned ? Op::WordShiftRight : Op::WordShiftRightUnsigned, {raised, unused}),
                        kIsSigned);
  }

  Node* number() const {
    if (site.arguments.empty() || !g.typeOf(argument(0)).is(Type::kNumber | Type::kBoolean)) return nullptr;
    if (!g.typeOf(argument(0)).is(Type::kBoolean)) return g.checkNumber(argument(0), true);
    return g.pure(Op::Select, {f.truthy(argument(0)), g.int32(1), g.int32(0)});
  }
  Node* parseInt() const { return site.arguments.size() == 1 && sawOnlyInt32() ? exactInt32Argument(0) : nullptr; }
};

std::span<const IntrinsicRow> numberIntrinsics() {
  using Family = NumberIntrinsics;
  static constexpr IntrinsicRow kRows[] = {
      {"BigInt", buildBy<&Family::bigInt>},
      {"BigInt.asIntN", buildBy<&Family::wrapBigInt<true>>},
      {"BigInt.asUintN", buildBy<&Family::wrapBigInt<false>>},
      {"Math.abs", buildBy<&Family::abs>},
      {"Math.atan", buildBy<&Family::mathFunction<MathFunction::atan>>},
      {"Math.ceil", buildBy<&Family::rounding<Op::Float64Ceil>>},
      {"Math.clz32", buildBy<&Family::clz32>},
      {"Math.cos", buildBy<&Family::mathFunction<MathFunction::cos>>},
      {"Math.exp", buildBy<&Family::mathFunction<MathFunction::exp>>},
      {"Math.floor", buildBy<&Family::rounding<Op::Float64Floor>>},
      {"Math.fround", buildBy<&Family::floatFunction<Op::Float64RoundToSingle>>},
      {"Math.imul", buildBy<&Family::imul>},
      {"Math.log", buildBy<&Family::mathFunction<MathFunction::log>>},
      {"Math.log10", buildBy<&Family::mathFunction<MathFunction::log10>>},
      {"Math.log2", buildBy<&Family::mathFunction<MathFunction::log2>>},
      {"Math.max", buildBy<&Family::extreme<Op::Float64Max>>},
      {"Math.min", buildBy<&Family::extreme<Op::Float64Min>>},
      {"Math.pow", buildBy<&Family::pow>},
      {"Math.round", buildBy<&Family::round>},
      {"Math.sign", buildBy<&Family::sign>},
      {"Math.sin", buildBy<&Family::mathFunction<MathFunction::sin>>},
      {"Math.sqrt", buildBy<&Family::floatFunction<Op::Float64Sqrt>>},
      {"Math.tan", buildBy<&Family::mathFunction<MathFunction::tan>>},
      {"Math.tanh", buildBy<&Family::mathFunction<MathFunction::tanh>>},
      {"Math.trunc", buildBy<&Family::rounding<Op::Float64Truncate>>},
      {"Number", buildBy<&Family::number>},
      {"parseInt", buildBy<&Family::parseInt>},
  };
  return kRows;
}

}  // namespace jsnap::compiler
