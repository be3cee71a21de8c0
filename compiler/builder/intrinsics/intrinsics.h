// Natives that have a fast path in the graph. Where its conditions fail, the native is called.
#pragma once

#include "compiler/builder/function-builder.h"

namespace jsnap::compiler {

/// One call. Each method of a family below this builds its fast path and gives its result, or gives null before
/// building anything.
struct Intrinsics {
  FunctionBuilder& f;
  GraphBuilder& g;
  const CallSite& site;
  FastPath& path;
  uint8_t seen;

  Node* argument(size_t index) const { return site.argument(index, g.undefined()); }
  bool sawOnlyInt32() const { return (seen & hint::kArgumentNotInt32) == 0; }
  bool sawOnlyNumbers() const { return (seen & hint::kArgumentNotNumber) == 0; }
  bool gaveOnlyInt32() const { return (seen & hint::kResultTypes) == hint::kInt32; }

  /// It takes -0 for 0.
  Node* int32Argument(size_t index) const { return f.indexOf(argument(index), path); }
  Node* numberArgument(size_t index) const {
    if (!path.exits()) path.require(g.isType(argument(index), Type::kNumber), ExitReason::NotNumber);
    return g.checkNumber(argument(index));
  }
  Node* wrappedArgument(size_t index) const {
    return sawOnlyInt32() ? int32Argument(index) : g.pure(Op::WrapFloat64, {numberArgument(index)});
  }

  /// For a condition whose failure no feedback would record, so that it must not be an exit.
  void expect(Node* condition) const { path.require(condition, ExitReason::WrongValue, Likelihood::Expected); }
  /// Gives this result where the condition holds, and goes on elsewhere.
  void finishIf(Node* condition, Value result) const {
    Label other;
    g.jumpIf(g.negate(condition), other);
    path.finish(g.constant(result));
    g.bind(other);
  }
  /// The value is an object or an oddball.
  Node* hasClass(Node* value, ObjectClass wanted) const {
    return g.equal(g.load(g.load(value, fields::kMap), fields::kMapClass), g.int32(static_cast<int>(wanted)));
  }
  void expectClass(Node* value, ObjectClass wanted) const {
    expect(g.isType(value, Type::kObject));
    expect(hasClass(value, wanted));
  }
};

struct IntrinsicRow {
  std::string_view path;
  Node* (*build)(const Intrinsics& call);
};

template <auto kMethod>
Node* buildBy(const Intrinsics& call) {
  const auto apply = [&]<class Family>(Node* (Family::*method)() const) { return (Family{call}.*method)(); };
  return apply(kMethod);
}

std::span<const IntrinsicRow> arrayIntrinsics();
std::span<const IntrinsicRow> binaryIntrinsics();
std::span<const IntrinsicRow> numberIntrinsics();
std::span<const IntrinsicRow> objectIntrinsics();
std::span<const IntrinsicRow> stringIntrinsics();

}  // namespace jsnap::compiler
