#include "compiler/builder/function-builder.h"
#include "runtime/base/options.h"
#include "runtime/bytecode/compile.h"

namespace jsnap::compiler {
namespace {

ListedFunction listFunction(FunctionCode* code, const BytecodeAnalysis& analysis) {
  ListedFunction listed{offsetOf(code), code->name ? code->name->toUtf8() : "", code->start};
  if (!options.printCode && options.printFlowGraph == nullptr && !options.traceTurbo) return listed;
  for (uint32_t offset = 0; offset < analysis.size(); offset += analysis.at(offset).size()) {
    const uint32_t position = sourcePositionAt(code, offset);
    const LineAndColumn place = locate(&*code->source, position);
    listed.places[offset] = {position, place.line, place.column};
  }
  Bytes* text = code->source->text.load();
  for (uint32_t i = code->start; i < code->end; i++)
    listed.text += code->source->has(Source::kWide) ? text->data<char16_t>()[i] : char16_t{text->data()[i]};
  return listed;
}

}  // namespace

void GraphBuilder::keep(Value value) {
  if (!keptBits_.insert(value.bits()).second) return;
  // Ahead of time nothing is collected, and garbage would stay in the snapshot.
  if (!compilation.request.aheadOfTime) kept_.push(value);
  compilation.constants.push_back(value);
}

Node* GraphBuilder::constant(Value value) {
  if (!value.isCell()) return graph().constant(value);
  keep(value);
  return graph().constant(Rep::Tagged, static_cast<int64_t>(value.bits()), Type::of(value));
}

Node* GraphBuilder::cell(const Cell* cell) {
  if (cell != nullptr && cell->kind() == CellKind::Object) return constant(static_cast<const Object*>(cell));
  if (cell != nullptr) keep(Value::internal(cell));
  return address(cell);
}

void GraphBuilder::assume(const Cell* holder, uint32_t part) {
  keep(Value::internal(holder));
  compilation.assumptions.push_back({part, offsetOf(holder)});
}

bool GraphBuilder::assume(Protector protector) {
  if (holds(protector)) compilation.assumptions.push_back({static_cast<uint32_t>(protector), 0});
  return holds(protector);
}

bool GraphBuilder::assumeUnchanged(const Function* constructor) {
  if (compilation.request.aheadOfTime || constructor->code->wasReshaped) return false;
  // At once, so that a change is seen while the worker compiles.
  constructor->code->header |= Assumption::kReliedOn;
  assume(&*constructor->code, 0);
  return true;
}

const BytecodeAnalysis& GraphBuilder::analyse(FunctionCode* code) {
  const auto [entry, isNew] = analyses_.try_emplace(code, code);
  if (isNew) {
    keep(Value::internal(code));
    if (compilation.isTraced) compilation.functions.push_back(listFunction(code, entry->second));
  }
  return entry->second;
}

Node* GraphBuilder::box(Node* value, bool narrows) {
  switch (value->rep) {
    case Rep::Int32: return pure(Op::BoxInt32, {value});
    case Rep::Float64: return pure(Op::BoxFloat64, {value}, narrows);
    case Rep::Bit: return pure(Op::BoxBit, {value});
    default: return value;
  }
}

Node* GraphBuilder::checkInt32(Node* value) {
  if (value->is(Op::BoxFloat64) && (*value)[0]->is(Op::Uint32ToFloat64)) {
    Node* bits = (*(*value)[0])[0];
    check(negate(pure(Op::Int32Less, {bits, int32(0)})), ExitReason::NotInt32);
    return bits;
  }
  if (value->is(Op::BoxFloat64)) return checked(Op::CheckedExactInt32, {(*value)[0]}, ExitReason::NotInt32);
  // The interpreter would have boxed a whole float as an int32, and so could never learn from an exit.
  const auto isFloat = [](const Node* input) { return input != nullptr && input->is(Op::BoxFloat64); };
  if (value->is(Op::Phi) && std::ranges::any_of(value->inputs, isFloat))
    return checked(Op::CheckedExactInt32, {checkNumber(value)}, ExitReason::NotInt32);
  checkType(value, Type::kInt32, ExitReason::NotInt32);
  return pure(Op::UnboxInt32, {value});
}

Node* GraphBuilder::checkNumber(Node* value, bool convertsOddballs) {
  if (typeOf(value).is(Type::kInt32)) return pure(Op::Int32ToFloat64, {pure(Op::UnboxInt32, {value})});
  Node* number = checked(Op::CheckedNumber, {value}, ExitReason::NotNumber, convertsOddballs);
  if (!convertsOddballs) facts().narrow(value, Type::kNumber);
  return number;
}

void FastPath::require(Node* condition, ExitReason reason, Likelihood failure) {
  if (exits_ && failure == Likelihood::Rare) return g_.check(condition, reason);
  g_.jumpUnless(condition, slow_, failure);
}

void buildGraph(Compilation& compilation) {
  GraphBuilder builder(compilation);
  FunctionBuilder function(builder, compilation.request.function, nullptr);
  builder.exchangeSource(&function);
  if (compilation.isLoop()) {
    function.buildLoop(compilation.request.loopOffset);
  } else {
    function.buildFunction();
  }
  builder.finish();
  compilation.kept = builder.keptValues();
}

}  // namespace jsnap::compiler
