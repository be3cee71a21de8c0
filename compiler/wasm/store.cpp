#include "compiler/wasm/store.h"

namespace jsnap::wasm {

using enum Condition;
using enum Width;

Address Store::globalAddress() {
  const uint32_t index = t_.instruction->index;
  const GlobalDeclaration& global = t_.module.globals[index];
  if (InstanceLayout::isInData(global)) return t_.inInstanceData(t_.layout.globalValue(index));
  const Reg record = t_.instanceSlot(t_.layout.global(index));
  if (global.type.isReference()) return inCage(offsetof(GlobalRecord, value), record);
  return inCage(sizeof(Bytes), t_.field(record, offsetof(GlobalRecord, value)));
}

void Store::getGlobal() {
  const GlobalDeclaration& global = t_.module.globals[t_.instruction->index];
  if (!global.isMutable && global.initial.kind == Constant::Int32) {
    return stack_.push({imm(global.initial.value), RegClass::General});
  }
  const Address address = globalAddress();
  out_.load(storageOf(global.type), stack_.pushResult(classOf(global.type)), address);
}

void Store::setGlobal() {
  const ValueType type = t_.module.globals[t_.instruction->index].type;
  if (type.isReference()) return storeReference(globalAddress(), stack_.pop());
  out_.store(storageOf(type), globalAddress(), stack_.pop());
}

void Store::storeReference(Address address, const Operand& value) {
  out_.store(Storage::U64, address, value);
  const Reg card = out_.newReg();
  out_.loadAddress(card, address);
  out_.binary(Binary::ShiftRight, W32, card, card, imm(cage::kCardShift));
  out_.store(Storage::U8, {lir::kBaseRegister, card, 0, cage::kCardTable}, imm(1));
}

void Store::asNonNull() { t_.trapIf({Equal, W64, stack_.top(1)[0].operand, wasm::null()}, Trap::NullReference); }

Reg Store::referenceTo(uint32_t function) {
  const Reg functions = t_.field(t_.instance(), offsetof(InstanceRecord, functions));
  const Reg reference = t_.load(Storage::U64, inCage(sizeof(ValueArray) + sizeof(Value) * function, functions));
  if (function < t_.module.importCount(ExternalKind::Function)) return reference;
  const Label isNew = t_.coldLabel();
  out_.branch({Equal, W64, reference, imm(Value::kUndefined)}, isNew);
  t_.outOfLine(isNew, [&](Label) { out_.move(reference, t_.callHelper(Helper::referenceTo, {imm(function)})); });
  return reference;
}

Address Store::popElementAddress(uint32_t table) {
  const Reg index = stack_.popRegister();
  const Reg record = t_.instanceSlot(InstanceLayout::table(table));
  t_.trapIf({AboveEqual, W32, index, inCage(offsetof(TableRecord, size), record)}, Trap::TableOutOfBounds);
  const Reg elements =
      t_.binary(Binary::Add, W64, t_.field(record, offsetof(TableRecord, elements)), lir::kBaseRegister);
  return {elements, index, std::countr_zero(sizeof(Value)), sizeof(ValueArray)};
}

void Store::getElement() {
  const Address address = popElementAddress(t_.instruction->index);
  out_.load(Storage::U64, stack_.pushResult(RegClass::General), address);
}

void Store::setElement() {
  const Operand value = stack_.pop();
  storeReference(popElementAddress(t_.instruction->index), value);
}

void Store::tableSize() {
  stack_.push(t_.field(t_.instanceSlot(InstanceLayout::table(t_.instruction->index)), offsetof(TableRecord, size)));
}

void Store::bulk(Helper helper, unsigned operandCount, Trap trap) {
  std::vector<Operand> arguments(operandCount);
  for (unsigned i = operandCount; i != 0; i--) arguments[i - 1] = stack_.pop();
  arguments.insert(arguments.end(), {imm(t_.instruction->index), imm(t_.instruction->source)});
  const Reg result = t_.callHelper(helper, arguments);
  if (trap != Trap::None) t_.trapIf({Equal, W8, result, imm(0)}, trap);
  if (t_.opcode().result != ValueType::Bottom) out_.unary(Unary::ZeroExtend32, W64, stack_.pushResult(), result);
}

}  // namespace jsnap::wasm
