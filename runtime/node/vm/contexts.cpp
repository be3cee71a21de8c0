// Realms for node:vm.
#include "runtime/builtins/realm/realm-setup.h"
#include "runtime/node/base/system-calls.h"

namespace jsnap {

/// (whether `eval` may compile, whether WebAssembly may, the sandbox or undefined): the realm's ordinary global object.
PURE_SYSTEM_NATIVE(createRealm) {
  Realm* made = TRY(createRealm());
  if (!args[0].isTrue()) made->setInternal("$forbidsEval", Value::boolean(true));
  if (!args[1].isTrue()) made->setInternal("$forbidsWasm", Value::boolean(true));
  Object* global = &*made->global;
  if (args[2].isObject()) giveSandbox(made, args[2].asObject());
  return global;
}

}  // namespace jsnap
