// Finds WebAssembly's frames among the links of a stack walk.
#pragma once

#include <optional>

#include "runtime/builtins/wasm/convention.h"
#include "runtime/code/machine-frames.h"

namespace jsnap::wasm {

struct WasmFrame {
  ModuleRecord* module;
  uint32_t function;
  uint32_t position;
};

class FrameFinder {
 public:
  /// The frame that the link returns to, if that is WebAssembly's. It must see each link in turn, from the innermost.
  std::optional<WasmFrame> above(const FrameLink* link) {
    if (instance_ == 0) return std::nullopt;
    if (link->returnAddress == area().switchReturn) {
      instance_ = reinterpret_cast<const uint64_t*>(link->caller)[-1];
      return std::nullopt;
    }
    ModuleRecord* module = atOffset<InstanceRecord>(instance_)->module.get();
    const Site* site = module->siteAt(link->returnAddress);
    if (site == nullptr) return std::nullopt;
    return WasmFrame{module, module->functionAt(link->returnAddress - 1)->index, site->position};
  }

 private:
  uint32_t instance_ = area().instance;
};

}  // namespace jsnap::wasm
