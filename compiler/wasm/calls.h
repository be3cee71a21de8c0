// Calls and the start of a function; runtime/builtins/wasm/convention.h has the rules.
#pragma once

#include "compiler/wasm/control.h"
#include "compiler/wasm/store.h"

namespace jsnap::wasm {

class Calls {
 public:
  Calls(Translation& translation, ValueStack& stack, Control& control, Store& store)
      : t_(translation), out_(translation.out), stack_(stack), control_(control), store_(store) {}

  /// Checks the stack, and makes the locals.
  void enter(Signature signature);
  void direct();
  void indirect();
  void byReference();

 private:
  void callRecord(Reg record, Signature signature);
  /// With no record, the runtime links it to the function that the instruction names.
  void call(Signature signature, const Operand& target = {}, Reg record = {});

  Translation& t_;
  lir::Builder& out_;
  ValueStack& stack_;
  Control& control_;
  Store& store_;
};

}  // namespace jsnap::wasm
