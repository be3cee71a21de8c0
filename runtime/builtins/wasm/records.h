// The state of WebAssembly's modules and instances, as machine code and the runtime both see it. All of it but the
// bytes of memories is cells of the heap, so the collector needs to know nothing of it, and a snapshot little.
#pragma once

#include <algorithm>

#include "runtime/builtins/wasm/library/format/module.h"
#include "runtime/objects/arrays.h"

namespace jsnap::wasm {

/// Those that the snapshot writer looks for among all cells.
enum class RecordKind : uint8_t { Other, Module, Instance, Function, Memory };

/// A ValueArray whose first values have names.
template <class Self, RecordKind kRecordKind = RecordKind::Other>
struct Record : ValueArray {
  static constexpr uint32_t kHeader = headerFor(kKind) | static_cast<uint32_t>(kRecordKind) << 8;

  static Self* create(uint32_t moreValues = 0) {
    ValueArray* record = ValueArray::create((sizeof(Self) - sizeof(ValueArray)) / sizeof(Value) + moreValues);
    record->header = kHeader;
    return static_cast<Self*>(record);
  }
  static bool is(uint32_t cell) { return atOffset<Cell>(cell)->header == kHeader; }
};

/// A field that holds an internal cell, or undefined.
template <class T>
struct Link : HeapValue {
  void operator=(const T* cell) { HeapValue::operator=(Value::internal(cell)); }
  T* get() const { return as<T>(); }
  T* operator->() const { return get(); }
};

// The messages are V8's, which programs have come to match.
#define JSNAP_WASM_TRAPS(X)                                           \
  X(Unreachable, "unreachable")                                       \
  X(MemoryOutOfBounds, "memory access out of bounds")                 \
  X(UnalignedAtomic, "operation does not support unaligned accesses") \
  X(DivideByZero, "divide by zero")                                   \
  X(RemainderByZero, "remainder by zero")                             \
  X(DivideOverflow, "divide result unrepresentable")                  \
  X(FloatUnrepresentable, "float unrepresentable in integer range")   \
  X(TableOutOfBounds, "table index is out of bounds")                 \
  X(SignatureMismatch, "function signature mismatch")                 \
  X(NullReference, "dereferencing a null pointer")                    \
  X(NullException, "rethrowing null value")                           \
  X(WaitOnUnshared, "Atomics.wait cannot be called in this context")

/// Why code leaves by an exit.
enum class Trap : uint8_t {
#define X(name, message) name,
  JSNAP_WASM_TRAPS(X)
#undef X
      StackOverflow,
  Throw,  // The exception is in the Vm.
  None,
};

/// A call, an exit or an access to memory.
struct Site {
  uint32_t offset;    // In the machine code, just after it.
  uint32_t position;  // Of its instruction in the module.
  Trap trap;
  bool isDirectCall;
  /// Unwinding may stop here: the code after the call looks at Area::unwinding.
  bool catches;
  uint8_t unused;
};

struct CompiledFunction : Bytes {
  static constexpr uint32_t kUncalled = 1 << 16;  // A snapshot has it though training did not call it.
  uint32_t start;                                 // In the cage.
  uint32_t size;
  uint32_t index;
  uint32_t siteCount;

  std::span<Site> sites() { return {reinterpret_cast<Site*>(this + 1), siteCount}; }
};

inline std::string labelOfFunction(uint32_t index) { return "wasm-function[" + std::to_string(index) + "]"; }

struct ModuleRecord : Record<ModuleRecord, RecordKind::Module> {
  Link<Bytes> bytes;
  Link<Bytes> tables;         // Packed.
  Link<ValueArray> compiled;  // By function: a CompiledFunction, or undefined.
  Link<Bytes> byAddress;      // The indices of those functions.
  HeapValue compiledCount;
  HeapValue thunks;  // Their offset in the cage; see library/code.cpp.
  Link<Bytes> hash;  // Once a profile has needed it.

  std::span<uint32_t> compiledIndices() const { return byAddress->span<uint32_t>().first(compiledCount.payload()); }
  /// Null if it has no code.
  CompiledFunction* codeOf(uint32_t index) const {
    return compiled->at(index).isUndefined() ? nullptr : compiled->at(index).as<CompiledFunction>();
  }
  Module view() const { return {bytes->span(), tables->data<uint32_t>()}; }

  /// The function whose code holds this offset in the cage, or null. A signal handler may ask.
  CompiledFunction* functionAt(uint32_t offset) const {
    const std::span indices = compiledIndices();
    const auto after =
        std::ranges::partition_point(indices, [&](uint32_t index) { return codeOf(index)->start <= offset; });
    if (after == indices.begin()) return nullptr;
    CompiledFunction* function = codeOf(after[-1]);
    return offset - function->start < function->size ? function : nullptr;
  }

  /// The site that ends at this address, or else the next one. Null if the address is not in this module's code.
  const Site* siteAt(uintptr_t address) const {
    const uintptr_t offset = address - reinterpret_cast<uintptr_t>(cageBase);
    CompiledFunction* function = offset < cage::kCodeEnd ? functionAt(offset - 1) : nullptr;
    if (function == nullptr) return nullptr;
    const std::span<const Site> sites = function->sites();
    const auto site = std::ranges::lower_bound(sites, offset - function->start, {}, &Site::offset);
    return site != sites.end() ? &*site : nullptr;
  }
};

/// Machine code that converts the arguments and the result of a call. The first is a JavaScript function's entry, and
/// the second a FunctionRecord's code.
enum class Bridge : uint8_t { FromJavaScript, ToJavaScript };

/// A function type, of which a heap has one copy.
struct SignatureRecord : Bytes {
  uint32_t id;
  uint32_t parameterCount;
  uint32_t resultCount;
  uint32_t suitsJavaScript;  // It has no vector and no exception reference.
  uint32_t bridges[2];       // By Bridge: the offset in the cage, or zero.
  uint32_t slowCalls[2];

  ValueType* types() { return reinterpret_cast<ValueType*>(this + 1); }
  Signature signature() { return {{types(), parameterCount}, {types() + parameterCount, resultCount}}; }
};

struct InstanceRecord : Record<InstanceRecord, RecordKind::Instance> {
  Link<ModuleRecord> module;
  Link<Bytes> data;            // See InstanceLayout.
  Link<ValueArray> functions;  // By function: a FunctionRecord, or undefined until something names it.

  /// See InstanceLayout.
  HeapValue& slot(uint32_t index) { return reinterpret_cast<HeapValue*>(this + 1)[index]; }
};

/// What a `funcref` is. A null one reads as zeros, and no function type has that number.
struct FunctionRecord : Record<FunctionRecord, RecordKind::Function> {
  HeapValue typeId;
  HeapValue code;  // Its offset in the cage, or a thunk's.
  Link<InstanceRecord> instance;
  HeapValue index;
  Link<SignatureRecord> signature;
  HeapValue wrapper;  // What JavaScript sees, or undefined until it has; as in the records below.
  HeapValue host;     // The JavaScript function, if it stands for one.
};

struct TableRecord : Record<TableRecord> {
  Link<ValueArray> elements;  // It may have room to spare.
  HeapValue size;
  HeapValue maximum;  // Or undefined.
  HeapValue type;
  HeapValue wrapper;
};

struct MemoryRecord : Record<MemoryRecord, RecordKind::Memory> {
  HeapValue anchor;   // A buffer that no program sees, whose backing store is the memory.
  HeapValue buffer;   // The current one, if it has been asked for.
  HeapValue maximum;  // In pages, or undefined.
  HeapValue isShared;
  HeapValue wrapper;
};
/// The memory's length in bytes lies this far from its first byte.
inline constexpr int32_t kMemoryLengthOffset = -8;

/// A global that more than its instance can see, or one of an exception's values.
struct GlobalRecord : Record<GlobalRecord> {
  HeapValue value;  // A reference, or else the Bytes that hold the number.
  HeapValue type;
  HeapValue isMutable;
  HeapValue wrapper;
};

struct TagRecord : Record<TagRecord> {
  Link<SignatureRecord> signature;
  HeapValue isForAnyValue;  // True for WebAssembly.JSTag.
  HeapValue wrapper;
};

/// Any value, as it lies in memory.
struct alignas(16) Slot {
  uint64_t low;
  uint64_t high;
};

/// Where an instance of a module keeps what.
class InstanceLayout {
 public:
  explicit InstanceLayout(const Module& module)
      : firstMemory_(module.tables.size()),
        firstTag_(firstMemory_ + module.memories.size()),
        firstGlobal_(firstTag_ + module.tags.size()),
        slotCount_(firstGlobal_ + module.globals.size()),
        globalsStart_(sizeof(Slot) * (module.memories.size() / 2 + 1)),
        elementFlagsStart_(globalsStart_ + sizeof(Slot) * module.globals.size()),
        dataFlagsStart_(elementFlagsStart_ + module.elementSegments.size()),
        dataSize_(dataFlagsStart_ + module.dataSegments.size()) {}

  // The slots of the InstanceRecord, each of which holds a record.
  static uint32_t table(uint32_t index) { return index; }
  uint32_t memory(uint32_t index) const { return firstMemory_ + index; }
  uint32_t tag(uint32_t index) const { return firstTag_ + index; }
  uint32_t global(uint32_t index) const { return firstGlobal_ + index; }
  uint32_t slotCount() const { return slotCount_; }

  // Offsets in its data.
  static uint32_t memoryBase(uint32_t index) { return sizeof(void*) * index; }
  /// Only for a global that isInData.
  uint32_t globalValue(uint32_t index) const { return globalsStart_ + sizeof(Slot) * index; }
  uint32_t elementsDropped(uint32_t index) const { return elementFlagsStart_ + index; }
  uint32_t dataDropped(uint32_t index) const { return dataFlagsStart_ + index; }
  uint32_t dataSize() const { return dataSize_; }

  /// Code reads the others through their GlobalRecord.
  static bool isInData(const GlobalDeclaration& global) {
    return !global.type.isReference() && !(global.isMutable && global.isVisible);
  }

 private:
  uint32_t firstMemory_;
  uint32_t firstTag_;
  uint32_t firstGlobal_;
  uint32_t slotCount_;
  uint32_t globalsStart_;
  uint32_t elementFlagsStart_;
  uint32_t dataFlagsStart_;
  uint32_t dataSize_;
};

}  // namespace jsnap::wasm
