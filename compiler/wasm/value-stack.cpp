#include "compiler/wasm/value-stack.h"

#include <utility>

namespace jsnap::wasm {
namespace {

/// Whether the lowering of this opcode passes its second operand to the backend as it is, and reads all of it.
bool takesMemoryOperand(const Opcode& opcode) {
  const auto isIn = [code = &opcode - kOpcodes.data()](uint32_t first, uint32_t last) {
    return code >= first && code <= last;
  };
  using op::named;
  return isIn(named("i32.eq"), named("i32.ge_u")) || isIn(named("i64.eq"), named("f64.ge")) ||
         isIn(named("i32.add"), named("i32.mul")) || isIn(named("i32.and"), named("i32.xor")) ||
         isIn(named("i64.add"), named("i64.mul")) || isIn(named("i64.and"), named("i64.xor")) ||
         isIn(named("f32.add"), named("f32.div")) || isIn(named("f64.add"), named("f64.div"));
}

}  // namespace

void ValueStack::push(const Entry& entry) {
  // An assignment searches the entries that are not settled, so they stay few.
  constexpr uint32_t kMostUnsettled = 16;
  if (height() - settled_ == kMostUnsettled) settleBelow(settled_ + 1);
  entries_.push_back(entry);
}

ValueStack::Entry ValueStack::popEntry() {
  const Entry entry = entries_.back();
  truncate(height() - 1);
  return entry;
}

Reg ValueStack::popRegister() {
  const Entry entry = popEntry();
  return t_.inRegister(entry.operand, entry.regClass);
}

void ValueStack::truncate(uint32_t height) {
  entries_.resize(height);
  settled_ = std::min(settled_, height);
}

void ValueStack::copyOut(Entry& entry) { entry = {t_.copy(entry.operand, entry.regClass), entry.regClass}; }

void ValueStack::settleBelow(uint32_t height) {
  for (; settled_ < height; settled_++) {
    if (entries_[settled_].isLocal) copyOut(entries_[settled_]);
  }
}

void ValueStack::keepOldValue(Reg local) {
  for (Entry& entry : std::span(entries_).subspan(settled_)) {
    if (entry.isLocal && entry.operand.reg == local) copyOut(entry);
  }
}

void ValueStack::setLocal() {
  const Reg local = locals_[t_.instruction->index];
  const Entry value = popEntry();
  if (value.isLocal && value.operand.reg == local) return;
  keepOldValue(local);
  t_.out.move(local, value.operand);
}

void ValueStack::teeLocal() {
  const Entry value = entries_.back();
  setLocal();
  if (isConstant(value.operand)) return push(value);
  getLocal();
}

Reg ValueStack::pushResult(RegClass regClass) {
  const Form next = t_.nextOpcode().form;
  if (next != Form::LocalSet && next != Form::LocalTee) {
    const Reg result = t_.out.newReg(regClass);
    push({result, regClass});
    return result;
  }
  ByteReader ahead = t_.reader;
  ahead.byte();
  const Reg local = locals_[ahead.u32()];
  keepOldValue(local);
  push({local, regClass, true});
  return local;
}

bool ValueStack::isConditionNext() const {
  const Form next = t_.nextOpcode().form;
  return next == Form::BranchIf || next == Form::If || next == Form::Select || next == Form::TypedSelect ||
         t_.reader.peek() == op::named("i32.eqz");
}

void ValueStack::pushCondition(const Comparison& comparison) {
  if (!isConditionNext()) return t_.out.compare(pushResult(RegClass::General), comparison);
  push({Operand(), RegClass::General});
  condition_ = comparison;
}

Comparison ValueStack::popCondition() {
  const Operand value = pop();
  return std::exchange(condition_, std::nullopt).value_or(Comparison{Condition::NotEqual, Width::W32, value, imm(0)});
}

void ValueStack::pushLoad(Storage storage, Address address) {
  const ValueType type = t_.opcode().result;
  if (storage == storageOf(type) && takesMemoryOperand(t_.nextOpcode())) return push({address, classOf(type)});
  t_.out.load(storage, pushResult(), address);
}

}  // namespace jsnap::wasm
