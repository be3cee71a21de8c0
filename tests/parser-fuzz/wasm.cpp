// Decodes and validates a module. If it is valid, the compiler must take every function of it.
#include <map>

#include "runtime/base/check.h"
#include "runtime/builtins/wasm/convention.h"
#include "tests/parser-fuzz/targets.h"

extern "C" const jsnap::wasm::Compiler jsnapWasmCompiler;

namespace jsnap::fuzz {
namespace {

std::map<std::vector<uint32_t>, uint32_t> typeIds;

uint32_t identify(wasm::Types types, uint32_t parameterCount) {
  std::vector<uint32_t> key{parameterCount};
  for (const wasm::ValueType type : types) key.push_back(type.bits());
  return typeIds.try_emplace(key, wasm::kFirstFunctionType + typeIds.size()).first->second;
}

}  // namespace

bool webAssembly(std::string_view input) {
  const std::span bytes(reinterpret_cast<const uint8_t*>(input.data()), input.size());
  std::vector<uint32_t> tables;
  typeIds.clear();
  try {
    tables = wasm::decodeModule(bytes, identify);
    wasm::validateFunctions({bytes, tables.data()});
  } catch (const wasm::ModuleError& error) {
    CHECK(error.position <= bytes.size());
    return false;
  }
  const wasm::Module module(bytes, tables.data());
  wasm::moduleName(module);
  for (uint32_t index = module.importCount(wasm::ExternalKind::Function); index < module.functions.size(); index++) {
    wasm::functionName(module, index);
    const wasm::MachineFunction code = jsnapWasmCompiler.compileFunction(module, index, false);
    for (const wasm::Site& site : code.sites) CHECK(site.offset <= code.bytes.size());
  }
  return true;
}

}  // namespace jsnap::fuzz
