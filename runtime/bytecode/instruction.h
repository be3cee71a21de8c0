// How bytecode is encoded: an opcode byte, a hint byte, and little-endian operands of 2 or 4 bytes.
// The hint starts at zero; the interpreter ORs into it what it sees there, for the optimizer.
#pragma once

#include <cstring>

#include "runtime/bytecode/opcodes.h"

namespace jsnap {

namespace hint {
// What the operands and the result of arithmetic, a conversion or a comparison were.
inline constexpr uint8_t kInt32 = 1;
inline constexpr uint8_t kDouble = 2;
inline constexpr uint8_t kString = 4;
inline constexpr uint8_t kOddball = 8;
inline constexpr uint8_t kObject = 16;  // Or a symbol.
inline constexpr uint8_t kOther = 32;
inline constexpr uint8_t kTypes = 63;
inline constexpr uint8_t kOverflow =
    64;  // Arithmetic gave a double by its slow path, or took a BigInt that is no word.
// An addition or a subtraction took a double, but only integers up to this size. A sum of so many is still exact.
inline constexpr uint8_t kWideInteger = kInt32 | kOther;
inline constexpr int64_t kWidestInteger = int64_t{1} << 48;
inline constexpr unsigned kMostWideTerms = 32;
// What a native that was called gave, by the first four of those, and what its arguments were.
inline constexpr uint8_t kResultTypes = 15;
inline constexpr uint8_t kArgumentNotInt32 = 16;
inline constexpr uint8_t kArgumentNotNumber = 32;
// Which way a jump went.
inline constexpr uint8_t kTaken = 64;
inline constexpr uint8_t kNotTaken = 128;
// What a keyed access did.
inline constexpr uint8_t kDenseElement = 1;
inline constexpr uint8_t kAbsentElement = 2;  // Read a hole or past the end, or appended.
inline constexpr uint8_t kTypedElement = 4;
inline constexpr uint8_t kStringElement = 8;
inline constexpr uint8_t kNamedKey = 16;
// Its kOther is a sparse store, or an index spelled as a string.
inline constexpr uint8_t kGenericKey = 64;  // May have run JavaScript or thrown.
// On any instruction that is no jump: machine code has left here, so it should not speculate again.
inline constexpr uint8_t kExited = 128;
}  // namespace hint

inline constexpr char kOperandsOf[][8] = {
#define X(name, operands) operands,
    JSNAP_OPCODES(X)
#undef X
};

constexpr const char* operandsOf(Opcode opcode) { return kOperandsOf[static_cast<unsigned>(opcode)]; }
/// A list's is that of its count.
constexpr unsigned operandSize(char kind) { return kind == 'd' || kind == 's' || kind == 'n' || kind == 'l' ? 2 : 4; }

/// With an index past the last operand, the size of the instruction without its list's registers.
constexpr unsigned operandOffset(Opcode opcode, unsigned index) {
  unsigned offset = 2;
  for (const char* kind = operandsOf(opcode); *kind != 0 && index != 0; kind++, index--) offset += operandSize(*kind);
  return offset;
}
constexpr unsigned fixedSize(Opcode opcode) { return operandOffset(opcode, sizeof(kOperandsOf[0])); }
constexpr bool hasList(Opcode opcode) {
  const char* kind = operandsOf(opcode);
  while (*kind != 0 && *kind != 'l') kind++;
  return *kind == 'l';
}

/// Reads any instruction. The interpreter has its own reader, with the opcode as a constant.
struct Instruction {
  uint8_t* address;

  Opcode opcode() const { return static_cast<Opcode>(address[0]); }
  uint8_t& hint() const { return address[1]; }
  template <class T>
  T read(unsigned offset) const {
    T value;
    std::memcpy(&value, address + offset, sizeof value);
    return value;
  }
  /// A list's is its count.
  int32_t operand(unsigned index) const {
    const unsigned offset = operandOffset(opcode(), index);
    return operandSize(operandsOf(opcode())[index]) == 2 ? read<uint16_t>(offset) : read<int32_t>(offset);
  }
  unsigned listSize() const { return hasList(opcode()) ? read<uint16_t>(fixedSize(opcode()) - 2) : 0; }
  unsigned listItem(unsigned index) const { return read<uint16_t>(fixedSize(opcode()) + 2 * index); }
  unsigned size() const { return fixedSize(opcode()) + 2 * listSize(); }
  Instruction next() const { return {address + size()}; }
};

}  // namespace jsnap
