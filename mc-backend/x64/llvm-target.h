// LLVM's description of x86-64. It is made once and never changes, so threads share it.
#pragma once

#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>

#include <memory>

namespace jsnap::lir {

struct LlvmTarget {
  static const LlvmTarget& get();

  std::unique_ptr<llvm::MCContext> newContext() const {
    return std::make_unique<llvm::MCContext>(triple, assembly.get(), registers.get(), subtarget.get());
  }

  llvm::Triple triple;
  const llvm::Target* target;
  std::unique_ptr<llvm::MCRegisterInfo> registers;
  std::unique_ptr<llvm::MCAsmInfo> assembly;
  std::unique_ptr<llvm::MCInstrInfo> instructions;
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget;
};

}  // namespace jsnap::lir
