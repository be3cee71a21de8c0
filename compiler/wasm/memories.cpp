#include "compiler/wasm/memories.h"

namespace jsnap::wasm {

using enum Binary;
using enum Condition;
using enum Width;

Reg Memories::baseOf(uint32_t memory) {
  if (memory == 0) return lir::kConstantRegister;
  return t_.load(Storage::U64, t_.inInstanceData(InstanceLayout::memoryBase(memory)));
}

Address Memories::popAddress() {
  const Operand index = stack_.pop();
  Address address{.base = baseOf(t_.instruction->index), .site = t_.addSite({.trap = Trap::MemoryOutOfBounds})};
  const int64_t offset = static_cast<int64_t>(t_.instruction->value) + (isConstant(index) ? index.immediate : 0);
  if (offset <= INT32_MAX) {
    address.index = index.reg;
    address.offset = static_cast<int32_t>(offset);
  } else {
    address.index = isConstant(index) ? t_.copy(imm(offset)) : t_.binary(Add, W64, index, imm(offset));
  }
  return address;
}

void Memories::loadBy(std::string_view name) {
  const Address address = popAddress();
  out_.machine(name, stack_.pushResult(), address);
}

void Memories::store(Storage storage) {
  const Operand value = stack_.pop();
  out_.store(storage, popAddress(), value);
}

void Memories::size() {
  const Reg length = t_.load(Storage::U64, {.base = baseOf(t_.instruction->index), .offset = kMemoryLengthOffset});
  out_.binary(ShiftRight, W64, stack_.pushResult(), length, imm(kPageShift));
}

/// The C library touches the range, where a fault would be no trap, so this one is checked.
Reg Memories::pointerTo(Reg base, const Operand& start, const Operand& count) {
  const Reg end = t_.binary(Add, W64, start, count);
  t_.trapIf({Above, W64, end, Address{.base = base, .offset = kMemoryLengthOffset}}, Trap::MemoryOutOfBounds);
  return t_.binary(Add, W64, start, base);
}

void Memories::copy() {
  const Operand count = stack_.pop();
  const Reg from = pointerTo(baseOf(t_.instruction->source), stack_.pop(), count);
  const Reg to = pointerTo(baseOf(t_.instruction->index), stack_.pop(), count);
  t_.callHelper(Helper::memmove, {to, from, count});
}

void Memories::fill() {
  const Operand count = stack_.pop();
  const Operand value = stack_.pop();
  t_.callHelper(Helper::memset, {pointerTo(baseOf(t_.instruction->index), stack_.pop(), count), value, count});
}

Address Memories::popAlignedAddress() {
  const Address address = popAddress();
  if (t_.opcode().size == 1) return address;
  const Reg pointer = out_.newReg();
  out_.loadAddress(pointer, {address.base, address.index, 0, address.offset});
  t_.trapIf({NonZero, W32, pointer, imm(t_.opcode().size - 1)}, Trap::UnalignedAtomic);
  return {.base = pointer, .site = address.site};
}

void Memories::atomicLoad() {
  const Address address = popAlignedAddress();
  out_.load(unsignedStorage(t_.opcode().size), stack_.pushResult(), address);
}

void Memories::exchange() {
  const Operand value = stack_.pop();
  const Address address = popAlignedAddress();
  const Reg old = t_.opcode().result != ValueType::Bottom ? stack_.pushResult() : out_.newReg();
  out_.atomic(lir::Atomic::Exchange, accessWidth(), old, address, value);
}

void Memories::update(Binary op) {
  const Operand value = stack_.pop();
  const Address address = popAlignedAddress();
  if (op == Add || op == Subtract) {
    const Operand addend = op == Add ? value : t_.unary(Unary::Negate, W64, value);
    return out_.atomic(lir::Atomic::Add, accessWidth(), stack_.pushResult(), address, addend);
  }
  const Reg seen = t_.load(unsignedStorage(t_.opcode().size), address);
  const Label again = out_.newLabel();
  out_.bind(again);
  const Reg expected = t_.copy(seen);
  out_.compareExchange(accessWidth(), seen, address, expected, t_.binary(op, W64, expected, value));
  out_.branch({NotEqual, W64, seen, expected}, again);
  stack_.push(seen);
}

void Memories::compareExchange() {
  const Operand replacement = stack_.pop();
  const Operand expected = stack_.pop();
  const Address address = popAlignedAddress();
  out_.compareExchange(accessWidth(), stack_.pushResult(), address, expected, replacement);
}

Reg Memories::popCheckedPointer() {
  const Address address = popAlignedAddress();
  t_.load(Storage::U8, address);
  return address.base;
}

void Memories::wait() {
  const Operand nanoseconds = stack_.pop();
  const Operand expected = stack_.pop();
  const Reg pointer = popCheckedPointer();
  if (!t_.module.memories[t_.instruction->index].isShared) out_.jump(t_.exit(Trap::WaitOnUnshared));
  const Reg outcome = t_.callHelper(Helper::waitOn, {pointer, imm(t_.opcode().size), expected, nanoseconds});
  t_.checkInterrupts();
  out_.unary(Unary::ZeroExtend32, W64, stack_.pushResult(), outcome);
}

void Memories::notify() {
  const Operand count = stack_.pop();
  const Reg woken = t_.callHelper(Helper::notifyWaiters, {popCheckedPointer(), count});
  out_.unary(Unary::ZeroExtend32, W64, stack_.pushResult(), woken);
}

}  // namespace jsnap::wasm
