// Both forms of exceptions. A throw inside a `try` of the same function is a jump. Otherwise the runtime drops frames
// until it meets a call whose site catches, and returns from that with Area::unwinding set.
#include "compiler/wasm/control.h"

namespace jsnap::wasm {
namespace {

Address thrownValue() { return inCage(cage::kVm + offsetof(Vm, exception)); }

}  // namespace

void Control::beginTry() {
  Block& block = open();
  block.catcher = blocks_.size() - 1;
  if (block.form == Form::TryTable) block.catches = t_.instruction->catches;
}

Label Control::handlerOf(uint32_t catcher) {
  if (catcher == kNoCatcher) return t_.exit(Trap::Throw);
  Label& handler = blocks_[catcher].otherwise;
  if (!handler) handler = t_.coldLabel();
  return handler;
}

void Control::branchIfThrown() {
  out_.branch({Condition::NotEqual, Width::W32, unwinding(), imm(0)}, handlerOf(blocks_.back().catcher));
}

void Control::throwTo(uint32_t catcher, const Operand& exception) {
  out_.store(Storage::U64, thrownValue(), exception);
  jumpAway(handlerOf(catcher));
}

Reg Control::takeException() {
  const Reg exception = t_.load(Storage::U64, thrownValue());
  out_.store(Storage::U64, thrownValue(), imm(Value::kUndefined));
  out_.store(Storage::U32, unwinding(), imm(0));
  return exception;
}

void Control::pushPayloadOr(Label mismatch, Reg exception, uint32_t tag) {
  const Reg matches = t_.callHelper(Helper::unpackException, {exception, imm(tag)});
  out_.branch({Condition::Equal, Width::W8, matches, imm(0)}, mismatch);
  uint32_t slot = 0;
  for (const ValueType type : t_.module.signature(t_.module.tags[tag]).parameters) {
    stack_.push(t_.load(storageOf(type), overflowSlot(slot++), classOf(type)));
  }
}

void Control::beginCatch() {
  Block& block = blocks_.back();
  const bool isFirst = block.form == Form::Try;
  block.form = Form::Catch;
  block.catcher = blockAt(1).catcher;
  if (!startOtherwise(block)) return;
  if (isFirst) block.exception = takeException();
  if (t_.opcode().form == Form::CatchAll) return;
  block.otherwise = t_.coldLabel();
  pushPayloadOr(block.otherwise, block.exception, t_.instruction->index);
}

/// Writes what happens to the exceptions that no `catch` of the block has taken.
void Control::endTry(Block& block) {
  startOtherwise(block);
  const Reg exception = block.form == Form::Catch ? block.exception : takeException();
  for (const CatchClause& clause : block.catches) {
    const Label next = t_.coldLabel();
    if (!clause.catchesAll) pushPayloadOr(next, exception, clause.tag);
    if (clause.givesReference) stack_.push(t_.callHelper(Helper::boxException, {exception}));
    branchTo(blockAt(clause.depth + 1));
    stack_.truncate(block.height);
    if (clause.catchesAll) return;
    out_.bind(next);
  }
  throwTo(blockAt(1 + (t_.opcode().form == Form::Delegate ? t_.instruction->index : 0)).catcher, exception);
}

void Control::throwNew() {
  const uint32_t tag = t_.instruction->index;
  const Types types = t_.module.signature(t_.module.tags[tag]).parameters;
  for (uint32_t i = types.size(); i != 0; i--) out_.store(storageOf(types[i - 1]), overflowSlot(i - 1), stack_.pop());
  throwTo(blocks_.back().catcher, t_.callHelper(Helper::createException, {imm(tag)}));
}

void Control::throwReference() {
  const Operand reference = stack_.pop();
  t_.trapIf({Condition::Equal, Width::W64, reference, null()}, Trap::NullException);
  const Reg box = t_.unary(Unary::ZeroExtend32, Width::W64, reference);
  throwTo(blocks_.back().catcher, inCage(sizeof(ValueArray), box));
}

void Control::rethrow() { throwTo(blocks_.back().catcher, blockAt(t_.instruction->index).exception); }

}  // namespace jsnap::wasm
