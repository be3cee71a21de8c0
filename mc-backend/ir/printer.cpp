// A function as text, one instruction to a line.
#include "mc-backend/ir/function.h"
#include "mc-backend/x64/instruction-table.h"

namespace jsnap::lir {
namespace {

std::string nameOf(const Function& function, Reg reg) {
  constexpr std::array kPinnedNames{"_", "base", "constant", "sp", "fp", "data"};
  if (!isVirtual(reg)) return kPinnedNames[reg.id];
  return "vfx"[static_cast<int>(function.classOf(reg))] + std::to_string(reg.id);
}

std::string describeOperand(const Function& function, const Instruction& instruction, Input input) {
  switch (instruction.kinds[input]) {
    case Operand::Kind::None: return "";
    case Operand::Kind::Register: return " " + nameOf(function, instruction.inputs[input]);
    case Operand::Kind::Immediate: return " " + std::to_string(instruction.immediate);
    case Operand::Kind::Memory: break;
  }
  std::string text = " [" + nameOf(function, instruction.inputs[kBase]);
  if (Reg index = instruction.inputs[kIndex]) {
    text += " + " + nameOf(function, index) + "*" + std::to_string(1 << instruction.scale);
  }
  return text + (instruction.offset ? " + " + std::to_string(instruction.offset) : "") + "]";
}

std::string describeVariant(const Instruction& instruction) {
  constexpr std::array kStorages{".i8", ".u8", ".i16", ".u16", ".u32", ".u64", ".f32", ".f64", ".single", ".v128"};
  constexpr std::array kFlags{".o", ".no", ".b", ".ae", ".e",  ".ne", ".be", ".a",   ".s", ".ns",
                              ".p", ".np", ".l", ".ge", ".le", ".g",  ".fe", ".fne", ""};
  constexpr std::array kShifts{".left", ".right", ".signed", ".rotate"};
  switch (instruction.op) {
    case Op::Load: return kStorages[instruction.variant];
    case Op::SetIf:
    case Op::MoveIf:
    case Op::Exit:
    case Op::Branch: return kFlags[instruction.variant];
    case Op::Shift:
    case Op::ShiftVariable: return kShifts[instruction.variant - static_cast<int>(Binary::ShiftLeft)];
    default: return instruction.variant ? "." + std::to_string(instruction.variant) : "";
  }
}

std::string describe(const Function& function, const Instruction& instruction) {
  if (instruction.op == Op::Annotate) return "; " + function.annotations[instruction.detail];
  std::string text = instruction.result ? nameOf(function, instruction.result) + " = " : "";
  text += rowOf(instruction.op).name;
  text += std::array{"8", "16", "32", "", "32", "128"}[static_cast<int>(instruction.width)];
  text += describeVariant(instruction);
  text += describeOperand(function, instruction, kLeft) + describeOperand(function, instruction, kRight);
  for (const Argument& argument : function.argumentsOf(instruction)) {
    text += ", " + (argument.reg ? nameOf(function, argument.reg) : std::to_string(argument.constant));
  }
  if (instruction.op == Op::LoadLabel) text += " L" + std::to_string(function.loadedLabels[instruction.detail]);
  if (instruction.op == Op::Exit) text += " site " + std::to_string(function.exits[instruction.detail].id);
  if (std::span<const Reg> state = function.stateOf(instruction); !state.empty()) {
    text += " {";
    for (Reg reg : state) text += " " + nameOf(function, reg);
    text += " }";
  }
  return text;
}

}  // namespace

std::string print(const Function& function) {
  std::string text;
  for (uint32_t id : function.layout) {
    const Block& block = function.blocks[id];
    text += "L" + std::to_string(id) + (block.cold ? ": cold" : ":");
    uint32_t end = id == function.openBlock ? size32(function.code) : block.end;
    for (uint32_t i = block.begin; i < end; i++) {
      if (function.code[i].op != Op::Nop) text += "\n  " + describe(function, function.code[i]);
    }
    for (uint32_t successor : function.successorsOf(block)) text += " L" + std::to_string(successor);
    text += "\n";
  }
  return text;
}

}  // namespace jsnap::lir
