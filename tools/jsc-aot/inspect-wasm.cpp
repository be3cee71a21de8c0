#include "tools/jsc-aot/inspect-wasm.h"

#include <nlohmann/json.hpp>

#include "mc-backend/lir.h"
#include "runtime/builtins/wasm/kept-modules.h"
#include "tools/jsc-aot/summary.h"

namespace jsnap {

using Json = nlohmann::ordered_json;

Json describeWasm(const format::Image& image, bool isLoaded) {
  Json modules = Json::array();
  for (const Value kept : isLoaded ? wasm::keptModules() : std::span<const Value>()) {
    const auto* module = kept.as<wasm::ModuleRecord>();
    size_t codeBytes = 0;
    for (const uint32_t index : module->compiledIndices()) codeBytes += module->codeOf(index)->size;
    modules.push_back(
        {{"bytes", module->bytes->length},
         {"functions", module->compiled->length - module->view().importCount(wasm::ExternalKind::Function)},
         {"compiled_functions", module->compiledIndices().size()},
         {"code_bytes", codeBytes}});
  }
  return {{"modules", modules}, {"memories", image.wasm_memories()}};
}

void printWasm(const Json& description) {
  const Json& modules = description.at("modules");
  const uint32_t memories = description.at("memories");
  if (modules.empty() && memories == 0) return;
  std::printf("\nWebAssembly modules: %zu; memories at the checkpoint: %u\n", modules.size(), memories);
  for (const Json& module : modules) {
    std::printf("  %10s  %s of machine code, for %u of its %s\n", formatBytes(module.at("bytes")).c_str(),
                formatBytes(module.at("code_bytes")).c_str(), module.at("compiled_functions").get<uint32_t>(),
                formatCount(module.at("functions"), "function").c_str());
  }
}

bool disassembleWasm(const std::string& name) {
  bool found = false;
  for (const Value kept : wasm::keptModules()) {
    const auto* module = kept.as<wasm::ModuleRecord>();
    for (const uint32_t index : module->compiledIndices()) {
      if (name != wasm::labelOfFunction(index)) continue;
      found = true;
      const wasm::CompiledFunction* code = module->codeOf(index);
      std::printf("%s\n%s\n", name.c_str(), lir::disassemble({atOffset<uint8_t>(code->start), code->size}).c_str());
    }
  }
  return found;
}

}  // namespace jsnap
