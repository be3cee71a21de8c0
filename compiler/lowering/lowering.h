// From the scheduled graph to the backend's instructions, block by block.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "compiler/lowering/records.h"
#include "compiler/schedule/scheduler.h"

namespace jsnap::compiler {

inline constexpr int32_t kValueSize = sizeof(Value);
inline constexpr int32_t kValuesBeforeArguments = 2;

class Lowering {
 public:
  Lowering(Compilation& compilation, const Schedule& schedule);
  lir::Code run();

 private:
  using Address = lir::Address;
  using Binary = lir::Binary;
  using Comparison = lir::Comparison;
  using Condition = lir::Condition;
  using Label = lir::Label;
  using Operand = lir::Operand;
  using Reg = lir::Reg;
  using Storage = lir::Storage;
  using Unary = lir::Unary;
  using Width = lir::Width;

  /// Where a condition goes for each outcome. One of the two is the next instruction.
  struct Outcomes {
    Label yes;
    Label no;
    bool jumpsIfYes;
  };

  // lowering.cpp: blocks, operands and exits.
  void lowerBlock(const Block& block);
  void lowerTerminator(const Block& block);
  void lowerCheck(const Node* check);
  /// Emits the pure nodes that this one needs and that are still due.
  void prepare(const Node* user);
  void emitPure(Node* node);
  bool fusesWith(const Node* load, const Node* next) const;
  Reg define(const Node* node);
  Operand use(const Node* node);
  /// The same, but an int32 constant has zero upper bits, as registers do.
  Operand useWide(const Node* node);
  Reg useRegister(const Node* node);
  Reg temporary(Binary op, Width width, Operand left, Operand right);
  Reg temporary(Unary op, Width width, Operand input);
  Reg temporary(Storage storage, Address address);
  Label label() { return out_.newLabel(heat_); }
  Label coldLabel() { return out_.newLabel(lir::Heat::Cold); }
  void branch(Operand left, Condition condition, Operand right, Label target, Width width = Width::W64) {
    out_.branch({condition, width, left, right}, target);
  }
  /// Writes cold code at `entry` that comes back here.
  template <class Emit>
  void outOfLine(Label entry, Emit emit) {
    const Label done = label();
    out_.jump(done);
    out_.bind(entry);
    const lir::Heat heat = std::exchange(heat_, lir::Heat::Cold);
    emit();
    heat_ = heat;
    out_.jump(done);
    out_.bind(done);
  }
  std::vector<Reg> stateRegisters(const Node* state);
  Label exitOf(const Node* node) { return exitOf(node, node->reason); }
  Label exitOf(const Node* node, ExitReason reason);

  // operators.cpp
  void lower(Node* node);

  // assertions.cpp
  void assertType(const Node* node);
  void assertTypesOfInputs(const Node* user);

  // arithmetic.cpp
  void binary(Node* node, Binary op);
  void unary(Node* node, Unary op, Width width = Width::W64);
  void callFloatHelper(Node* node, Helper helper, Operand second);
  Reg floatInstruction(std::string_view name, Reg left, Reg right);
  Reg floatConstant(double value);
  void replaceIfNaN(Reg to, Reg left, Reg right);
  void canonicalFloat(Node* node);
  void extreme(Node* node, std::string_view instruction, std::string_view combine);
  void clampFloat64(Node* node);
  void floatOfBits(Node* node);
  void bitsOfFloat(Node* node);
  void select(Node* node);
  void checkedArithmetic(Node* node, Binary op);
  void checkedDivision(Node* node);
  void checkedNumber(Node* node);
  void checkedInteger(Node* node);
  void numberOfOddball(Node* node);
  void exactInt32(Reg to, const Node* number, Label inexact);
  void boxFloat64(Node* node);
  void wrapToWord(Reg to, Reg number);
  void wrapFloat64(Node* node);
  void typeName(Node* node);
  void atomKey(Node* node);
  void stringOfUnit(Node* node);

  // conditions.cpp
  std::optional<Comparison> comparisonOf(const Node* condition);
  void branchOn(const Node* condition, bool sense, Label target);
  void computeCondition(Node* condition);
  void decide(const Comparison& comparison, Outcomes outcomes);
  void decideByHelper(Helper helper, std::initializer_list<Operand> arguments, Outcomes outcomes);
  void testType(const Node* condition, Outcomes outcomes);
  void testTruthy(const Node* condition, Outcomes outcomes);
  void testStrictEqual(const Node* condition, Outcomes outcomes);
  void loadIndexed(Node* node);
  void testOneOf(const Node* condition, Outcomes outcomes);
  void testEqualsAtom(const Node* condition, Outcomes outcomes);
  Reg tagOf(Operand value) { return temporary(Binary::ShiftRight, Width::W64, value, lir::imm(32)); }
  Comparison isInt32(Operand value);

  // memory.cpp
  static Address inCage(int32_t offset) { return {.base = lir::kBaseRegister, .offset = offset}; }
  static Address inCage(Reg cell, size_t offset) { return {lir::kBaseRegister, cell, 0, static_cast<int32_t>(offset)}; }
  Address addressOf(const Node* access);
  bool marksCard(const Node* access) const;
  void pointAtArraysOf(const Block& loop);
  void lowerStore(Node* node);
  bool needsBarrier(const Node* base, const Node* value) const;
  void markCard(Address address);
  void allocate(Node* node);
  void reserve(Node* node);
  void takeReserved(Node* node);
  void isInChain(Node* node);
  void codeUnitAt(Node* node);

  // calls.cpp
  void callPure(Helper helper, std::span<const Operand> arguments, Reg result);
  void callPure(Helper helper, std::initializer_list<Operand> arguments, Reg result) {
    callPure(helper, std::span(arguments.begin(), arguments.size()), result);
  }
  void lowerPureCall(Node* node);
  void callWithState(const Node* node, Operand target, std::span<const Operand> arguments, Reg result);
  void lowerHelperCall(Node* node);
  Reg entryOf(const Node* callee);
  void lowerCall(Node* node);
  /// Without a node, the frame stays in code that is given up.
  void tick(const Node* node);
  void checkStack(Node* node);
  void padArguments(Node* node);

  Compilation& compilation_;
  const Schedule& schedule_;
  lir::Builder out_{lir::Linkage::Managed, helperOffset(Helper::exitStub)};
  RecordWriter records_{compilation_};
  std::vector<Reg> registers_;
  std::vector<Label> labels_;
  std::unordered_map<const Node*, Reg> floatCopies_;  // Of elements that may be doubles.
  std::vector<const Node*> unboxed_;                  // By id: the value's UnboxInt32.
  std::map<std::tuple<uint32_t, ExitReason, uint32_t, uint32_t>, Label> exits_;
  std::unordered_set<const Node*> asserted_;  // In this block.
  lir::Heat heat_ = lir::Heat::Normal;
  Label throws_ = out_.newLabel(lir::Heat::Cold);
  Address outgoing_;
  bool makesCalls_ = false;
  std::vector<const Node*> fresh_;  // The allocations since which nothing can have collected.
  /// By cell size: where the last Reserve's cells start, and how many bytes of them are taken.
  std::map<size_t, std::pair<Reg, int64_t>> reserved_;
  /// By loop and cell: its address, made before the loop.
  std::map<std::pair<const Block*, const Node*>, Reg> pointers_;
  const Node* fusedLoad_ = nullptr;  // Left for the next comparison to read from memory.
};

}  // namespace jsnap::compiler
