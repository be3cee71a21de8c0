#include "mc-backend/x64/encoder.h"

#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCFixup.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/Support/TargetSelect.h>

#include "mc-backend/ir/support.h"
#include "mc-backend/x64/llvm-target.h"

namespace jsnap::lir {
namespace {

using Bytes = llvm::SmallVector<char, 16>;

LlvmTarget* describeTarget() {
  constexpr const char* kTriple = "x86_64-unknown-linux-gnu";
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86TargetMC();
  std::string error;
  auto* result = new LlvmTarget{llvm::Triple(kTriple), llvm::TargetRegistry::lookupTarget(kTriple, error)};
  require(result->target, error.c_str());
  result->registers.reset(result->target->createMCRegInfo(kTriple));
  result->assembly.reset(result->target->createMCAsmInfo(*result->registers, kTriple, llvm::MCTargetOptions()));
  result->instructions.reset(result->target->createMCInstrInfo());
  result->subtarget.reset(result->target->createMCSubtargetInfo(kTriple, "x86-64-v2", ""));
  return result;
}

Opcode searchOpcodes(const llvm::MCInstrInfo& instructions, std::string_view name) {
  // Pseudo-instructions come first, then the real ones sorted by name.
  unsigned low = 0;
  for (unsigned high = instructions.getNumOpcodes() - 1; low < high;) {
    unsigned middle = (low + high) / 2;
    if (instructions.get(middle).isPseudo() || std::string_view(instructions.getName(middle)) < name) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return static_cast<Opcode>(std::string_view(instructions.getName(low)) == name ? low : 0);
}

class Encoder {
 public:
  /// Never destroyed, since a compiler thread may outlive main.
  static const Encoder& get() {
    static const Encoder* const encoder = new Encoder;
    return *encoder;
  }

  /// Only a relative jump makes the emitter allocate in its context, so after the constructor this is thread-safe.
  Bytes encode(Opcode opcode, std::initializer_list<Place> operands) const {
    require(opcode != Opcode{}, "LLVM has no such instruction");
    const llvm::MCInstrDesc& description = target_.instructions->get(static_cast<unsigned>(opcode));
    llvm::MCInst instruction;
    instruction.setOpcode(static_cast<unsigned>(opcode));
    const Place* next = operands.begin();
    while (instruction.getNumOperands() < description.getNumOperands()) {
      unsigned position = instruction.getNumOperands();
      if (int tied = description.getOperandConstraint(position, llvm::MCOI::TIED_TO); tied >= 0) {
        instruction.addOperand(instruction.getOperand(tied));
      } else {
        require(next != operands.end(), "an instruction lacks an operand");
        addOperand(instruction, *next++, description.operands()[position].RegClass);
      }
    }
    Bytes bytes;
    llvm::SmallVector<llvm::MCFixup, 1> fixups;
    emitter_->encodeInstruction(instruction, bytes, fixups, *target_.subtarget);
    return bytes;
  }

  std::array<std::array<RelativeJump, 2>, static_cast<int>(Flags::Always) + 1> jumps{};
  RelativeJump call{};

 private:
  Encoder()
      : target_(LlvmTarget::get()),
        context_(target_.newContext()),
        emitter_(target_.target->createMCCodeEmitter(*target_.instructions, *context_)) {
    findRegisters();
    for (int flags = 0; flags <= static_cast<int>(Flags::Greater); flags++) {
      jumps[flags] = {encodeRelative("JCC_4", 4, flags), encodeRelative("JCC_1", 1, flags)};
    }
    jumps.back() = {encodeRelative("JMP_4", 4), encodeRelative("JMP_1", 1)};
    call = encodeRelative("CALL64pcrel32", 4);
  }

  void findRegisters() {
    const llvm::MCRegisterInfo& info = *target_.registers;
    auto find = [&](llvm::StringRef name) {
      uint16_t id = 1;
      while (name != info.getName(id)) id++;
      return id;
    };
    // The first 16 members of each class that have distinct numbers. AH and its kin share those of SPL to DIL.
    const std::array<llvm::StringRef, 5> classNames{"GR8", "GR16", "GR32", "GR64", "VR128"};
    for (const llvm::MCRegisterClass& regClass : info.regclasses()) {
      size_t kind = llvm::find(classNames, info.getRegClassName(&regClass)) - classNames.begin();
      if (kind == classNames.size()) continue;
      for (uint16_t id : regClass) {
        unsigned number = info.getEncodingValue(id);
        llvm::StringRef name = info.getName(id);
        if (number >= 16 || name.ends_with("H") || name.ends_with("IP")) continue;
        if (kind < ids_.size()) {
          ids_[kind][number] = id;
        } else {
          for (auto& ids : ids_) ids[kXmm0 + number] = id;
        }
      }
    }
    ids_.back()[kRip] = find("RIP");
    for (const llvm::MCRegisterClass& regClass : info.regclasses()) {
      size_t width = 0;
      while (width + 1 < ids_.size() && !regClass.contains(ids_[width][kRax])) width++;
      widthOfClass_.push_back(width);
    }
  }

  RelativeJump encodeRelative(std::string_view name, uint8_t displacementSize, int flags = 0) const {
    Bytes bytes = encode(searchOpcodes(*target_.instructions, name), {Place::immediate(0), Place::immediate(flags)});
    RelativeJump jump{{}, static_cast<uint8_t>(bytes.size()), displacementSize};
    std::copy(bytes.begin(), bytes.end(), jump.bytes.begin());
    return jump;
  }

  void addOperand(llvm::MCInst& instruction, const Place& place, int regClass) const {
    using llvm::MCOperand;
    if (place.isRegister()) {
      instruction.addOperand(MCOperand::createReg(ids_[widthOfClass_[regClass]][place.reg]));
    } else if (place.isImmediate()) {
      instruction.addOperand(MCOperand::createImm(place.value));
    } else {
      Physical base = place.reg;
      Physical index = place.index;
      // As a base, rbp and r13 need a displacement byte, and no base needs four. rsp can only be a base.
      bool isLonger = base == kNoRegister || (place.value == 0 && (base == kRbp || base == kR13));
      if (place.scale == 0 && index != kNoRegister && (isLonger || index == kRsp)) std::swap(base, index);
      instruction.addOperand(MCOperand::createReg(ids_.back()[base]));
      instruction.addOperand(MCOperand::createImm(index == kNoRegister ? 1 : 1 << place.scale));
      instruction.addOperand(MCOperand::createReg(ids_.back()[index]));
      instruction.addOperand(MCOperand::createImm(place.value));
      instruction.addOperand(MCOperand::createReg(0));
    }
  }

  const LlvmTarget& target_;
  std::unique_ptr<llvm::MCContext> context_;
  std::unique_ptr<llvm::MCCodeEmitter> emitter_;
  std::array<std::array<uint16_t, kNoRegister + 1>, 4> ids_{};  // LLVM's, by width and Physical.
  std::vector<uint8_t> widthOfClass_;
};

}  // namespace

const LlvmTarget& LlvmTarget::get() {
  static const LlvmTarget* const target = describeTarget();
  return *target;
}

Opcode findOpcode(std::string_view name) { return searchOpcodes(*LlvmTarget::get().instructions, name); }

bool worksInPlace(Opcode opcode) {
  const llvm::MCInstrDesc& description = LlvmTarget::get().instructions->get(static_cast<unsigned>(opcode));
  return description.getOperandConstraint(1, llvm::MCOI::TIED_TO) == 0;
}

void encode(std::vector<uint8_t>& bytes, Opcode opcode, std::initializer_list<Place> operands) {
  Bytes encoded = Encoder::get().encode(opcode, operands);
  const auto* begin = reinterpret_cast<const uint8_t*>(encoded.data());
  bytes.insert(bytes.end(), begin, begin + encoded.size());
}

const RelativeJump& relativeJump(Flags flags, bool isShort) {
  return Encoder::get().jumps[static_cast<int>(flags)][isShort];
}

const RelativeJump& relativeCall() { return Encoder::get().call; }

}  // namespace jsnap::lir
