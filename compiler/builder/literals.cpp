// Objects, arrays, closures and arguments, allocated inline so that escape analysis sees them.
#include "compiler/builder/function-builder.h"
#include "runtime/interpreter/operations.h"

namespace jsnap::compiler {
namespace {

constexpr size_t kMaxInlineElements = (kMaxInlineAllocation - sizeof(Elements)) / sizeof(Value);
constexpr size_t kMaxCopiedElements = 14;

}  // namespace

Node* FunctionBuilder::allocateObject(Map* map, Node* prototype, Type type) {
  Node* object = g_.allocate(map->instanceSize, type);
  g_.initialize(object, fields::kMap, g_.cell(map));
  g_.initialize(object, fields::kPrototype, prototype);
  return object;
}

Node* FunctionBuilder::createSlots(uint32_t count) {
  Node* slots = g_.allocate(sizeof(ValueArray) + count * sizeof(Value), Type::kAny);
  g_.initialize(slots, fields::kHeader, g_.int32(Cell::headerFor(CellKind::ValueArray)));
  g_.initialize(slots, fields::kListLength, g_.int32(count));
  return slots;
}

Node* FunctionBuilder::createObject() {
  auto* names = constantAt(1).as<ValueArray>();
  Node* object = allocateObject(literalMap(cacheAt(2), names, operand(3)),
                                g_.cell(intrinsic(Intrinsic::ObjectPrototype)), Type::kOtherObject);
  const NodeList values = listInputs();
  for (uint32_t i = 0; i < values.size(); i++)
    g_.initialize(object, fields::inlineSlot(i, names->at(i).payload()), values[i]);
  return object;
}

Node* FunctionBuilder::createElements(std::span<Node* const> values, size_t leastCapacity) {
  const size_t capacity = std::max((values.size() + 1) & ~size_t{1}, leastCapacity);
  if (capacity == 0) return g_.graph().word(0);
  Node* elements = g_.allocate(sizeof(Elements) + capacity * sizeof(Value), Type::kAny);
  g_.initialize(elements, fields::kHeader, g_.int32(Cell::headerFor(CellKind::Elements)));
  g_.initialize(elements, fields::kElementsLength, g_.int32(std::ssize(values)));
  g_.initialize(elements, fields::kElementsCapacity, g_.int32(static_cast<int64_t>(capacity)));
  for (uint32_t i = 0; i < values.size(); i++) g_.initialize(elements, fields::element(i), values[i]);
  return elements;
}

Node* FunctionBuilder::createArray(std::span<Node* const> values) {
  const std::span<Node* const> inlined = values.first(std::min(values.size(), kMaxInlineElements));
  Node* elements = createElements(inlined);
  Node* array = allocateObject(&*roots().arrayMap, g_.cell(intrinsic(Intrinsic::ArrayPrototype)), Type::kArray);
  g_.initialize(array, fields::kElementStore, elements);
  const auto isHole = [](const Node* value) { return value->isConstant() && value->type.maybe(Type::kHole); };
  if (std::ranges::none_of(values, isHole)) g_.rememberList({array, elements}, {values.begin(), values.end()});
  for (Node* value : values.subspan(inlined.size())) g_.callPure(Helper::appendValue, {array, value});
  return array;
}

/// `Array(length)`.
Node* FunctionBuilder::createHoles(const CallSite& site, const FunctionCode* native) {
  Node* length = site.arguments[0];
  if (length->isConstant() && length->type.is(Type::kInt32) &&
      static_cast<uint32_t>(length->int32()) <= kMaxCopiedElements)
    return createArray(NodeList(length->int32(), g_.constant(Value::hole())));
  FastPath path(g_, mayExit() && g_.compilation.request.function->generation < 2);
  Node* array = g_.callPure(Helper::newHoles, {length});
  path.require(g_.negate(g_.isHole(array)), ExitReason::NotInt32);
  g_.remember(array, fields::kMap, g_.cell(&*roots().arrayMap));
  path.finish(array);
  if (path.enterSlowPath()) path.finish(callNative(site, native));
  return path.result();
}

Node* FunctionBuilder::createArrayFrom(ValueArray* values) {
  if (values->length > kMaxCopiedElements) return g_.callPure(Helper::newArray, {g_.cell(values)});
  NodeList constants;
  for (const Value value : values->span()) constants.push_back(g_.constant(value));
  return createArray(constants);
}

void FunctionBuilder::appendElement(Node* array, Node* value) {
  Label hasRoom;
  Node* elements = g_.load(array, fields::kElementStore);
  Node* length = g_.load(elements, fields::kElementsLength);
  g_.jumpIf(g_.pure(Op::Int32Less, {length, g_.load(elements, fields::kElementsCapacity)}), hasRoom, Likelihood::Usual,
            {&elements, 1});
  if (!isAheadOfTime() && g_.mayBeThorough()) {
    Label isUsed;
    g_.jumpIf(g_.hasBits(elements, -1), isUsed);
    g_.jumpUnless(g_.equal(g_.load(array, fields::kMap), g_.cell(&*roots().arrayMap)), isUsed);
    Node* first = createElements({}, kFirstCapacity);
    g_.store(array, fields::kElementStore, first);
    g_.jump(hasRoom, first);
    g_.bind(isUsed);
  }
  g_.tryPure(Helper::growElements, {array}, ExitReason::TooLong);
  g_.jump(hasRoom, g_.load(array, fields::kElementStore));
  elements = g_.bindValue(hasRoom);
  g_.storeIndexed(elements, length, fields::element(), value);
  g_.store(elements, fields::kElementsLength, g_.add(length, 1));
}

Node* FunctionBuilder::allocateFunction(Map* map, Node* prototype, FunctionCode* code, Node* context) {
  Node* function = allocateObject(map, prototype, Type::kFunction);
  g_.initialize(function, fields::kFunctionCode, g_.cell(code));
  g_.initialize(function, fields::kFunctionContext, context);
  g_.initialize(function, fields::kFunctionPrototype, g_.constant(Value::hole()));
  return function;
}

Node* FunctionBuilder::createClosure() {
  auto* code = constantAt(1).as<FunctionCode>();
  const Function* model = Function::create(code, nullptr);
  return allocateFunction(model->map(), g_.cell(&*model->prototype), code, g_.payload(input(2)));
}

Node* FunctionBuilder::argumentCount() {
  return caller_ != nullptr ? g_.int32(std::ssize(arguments_))
                            : g_.pure(Op::Int32And, {g_.pure(Op::WordLow, {arguments_[1]}), g_.int32(INT32_MAX)});
}

Node* FunctionBuilder::getArgument() {
  Node* key = input(1);
  FastPath path(g_, caller_ != nullptr);
  path.require(g_.isType(key, Type::kInt32), ExitReason::NotInt32);
  Node* index = g_.pure(Op::UnboxInt32, {key});
  Label absent;
  if (caller_ != nullptr) {
    for (size_t i = 0; i < arguments_.size(); i++) {
      Label other;
      g_.jumpUnless(g_.equal(index, g_.int32(static_cast<int64_t>(i))), other);
      path.finish(arguments_[i]);
      g_.bind(other);
    }
  } else {
    g_.jumpUnless(g_.pure(Op::Uint32Less, {index, argumentCount()}), absent);
    path.finish(g_.loadIndexed(arguments_[0], index, fields::stackValue(0, fields::kProgramValue)));
    g_.bind(absent);
  }
  path.require(g_.negate(g_.pure(Op::Int32Less, {index, g_.int32(0)})), ExitReason::OutOfBounds);
  if (!assumePlainPrototypes()) path.fail(ExitReason::OutOfBounds);
  path.finish(g_.undefined());
  if (path.enterSlowPath()) path.finish(callHelper(Helper::getArgument, {arguments_[0], arguments_[1], key}));
  return path.result();
}

Node* FunctionBuilder::createRest() {
  if (caller_ == nullptr) return g_.callPure(Helper::newRest, {arguments_[0], arguments_[1], g_.int32(operand(1))});
  return createArray(std::span(arguments_).subspan(std::min<size_t>(operand(1), arguments_.size())));
}

Node* FunctionBuilder::createArguments() {
  if (caller_ == nullptr) return g_.callPure(Helper::newArguments, {arguments_[0], arguments_[1]});
  // An empty one shows the layout.
  const Value window[] = {Function::create(code_, nullptr), Value::undefined()};
  Object* model = jsnap::createArguments({window + kFirstParameterRegister, 0});
  Node* const values[] = {g_.constant(Value::number(arguments_.size())),
                          code_->isStrict() ? g_.constant(model->slot(1)) : registers_[kCalleeRegister],
                          g_.constant(model->slot(2))};
  Node* slots = createSlots(std::size(values));
  for (uint32_t i = 0; i < std::size(values); i++)
    g_.initialize(slots, fields::outOfLineSlot(i, offsetOf(model->map()->keyAt(i))), values[i]);
  Node* elements = createElements(arguments_);
  Node* object = allocateObject(model->map(), g_.cell(&*model->prototype), Type::kOtherObject);
  g_.initialize(object, fields::kPropertyStore, slots);
  g_.initialize(object, fields::kElementStore, elements);
  g_.rememberList({object, elements, slots}, arguments_);
  return object;
}

}  // namespace jsnap::compiler
