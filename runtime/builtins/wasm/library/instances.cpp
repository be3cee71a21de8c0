// Instantiation, in the order of the specification.
#include "runtime/builtins/wasm/library/format/body-reader.h"
#include "runtime/builtins/wasm/library/runtime.h"
#include "runtime/objects/array.h"

namespace jsnap::wasm {
namespace {

Slot& inData(const Running& running, uint32_t global) {
  return *reinterpret_cast<Slot*>(running.instance->data->data() + running.layout.globalValue(global));
}

Slot valueOfGlobal(const Running& running, uint32_t index) {
  if (InstanceLayout::isInData(running.module.globals[index])) return inData(running, index);
  return valueOf(running.instance->slot(running.layout.global(index)).as<GlobalRecord>());
}

uint64_t applyArithmetic(const Opcode& opcode, uint64_t left, uint64_t right) {
  const std::string_view name = opcode.name;
  const uint64_t result = name.ends_with("add") ? left + right : name.ends_with("sub") ? left - right : left * right;
  return opcode.result == ValueType::I32 ? static_cast<uint32_t>(result) : result;
}

Slot evaluateExpression(const Running& running, uint32_t position, ValueType type) {
  BodyReader reader(running.module);
  std::vector<Slot> stack;
  reader.startConstant({position, static_cast<uint32_t>(running.module.bytes.size() - position)}, type);
  for (;;) {
    const Instruction& instruction = reader.next();
    switch (instruction.opcode().form) {
      case Form::End: return stack.back();
      case Form::GlobalGet: stack.push_back(valueOfGlobal(running, instruction.index)); break;
      case Form::Vector: stack.push_back(std::bit_cast<Slot>(instruction.vector)); break;
      case Form::Plain: {
        const uint64_t right = stack.back().low;
        stack.pop_back();
        stack.back().low = applyArithmetic(instruction.opcode(), stack.back().low, right);
        break;
      }
      default: stack.push_back({instruction.value});
    }
  }
}

void defineGlobals(const Running& running) {
  for (uint32_t i = 0; i < running.module.globals.size(); i++) {
    const GlobalDeclaration& global = running.module.globals[i];
    HeapValue& slot = running.instance->slot(running.layout.global(i));
    const Slot value =
        slot.isUndefined() ? evaluate(running, global.initial, global.type) : valueOf(slot.as<GlobalRecord>());
    const bool isInData = InstanceLayout::isInData(global);
    if (isInData) inData(running, i) = value;
    if (slot.isUndefined() && (global.isVisible || !isInData)) {
      slot = Value::internal(createGlobal(global.type, global.isMutable, value));
    }
  }
}

/// Makes what was not imported.
Result<> define(const Running& running) {
  const auto& [instance, module, layout] = running;
  defineGlobals(running);
  for (uint32_t i = module.importCount(ExternalKind::Table); i < module.tables.size(); i++) {
    const TableDeclaration& table = module.tables[i];
    const Value initial = referenceIn(evaluate(running, table.initial, table.type));
    instance->slot(InstanceLayout::table(i)) = Value::internal(TRY(createTable(table.type, table.limits, initial)));
  }
  for (uint32_t i = 0; i < module.memories.size(); i++) {
    HeapValue& slot = instance->slot(layout.memory(i));
    if (slot.isUndefined()) slot = Value::internal(TRY(createMemory(module.memories[i])));
    instance->data->data<uint8_t*>()[i] = contentsOf(slot.as<MemoryRecord>()).data();
  }
  for (uint32_t i = module.importCount(ExternalKind::Tag); i < module.tags.size(); i++) {
    instance->slot(layout.tag(i)) = Value::internal(createTag(signatureWithId(module.types[module.tags[i]].id)));
  }
  return {};
}

Result<> applySegments(const Running& running) {
  const auto& [instance, module, layout] = running;
  const auto startOf = [&](const Segment& segment) {
    return static_cast<uint32_t>(evaluate(running, segment.offset, ValueType::I32).low);
  };
  for (uint32_t i = 0; i < module.elementSegments.size(); i++) {
    const Segment& segment = module.elementSegments[i];
    if (segment.mode == Segment::Active &&
        !copyElements(running, startOf(segment), 0, segment.contents.size, segment.target, i)) {
      return throwTrap(Trap::TableOutOfBounds);
    }
    instance->data->data()[layout.elementsDropped(i)] = segment.mode != Segment::Passive;
  }
  for (uint32_t i = 0; i < module.dataSegments.size(); i++) {
    const Segment& segment = module.dataSegments[i];
    if (segment.mode != Segment::Active) continue;
    const std::span memory = contentsOf(instance->slot(layout.memory(segment.target)).as<MemoryRecord>());
    const uint32_t start = startOf(segment);
    if (!fits(start, segment.contents.size, memory.size())) return throwTrap(Trap::MemoryOutOfBounds);
    std::memcpy(memory.data() + start, module.bytes.data() + segment.contents.start, segment.contents.size);
    instance->data->data()[layout.dataDropped(i)] = true;
  }
  return {};
}

template <class Kind>
Value wrapperIn(Value slot, AtomLiteral prototype, AtomLiteral name) {
  return wrapperOf(slot.as<Kind>()->wrapper, slot.as<Kind>(), prototype, name);
}

Value exportedValue(const Running& running, const Export& entry) {
  const auto& [instance, module, layout] = running;
  switch (entry.kind) {
    case ExternalKind::Function: return wrapperOf(functionOf(instance, entry.index));
    case ExternalKind::Table:
      return wrapperIn<TableRecord>(instance->slot(InstanceLayout::table(entry.index)), "$WasmTablePrototype",
                                    "$wasmTable");
    case ExternalKind::Memory:
      return wrapperIn<MemoryRecord>(instance->slot(layout.memory(entry.index)), "$WasmMemoryPrototype", "$wasmMemory");
    case ExternalKind::Global:
      return wrapperIn<GlobalRecord>(instance->slot(layout.global(entry.index)), "$WasmGlobalPrototype", "$wasmGlobal");
    case ExternalKind::Tag:
      return wrapperIn<TagRecord>(instance->slot(layout.tag(entry.index)), "$WasmTagPrototype", "$wasmTag");
  }
  UNREACHABLE();
}

Result<Object*> exportsOf(const Running& running) {
  Object* exports = Object::create(nullptr);
  for (const Export& entry : running.module.exports) {
    const PropertyKey key = PropertyKey::fromPrimitive(String::fromUtf8(running.module.text(entry.name)));
    defineDirectly(exports, key, exportedValue(running, entry));
  }
  TRY(setIntegrityLevel(exports, Integrity::Frozen));
  return exports;
}

}  // namespace

FunctionRecord* functionOf(InstanceRecord* instance, uint32_t index) {
  if (const Value known = instance->functions->at(index); !known.isUndefined()) return known.as<FunctionRecord>();
  const ModuleRecord* module = instance->module.get();
  const CompiledFunction* compiled = module->codeOf(index);
  FunctionRecord* function = FunctionRecord::create();
  function->typeId = Value::number(module->view().typeIdOf(index));
  function->code = Value::number(compiled != nullptr ? compiled->start : thunkOf(module, Thunk::CompileReference));
  function->instance = instance;
  function->index = Value::number(index);
  function->signature = signatureWithId(function->typeId.payload());
  instance->functions->at(index) = Value::internal(function);
  return function;
}

Value referenceTo(uint32_t function) { return Value::internal(functionOf(runningInstance(), function)); }

Slot evaluate(const Running& running, Constant constant, ValueType type) {
  switch (constant.kind) {
    case Constant::Int32: return {constant.value};
    case Constant::Absent:
    case Constant::Null: return slotOf(Value::null());
    case Constant::Function: return slotOf(Value::internal(functionOf(running.instance, constant.value)));
    case Constant::Expression: return evaluateExpression(running, constant.value, type);
  }
  UNREACHABLE();
}

/// (module, an array with the value of each import): the exports object.
NATIVE(instantiate, "instantiate", 2, kPure) {
  attach();
  auto* module = args[0].as<ModuleRecord>();
  TRY(installThunks(module));
  const InstanceLayout layout(module->view());
  InstanceRecord* instance = InstanceRecord::create(layout.slotCount());
  instance->module = module;
  instance->data = Bytes::create(layout.dataSize());
  instance->functions = ValueArray::create(module->compiled->length);
  const Running running(instance);
  for (uint32_t i = 0; i < running.module.imports.size(); i++) {
    TRY(linkImport(running, i, args[1].asObject()->elements->data()[i]));
  }
  TRY(define(running));
  TRY(applySegments(running));
  if (running.module.start != ModuleFacts::kAbsent) TRY(callFunction(functionOf(instance, running.module.start), {}));
  return exportsOf(running);
}

}  // namespace jsnap::wasm
