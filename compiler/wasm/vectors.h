// 128-bit vectors, in SSE4.2. The size of a lane comes from the opcode's row.
#pragma once

#include "compiler/wasm/memories.h"

namespace jsnap::wasm {

enum Half : uint8_t { Low, High };
/// The immediates of CMPPS and CMPPD.
enum LaneComparison : uint8_t { kLanesEqual, kLanesLess, kLanesLessEqual, kLanesUnordered, kLanesNotEqual };

class Vectors {
 public:
  Vectors(Translation& translation, ValueStack& stack, Memories& memories)
      : t_(translation), stack_(stack), memories_(memories) {}

  void unary(std::string_view name, std::optional<uint8_t> immediate = {});
  void binary(std::string_view name, std::optional<uint8_t> immediate = {});
  void swapped(std::string_view name, std::optional<uint8_t> immediate = {});

  // Moving lanes: vector-lanes.cpp.
  void constant() { stack_.push(constantOf(t_.instruction->vector)); }
  void splat() { stack_.push(splatOf(stack_.popEntry(), laneSize())); }
  void loadSplat();
  void loadLane();
  void storeLane();
  void extractLane(Signedness signedness);
  void replaceLane();
  void shuffle();
  void swizzle();
  void extend(Signedness signedness, Half half) { stack_.push(extended(pop(), signedness, half)); }

  // Integers: vectors.cpp.
  void invert() { stack_.push(inverted(pop())); }
  void bitSelect();
  void compare(Condition condition);
  void anyTrue() { testZeroLanes("PCMPEQBrr", Condition::NotEqual, 0xffff); }
  void allTrue() { testZeroLanes(forLanes("PCMPEQ"), Condition::Equal, 0); }
  void bitmask();
  void countBits();
  void negate();
  void absolute64();
  void shiftLeft();
  void shiftRight(Signedness signedness);
  void multiply64();
  void multiplyExtended(Signedness signedness, Half half);
  void multiplyFractions();
  void addPairs(Signedness signedness);
  void addDotProducts();

  // Floats: vector-floats.cpp.
  void withSignBits(std::string_view name);
  void extreme(std::string_view name, std::string_view combine);
  void multiplyAdd(std::string_view add);
  void truncateSingles(Signedness signedness);
  void truncateDoubles(Signedness signedness);
  void unsignedToSingles();
  void unsignedToDoubles();

 private:
  using Bytes16 = std::array<uint8_t, 16>;

  unsigned laneSize() const { return t_.opcode().size; }
  static char letterOf(unsigned laneSize) { return "BWDQ"[std::countr_zero(laneSize)]; }
  /// "PADD" becomes "PADDWrr".
  std::string forLanes(const char* stem) const { return stem + std::string{letterOf(laneSize())} + "rr"; }
  Reg pop() { return stack_.popRegister(); }
  Reg sse(std::string_view name, Reg left, Reg right = {}, std::optional<uint8_t> immediate = {}) {
    return t_.machine(RegClass::Vector, name, left, right, immediate);
  }
  Reg constantOf(const Bytes16& bytes);
  template <class Lane>
  Reg repeated(Lane lane) {
    std::array<Lane, sizeof(Bytes16) / sizeof(Lane)> lanes;
    lanes.fill(lane);
    return constantOf(std::bit_cast<Bytes16>(lanes));
  }
  Reg zero() { return constantOf({}); }
  Reg inverted(Reg value) { return sse("PXORrr", value, repeated<uint8_t>(0xff)); }
  Reg selected(Reg mask, Reg ifSet, Reg ifClear);
  Reg splatOf(const ValueStack::Entry& scalar, unsigned size);
  Reg extended(Reg value, Signedness signedness, Half half);
  Reg withLane(Reg vector, Reg integer);
  Reg laneOf(Reg vector);
  Reg shuffled(Reg value, const Bytes16& order);
  Reg shuffled(Reg first, Reg second, const Bytes16& order);
  Operand popShiftCount();
  Reg shifted(const char* stem, unsigned size, Reg value, const Operand& count);
  Reg shiftedByte(Binary op, uint8_t byte, const Operand& count);
  void testZeroLanes(std::string_view compare, Condition condition, int mask);

  Translation& t_;
  ValueStack& stack_;
  Memories& memories_;
};

}  // namespace jsnap::wasm
