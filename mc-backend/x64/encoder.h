// Turns instructions into bytes through LLVM's MC layer, which names opcodes as its x86 target does.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "mc-backend/x64/registers.h"

namespace jsnap::lir {

/// An operand of a machine instruction. The opcode decides how wide a register is.
struct Place {
  Operand::Kind kind = Operand::Kind::None;
  Physical reg = kNoRegister;  // For memory, the base.
  Physical index = kNoRegister;
  uint8_t scale = 0;
  int64_t value = 0;  // An immediate or an offset.

  Place() = default;
  Place(Physical physical) : kind(Operand::Kind::Register), reg(physical) {}

  static Place immediate(int64_t value) {
    Place place;
    place.kind = Operand::Kind::Immediate;
    place.value = value;
    return place;
  }
  static Place memory(Physical base, int64_t offset, Physical index = kNoRegister, uint8_t scale = 0) {
    Place place = base;
    place.kind = Operand::Kind::Memory;
    place.index = index;
    place.scale = scale;
    place.value = offset;
    return place;
  }

  bool isRegister() const { return kind == Operand::Kind::Register; }
  bool isImmediate() const { return kind == Operand::Kind::Immediate; }
  bool isMemory() const { return kind == Operand::Kind::Memory; }
  bool is(Physical physical) const { return isRegister() && reg == physical; }
  bool isConstant(int64_t constant) const { return isImmediate() && value == constant; }
};

/// Zero is no opcode.
enum class Opcode : uint16_t {};

Opcode findOpcode(std::string_view name);

/// Whether the instruction's result is its first source too.
bool worksInPlace(Opcode opcode);

/// Operands are as in Intel syntax: one that is both read and written is given once.
void encode(std::vector<uint8_t>& bytes, Opcode opcode, std::initializer_list<Place> operands);

/// A jump or call whose last `displacementSize` bytes are still to be filled in.
struct RelativeJump {
  std::array<uint8_t, 6> bytes;
  uint8_t size;
  uint8_t displacementSize;
};

const RelativeJump& relativeJump(Flags flags, bool isShort);
const RelativeJump& relativeCall();

template <size_t kSize>
struct OpcodeName {
  constexpr OpcodeName(const char (&name)[kSize]) { std::copy_n(name, kSize, text); }
  char text[kSize];
};

/// Looked up on first use, as Debian does not install LLVM's enumeration of them.
template <OpcodeName kName>
Opcode opcode() {
  static const Opcode found = findOpcode(kName.text);
  return found;
}

}  // namespace jsnap::lir
