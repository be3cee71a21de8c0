#include "mc-backend/x64/assembler.h"

namespace jsnap::lir {

Family::Family(std::string_view stem) {
  constexpr std::array kSuffixes{"rr", "rm", "mr", "ri",  "ri8", "mi",   "mi8", "i",
                                 "r",  "m",  "r1", "rCL", "rri", "rri8", "rmi", "rmi8"};
  for (int width = 0; width < 4; width++) {
    std::string prefix = std::string(stem) + std::to_string(8 << width);
    for (int form = 0; form < kFormCount; form++) {
      std::string name = prefix + kSuffixes[form];
      // These names end with the size of the immediate, where it is not implied.
      bool holdsFullImmediate = form == RI || form == MI || form == RRI || form == RMI;
      Opcode found{};
      if (form == AI) found = findOpcode(name + std::to_string(std::min(8 << width, 32)));
      if (holdsFullImmediate && width == 3) found = findOpcode(name + "32");
      opcodes_[width][form] = found != Opcode{} ? found : findOpcode(name);
    }
  }
}

uint32_t Assembler::newFragments(uint32_t count) {
  code_.fragments.resize(code_.fragments.size() + count);
  return size32(code_.fragments) - count;
}

void Assembler::open(uint32_t fragment, Section section) {
  open_ = fragment;
  code_.fragments[fragment].begin = size32(code_.bytes);
  code_.fragments[fragment].section = section;
  code_.order.push_back(fragment);
}

void Assembler::close(uint32_t next) {
  code_.fragments[open_].end = size32(code_.bytes);
  code_.fragments[open_].next = next;
}

void Assembler::closeWithBranch(Flags flags, uint32_t taken, uint32_t next) {
  if (flags == Flags::FloatEqual || flags == Flags::FloatNotEqual) {
    bool equal = flags == Flags::FloatEqual;
    branch(Flags::Parity, equal ? next : taken);
    flags = equal ? Flags::Equal : Flags::NotEqual;
  }
  code_.fragments[open_].flags = flags;
  code_.fragments[open_].taken = taken;
  close(next);
}

void Assembler::branch(Flags flags, uint32_t taken) {
  uint32_t next = newFragments();
  closeWithBranch(flags, taken, next);
  open(next, section());
}

Mark Assembler::mark() {
  code_.fragments[open_].isMarked = true;
  return position();
}

void Assembler::emit(Opcode opcode, std::initializer_list<Place> operands) {
  encode(code_.bytes, opcode, operands);
  if (operands.size() == 0) return;
  const Place& last = *(operands.end() - 1);
  if (last.reg == kRip) code_.references.push_back({mark(), kNone, static_cast<uint32_t>(last.value)});
}

void Assembler::binary(const Family& family, Width width, Place left, Place right) {
  using enum Family::Form;
  if (!right.isImmediate())
    return emit(family(width, left.isMemory() ? MR : right.isMemory() ? RM : RR), {left, right});
  // With 8-bit operands, this form does not exist in 64-bit mode.
  Opcode withByte = family(width, left.isMemory() ? MI8 : RI8);
  if (width != Width::W8 && fitsInt8(right.value) && withByte != Opcode{}) return emit(withByte, {left, right});
  if (left.is(kRax) && family(width, AI) != Opcode{}) return emit(family(width, AI), {right});
  emit(family(width, left.isMemory() ? MI : RI), {left, right});
}

void Assembler::unary(const Family& family, Width width, Place operand) {
  emit(family(width, operand.isMemory() ? Family::M : Family::R), {operand});
}

void Assembler::move(Place to, Place from, Width width) {
  bool toFloat = to.isRegister() && isFloat(to.reg);
  bool fromFloat = from.isRegister() && isFloat(from.reg);
  if (to.isRegister() && from.is(to.reg)) return;
  if (to.isRegister() && from.isImmediate()) return loadConstant(to.reg, from.value);
  if (toFloat && fromFloat) return emit(opcode<"MOVAPSrr">(), {to, from});
  if (width == Width::W128 && (to.isMemory() || from.isMemory())) {
    return emit(toFloat ? opcode<"MOVUPSrm">() : opcode<"MOVUPSmr">(), {to, from});
  }
  if (toFloat && width == Width::Single) return emit<"MOVDI2PDIrr", "MOVSSrm">(to, from);
  if (toFloat) return emit<"MOV64toPQIrr", "MOVSDrm">(to, from);
  if (!fromFloat) return binary(family<"MOV">(), width, to, from);
  if (to.isRegister()) return emit(opcode<"MOVPQIto64rr">(), {to, from});
  emit(width == Width::W64 ? opcode<"MOVSDmr">() : opcode<"MOVSSmr">(), {to, from});
}

void Assembler::loadConstant(Physical to, int64_t value) {
  if (isFloat(to)) {
    require(value == 0, "float constants other than zero come from the data");
    emit(opcode<"XORPSrr">(), {to, to});
  } else if (value == 0) {
    emit(opcode<"XOR32rr">(), {to, to});
  } else if (fitsUint32(value)) {
    emit(opcode<"MOV32ri">(), {to, Place::immediate(value)});
  } else {
    emit(fitsInt32(value) ? opcode<"MOV64ri32">() : opcode<"MOV64ri">(), {to, Place::immediate(value)});
  }
}

void Assembler::swap(Physical a, Physical b) {
  if (isFloat(a)) {
    for (int step = 0; step < 3; step++, std::swap(a, b)) emit(opcode<"XORPSrr">(), {a, b});
  } else if (a == kRax || b == kRax) {
    emit(opcode<"XCHG64ar">(), {a == kRax ? b : a});
  } else {
    emit(opcode<"XCHG64rr">(), {a, b});
  }
}

void Assembler::loadAddressOf(Physical to, uint32_t fragment) {
  emit(opcode<"LEA64r">(), {to, Place::memory(kRip, 0)});
  code_.references.back().fragment = fragment;
}

void Assembler::callUnlinked() {
  const RelativeJump& form = relativeCall();
  code_.bytes.insert(code_.bytes.end(), form.bytes.begin(), form.bytes.begin() + form.size);
}

void Assembler::call(uint32_t fragment) {
  callUnlinked();
  code_.references.push_back({mark(), fragment, 0});
}

}  // namespace jsnap::lir
