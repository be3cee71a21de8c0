// The executable part of the cage. Only WebAssembly's calls are changed in live code, and no page is writable and
// executable at once. A snapshot saves the first vm().saved.codeSize bytes and maps them again; those
// stay for good. Above them, the place of dead code is used again.
#pragma once

#include <span>
#include <vector>

#include "runtime/objects/caches.h"

namespace jsnap {

// Where FunctionCode::entry points while a function has no code of its own.
inline constexpr uint32_t kCallThunk = cage::kCode;

/// Copies position-independent code in, and gives its cage offset, or zero when the space is full.
/// Register it before installing more.
uint32_t installCode(std::span<const uint8_t> bytes, const char* name);

/// While one lives, no machine code may run, and what is installed shares its changes of protection. Each of those
/// interrupts the other threads.
class CodeBatch {
 public:
  CodeBatch();
  CodeBatch(const CodeBatch&) = delete;
  CodeBatch& operator=(const CodeBatch&) = delete;
  ~CodeBatch();
};

/// While it lives, these bytes of installed code can be written, and their pages cannot run.
class CodeRewrite {
 public:
  CodeRewrite(uint32_t start, uint32_t size);
  CodeRewrite(const CodeRewrite&) = delete;
  CodeRewrite& operator=(const CodeRewrite&) = delete;
  ~CodeRewrite();

 private:
  uint32_t start_;
  uint32_t end_;
};

/// For profiles, which name code by its address after it has run.
void stopReusingCodeSpace();

/// For code that calls no JavaScript: it lives as long as its owner.
void registerOwnedCode(Cell* owner, uint32_t start, uint32_t size);
/// Makes installed code known to stack walks and invalidation, and makes its function use it.
void registerMachineCode(MachineCode* code);
/// False once it is retired, or newer code has taken its place.
bool canBeEntered(MachineCode* code);
/// Calls stop entering it; frames that are in it go on.
void retireMachineCode(MachineCode* code);
/// It is wrong from now on. Follow with redirectInvalidFrames.
void discardMachineCode(MachineCode* code);
/// The functions of the code from this index on let go of what they will not run again, so that it can die.
void unlinkSupersededCode(size_t firstIndex);
void writePerfMapEntry(uint32_t start, uint32_t size, const char* name);
/// The registered code that holds this cage offset, or null.
MachineCode* machineCodeAt(uint32_t offset);
/// By address. The list does not keep them alive: code dies with its function, or once it is retired and not running.
std::vector<MachineCode*> allMachineCode();

}  // namespace jsnap
