// Checks that an import is what the module asks for, and puts it in the instance.
#include "runtime/builtins/wasm/exported-function.h"
#include "runtime/builtins/wasm/library/runtime.h"

namespace jsnap::wasm {
namespace {

/// Each gives what is wrong, or null.
const char* checkLimits(uint32_t size, Value maximum, const Limits& wanted) {
  if (size < wanted.initial) return "it is smaller than the declared initial size";
  if (wanted.hasMaximum && (maximum.isUndefined() || maximum.asNumber() > wanted.maximum)) {
    return "its maximum size is missing, or larger than the declared one";
  }
  return nullptr;
}

const char* linkFunction(const Running& running, uint32_t index, Value value) {
  if (!isCallable(value)) return "function import requires a callable";
  FunctionRecord* function = recordOfFunction(value);
  if (function == nullptr) {
    function = functionOf(running.instance, index);
    function->host = value;
    function->code = Value::number(thunkOf(running.instance->module.get(), Thunk::CallHost));
  }
  if (function->typeId.payload() != running.module.typeIdOf(index))
    return "imported function does not match the expected type";
  running.instance->functions->at(index) = Value::internal(function);
  return nullptr;
}

const char* linkTable(const Running& running, uint32_t index, Value value) {
  const Value record = running.instance->slot(InstanceLayout::table(index)) = recordIn(value, "$wasmTable");
  if (record.isUndefined()) return "table import requires a WebAssembly.Table";
  const auto* table = record.as<TableRecord>();
  if (typeIn(table->type) != running.module.tables[index].type)
    return "imported table does not match the expected type";
  return checkLimits(table->size.payload(), table->maximum, running.module.tables[index].limits);
}

const char* linkMemory(const Running& running, uint32_t index, Value value) {
  const Value record = running.instance->slot(running.layout.memory(index)) = recordIn(value, "$wasmMemory");
  if (record.isUndefined()) return "memory import must be a WebAssembly.Memory object";
  const auto* memory = record.as<MemoryRecord>();
  const Limits& wanted = running.module.memories[index];
  if (memory->isShared.isTrue() != (wanted.isShared != 0)) return "mismatch in shared state of memory";
  return checkLimits(contentsOf(memory).size() >> kPageShift, memory->maximum, wanted);
}

const char* linkGlobal(const Running& running, uint32_t index, Value value) {
  const GlobalDeclaration& wanted = running.module.globals[index];
  HeapValue& slot = running.instance->slot(running.layout.global(index));
  slot = recordIn(value, "$wasmGlobal");
  if (!slot.isUndefined()) {
    const auto* global = slot.as<GlobalRecord>();
    if (global->isMutable.isTrue() != (wanted.isMutable != 0))
      return "imported global does not match the expected mutability";
    const bool fits =
        wanted.isMutable ? typeIn(global->type) == wanted.type : typeIn(global->type).isSubtypeOf(wanted.type);
    return fits ? nullptr : "imported global does not match the expected type";
  }
  if (wanted.isMutable) return "imported mutable global must be a WebAssembly.Global object";
  constexpr const char* kWrongValue =
      "global import must be a number, valid Wasm reference, or WebAssembly.Global object";
  if (!wanted.type.isReference() && !(wanted.type == ValueType::I64 ? value.isBigInt() : value.isNumber()))
    return kWrongValue;
  const Result<Slot> converted = fromJavaScript(value, wanted.type);
  if (converted.threw()) {
    takeException();
    return kWrongValue;
  }
  slot = Value::internal(createGlobal(wanted.type, false, *converted));
  return nullptr;
}

const char* linkTag(const Running& running, uint32_t index, Value value) {
  const TagRecord* tag = tagIn(value);
  if (tag == nullptr) return "tag import requires a WebAssembly.Tag";
  running.instance->slot(running.layout.tag(index)) = Value::internal(tag);
  const bool fits = tag->signature->id == running.module.types[running.module.tags[index]].id;
  return fits ? nullptr : "imported tag does not match the expected type";
}

}  // namespace

Result<> linkImport(const Running& running, uint32_t index, Value value) {
  constexpr std::array kByKind{linkFunction, linkTable, linkMemory, linkGlobal, linkTag};
  const Import& import = running.module.imports[index];
  const char* problem = kByKind[static_cast<size_t>(import.kind)](running, import.index, value);
  if (problem == nullptr) return {};
  return throwFailure(Failure::Link, "WebAssembly.Instance(): Import #" + std::to_string(index) + " \"" +
                                         std::string(running.module.text(import.module)) + "\" \"" +
                                         std::string(running.module.text(import.name)) + "\": " + problem);
}

}  // namespace jsnap::wasm
