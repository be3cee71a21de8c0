// The layout of typed arrays, which the interpreter and machine code index directly.
#pragma once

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
  BigUint64,  // These have no fast path.
};

constexpr unsigned elementSizeLog2(ElementType type) {
  constexpr uint8_t kSizes[] = {0, 0, 0, 1, 1, 2, 2, 2, 3, 1, 3, 3};
  return kSizes[static_cast<unsigned>(type)];
}

/// Its map's variant is the ElementType. No field changes after construction.
struct TypedArray : Object {
  static constexpr ObjectClass kClass = ObjectClass::TypedArray;
  static constexpr uint32_t kTracksLength = UINT32_MAX;
  Field<Object> buffer;
  Field<Bytes> storage;
  uint32_t byteOffset;
  /// Indices below this are in `storage`, while Protector::NoDetachedBuffers holds. Zero over a
  /// resizable buffer. If not zero, it is also the length.
  uint32_t fastLength;
  uint32_t declaredLength;

  ElementType type() const { return static_cast<ElementType>(map()->variant); }
  uint8_t* fastData() const { return storage->data() + byteOffset; }
};

}  // namespace jsnap
