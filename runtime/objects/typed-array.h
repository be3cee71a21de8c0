// The layout of typed arrays, which the interpreter and machine code index directly.
#pragma once

#include <algorithm>
#include "runtime/objects/object.h"

namespace jsnap {

enum class ElementType : uint8_t {
  Int8,
  Uint8,
  Uint8Clamped,
  Int16,
  Uint16,
  Int32,
  Uint32,
  Float32,
  Float64,
  Float16,
  BigInt64,
  BigUint64,
};

constexpr unsigned elementSizeLog2(ElementType type) {
  constexpr uint8_t kSizes[] = {0, 0, 0, 1, 1, 2, 2, 2, 3, 1, 3, 3};
  return kSizes[static_cast<unsigned>(type)];
}

/// The storage of a buffer whose bytes are outside the cage. The cell's death releases them.
struct ExternalBytes : Bytes {
  static constexpr uint32_t kExternal = 1 << 8;
  uint8_t* start;
  void* owner;
};

/// Also a SharedArrayBuffer, whose class differs. Its bytes never move.
struct BufferFields : Object {
  HeapValue storage;        // Bytes or ExternalBytes, with room for the longest it can get; undefined once detached.
  HeapValue byteLength;     // An int32; zero once detached.
  HeapValue maxByteLength;  // Undefined unless resizable.
  HeapValue isPinned;       // True if only its owner may detach it, as a WebAssembly memory does.
};

/// Its map's variant is the ElementType, with kResizable. No field changes after construction.
struct TypedArray : Object {
  static constexpr ObjectClass kClass = ObjectClass::TypedArray;
  static constexpr uint32_t kTracksLength = UINT32_MAX;
  /// It is over a resizable ArrayBuffer.
  static constexpr uint8_t kResizable = 16;
  Field<BufferFields> buffer;
  Field<Bytes> storage;
  /// The address of its first element less cageBase. So it is an offset if the bytes are in the cage.
  int64_t data;
  uint32_t byteOffset;
  /// The longest that it can be. Zero if it tracks a growable shared buffer, whose length another thread may change.
  uint32_t lengthLimit;
  uint32_t declaredLength;

  static ElementType typeOf(const Map* map) { return static_cast<ElementType>(map->variant & ~kResizable); }
  ElementType type() const { return typeOf(map()); }
  uint8_t* fastData() const { return std::bit_cast<uint8_t*>(reinterpret_cast<uintptr_t>(cageBase) + data); }
  /// Its length, or else zero.
  uint32_t fastLength() const {
    const int32_t room = (buffer->byteLength.asInt32() - static_cast<int32_t>(byteOffset)) >> elementSizeLog2(type());
    if (room <= 0 || room < static_cast<int32_t>(declaredLength)) return 0;
    return std::min<uint32_t>(room, lengthLimit);
  }
};

}  // namespace jsnap
