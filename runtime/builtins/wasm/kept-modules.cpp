#include "runtime/builtins/wasm/kept-modules.h"

#include <dlfcn.h>

#include "runtime/base/companion-library.h"
#include "runtime/builtins/realm/realm-setup.h"
#include "runtime/objects/array.h"

namespace jsnap::wasm {

constinit thread_local void (*useHook)(ModuleRecord* module, uint32_t function) = nullptr;

std::span<const Value> keptModules() { return sharedDictionary("wasmModules")->elements->span(); }

void keepModule(ModuleRecord* module) {
  if (std::ranges::count(keptModules(), Value::internal(module)) != 0) return;
  appendElement(sharedDictionary("wasmModules"), Value::internal(module));
}

const SnapshotSupport& snapshotSupport() {
  void* library = openCompanionLibrary("libjsnap-wasm.so");
  if (library == nullptr) fatal("this program needs WebAssembly, and lib/libjsnap-wasm.so is missing");
  return *static_cast<const SnapshotSupport*>(dlsym(library, "jsnapWasmSnapshots"));
}

}  // namespace jsnap::wasm
