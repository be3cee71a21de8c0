// ArrayBuffer and SharedArrayBuffer.
#include "runtime/builtins/binary/array-buffer.h"

#include <cstring>

#include "runtime/builtins/binary/backing-store.h"
#include "runtime/builtins/binary/buffer-operations.h"
#include "runtime/interpreter/native.h"

namespace jsnap {
namespace {

constexpr ObjectClass kUnshared = ObjectClass::ArrayBuffer;
constexpr ObjectClass kShared = ObjectClass::SharedArrayBuffer;
/// A maximum may be above the longest buffer; resizing past that then fails.
constexpr uint64_t kLargestMaximum = uint64_t{1} << 35;

const char* className(ObjectClass kind) { return kind == kShared ? "SharedArrayBuffer" : "ArrayBuffer"; }

Result<Value> constructBuffer(Args args, ObjectClass kind) {
  if (args.newTarget().isUndefined()) return throwTypeError("Constructor % requires 'new'", {className(kind)});
  const uint64_t length = TRY(toIndex(args[0], "Invalid array buffer length"));
  Value maximum = args[1].isObject() ? TRY(get(args[1].asObject(), atom("maxByteLength"))) : Value::undefined();
  if (!maximum.isUndefined()) {
    maximum = Value::number(TRY(toIndex(maximum, "Invalid array buffer max length")));
    if (static_cast<double>(length) > maximum.asNumber()) return throwRangeError("Invalid array buffer max length");
  }
  Object* prototype = TRY(kind == kShared ? prototypeFromConstructor(args.newTarget(), "$SharedArrayBufferPrototype")
                                          : prototypeFromConstructor(args.newTarget(), "$ArrayBufferPrototype"));
  if (maximum.isNumber() && maximum.asNumber() > kLargestMaximum)
    return throwRangeError("Invalid array buffer max length");
  const BufferKind wanted{kind == kShared, maximum};
  return wrapStorage(TRY(allocateStorage(length, wanted)), length, wanted, prototype);
}

Thrown throwIncompatible(Value receiver, ObjectClass kind, const char* method) {
  return throwTypeError("Method %.prototype.% called on incompatible receiver %", {className(kind), method, receiver});
}

Result<ArrayBuffer*> thisBuffer(Args args, ObjectClass kind, const char* method) {
  ArrayBuffer* buffer = ArrayBuffer::cast(args.thisValue());
  if (buffer == nullptr || buffer->objectClass() != kind) return throwIncompatible(args.thisValue(), kind, method);
  return buffer;
}

Result<> requireAttached(const ArrayBuffer* buffer, const char* method) {
  if (!buffer->isDetached()) return {};
  return throwTypeError("Cannot perform ArrayBuffer.prototype.% on a detached ArrayBuffer", {method});
}

Result<Value> maxByteLengthOf(Args args, ObjectClass kind) {
  const ArrayBuffer* buffer = TRY(thisBuffer(args, kind, "maxByteLength"));
  return buffer->isResizable() && !buffer->isDetached() ? buffer->maxByteLength : buffer->byteLength;
}

Result<Value> resize(Args args, ObjectClass kind, const char* method) {
  ArrayBuffer* buffer = TRY(thisBuffer(args, kind, method));
  if (!buffer->isResizable()) return throwIncompatible(buffer, kind, method);
  const double wanted = TRY(toIntegerOrInfinity(args[0]));
  const double maximum = buffer->maxByteLength.asNumber();
  if (wanted >= 0 && wanted < 0x1p53) TRY(requireAttached(buffer, method));
  if (wanted < (kind == kShared ? buffer->size() : 0) || wanted > maximum)
    return throwRangeError("%.prototype.%: Invalid length parameter", {className(kind), method});
  const auto length = static_cast<uint64_t>(wanted);
  const ByteSpan old = buffer->bytes();
  const StorePointer store = backingStoreOf(buffer);
  if (length > ArrayBuffer::kMaxByteLength || (store != nullptr && !store->resize(old.size(), length)))
    return throwRangeError("%.prototype.%: Out of memory", {className(kind), method});
  if (kind == kShared) {
    // Another thread may grow it meanwhile.
    for (uint32_t seen = old.size(); !store->sharedLength.compare_exchange_weak(seen, length);) {
      if (seen > length) return throwRangeError("SharedArrayBuffer.prototype.grow: Invalid length parameter");
    }
  }
  // Storage past the length is always zero.
  if (length < old.size()) std::memset(old.data() + length, 0, old.size() - length);
  buffer->byteLength = Value::number(length);
  return Value::undefined();
}

Result<Value> transfer(Args args, const char* method, bool staysResizable) {
  ArrayBuffer* buffer = TRY(thisBuffer(args, kUnshared, method));
  const uint64_t length = args[0].isUndefined() ? buffer->size() : TRY(toIndex(args[0], "Invalid array buffer length"));
  TRY(requireAttached(buffer, method));
  if (buffer->isPinned.isTrue()) return throwTypeError("ArrayBuffer is not detachable and could not be cloned.");
  const Value maximum = staysResizable ? Value(buffer->maxByteLength) : Value::undefined();
  if (maximum.isNumber() && static_cast<double>(length) > maximum.asNumber())
    return throwRangeError("Invalid array buffer length");
  auto* storage = buffer->storage.as<Bytes>();
  if (length != buffer->size()) {
    storage = TRY(allocateStorage(length, {.maximum = maximum}));
  }
  ArrayBuffer* moved = wrapStorage(storage, length, {.maximum = maximum});
  if (moved->storage != buffer->storage)
    std::memcpy(moved->bytes().data(), buffer->bytes().data(), std::min<size_t>(length, buffer->size()));
  buffer->detach();
  return moved;
}

Result<Value> slice(Args args, ObjectClass kind) {
  ArrayBuffer* buffer = TRY(thisBuffer(args, kind, "slice"));
  TRY(requireAttached(buffer, "slice"));
  const uint32_t length = buffer->size();
  const uint32_t start = TRY(toRelativeIndex(args[0], length, 0));
  const uint32_t end = std::max(start, TRY(toRelativeIndex(args[1], length, length)));
  const Value fallback = kind == kShared ? realm()->internal("$SharedArrayBuffer") : realm()->internal("$ArrayBuffer");
  const Value made = TRY(construct(TRY(speciesConstructor(buffer, fallback)), {Value::number(end - start)}));
  ArrayBuffer* copy = ArrayBuffer::cast(made);
  if (copy == nullptr || copy->objectClass() != kind) return throwIncompatible(made, kind, "slice");
  TRY(requireAttached(copy, "slice"));
  if (copy == buffer) return throwTypeError("% subclass returned this from species constructor", {className(kind)});
  if (copy->size() < end - start)
    return throwTypeError("% subclass returned a buffer that is too short", {className(kind)});
  TRY(requireAttached(buffer, "slice"));
  if (start < buffer->size())
    std::memcpy(copy->bytes().data(), buffer->bytes().data() + start, std::min(end, buffer->size()) - start);
  return copy;
}

}  // namespace

Result<Value> speciesConstructor(Object* object, Value fallback) {
  const Value constructor = TRY(get(object, COMMON_ATOM(constructor)));
  if (constructor.isUndefined()) return fallback;
  if (!constructor.isObject()) return throwTypeError("The .constructor property is not an object");
  const Value species = TRY(get(constructor.asObject(), WELL_KNOWN(species)));
  if (species.isNullish()) return fallback;
  if (!isConstructor(species)) return throwTypeError("object.constructor[Symbol.species] is not a constructor");
  return species;
}

Result<ArrayBuffer*> ArrayBuffer::create(uint64_t length) {
  return wrapStorage(TRY(allocateStorage(length, {})), length, {});
}

void ArrayBuffer::detach() {
  // Views of a resizable buffer never rely on the protector.
  if (!isResizable()) breakProtector(Protector::NoDetachedBuffers);
  storage = Value::undefined();
  byteLength = Value::int32(0);
}

std::optional<ByteSpan> bytesOf(Value value) {
  if (const auto* array = dynamicCast<TypedArray>(value)) return bytesOf(array);
  if (const auto* view = dynamicCast<DataView>(value)) {
    uint8_t* start = view->buffer.as<ArrayBuffer>()->bytes().data() + view->byteOffset.payload();
    return ByteSpan(start, lengthInBounds(view).value_or(0));
  }
  if (const ArrayBuffer* buffer = ArrayBuffer::cast(value)) return buffer->bytes();
  return std::nullopt;
}

NATIVE(bufferConstructor, "ArrayBuffer", 1, kPure | kConstructor) { return constructBuffer(args, kUnshared); }
NATIVE(bufferIsView, "ArrayBuffer.isView", 1, kPure) {
  return Value::boolean(dynamicCast<TypedArray>(args[0]) != nullptr || dynamicCast<DataView>(args[0]) != nullptr);
}
NATIVE(bufferByteLength, "get ArrayBuffer.prototype.byteLength", 0, kPure) {
  return TRY(thisBuffer(args, kUnshared, "byteLength"))->byteLength;
}
NATIVE(bufferSlice, "ArrayBuffer.prototype.slice", 2, kPure) { return slice(args, kUnshared); }
NATIVE(bufferMaximum, "get ArrayBuffer.prototype.maxByteLength", 0, kPure) { return maxByteLengthOf(args, kUnshared); }
NATIVE(bufferResizable, "get ArrayBuffer.prototype.resizable", 0, kPure) {
  return Value::boolean(TRY(thisBuffer(args, kUnshared, "resizable"))->isResizable());
}
NATIVE(bufferResize, "ArrayBuffer.prototype.resize", 1, kPure) { return resize(args, kUnshared, "resize"); }
NATIVE(bufferTransfer, "ArrayBuffer.prototype.transfer", 0, kPure) { return transfer(args, "transfer", true); }
NATIVE(bufferTransferToFixedLength, "ArrayBuffer.prototype.transferToFixedLength", 0, kPure) {
  return transfer(args, "transferToFixedLength", false);
}
NATIVE(bufferDetached, "get ArrayBuffer.prototype.detached", 0, kPure) {
  return Value::boolean(TRY(thisBuffer(args, kUnshared, "detached"))->isDetached());
}

NATIVE(isPinnedBuffer, "$isPinnedBuffer", 1, kPure) {
  return Value::boolean(args[0].as<ArrayBuffer>()->isPinned.isTrue());
}

NATIVE(sharedConstructor, "SharedArrayBuffer", 1, kPure | kConstructor) { return constructBuffer(args, kShared); }
NATIVE(sharedByteLength, "get SharedArrayBuffer.prototype.byteLength", 0, kPure) {
  return Value::number(TRY(thisBuffer(args, kShared, "byteLength"))->size());
}
NATIVE(sharedSlice, "SharedArrayBuffer.prototype.slice", 2, kPure) { return slice(args, kShared); }
NATIVE(sharedMaximum, "get SharedArrayBuffer.prototype.maxByteLength", 0, kPure) {
  return maxByteLengthOf(args, kShared);
}
NATIVE(sharedGrowable, "get SharedArrayBuffer.prototype.growable", 0, kPure) {
  return Value::boolean(TRY(thisBuffer(args, kShared, "growable"))->isResizable());
}
NATIVE(sharedGrow, "SharedArrayBuffer.prototype.grow", 1, kPure) { return resize(args, kShared, "grow"); }

}  // namespace jsnap
