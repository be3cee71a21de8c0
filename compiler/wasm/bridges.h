#pragma once

#include "runtime/builtins/wasm/convention.h"

namespace jsnap::wasm {

/// See Compiler::compileBridge.
std::vector<uint8_t> compileBridge(Signature signature, Bridge bridge);

}  // namespace jsnap::wasm
