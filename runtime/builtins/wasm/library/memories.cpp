// Memories and their buffers.
#include "runtime/builtins/wasm/library/memory-store.h"
#include "runtime/builtins/wasm/library/runtime.h"

namespace jsnap::wasm {
namespace {

MemoryStore& storeOf(const MemoryRecord* memory) {
  return static_cast<MemoryStore&>(*backingStoreOf(memory->anchor.as<ArrayBuffer>()));
}

MemoryRecord* recordOver(const std::shared_ptr<MemoryStore>& store) {
  MemoryRecord* memory = MemoryRecord::create();
  memory->anchor = adoptBackingStore(store, store->length());
  memory->maximum = store->limits.hasMaximum ? Value::number(store->limits.maximum) : Value::undefined();
  memory->isShared = Value::boolean(store->limits.isShared);
  return memory;
}

void dropBuffer(MemoryRecord* memory) {
  if (!memory->buffer.isUndefined() && !memory->isShared.isTrue()) memory->buffer.as<ArrayBuffer>()->detach();
  memory->buffer = Value::undefined();
}

Result<Value> makeBuffer(MemoryRecord* memory, bool isResizable) {
  dropBuffer(memory);
  const Value maximum =
      isResizable ? Value::number(memory->maximum.asNumber() * (1 << kPageShift)) : Value::undefined();
  auto* storage = memory->anchor.as<ArrayBuffer>()->storage.as<Bytes>();
  ArrayBuffer* buffer = wrapStorage(storage, contentsOf(memory).size(), {memory->isShared.isTrue(), maximum});
  buffer->isPinned = Value::boolean(true);
  if (buffer->isShared()) TRY(setIntegrityLevel(buffer, Integrity::Frozen));
  return memory->buffer = buffer;
}

int32_t grow(MemoryRecord* memory, uint32_t pages) {
  const int32_t old = storeOf(memory).grow(pages);
  if (old < 0 || memory->buffer.isUndefined()) return old;
  if (auto* buffer = memory->buffer.as<ArrayBuffer>(); buffer->isResizable()) {
    buffer->byteLength = Value::number(contentsOf(memory).size());
  } else {
    dropBuffer(memory);
  }
  return old;
}

MemoryRecord* memoryAt(const Running& running, uint32_t index) {
  return running.instance->slot(running.layout.memory(index)).as<MemoryRecord>();
}

}  // namespace

Result<MemoryRecord*> createMemory(Limits limits) {
  attach();
  if (limits.initial > MemoryStore::kMaxPages)
    return throwRangeError("WebAssembly: a memory has at most 32767 pages in jsnap");
  std::shared_ptr<MemoryStore> store = MemoryStore::create(limits);
  if (store == nullptr) {
    collectGarbage();
    store = MemoryStore::create(limits);
  }
  if (store == nullptr) return throwRangeError("WebAssembly.Memory(): could not allocate memory");
  return recordOver(store);
}

std::span<uint8_t> contentsOf(const MemoryRecord* memory) {
  uint8_t* start = memory->anchor.as<ArrayBuffer>()->bytes().data();
  return {start, reinterpret_cast<std::atomic<uint64_t>*>(start + kMemoryLengthOffset)->load()};
}

int32_t growMemory(uint32_t pages, uint32_t memory) { return grow(memoryAt(Running(), memory), pages); }

bool initMemory(uint32_t to, uint32_t from, uint32_t count, uint32_t memory, uint32_t segment) {
  const Running running;
  const Range source = running.module.dataSegments[segment].contents;
  const bool isDropped = running.instance->data->data()[running.layout.dataDropped(segment)];
  const std::span target = contentsOf(memoryAt(running, memory));
  if (!fits(from, count, isDropped ? 0 : source.size) || !fits(to, count, target.size())) return false;
  std::memcpy(target.data() + to, running.module.bytes.data() + source.start + from, count);
  return true;
}

void dropData(uint32_t /*unused*/, uint32_t segment) {
  runningInstance()->data->data()[Running().layout.dataDropped(segment)] = true;
}

/// (wrapper, initial, maximum, isShared)
NATIVE(initializeMemory, "initializeMemory", 4, kPure) {
  Limits limits = limitsFrom(args[1], args[2]);
  limits.isShared = args[3].isTrue();
  MemoryRecord* memory = TRY(createMemory(limits));
  attachWrapper(memory->wrapper, memory, args[0], "$wasmMemory");
  return args[0];
}

/// (wrapper, buffer): for the buffer of a shared memory, which another thread may have made.
NATIVE(shareMemory, "shareMemory", 2, kLooks) {
  MemoryRecord* memory = recordOver(std::static_pointer_cast<MemoryStore>(backingStoreOf(args[1].as<ArrayBuffer>())));
  attachWrapper(memory->wrapper, memory, args[0], "$wasmMemory");
  return args[0];
}

/// (memory, isResizable): with undefined, of the kind that it has.
NATIVE(bufferOfMemory, "bufferOf", 2, kPure) {
  auto* memory = args[0].as<MemoryRecord>();
  const auto* buffer = memory->buffer.isUndefined() ? nullptr : memory->buffer.as<ArrayBuffer>();
  const bool isResizable = args[1].isUndefined() ? buffer != nullptr && buffer->isResizable() : args[1].isTrue();
  // Another thread may have grown it.
  if (buffer != nullptr && buffer->isResizable() == isResizable && buffer->size() == contentsOf(memory).size())
    return memory->buffer;
  if (isResizable && memory->maximum.isUndefined()) {
    return throwTypeError("WebAssembly.Memory.toResizableBuffer(): Memory must have a maximum");
  }
  return makeBuffer(memory, isResizable);
}

/// (memory, pages)
NATIVE(growMemoryBy, "growMemory", 2, kPure) {
  const int32_t old = grow(args[0].as<MemoryRecord>(), static_cast<uint32_t>(args[1].asNumber()));
  if (old < 0) return throwRangeError("WebAssembly.Memory.grow(): Maximum memory size exceeded");
  return Value::int32(old);
}

}  // namespace jsnap::wasm
