#include "runtime/node/process/run-hooks.h"

#include "runtime/node/base/system-calls.h"

namespace jsnap {

SYSTEM_NATIVE(noteSignalReleased) {
  if (runHooks.signalReleased != nullptr) runHooks.signalReleased();
  return Value::undefined();
}

SYSTEM_NATIVE(noteDeathOfMissing) {
  if (runHooks.diesOfMissing != nullptr) runHooks.diesOfMissing(textOf(args[0]));
  return Value::undefined();
}

SYSTEM_NATIVE(wantsForesight) { return Value::boolean(runHooks.foreseesMissing != nullptr); }

SYSTEM_NATIVE(foreseeMissing) {
  runHooks.foreseesMissing(textOf(args[0]));
  return Value::undefined();
}

}  // namespace jsnap
