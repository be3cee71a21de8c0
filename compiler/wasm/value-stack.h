// The operand stack and the locals, as the backend's operands. The upper half of an i32 is always zero.
//
// Constants and locals go on the stack without any code. By looking at the next opcode, a comparison stays in the
// flags for its branch, a load becomes the operand of its arithmetic, and a result is made in the local that gets it.
#pragma once

#include "compiler/wasm/translation.h"

namespace jsnap::wasm {

class ValueStack {
 public:
  struct Entry {
    Operand operand;
    RegClass regClass;
    bool isLocal = false;  // The register is the local's own, which may be assigned later.
  };

  explicit ValueStack(Translation& translation) : t_(translation) {}

  void addLocal(Reg reg) { locals_.push_back(reg); }
  void getLocal() { push({locals_[t_.instruction->index], t_.out.classOf(locals_[t_.instruction->index]), true}); }
  void setLocal();
  void teeLocal();

  void push(const Entry& entry);
  void push(Reg reg) { push({reg, t_.out.classOf(reg)}); }
  /// Pushes the register that the instruction's result is to be written to. It may be that of an operand, so it is
  /// written last.
  Reg pushResult(RegClass regClass);
  Reg pushResult() { return pushResult(classOf(t_.opcode().result)); }
  void pushCondition(const Comparison& comparison);
  void pushLoad(Storage storage, Address address);
  bool isConditionNext() const;

  Entry popEntry();
  Operand pop() { return popEntry().operand; }
  Reg popRegister();
  Comparison popCondition();

  uint32_t height() const { return entries_.size(); }
  std::span<const Entry> top(size_t count) const { return std::span(entries_).last(count); }
  void truncate(uint32_t height);
  /// Copies the locals that are on the stack, before code that may assign them on some paths only.
  void settle() { settleBelow(height()); }

 private:
  void settleBelow(uint32_t height);
  void keepOldValue(Reg local);
  void copyOut(Entry& entry);

  Translation& t_;
  std::vector<Reg> locals_;
  std::vector<Entry> entries_;
  uint32_t settled_ = 0;                 // No entry below this is a local.
  std::optional<Comparison> condition_;  // What the top entry stands for.
};

}  // namespace jsnap::wasm
