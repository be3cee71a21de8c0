// WebAssembly in a profile: which functions of which modules a run has called. A module is named by its hash, so a
// profile holds none of its bytes.
#pragma once

#include "runtime/builtins/wasm/records.h"
#include "snapshot/profile.h"

namespace jsnap {

using WasmUses = std::vector<std::unique_ptr<profile::WasmModuleT>>;

void startRecordingWasm();
/// With the modules that the snapshot holds.
WasmUses recordedWasm();
uint64_t hashOf(wasm::ModuleRecord* module);

}  // namespace jsnap
