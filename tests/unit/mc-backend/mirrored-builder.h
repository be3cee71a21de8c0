// A Builder that also keeps each instruction as a closure, so that one program can be both compiled and evaluated.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "tests/unit/mc-backend/executable.h"

namespace jsnap::lir::test {

class MirroredBuilder {
 public:
  MirroredBuilder(Linkage linkage, int32_t exitHandler) : builder(linkage, exitHandler) {}

  Reg newReg(RegClass regClass = RegClass::General);
  RegClass classOf(Reg reg) const { return floats_.contains(reg.id) ? RegClass::Float : RegClass::General; }
  Reg parameter(unsigned index);
  Label newExit(std::span<const Reg> state);
  void bind(Label label);
  void move(Reg to, Operand from);
  void parallelMove(const std::vector<Reg>& to, const std::vector<Operand>& from);
  void load(Storage storage, Reg to, Address from);
  void store(Storage storage, Address to, Operand from);
  void loadAddress(Reg to, Address address);
  void loadLabel(Reg to, Label label);
  void loadData(Reg to, const std::vector<uint8_t>& bytes);
  void unary(Unary op, Width width, Reg to, Operand from);
  void binary(Binary op, Width width, Reg to, Operand left, Operand right);
  void checked(Binary op, Reg to, Operand left, Operand right, Label overflow);
  void compare(Reg to, Comparison comparison);
  void select(Reg to, Comparison comparison, Operand ifTrue, Operand ifFalse);
  void matchLanes(Width lane, Reg to, Address from, const std::vector<uint16_t>& needles);
  void jump(Label target);
  void branch(Comparison comparison, Label target);
  void tableJump(Reg index, const std::vector<Label>& targets);
  void indirectJump(Reg address);
  void call(Operand target, const std::vector<Operand>& arguments, Reg result, bool preserves,
            const std::vector<Reg>& state);
  void ret(Operand value);

  /// Nothing if the outcome depends on which of two NaNs an operation passes on.
  std::optional<Outcome> evaluate(Memory& memory, const Arguments& arguments);

  Builder builder;
  std::vector<Signature> signatures;  // By site.

 private:
  uint8_t* pointerTo(Address address);
  uint64_t read(const Operand& operand);
  bool holds(const Comparison& comparison);
  void goTo(Label label);

  std::vector<std::function<void()>> steps_;
  std::set<uint32_t> floats_;
  std::map<uint32_t, size_t> boundAt_;
  std::map<uint32_t, std::pair<uint32_t, std::vector<Reg>>> exits_;
  std::map<uint32_t, unsigned> parameters_;

  std::map<uint32_t, uint64_t> values_;
  size_t next_ = 0;
  Outcome outcome_;
  bool isAmbiguous_ = false;
};

}  // namespace jsnap::lir::test
