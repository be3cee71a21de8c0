// Globals, tables and references. A reference is a JavaScript value's bits, which the collector finds on the stack.
#pragma once

#include "compiler/wasm/value-stack.h"

namespace jsnap::wasm {

class Store {
 public:
  Store(Translation& translation, ValueStack& stack) : t_(translation), out_(translation.out), stack_(stack) {}

  void getGlobal();
  void setGlobal();

  void null() { stack_.push({wasm::null(), RegClass::General}); }
  void isNull() { stack_.pushCondition({Condition::Equal, Width::W64, stack_.pop(), wasm::null()}); }
  void asNonNull();
  void function() { stack_.push(referenceTo(t_.instruction->index)); }
  Reg referenceTo(uint32_t function);

  Address popElementAddress(uint32_t table);
  void getElement();
  void setElement();
  void tableSize();
  /// Calls the helper with the operands, and then the instruction's index and source. Unless the row has a result, a
  /// false one is the trap.
  void bulk(Helper helper, unsigned operandCount, Trap trap = Trap::None);

 private:
  Address globalAddress();
  void storeReference(Address address, const Operand& value);

  Translation& t_;
  lir::Builder& out_;
  ValueStack& stack_;
};

}  // namespace jsnap::wasm
