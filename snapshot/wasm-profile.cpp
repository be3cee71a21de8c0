#include "snapshot/wasm-profile.h"

#include <map>

#include "runtime/builtins/wasm/convention.h"
#include "runtime/builtins/wasm/kept-modules.h"
#include "snapshot/checksum.h"

namespace jsnap {
namespace {

/// A program that makes modules as it goes must not fill the profile with them.
constexpr size_t kMaxModules = 1000;

constinit std::map<uint64_t, profile::WasmModuleT>* recorded = nullptr;

void record(wasm::ModuleRecord* module, uint32_t function) {
  if (recorded == nullptr) recorded = new std::map<uint64_t, profile::WasmModuleT>;
  const uint64_t hash = hashOf(module);
  if (recorded->size() == kMaxModules && !recorded->contains(hash)) return;
  profile::WasmModuleT& use = (*recorded)[hash];
  use.hash = hash;
  use.size = module->bytes->length;
  if (function != wasm::ModuleFacts::kAbsent) use.functions.push_back(function);
}

}  // namespace

uint64_t hashOf(wasm::ModuleRecord* module) {
  if (module->hash.isUndefined()) {
    const uint64_t hash = checksum(module->bytes->data(), module->bytes->length);
    module->hash = Bytes::copyOf(&hash, sizeof hash);
  }
  return *module->hash->data<uint64_t>();
}

void startRecordingWasm() { wasm::useHook = record; }

WasmUses recordedWasm() {
  for (const Value kept : wasm::keptModules()) {
    auto* module = kept.as<wasm::ModuleRecord>();
    record(module, wasm::ModuleFacts::kAbsent);
    for (const uint32_t index : module->compiledIndices()) {
      if (!module->codeOf(index)->has(wasm::CompiledFunction::kUncalled)) record(module, index);
    }
  }
  WasmUses uses;
  if (recorded == nullptr) return uses;
  for (const auto& [hash, use] : *recorded) uses.push_back(std::make_unique<profile::WasmModuleT>(use));
  return uses;
}

}  // namespace jsnap
