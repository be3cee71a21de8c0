// Accesses to memories. An address and an offset have 32 bits each, and a memory has 8 GiB of address space of which
// the part past its length faults: so no access needs a check.
#pragma once

#include "compiler/wasm/value-stack.h"

namespace jsnap::wasm {

class Memories {
 public:
  Memories(Translation& translation, ValueStack& stack) : t_(translation), out_(translation.out), stack_(stack) {}

  /// That of the instruction's access.
  Address popAddress();

  void load(Storage storage) { stack_.pushLoad(storage, popAddress()); }
  void loadBy(std::string_view name);
  void store(Storage storage);
  void size();
  void copy();
  void fill();

  void atomicLoad();
  /// Also a store, whose row has no result.
  void exchange();
  void update(Binary op);
  void compareExchange();
  void fence() { out_.fence(); }
  void wait();
  void notify();

 private:
  Reg baseOf(uint32_t memory);
  Reg pointerTo(Reg base, const Operand& start, const Operand& count);
  Address popAlignedAddress();
  Reg popCheckedPointer();
  Width accessWidth() const { return static_cast<Width>(std::countr_zero(t_.opcode().size)); }

  Translation& t_;
  lir::Builder& out_;
  ValueStack& stack_;
};

}  // namespace jsnap::wasm
