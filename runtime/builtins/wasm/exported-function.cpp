#include "runtime/builtins/wasm/exported-function.h"

#include "runtime/interpreter/native.h"
#include "runtime/objects/conversions.h"

namespace jsnap::wasm {

NATIVE(callExportedFunction, "-", 0, kPure) {
  // After a snapshot has resumed, the first call opens the library.
  if (area().callExport == nullptr) [[unlikely]]
    TRY(call(realm()->internal("$attachWasm"), Value::undefined()));
  return area().callExport(args);
}

Function* createExportedFunction(FunctionRecord* record) {
  const Value data[] = {Value::internal(record)};
  Function* function = createNativeFunction(callExportedFunctionRow, data);
  function->code->name = atomize(numberToString(record->index.asInt32()));
  function->code->length = record->signature->parameterCount;
  return function;
}

bool isExportedFunction(const FunctionCode* code) {
  return code->dispatch == Dispatch::Native && &allNatives()[code->nativeIndex] == &callExportedFunctionRow;
}

FunctionRecord* recordOfFunction(Value value) {
  const auto* function = dynamicCast<Function>(value);
  if (function == nullptr || !isExportedFunction(function->code.get())) return nullptr;
  return function->context->slots()[0].as<FunctionRecord>();
}

}  // namespace jsnap::wasm
