#include "mc-backend/ir/writer.h"

#include <bit>

namespace jsnap::lir {

int64_t narrow(int64_t value, Width width) {
  int unusedBits = 64 - (8 << static_cast<int>(width));
  return (value << unusedBits) >> unusedBits;
}

Reg Writer::newReg(RegClass regClass) {
  function_.classes.push_back(regClass);
  return {function_.registerCount() - 1};
}

Label Writer::newLabel(bool cold) {
  function_.blocks.push_back({.cold = cold});
  return {size32(function_.blocks) - 1};
}

void Writer::bind(Label label) {
  require(!isExit(label) && function_.blocks[label.id].begin == kNone, "a label is bound once, and an exit never");
  if (function_.openBlock != kNone) jump(label);
  function_.blocks[label.id].begin = size32(function_.code);
  function_.openBlock = label.id;
  function_.writingCold = function_.blocks[label.id].cold;
  function_.layout.push_back(label.id);
}

void Writer::closeBlock(std::span<const uint32_t> successors) {
  Block& block = function_.blocks[function_.openBlock];
  block.end = size32(function_.code);
  block.successors = {size32(function_.edges), size32(successors)};
  function_.edges.insert(function_.edges.end(), successors.begin(), successors.end());
  function_.openBlock = kNone;
}

void Writer::jump(Label target) {
  require(target.id != 0, "a jump needs a label");
  if (isExit(target)) {
    branch(Flags::Always, target);
    closeBlock();
  } else {
    add(Op::Jump);
    closeBlock(std::array{target.id});
  }
}

void Writer::branch(Flags flags, Label target) {
  require(target.id != 0, "a branch needs a label");
  if (isExit(target)) {
    add(Op::Exit, flags, Width::W64, {}).detail = target.id & ~kExitLabelBit;
    return;
  }
  Label next = newLabel(function_.writingCold);
  add(Op::Branch, flags, Width::W64, {});
  closeBlock(std::array{target.id, next.id});
  bind(next);
}

Instruction& Writer::add(Op op, Width width, Reg result, const Operand& left, const Operand& right) {
  require(!result || isVirtual(result), "a read-only register cannot be written");
  if (function_.openBlock == kNone) bind(newLabel(function_.writingCold));
  Instruction instruction{.op = op, .width = width, .result = result};
  setOperand(instruction, kLeft, left);
  setOperand(instruction, kRight, right);
  return function_.code.emplace_back(instruction);
}

void Writer::setOperand(Instruction& instruction, Input input, const Operand& operand) {
  auto checked = [&](Reg reg) {
    bool managedOnly = reg == kBaseRegister || reg == kConstantRegister;
    require(!managedOnly || function_.linkage == Linkage::Managed, "only managed code has r14 and r15 pinned");
    return reg;
  };
  instruction.kinds[input] = operand.kind;
  if (isRegister(operand)) {
    require(operand.reg.id != 0, "an operand names no register");
    instruction.inputs[input] = checked(operand.reg);
  } else if (isImmediate(operand)) {
    instruction.immediate = operand.immediate;
  } else if (isMemory(operand)) {
    Address address = operand.address;
    // x86-64 cannot index by rsp.
    if (address.index == kStackPointer) {
      address.index = newReg();
      move(address.index, kStackPointer);
    }
    instruction.inputs[kBase] = checked(address.base);
    instruction.inputs[kIndex] = checked(address.index);
    instruction.scale = address.scale;
    instruction.offset = address.offset;
    instruction.site = address.site;
  }
}

void Writer::move(Reg to, const Operand& from, Width width) {
  require(to && from.kind != Operand::Kind::None, "a move needs a target and a source");
  using enum Storage;
  RegClass regClass = function_.classOf(to);
  if (isMemory(from)) {
    Storage storage = regClass == RegClass::Vector  ? V128
                      : width == Width::Single      ? Single
                      : regClass == RegClass::Float ? F64
                                                    : std::array{U8, U16, U32, U64}[static_cast<int>(width)];
    add(Op::Load, storage, Width::W64, to, from);
  } else if (isRegister(from)) {
    if (from.reg != to) add(Op::Move, function_.widthOf(to), to, from);
  } else if (regClass != RegClass::General && from.immediate != 0) {
    add(Op::Load, F64, Width::W64, to, constantInMemory(from.immediate));
  } else {
    add(Op::Move, function_.widthOf(to), to, width >= Width::W64 ? from : imm(static_cast<uint32_t>(from.immediate)));
  }
}

Reg Writer::inRegister(const Operand& operand, Width width, RegClass regClass) {
  if (isRegister(operand) && function_.classOf(operand.reg) == regClass) return operand.reg;
  Reg reg = newReg(regClass);
  move(reg, operand, width);
  return reg;
}

Operand Writer::notImmediate(const Operand& operand, Width width, RegClass regClass) {
  if (isMemory(operand)) return operand;
  if (isImmediate(operand) && regClass == RegClass::Float && operand.immediate != 0) {
    return constantInMemory(operand.immediate);
  }
  return inRegister(operand, width, regClass);
}

Operand Writer::encodable(const Operand& operand, Width width) {
  if (isImmediate(operand) && fitsInt32(narrow(operand.immediate, width))) return imm(narrow(operand.immediate, width));
  return notImmediate(operand, width);
}

Operand Writer::secondSource(const Operand& operand, Width width) {
  const bool isWide = isImmediate(operand) && !fitsInt32(narrow(operand.immediate, width));
  return isWide ? constantInMemory(operand.immediate) : encodable(operand, width);
}

Address Writer::addData(std::span<const uint8_t> bytes, uint32_t alignment) {
  uint32_t offset = alignUp(size32(function_.data), alignment);
  function_.data.resize(offset);
  function_.data.insert(function_.data.end(), bytes.begin(), bytes.end());
  return {.base = kDataRegister, .offset = static_cast<int32_t>(offset)};
}

Address Writer::constantInMemory(int64_t bits) {
  auto [entry, isNew] = function_.constants.try_emplace(bits);
  if (isNew) entry->second = addData(std::bit_cast<std::array<uint8_t, 8>>(bits), 8).offset;
  return {.base = kDataRegister, .offset = entry->second};
}

Flags Writer::compare(Comparison comparison) {
  auto& [condition, width, left, right] = comparison;
  if (condition >= Condition::FloatEqual) return compareFloats(comparison);

  using enum Flags;
  constexpr std::array kDirect{Equal, NotEqual,   Less,       GreaterEqual, LessEqual, Greater,
                               Below, AboveEqual, BelowEqual, Above,        Equal,     NotEqual};
  constexpr std::array kSwapped{Equal, NotEqual,   Greater,    LessEqual, GreaterEqual, Less,
                                Above, BelowEqual, AboveEqual, Below,     Equal,        NotEqual};
  bool swapped = isImmediate(left);
  if (swapped) std::swap(left, right);
  left = isMemory(right) ? inRegister(left, width) : notImmediate(left, width);
  if (condition >= Condition::Zero) {
    test(width, left, right);
  } else {
    right = secondSource(right, width);
    add(Op::Compare, width, {}, isMemory(right) ? inRegister(left, width) : left, right);
  }
  return (swapped ? kSwapped : kDirect)[static_cast<int>(condition)];
}

void Writer::test(Width width, Operand left, const Operand& right) {
  if (isRegister(left) && isRegister(right) && left.reg == right.reg) {
    add(Op::Compare, width, {}, left, imm(0));
    return;
  }
  if (isMemory(left) && left.address.site) left = inRegister(left, width);
  if (!isImmediate(right)) {
    add(Op::Test, width, {}, left, notImmediate(right, width));
    return;
  }
  // Only the bytes that the mask has bits in need to be read.
  uint64_t mask = right.immediate & (UINT64_MAX >> (64 - (8 << static_cast<int>(width))));
  int lowestByte = mask ? std::countr_zero(mask) / 8 : 0;
  if (isMemory(left) && mask >> (8 * lowestByte) <= UINT8_MAX && fitsInt32(int64_t{left.address.offset} + lowestByte)) {
    left.address.offset += lowestByte;
    mask >>= 8 * lowestByte;
  }
  if (mask <= UINT32_MAX) width = mask <= UINT8_MAX ? Width::W8 : std::min(width, Width::W32);
  add(Op::Test, width, {}, left, encodable(imm(static_cast<int64_t>(mask)), width));
}

Flags Writer::compareFloats(const Comparison& comparison) {
  using enum Flags;
  constexpr std::array kFlags{FloatEqual, FloatNotEqual, Above, BelowEqual, AboveEqual, Below, NoParity, Parity};
  // `a < b` is tested as `b > a`, which NaN fails without a second jump.
  Width width = floatWidth(comparison.width);
  Reg first = inRegister(comparison.right, width, RegClass::Float);
  add(Op::FloatCompare, width, {}, first, notImmediate(comparison.left, width, RegClass::Float));
  return kFlags[static_cast<int>(comparison.condition) - static_cast<int>(Condition::FloatEqual)];
}

}  // namespace jsnap::lir
