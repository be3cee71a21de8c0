// What the files of the WebAssembly library ask of each other.
#pragma once

#include "runtime/builtins/wasm/convention.h"
#include "runtime/interpreter/native.h"

namespace jsnap::wasm {

/// An instance with its module; by default the one whose code called the helper.
struct Running {
  explicit Running(InstanceRecord* instance = runningInstance()) : instance(instance) {}

  InstanceRecord* instance;
  Module module = instance->module->view();
  InstanceLayout layout{module};
};

// attach.cpp
/// Readies this thread to run machine code.
void attach();

// modules.cpp
Result<ModuleRecord*> moduleFrom(std::span<const uint8_t> bytes, const std::string& caller);
SignatureRecord* signatureFor(Types types, uint32_t parameterCount);
SignatureRecord* signatureWithId(uint32_t id);

// code.cpp
enum class Thunk : uint8_t { CompileCallee, CompileReference, CallHost };
Result<> installThunks(ModuleRecord* module);
Result<> precompile(ModuleRecord* module, std::span<const uint32_t> calledFunctions);
/// Counts a call that took no bridge. Zero until there have been enough, and for a type that has none.
uint32_t bridgeFor(SignatureRecord* signature, Bridge bridge);
uint32_t thunkOf(const ModuleRecord* module, Thunk thunk);

// errors.cpp
enum class Failure : uint8_t { Compile, Link, Runtime };
Thrown throwFailure(Failure failure, const std::string& message);
Thrown throwTrap(Trap trap);
/// For the exception in the Vm.
void startUnwinding();
void installFaultHandler();

// frames.cpp
/// For profiles: a function with the name of the one whose code is at this offset, or null.
FunctionCode* standInAt(uint32_t offset);

// values.cpp
Result<Slot> fromJavaScript(Value value, ValueType type);
Result<Value> toJavaScript(Slot slot, ValueType type);
Value wrapperOf(FunctionRecord* function);
/// For a record with a `wrapper`: makes that if there is none. The record is in the private slot `slot`.
Value wrapperOf(HeapValue& wrapper, const Cell* record, AtomLiteral prototype, AtomLiteral slot);
void attachWrapper(HeapValue& wrapper, const Cell* record, Value object, AtomLiteral slot);
/// Undefined if the value has no such private slot.
Value recordIn(Value value, AtomLiteral slot);
/// By its name in the JavaScript interface; Bottom if it has none.
ValueType typeNamed(Value name);
/// From numbers that fit in 32 bits; the maximum may be undefined.
Limits limitsFrom(Value initial, Value maximum);
inline ValueType typeIn(Value field) { return ValueType::fromBits(field.payload()); }
inline Slot slotOf(Value reference) { return {reference.bits()}; }
inline Value referenceIn(Slot slot) { return Value::fromBits(slot.low); }

// globals.cpp
GlobalRecord* createGlobal(ValueType type, bool isMutable, Slot value);
Slot valueOf(GlobalRecord* global);

// calls.cpp
Result<Value> callFunction(FunctionRecord* function, Args args);
Result<Value> callExport(Args args);

// instances.cpp
FunctionRecord* functionOf(InstanceRecord* instance, uint32_t index);
Slot evaluate(const Running& running, Constant constant, ValueType type);

// linking.cpp
Result<> linkImport(const Running& running, uint32_t index, Value value);

// tables.cpp
Result<TableRecord*> createTable(ValueType type, Limits limits, Value initial);
bool copyElements(const Running& running, uint32_t to, uint32_t from, uint32_t count, uint32_t table, uint32_t segment);

// memories.cpp
Result<MemoryRecord*> createMemory(Limits limits);
std::span<uint8_t> contentsOf(const MemoryRecord* memory);

// exceptions.cpp
TagRecord* createTag(SignatureRecord* signature);
/// Null unless the value is a WebAssembly.Tag.
TagRecord* tagIn(Value value);

inline bool fits(uint32_t start, uint32_t count, size_t size) { return uint64_t{start} + count <= size; }

// The helpers of machine code. An instruction's operands come first, then its index and its source. False is a trap.
Value referenceTo(uint32_t function);
bool initTable(uint32_t to, uint32_t from, uint32_t count, uint32_t table, uint32_t segment);
void dropElements(uint32_t unused, uint32_t segment);
bool copyTable(uint32_t to, uint32_t from, uint32_t count, uint32_t table, uint32_t source);
int32_t growTable(Value value, uint32_t count, uint32_t table);
bool fillTable(uint32_t start, Value value, uint32_t count, uint32_t table);
int32_t growMemory(uint32_t pages, uint32_t memory);
bool initMemory(uint32_t to, uint32_t from, uint32_t count, uint32_t memory, uint32_t segment);
void dropData(uint32_t unused, uint32_t segment);
uint32_t waitOn(void* address, uint32_t size, uint64_t expected, int64_t nanoseconds);
uint32_t notifyWaiters(void* address, uint32_t count);
/// Its values are in Area::overflow, which is also where unpackException puts them if the tag matches.
Value createException(uint32_t tag);
bool unpackException(Value exception, uint32_t tag);
Value boxException(Value exception);
Result<Value> convertToNumber(Value value, bool toInt32);

}  // namespace jsnap::wasm
