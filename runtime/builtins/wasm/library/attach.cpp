#include <cstring>

#include "runtime/builtins/wasm/library/runtime.h"
#include "runtime/builtins/wasm/library/stubs.h"
#include "runtime/interpreter/sampler.h"

namespace jsnap::wasm {

void attach() {
  Area& state = area();
  if (state.callExport != nullptr) return;
  installFaultHandler();
  if (isSampling()) nameOtherCodeBy(standInAt);
  state.callExport = callExport;
  state.switchReturn = reinterpret_cast<uintptr_t>(&jsnapWasmSwitchReturn);
#define X(name) state.helpers[static_cast<size_t>(Helper::name)] = reinterpret_cast<const void*>(&jsnapWasm_##name);
  JSNAP_WASM_STUBS(X)
#undef X
#define X(name) state.helpers[static_cast<size_t>(Helper::name)] = reinterpret_cast<const void*>(&(name));
  JSNAP_WASM_HELPERS(X)
#undef X
}

NATIVE(attachThread, "attach", 0, kPure) {
  attach();
  return Value::undefined();
}

}  // namespace jsnap::wasm
