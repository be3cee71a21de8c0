// Instruction selection for the Builder's vectors, atomics and instructions by name.
#include <utility>

#include "mc-backend/ir/writer.h"
#include "mc-backend/x64/encoder.h"

namespace jsnap::lir {
namespace {

/// A narrow atomic instruction leaves the rest of its register as it was.
void zeroExtend(Writer& writer, Width width, Reg to, Reg from) {
  if (width == Width::W64) return writer.move(to, from);
  writer.add(Op::Load, std::array{Storage::U8, Storage::U16, Storage::U32}[static_cast<int>(width)], Width::W64, to,
             from);
}

}  // namespace

void Builder::loadVector(Reg to, std::span<const uint8_t, 16> bytes) {
  Writer writer(*function_);
  bool isZero = std::ranges::all_of(bytes, [](uint8_t byte) { return byte == 0; });
  writer.move(to, isZero ? imm(0) : writer.addData(bytes, 16));
}

void Builder::machine(std::string_view name, Reg to, const Operand& left, const Operand& right,
                      std::optional<uint8_t> immediate) {
  Opcode opcode = findOpcode(name);
  require(opcode != Opcode{}, "LLVM has no such instruction");
  require(!isImmediate(left) && !isImmediate(right), "an instruction by name takes registers and memory");
  bool isInPlace = worksInPlace(opcode);
  require(isInPlace ? isRegister(left) : right.kind == Operand::Kind::None, "an instruction has other operands");
  Writer(*function_)
      .add(isInPlace ? Op::MachineInPlace : Op::Machine, immediate.value_or(0), function_->widthOf(to), to, left, right)
      .detail = static_cast<uint32_t>(opcode);
}

void Builder::atomic(Atomic op, Width width, Reg to, Address address, Operand value) {
  Writer writer(*function_);
  Reg old = newReg();
  writer.add(op == Atomic::Add ? Op::AtomicAdd : Op::Exchange, width, old, writer.inRegister(value, Width::W64),
             address);
  zeroExtend(writer, width, to, old);
}

void Builder::compareExchange(Width width, Reg to, Address address, Operand expected, Operand replacement) {
  Writer writer(*function_);
  uint32_t site = std::exchange(address.site, 0);
  Reg base = newReg();
  loadAddress(base, address);
  Reg old = newReg();
  Reg left = writer.inRegister(expected, Width::W64);
  Instruction& exchange = writer.add(Op::CompareExchange, width, old, left, writer.inRegister(replacement, Width::W64));
  exchange.inputs[kBase] = base;
  exchange.site = site;
  zeroExtend(writer, width, to, old);
}

void Builder::fence() { Writer(*function_).add(Op::Fence); }

}  // namespace jsnap::lir
