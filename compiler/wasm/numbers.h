// Arithmetic, comparisons and conversions of single numbers. The types come from the opcode's row.
#pragma once

#include "compiler/wasm/value-stack.h"

namespace jsnap::wasm {

enum OutOfRange : uint8_t { Trapping, Saturating };

class Numbers {
 public:
  Numbers(Translation& translation, ValueStack& stack) : t_(translation), out_(translation.out), stack_(stack) {}

  void constant();
  void select();
  void isZero();
  void compare(Condition condition);
  void compareSwapped(Condition condition);
  void unary(Unary op);
  void machine(std::string_view name);
  /// For a scalar instruction that keeps the rest of its result's register, and would wait for that.
  void inPlace(std::string_view name, std::optional<uint8_t> immediate = {});

  void binary(Binary op);
  void bitwiseAnd();
  void rotateLeft();
  void divide(Binary op);
  void wrap();

  void absolute();
  void negate();
  void copySign();
  /// `combine` joins the results for the two orders of the operands, which differ for zeros of two signs.
  void extreme(std::string_view name, std::string_view combine);
  void truncate(Signedness signedness, OutOfRange outOfRange);
  void convert(Signedness signedness);

 private:
  Width width() const { return widthOf(t_.opcode().operands[0]); }
  Operand floatConstant(double value) const;
  Reg signBit();
  void truncateUnchecked(Reg to, Reg from);
  void saturate(Reg to, Reg from, Signedness signedness);

  Translation& t_;
  lir::Builder& out_;
  ValueStack& stack_;
};

}  // namespace jsnap::wasm
