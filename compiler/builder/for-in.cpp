// for-in: listing the keys, taking the next one, and loading by it.
#include "compiler/builder/function-builder.h"
#include "runtime/base/options.h"

namespace jsnap::compiler {
namespace {

/// This also shows that the loop's count cannot overflow.
Node* isInList(GraphBuilder& builder, Node* index, Node* keys) {
  return builder.pure(Op::Uint32Less,
                      {builder.pure(Op::UnboxInt32, {index}), builder.load(keys, fields::kEnumerationCount)});
}

Node* keyAt(GraphBuilder& builder, Node* keys, Node* position) {
  return builder.loadIndexed(builder.load(keys, fields::kEnumerationKeys), position, fields::kEnumeratedKey);
}

}  // namespace

Node* FunctionBuilder::forInKeys() {
  if (options.traceForIn) return callHelper(Helper::forInKeys, {input(1)});
  FastPath path(g_, false);
  if (mayExit() && !g_.isCold() && g_.assume(Protector::NoPrototypeElements)) {
    Node* object = input(1);
    Node* prototype = g_.cell(intrinsic(Intrinsic::ObjectPrototype));
    Node* keys = g_.load(g_.load(object, fields::kMap), fields::kMapEnumeration);
    path.require(g_.hasBits(keys, -1), ExitReason::WrongMap);
    path.require(g_.negate(g_.hasBits(g_.load(object, fields::kElementStore), -1)), ExitReason::WrongMap);
    path.require(g_.equal(g_.load(object, fields::kPrototype), prototype), ExitReason::WrongMap);
    path.require(g_.equal(g_.load(g_.load(prototype, fields::kPropertyStore), fields::kEnumerableCount), g_.int32(0)),
                 ExitReason::WrongMap);
    path.finish(g_.tagInternal(keys));
    path.enterSlowPath();
  }
  path.finish(tryOrCall(Helper::cachedKeys, {input(1)}, Helper::forInKeys, {input(1)}));
  return path.result();
}

/// Whether the keys are those of the object's map.
Node* FunctionBuilder::isEnumeratedBy(Node* object, Node* keys) {
  return g_.equal(g_.load(keys, fields::kEnumerationMap), g_.load(object, fields::kMap));
}

/// The key of a for-in in the form that is quickest to look up: an index as a number.
Node* FunctionBuilder::keyForLookup(Node* key) {
  const auto source = g_.enumerated.find(key);
  if (source == g_.enumerated.end()) return key;
  Node* lookups = g_.load(source->second.keys, fields::kEnumerationLookups);
  return g_.loadIndexed(lookups, source->second.position, fields::kEnumeratedLookup);
}

Node* FunctionBuilder::forInKey() {
  Node* object = input(1);
  Node* keys = g_.payload(input(2));
  Node* position = g_.pure(Op::UnboxInt32, {input(3)});
  // The jumps that follow tell the end from a deleted key from a key, so each case goes to its own place at once.
  const Instruction onKey = instruction_.next();
  const Instruction onEnd = onKey.next();
  const uint32_t onKeyOffset = offset_ + instruction_.size();
  CHECK(onKey.opcode() == Opcode::JumpIfType && onEnd.opcode() == Opcode::JumpIfType);
  const auto leave = [&](Node* condition, Likelihood likelihood, Node* result, uint32_t target) {
    Position rest = g_.moveTo(g_.branch(condition, likelihood));
    Node* before = std::exchange(registers_[operand(0)], result);
    jumpTo(target);
    registers_[operand(0)] = before;
    g_.moveTo(std::move(rest));
  };
  leave(g_.negate(isInList(g_, input(3), keys)), Likelihood::Even, g_.constant(Value::null()),
        jumpTarget(onEnd, onKeyOffset + onKey.size()));

  Node* key = keyAt(g_, keys, position);
  g_.enumerated[key] = {keys, position};
  FastPath path(g_, hint() == hint::kObject && mayExit());
  path.require(isEnumeratedBy(object, keys), ExitReason::WrongMap,
               (hint() & hint::kOther) == 0 ? Likelihood::Rare : Likelihood::Even);
  Node* unknown = g_.constant(Value::hole());
  path.finish(unknown);
  if (path.enterSlowPath()) {
    // Finding the value shows that the key is still there, and spares the body its own lookup.
    Label unsure;
    Node* lookedUp = keyForLookup(key);
    Node* value = g_.callPure(Helper::peekKeyed, {object, lookedUp});
    g_.jumpIf(g_.isHole(value), unsure, Likelihood::Expected);
    path.finish(value);
    g_.bind(unsure);
    Node* found = g_.callPure(Helper::hasAnywhere, {object, lookedUp});
    Label present;
    g_.jumpIf(g_.equal(found, g_.constant(Value::boolean(true))), present, Likelihood::Usual);
    Node* filtered = callHelper(Helper::forInKey, {object, key});
    leave(g_.equal(filtered, g_.undefined()), Likelihood::Even, g_.undefined(),
          onKeyOffset + onKey.size() + onEnd.size());
    g_.jump(present);
    g_.bind(present);
    path.finish(unknown);
  }
  Node* value = path.result();
  g_.enumerated[key] = {keys, position, object, value, g_.writeCount(), g_.loopCount};
  return key;
}

Node* FunctionBuilder::loadEnumerated() {
  Node* object = input(1);
  Node* keys = g_.payload(input(4));
  Node* position = g_.pure(Op::UnboxInt32, {input(5)});
  const Likelihood failure = hint() == 0 ? Likelihood::Rare : Likelihood::Even;
  FastPath path(g_, mayExit());
  path.require(g_.isType(object, Type::kObjectOrOddball), ExitReason::WrongType, failure);
  Node* map = g_.load(object, fields::kMap);
  path.require(isEnumeratedBy(object, keys), ExitReason::WrongMap, failure);
  const auto source = g_.enumerated.find(input(2));
  const bool isFromThisLoop =
      source != g_.enumerated.end() && source->second.keys == keys && source->second.position == position;
  if (!isFromThisLoop) {
    path.require(isInList(g_, input(5), keys), ExitReason::OutOfBounds, failure);
    path.require(g_.equal(keyAt(g_, keys, position), input(2)), ExitReason::WrongValue, failure);
  }
  Node* slot = g_.loadIndexed(g_.load(keys, fields::kEnumerationSlots), position, fields::kEnumeratedSlot);
  Node* inlined = g_.load(map, fields::kMapInlineSlots);
  Label outOfLine;
  g_.jumpUnless(g_.pure(Op::Int32Less, {slot, inlined}), outOfLine);
  path.finish(g_.loadIndexed(object, slot, fields::inlineSlot(0, 0)));
  g_.bind(outOfLine);
  path.finish(g_.loadIndexed(g_.load(object, fields::kPropertyStore), g_.pure(Op::Int32Subtract, {slot, inlined}),
                             fields::outOfLineSlot(0, 0)));
  if (!path.enterSlowPath()) return path.result();
  if (isFromThisLoop && source->second.object == object && source->second.writeCount == g_.writeCount() &&
      source->second.loopCount == g_.loopCount) {
    Label unknown;
    g_.jumpIf(g_.isHole(source->second.value), unknown, Likelihood::Expected);
    path.finish(source->second.value);
    g_.bind(unknown);
  }
  if (g_.isReachable()) path.finish(loadKeyed());
  return path.result();
}

}  // namespace jsnap::compiler
