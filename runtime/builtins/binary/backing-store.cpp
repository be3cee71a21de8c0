#include "runtime/builtins/binary/backing-store.h"

#include <sys/mman.h>

#include <cstdlib>
#include <utility>

#include "runtime/base/options.h"
#include "runtime/heap/blocks.h"
#include "runtime/heap/collector.h"
#include "runtime/heap/persistent.h"

namespace jsnap {
namespace {

/// The cage gives memory that is already mapped, so it is the quicker place for a buffer that does not crowd it.
constexpr size_t kLargestInCage = 16 << 20;
constexpr size_t kSmallestOutside = 1 << 10;
/// A resizable buffer in the cage takes its maximum at once.
constexpr size_t kLargestResizableInCage = 64 << 10;
constexpr size_t kSmallestMapped = 256 << 10;
/// In the header of the Bytes of a buffer in the cage.
constexpr uint32_t kOfBuffer = ExternalBytes::kExternal << 1;

struct AllocatedStore : BackingStore {
  using BackingStore::BackingStore;
  ~AllocatedStore() override { std::free(data); }
};

struct MappedStore : BackingStore {
  using BackingStore::BackingStore;
  ~MappedStore() override { munmap(data, capacity); }
  bool resize(size_t oldLength, size_t newLength) override {
    return newLength <= oldLength || commitPages(data, newLength);
  }
};

constinit thread_local size_t bytesInStores = 0;

/// One heap's hold on a store.
struct StoreOwner final : WeakReference {
  StoreOwner(StorePointer store, size_t length) : store(std::move(store)), length(length) { bytesInStores += length; }
  ~StoreOwner() override { bytesInStores -= length; }
  void finalize() override { delete this; }
  std::span<const uint8_t> guardedBytes() const override { return {store->data, store->capacity}; }

  const StorePointer store;
  const size_t length;
};

Bytes* storageOver(StorePointer store, size_t length) {
  auto* storage = allocateCell<ExternalBytes>();
  storage->header |= ExternalBytes::kExternal;
  storage->length = sizeof(ExternalBytes) - sizeof(Bytes);
  storage->start = store->data;
  auto* owner = new StoreOwner(std::move(store), length);
  storage->owner = owner;
  owner->watch(Value::internal(storage), length);
  return storage;
}

BackingStore& storeOf(const ArrayBuffer* buffer) {
  return *static_cast<StoreOwner*>(buffer->storage.as<ExternalBytes>()->owner)->store;
}

bool belongsInCage(size_t length, size_t capacity, BufferKind kind) {
  const bool isResizable = kind.maximum.isNumber();
  if (isResizable && (kind.isShared || capacity > kLargestResizableInCage)) return false;
  // Only there can it be in the snapshot.
  if (options.isBuilding || vm().lookHook != nullptr) return true;
  if (kind.isShared) return false;
  if (length < kSmallestOutside) return true;
  const HeapUsage usage = heapUsage();
  return length <= kLargestInCage && usage.usedBytes + length < usage.limitBytes / 4;
}

constinit thread_local size_t bytesInCage = 0;

/// It may also count a dead one that the allocator has not come to.
[[gnu::no_sanitize_address]] uint32_t bufferBytesAt(uint32_t offset) {
  if (!mayBeLive(offset)) return 0;
  const Cell cell{atOffset<Cell>(offset)->header};
  return cell.is(CellKind::Bytes) && cell.has(kOfBuffer) ? atOffset<Bytes>(offset)->length : 0;
}

size_t countBytesInCage() {
  size_t total = 0;
  forEachBlock([&](const Block& block) {
    for (uint32_t cell = block.firstCell, end = block.cellsEnd(); cell < end; cell += block.cellSize)
      total += bufferBytesAt(cell);
  });
  return total;
}

}  // namespace

StorePointer allocateBackingStore(size_t length, size_t capacity) {
  if (capacity < kSmallestMapped) {
    auto* data = static_cast<uint8_t*>(std::calloc(std::max<size_t>(capacity, 1), 1));
    return data != nullptr ? std::make_shared<AllocatedStore>(data, capacity) : nullptr;
  }
  void* data = mmap(nullptr, capacity, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (data == MAP_FAILED) return nullptr;
  madvise(data, capacity, MADV_HUGEPAGE);
  auto store = std::make_shared<MappedStore>(static_cast<uint8_t*>(data), capacity);
  return store->resize(0, length) ? store : nullptr;
}

Result<Bytes*> allocateStorage(uint64_t length, BufferKind kind) {
  if (length > ArrayBuffer::kMaxByteLength) return throwRangeError("Array buffer allocation failed");
  const size_t capacity =
      kind.maximum.isNumber()
          ? static_cast<size_t>(std::min<double>(kind.maximum.asNumber(), ArrayBuffer::kMaxByteLength))
          : length;
  if (void* cell = belongsInCage(length, capacity, kind) ? tryAllocate(sizeof(Bytes) + capacity) : nullptr) {
    auto* storage = static_cast<Bytes*>(cell);
    storage->header = Cell::headerFor(Bytes::kKind) | kOfBuffer;
    storage->length = capacity;
    bytesInCage += capacity;
    return storage;
  }
  noteLook("memory outside the heap, for a large or growable buffer");
  StorePointer store = allocateBackingStore(length, capacity);
  if (store == nullptr) {
    collectGarbage();
    store = allocateBackingStore(length, capacity);
  }
  if (store == nullptr) return throwRangeError("Array buffer allocation failed");
  store->sharedLength = length;
  return storageOver(std::move(store), length);
}

ArrayBuffer* wrapStorage(Bytes* storage, uint32_t length, BufferKind kind, Object* prototype) {
  if (prototype == nullptr) {
    prototype =
        (kind.isShared ? realm()->internal("$SharedArrayBufferPrototype") : realm()->internal("$ArrayBufferPrototype"))
            .asObject();
  }
  Map* map =
      rootMap({kind.isShared ? ObjectClass::SharedArrayBuffer : ObjectClass::ArrayBuffer, 0, sizeof(ArrayBuffer)});
  auto* buffer = static_cast<ArrayBuffer*>(Object::create(map, prototype));
  buffer->storage = Value::internal(storage);
  buffer->byteLength = Value::number(length);
  buffer->maxByteLength = kind.maximum;
  return buffer;
}

ArrayBuffer* adoptBackingStore(StorePointer store, uint32_t length, BufferKind kind, Object* prototype) {
  return wrapStorage(storageOver(std::move(store), length), length, kind, prototype);
}

StorePointer backingStoreOf(const ArrayBuffer* buffer) {
  return buffer->isExternal() ? static_cast<StoreOwner*>(buffer->storage.as<ExternalBytes>()->owner)->store : nullptr;
}

uint32_t ArrayBuffer::sharedSize() const { return storeOf(this).sharedLength; }

BufferUsage bufferUsage() {
  // Only a collection frees any, so the heap is walked at most once for each.
  constinit thread_local uint64_t collectionsSeen = 0;
  if (std::exchange(collectionsSeen, stats.collections) != stats.collections) bytesInCage = countBytesInCage();
  return {bytesInCage, bytesInStores};
}

}  // namespace jsnap
