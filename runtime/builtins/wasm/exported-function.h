// The JavaScript functions that stand for WebAssembly's. They are natives of the program itself, so that a call of one
// finds the library without a search, and a snapshot can hold them.
#pragma once

#include "runtime/builtins/wasm/convention.h"

namespace jsnap::wasm {

Function* createExportedFunction(FunctionRecord* record);
bool isExportedFunction(const FunctionCode* code);
/// Null unless the value is such a function.
FunctionRecord* recordOfFunction(Value value);

}  // namespace jsnap::wasm
