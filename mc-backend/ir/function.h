// A function inside the backend: what the builder fills and the passes work on.
#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include "mc-backend/ir/instruction.h"
#include "mc-backend/ir/support.h"

namespace jsnap::lir {

/// Ends with a Jump, Branch, JumpTo, TailCall, Return, Trap or unconditional Exit.
struct Block {
  uint32_t begin = kNone;  // Until the label is bound.
  uint32_t end = 0;
  bool cold = false;
  Slice successors;  // In Function::edges. A Branch has the taken one first.

  // Set by orderBlocks.
  uint32_t loop = kNone;  // The header of the innermost loop.
  uint32_t loopEnd = 0;   // For a header: the end of the loop's last instruction.
  uint32_t weight = 1;    // What an instruction costs here, in size and expected executions.
};

struct SiteState {
  uint32_t id = 0;
  Slice registers;  // In Function::stateRegisters.
};

struct Argument {
  Physical to;
  Reg reg;  // None for a constant.
  int64_t constant;
};

struct CallDetail {
  Slice arguments;
  bool preservesRegisters;
  std::optional<SiteState> site;
};

/// 32-bit distances from the table's start, in the data.
struct JumpTable {
  uint32_t dataOffset;
  std::vector<uint32_t> targets;  // Indices into the jumping block's successors.
};

struct StackCheck {
  int32_t limit;
  uint32_t site;
};

inline constexpr uint32_t kEntryBlock = 0;
inline constexpr uint32_t kExitLabelBit = 1U << 31;

struct Function {
  Linkage linkage;
  int32_t exitHandler;
  uint32_t stackAreaBytes = 0;
  std::optional<StackCheck> stackCheck;
  std::vector<RegClass> classes = std::vector<RegClass>(kFirstVirtual);
  std::vector<Instruction> code;
  std::vector<Block> blocks;     // By label.
  std::vector<uint32_t> edges;   // The target block of each edge.
  std::vector<uint32_t> layout;  // Blocks as written.

  std::vector<Reg> stateRegisters;
  std::vector<Argument> arguments;
  std::vector<CallDetail> calls;
  std::vector<SiteState> exits;
  std::vector<JumpTable> tables;
  std::vector<Slice> needles;  // Vectors in the data: the first one's offset, and how many.
  std::vector<std::string> annotations;
  std::vector<uint8_t> data;

  // Every indirect jump goes through one block, whose successors are the labels that were loaded.
  uint32_t dispatchBlock = kNone;
  Reg dispatchTarget;
  std::vector<uint32_t> loadedLabels;

  // Only while building.
  uint32_t openBlock = kNone;
  bool writingCold = false;
  std::vector<Instruction> parameters;
  std::vector<Instruction> entryCopies;
  std::unordered_map<int64_t, int32_t> constants;
  std::unordered_map<uint32_t, uint32_t> loadedLabelIndex;

  // Set by orderBlocks.
  std::vector<uint32_t> order;  // Reachable blocks, as `code` then has them.
  Buckets predecessors;

  uint32_t registerCount() const { return size32(classes); }
  RegClass classOf(Reg reg) const { return classes[reg.id]; }
  RegClass bankOf(Reg reg) const { return lir::bankOf(classOf(reg)); }
  Width widthOf(Reg reg) const { return classOf(reg) == RegClass::Vector ? Width::W128 : Width::W64; }
  std::span<const uint32_t> successorsOf(const Block& block) const { return block.successors.of(edges); }

  bool clobbersEverything(const Instruction& instruction) const {
    return instruction.isCall() && !calls[instruction.detail].preservesRegisters;
  }

  std::span<const Argument> argumentsOf(const Instruction& instruction) const {
    if (!instruction.isCall()) return {};
    return calls[instruction.detail].arguments.of(arguments);
  }

  /// Read wherever they are, after the instruction has written its result.
  std::span<const Reg> stateOf(const Instruction& instruction) const {
    if (instruction.op == Op::Exit) return exits[instruction.detail].registers.of(stateRegisters);
    if (instruction.op != Op::Call) return {};
    const std::optional<SiteState>& site = calls[instruction.detail].site;
    return site ? site->registers.of(stateRegisters) : std::span<const Reg>{};
  }

  template <typename Visit>
  void forEachInput(const Instruction& instruction, Visit visit) const {
    for (Reg reg : instruction.inputs) {
      if (isVirtual(reg)) visit(reg);
    }
    for (const Argument& argument : argumentsOf(instruction)) {
      if (isVirtual(argument.reg)) visit(argument.reg);
    }
  }

  template <typename Visit>
  void forEachStateRegister(const Instruction& instruction, Visit visit) const {
    for (Reg reg : stateOf(instruction)) {
      if (isVirtual(reg)) visit(reg);
    }
  }
};

/// Drops unreachable blocks, sorts the code so that only loops jump backwards, and finds the loops.
void orderBlocks(Function& function);
/// Turns pure instructions whose results nothing reads into Nop.
void removeDeadCode(Function& function);
std::string print(const Function& function);

}  // namespace jsnap::lir
