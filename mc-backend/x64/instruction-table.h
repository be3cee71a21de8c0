// What the backend knows of each instruction: its name, where its operands must be, and how it is emitted.
#pragma once

#include "mc-backend/ir/instruction.h"

namespace jsnap::lir {

class Emitter;
struct Placed;

struct Constraint {
  enum class Kind : uint8_t {
    Register,
    Any,      // A register, or its slot if the instruction has no other memory operand.
    Copied,   // An input that is first copied to the result, from a register or its slot.
    Left,     // A result that starts as a copy of the left input, and is best given its register.
    Fixed,    // In `reg`.
    Variant,  // In the register that the instruction's variant names.
  };
  Kind kind = Kind::Register;
  Physical reg = kNoRegister;

  Physical fixedFor(const Instruction& instruction) const {
    return kind == Kind::Variant ? instruction.as<Physical>() : reg;
  }
};

/// The parts of an address are always in registers. A result may share a register with an input unless it is `Left`.
struct LocationSummary {
  Constraint result;
  Constraint left;
  Constraint right;
  RegisterSet clobbers;
};

struct InstructionRow {
  enum class Nature : uint8_t { Effectful, Pure, Commutative };

  Op op;
  const char* name;
  Nature nature;
  LocationSummary summary;
  void (*emit)(Emitter&, const Placed&);

  bool isPure() const { return nature != Nature::Effectful; }
  bool isCommutative() const { return nature == Nature::Commutative; }
};

extern const std::array<InstructionRow, static_cast<size_t>(Op::Count)> kInstructionTable;

inline const InstructionRow& rowOf(Op op) { return kInstructionTable[static_cast<size_t>(op)]; }

}  // namespace jsnap::lir
