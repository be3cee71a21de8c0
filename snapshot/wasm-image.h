// WebAssembly in a snapshot: modules with their machine code, and the memories of the instances at the checkpoint.
#pragma once

#include "snapshot/wasm-profile.h"

namespace jsnap {

/// Where a snapshot may take a module from. A run's input is in neither.
struct WasmSources {
  std::span<const std::string> embeddedFiles;
  /// The paths of the packages' files that training read.
  std::span<const std::string> packageFiles;
};

/// Compiles the heap's modules and those of the profile, and drops from that what the sources do not have.
void precompileWasm(WasmUses& uses, const WasmSources& sources);
/// Gives how many there are. Nothing can run until the process that resumes the heap has restored them.
uint32_t saveWasmMemories();
void restoreWasmMemories();

}  // namespace jsnap
