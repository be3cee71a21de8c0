// Blocks, branches and exceptions. The values that a label takes have registers of their own, which each branch fills.
#pragma once

#include "compiler/wasm/value-stack.h"

namespace jsnap::wasm {

class Control {
 public:
  Control(Translation& translation, ValueStack& stack, Types results);

  bool isReachable() const { return isReachable_; }
  /// Follows the nesting of unreachable code. False if the instruction ends that code, and so is to be translated.
  bool skips(Form form);
  void endReachableCode() { isReachable_ = false; }

  void block() { open(); }
  void loop();
  void beginIf();
  void beginElse();
  void end();
  void trap();
  void branch() { branchTo(blockAt(t_.instruction->index)); }
  void returnResults() { branchTo(blocks_.front()); }
  void branchIf() { branchIf(stack_.popCondition(), blockAt(t_.instruction->index)); }
  void branchTable();
  void branchOnNull();
  void branchOnNonNull();

  // In exceptions.cpp. An exception on its way to a handler is in the Vm.
  void beginTry();
  void beginCatch();
  void throwNew();
  void throwReference();
  void rethrow();
  bool isInTry() const { return blocks_.back().catcher != kNoCatcher; }
  /// After a call whose site `catches`.
  void branchIfThrown();

 private:
  static constexpr uint32_t kNoCatcher = UINT32_MAX;

  struct Block {
    Form form;
    BlockType type;
    uint32_t height;
    Label label;
    std::vector<Reg> values;
    bool isTarget = false;
    /// The block whose handler gets what is thrown in this one.
    uint32_t catcher = kNoCatcher;
    /// The `else` of an `if`; the handler of a `try`, or the test for its next `catch`. None if nothing goes there.
    Label otherwise;
    std::vector<ValueStack::Entry> parameters;  // Of an `if`.
    std::vector<CatchClause> catches;
    Reg exception;
  };

  Block& blockAt(uint32_t depth) { return blocks_.rbegin()[depth]; }
  Block& open();
  void allocateValues(Block& block, Types types);
  void fillValues(const Block& block);
  void startAtLabel(const Block& block);
  void jumpAway(Label label);
  void branchTo(Block& block);
  void branchIf(Comparison condition, Block& block);
  void emitReturn();
  /// Ends the part that was being written, and starts at the block's `otherwise`, if anything goes there.
  bool startOtherwise(Block& block);

  void endTry(Block& block);
  Label handlerOf(uint32_t catcher);
  void throwTo(uint32_t catcher, const Operand& exception);
  Reg takeException();
  void pushPayloadOr(Label mismatch, Reg exception, uint32_t tag);

  Translation& t_;
  lir::Builder& out_;
  ValueStack& stack_;
  std::vector<Block> blocks_;
  bool isReachable_ = true;
  uint32_t skippedBlocks_ = 0;
};

}  // namespace jsnap::wasm
