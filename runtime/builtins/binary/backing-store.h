// Bytes outside the cage that buffers stand on: large and shared buffers, WebAssembly memories, and add-ons' own.
#pragma once

#include <atomic>
#include <memory>

#include "runtime/builtins/binary/array-buffer.h"

namespace jsnap {

/// A subclass frees the bytes in its destructor. That runs inside a collection of whichever thread holds it last.
struct BackingStore {
  BackingStore(uint8_t* data, size_t capacity) : data(data), capacity(capacity) {}
  virtual ~BackingStore() = default;
  /// Readies the bytes for a resizable buffer's new length. False if there is no memory.
  virtual bool resize(size_t /*oldLength*/, size_t /*newLength*/) { return true; }

  uint8_t* const data;
  const size_t capacity;
  bool canLeaveThread = true;
  /// Of a growable SharedArrayBuffer, for all threads.
  std::atomic<uint32_t> sharedLength = 0;
};
using StorePointer = std::shared_ptr<BackingStore>;

/// Zeroed, with `length` of its `capacity` bytes ready. Null if there is no memory.
StorePointer allocateBackingStore(size_t length, size_t capacity);

struct BufferKind {
  bool isShared = false;
  Value maximum;  // A number if it is resizable.
};

/// A buffer of the current realm over the first bytes of a store. It cannot be in a snapshot: the caller is a look.
ArrayBuffer* adoptBackingStore(StorePointer store, uint32_t length, BufferKind kind = {}, Object* prototype = nullptr);
/// Null if it is detached, or its bytes are in the cage.
StorePointer backingStoreOf(const ArrayBuffer* buffer);

/// Zeroed storage for a new buffer, inside the cage or outside. A RangeError if there is no room.
Result<Bytes*> allocateStorage(uint64_t length, BufferKind kind);
ArrayBuffer* wrapStorage(Bytes* storage, uint32_t length, BufferKind kind, Object* prototype = nullptr);

/// The bytes that buffers hold, dead ones included until they are collected.
struct BufferUsage {
  size_t inCage;
  size_t outside;
};
BufferUsage bufferUsage();

}  // namespace jsnap
