// Listings of machine code, in Intel syntax.
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/TargetSelect.h>

#include <mutex>

#include "mc-backend/lir.h"
#include "mc-backend/x64/llvm-target.h"

namespace jsnap::lir {

std::string disassemble(std::span<const uint8_t> bytes, std::span<const Annotation> annotations) {
  constexpr unsigned kIntelSyntax = 1;
  const LlvmTarget& x86 = LlvmTarget::get();
  static std::once_flag registered;
  std::call_once(registered, LLVMInitializeX86Disassembler);
  std::unique_ptr<llvm::MCContext> context = x86.newContext();
  std::unique_ptr<llvm::MCDisassembler> decoder(x86.target->createMCDisassembler(*x86.subtarget, *context));
  std::unique_ptr<llvm::MCInstPrinter> printer(
      x86.target->createMCInstPrinter(x86.triple, kIntelSyntax, *x86.assembly, *x86.instructions, *x86.registers));
  printer->setPrintBranchImmAsAddress(true);

  std::string text;
  llvm::raw_string_ostream out(text);
  auto annotation = annotations.begin();
  for (uint64_t offset = 0, size = 0; offset < bytes.size(); offset += size) {
    for (; annotation != annotations.end() && annotation->offset <= offset; ++annotation) {
      out << "        ; " << annotation->text << "\n";
    }
    out << llvm::format_hex_no_prefix(offset, 6) << " ";
    llvm::MCInst instruction;
    llvm::ArrayRef<uint8_t> rest(bytes.data() + offset, bytes.size() - offset);
    if (decoder->getInstruction(instruction, size, rest, offset, llvm::nulls()) == llvm::MCDisassembler::Success) {
      // x86 jumps count from the end of the instruction.
      printer->printInst(&instruction, offset + size, "", *x86.subtarget, out);
    } else {
      out << " .byte " << llvm::format_hex(rest.front(), 4);
      size = 1;
    }
    out << "\n";
  }
  std::replace(text.begin(), text.end(), '\t', ' ');
  return text;
}

}  // namespace jsnap::lir
