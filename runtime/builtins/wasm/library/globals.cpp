#include "runtime/builtins/wasm/library/runtime.h"

namespace jsnap::wasm {
namespace {

void assign(GlobalRecord* global, Slot value) {
  if (typeIn(global->type).isReference()) {
    global->value = referenceIn(value);
  } else {
    *global->value.as<Bytes>()->data<Slot>() = value;
  }
}

}  // namespace

GlobalRecord* createGlobal(ValueType type, bool isMutable, Slot value) {
  GlobalRecord* global = GlobalRecord::create();
  global->type = Value::number(type.bits());
  global->isMutable = Value::boolean(isMutable);
  if (!type.isReference()) global->value = Value::internal(Bytes::create(sizeof(Slot)));
  assign(global, value);
  return global;
}

Slot valueOf(GlobalRecord* global) {
  return typeIn(global->type).isReference() ? slotOf(global->value) : *global->value.as<Bytes>()->data<Slot>();
}

/// (wrapper, type, isMutable, value)
NATIVE(initializeGlobal, "initializeGlobal", 4, kPure) {
  const ValueType type = typeNamed(args[1]);
  const Slot value = args[3].isUndefined() && !type.isReference() ? Slot{} : TRY(fromJavaScript(args[3], type));
  GlobalRecord* global = createGlobal(type, args[2].isTrue(), value);
  attachWrapper(global->wrapper, global, args[0], "$wasmGlobal");
  return args[0];
}

NATIVE(getGlobal, "getGlobal", 1, kPure) {
  auto* global = args[0].as<GlobalRecord>();
  return toJavaScript(valueOf(global), typeIn(global->type));
}

NATIVE(setGlobal, "setGlobal", 2, kPure) {
  auto* global = args[0].as<GlobalRecord>();
  if (!global->isMutable.isTrue()) {
    return throwTypeError("set WebAssembly.Global.value: Can't set the value of an immutable global.");
  }
  assign(global, TRY(fromJavaScript(args[1], typeIn(global->type))));
  return Value::undefined();
}

}  // namespace jsnap::wasm
