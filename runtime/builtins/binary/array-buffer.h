// Buffers and their views, as other built-ins and the Node layer see them. The bytes are a cell of the heap, or a
// backing store outside it: they never move, and a pointer into them on the stack keeps them alive.
#pragma once

#include <optional>

#include "runtime/objects/errors.h"
#include "runtime/objects/typed-array.h"

namespace jsnap {

using ByteSpan = std::span<uint8_t>;

struct ArrayBuffer : BufferFields {
  static constexpr ObjectClass kClass = ObjectClass::ArrayBuffer;
  static constexpr uint32_t kMaxByteLength = INT32_MAX;

  /// Zeroed, in the current realm. A RangeError if there is no room.
  static Result<ArrayBuffer*> create(uint64_t length);
  /// Null unless the value is a buffer, shared or not.
  static ArrayBuffer* cast(Value value) {
    if (!value.isObject()) return nullptr;
    const ObjectClass found = value.asObject()->objectClass();
    return found == kClass || found == ObjectClass::SharedArrayBuffer ? value.as<ArrayBuffer>() : nullptr;
  }

  bool isShared() const { return objectClass() == ObjectClass::SharedArrayBuffer; }
  bool isDetached() const { return storage.isUndefined(); }
  bool isResizable() const { return !maxByteLength.isUndefined(); }
  bool isExternal() const { return storage.as<Bytes>()->has(ExternalBytes::kExternal); }
  uint32_t size() const { return isResizable() && isShared() ? sharedSize() : byteLength.payload(); }
  uint32_t sharedSize() const;
  ByteSpan bytes() const {
    return {isExternal() ? storage.as<ExternalBytes>()->start : storage.as<Bytes>()->data(), size()};
  }
  void detach();
};

struct DataView : Object {
  static constexpr ObjectClass kClass = ObjectClass::DataView;
  HeapValue buffer;
  HeapValue byteOffset;  // An int32, as is the next, which may be TypedArray::kTracksLength.
  HeapValue byteLength;
};

inline ArrayBuffer* bufferOf(const TypedArray* array) { return static_cast<ArrayBuffer*>(&*array->buffer); }

/// How many elements a view has now; nothing if it is detached or out of bounds.
inline std::optional<uint32_t> viewLength(const ArrayBuffer* buffer, uint32_t byteOffset, uint32_t declaredLength,
                                          unsigned sizeLog2) {
  if (buffer->isDetached() || byteOffset > buffer->size()) return std::nullopt;
  const uint32_t room = (buffer->size() - byteOffset) >> sizeLog2;
  if (declaredLength == TypedArray::kTracksLength) return room;
  return declaredLength <= room ? std::optional(declaredLength) : std::nullopt;
}
inline std::optional<uint32_t> lengthInBounds(const TypedArray* array) {
  return viewLength(bufferOf(array), array->byteOffset, array->declaredLength, elementSizeLog2(array->type()));
}
inline std::optional<uint32_t> lengthInBounds(const DataView* view) {
  return viewLength(view->buffer.as<ArrayBuffer>(), view->byteOffset.payload(), view->byteLength.payload(), 0);
}
inline uint32_t currentLength(const TypedArray* array) { return lengthInBounds(array).value_or(0); }

/// Empty when detached or out of bounds. Ask again after running JavaScript, which may resize or detach.
inline ByteSpan bytesOf(const TypedArray* array) {
  return {bufferOf(array)->bytes().data() + array->byteOffset,
          size_t{currentLength(array)} << elementSizeLog2(array->type())};
}
/// Of a buffer, a typed array or a DataView; nothing for any other value.
std::optional<ByteSpan> bytesOf(Value value);

/// Zeroed. A null prototype means the current realm's own for the type.
Result<TypedArray*> createTypedArray(ElementType type, uint64_t length, Object* prototype = nullptr);
/// The range lies inside the buffer.
TypedArray* createView(ElementType type, ArrayBuffer* buffer, uint32_t byteOffset, uint32_t length,
                       Object* prototype = nullptr);
/// Holds a copy of the bytes.
Result<TypedArray*> createUint8Array(std::span<const uint8_t> bytes, Object* prototype = nullptr);

}  // namespace jsnap
