// Writes instructions into fragments, choosing the shortest form of each.
#pragma once

#include "mc-backend/x64/fragments.h"

namespace jsnap::lir {

/// The opcodes of one integer instruction, by width and operands: Register, Memory, Immediate, Accumulator.
class Family {
 public:
  enum Form : uint8_t { RR, RM, MR, RI, RI8, MI, MI8, AI, R, M, R1, RCL, RRI, RRI8, RMI, RMI8, kFormCount };

  explicit Family(std::string_view stem);
  Opcode operator()(Width width, Form form) const { return opcodes_[static_cast<int>(width)][form]; }

 private:
  std::array<std::array<Opcode, kFormCount>, 4> opcodes_{};
};

template <OpcodeName kStem>
const Family& family() {
  static const Family opcodes(kStem.text);
  return opcodes;
}

class Assembler {
 public:
  /// The first fragment that is opened is the entry.
  uint32_t newFragments(uint32_t count = 1);
  void open(uint32_t fragment, Section section);
  void close(uint32_t next = kNone);
  void closeWithBranch(Flags flags, uint32_t taken, uint32_t next);
  /// Carries on in a new fragment.
  void branch(Flags flags, uint32_t taken);
  Section section() const { return code_.fragments[open_].section; }
  /// Here, in bytes that must not be duplicated.
  Mark mark();
  /// Here, for a listing.
  Mark position() const { return {open_, size32(code_.bytes) - code_.fragments[open_].begin}; }
  Fragments& code() { return code_; }

  /// Memory based on kRip is an offset in the data, and must be the last operand.
  void emit(Opcode opcode, std::initializer_list<Place> operands = {});
  /// Takes the second opcode if the last operand is memory.
  template <OpcodeName kFromRegister, OpcodeName kFromMemory>
  void emit(Place to, Place from) {
    emit(from.isMemory() ? opcode<kFromMemory>() : opcode<kFromRegister>(), {to, from});
  }
  void binary(const Family& family, Width width, Place left, Place right);
  void unary(const Family& family, Width width, Place operand);
  /// Between any registers and memory. Changes the flags only when it loads a constant.
  void move(Place to, Place from, Width width = Width::W64);
  void swap(Physical a, Physical b);
  void loadAddressOf(Physical to, uint32_t fragment);
  void call(uint32_t fragment);
  /// Its displacement is left zero.
  void callUnlinked();

 private:
  void loadConstant(Physical to, int64_t value);

  Fragments code_;
  uint32_t open_ = kNone;
};

}  // namespace jsnap::lir
