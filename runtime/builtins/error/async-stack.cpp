// Awaiting costs nothing extra for this: all is read from the records and closures of promise.js,
// promises-combined.js and language-coroutines.js, by the names that they have there.
#include "runtime/builtins/error/async-stack.h"

#include "runtime/bytecode/instruction.h"
#include "runtime/bytecode/scope-info.h"
#include "runtime/objects/array.h"

namespace jsnap {
namespace {

/// Promises can wait for each other in a ring.
constexpr unsigned kMostPromises = 200;

Value field(Value record, PropertyKey key) { return record.isObject() ? peekOwn(record.asObject(), key) : Value(); }

/// Undefined unless it is a built-in closure that sees a variable of this name.
Value captured(Value closure, AtomLiteral name) {
  if (!isCallable(closure)) return {};
  auto* function = closure.as<Function>();
  if (!function->code->source || !function->code->source->has(Source::kSelfHosted)) return {};
  for (Context* context = function->context.get(); context != nullptr; context = context->parent.get()) {
    if (!context->scope->names) continue;
    if (const auto slot = bytecode::findSlot(&*context->scope, atom(name))) return context->slots()[*slot];
  }
  return {};
}

struct Awaiter {
  StackFrame frame;
  Value promise;
};

/// A coroutine starts by loading its frame. The next two registers hold its resume point, and its promise or its
/// async generator.
Awaiter describeCoroutine(Object* frame) {
  const std::span<const Value> registers = frame->elements->span().subspan(kFrameHeader);
  auto* function = registers[kCalleeRegister].as<Function>();
  Instruction first{function->code->bytecode.load()->data()};
  while (first.opcode() != Opcode::LoadNewTarget) first = first.next();
  const auto resumePoint = static_cast<uint32_t>(registers[first.operand(0) + 1].asNumber());
  Awaiter awaiter{{function, registers[kThisRegister], resumePoint, false}, registers[first.operand(0) + 2]};
  if (const Value queue = field(awaiter.promise, privateSlot(atom("$asyncGenerator"))); queue.isObject())
    awaiter.promise = field(field(queue, atom("first")), atom("promise"));
  return awaiter;
}

/// Who waits through this reaction, if that is a frame, and the promise that it will settle.
Awaiter follow(Value reaction) {
  const Value handler = field(reaction, atom("onFulfilled"));
  if (const Value frame = captured(handler, "awaitingFrame"); frame.isObject())
    return describeCoroutine(frame.asObject());
  if (const Value capability = captured(handler, "combined"); capability.isObject()) {
    const Value all = realm()->internal("$promiseAll");
    const auto index = static_cast<uint32_t>(captured(handler, "index").asNumber());
    return {{all.as<Function>(), realm()->internal("$Promise"), index, false}, field(capability, atom("promise"))};
  }
  if (const Value promise = captured(handler, "promiseToSettle"); promise.isObject()) return {{}, promise};
  const Value target = field(reaction, atom("target"));
  return {{},
          field(target, privateSlot(atom("$promiseState"))).isUndefined() ? field(target, atom("promise")) : target};
}

/// Undefined unless the promise is pending with just one.
Value soleReactionOf(Value promise) {
  if (field(promise, privateSlot(atom("$promiseState"))) != Value::int32(0)) return {};
  const Value reaction = field(promise, privateSlot(atom("$promiseValue")));
  return field(reaction, atom("next")).isUndefined() ? reaction : Value();
}

}  // namespace

uint32_t offsetOfResumePoint(FunctionCode* code, uint32_t resumePoint) {
  Bytes* bytecode = code->bytecode.load();
  Instruction previous{bytecode->data()};
  for (Instruction at = previous; at.address < bytecode->data() + bytecode->length; previous = at, at = at.next()) {
    if (at.opcode() == Opcode::SaveRegisters && static_cast<uint32_t>(previous.operand(1)) == resumePoint)
      return at.address - bytecode->data();
  }
  return 0;
}

void walkAwaiters(bool (*visit)(const StackFrame& frame, void* state), void* state) {
  const Value running = field(realm()->internal("$jobs"), atom("running"));
  if (!running.isObject()) return;
  Value reaction = soleReactionOf(follow(running).promise);
  for (unsigned count = 0; reaction.isObject() && count < kMostPromises; count++) {
    const Awaiter awaiter = follow(reaction);
    if (awaiter.frame.function != nullptr && !visit(awaiter.frame, state)) return;
    reaction = soleReactionOf(awaiter.promise);
  }
}

}  // namespace jsnap
