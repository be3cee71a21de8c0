// DataView.
#include "runtime/builtins/buffer-operations.h"
#include "runtime/builtins/typed-elements.h"
#include "runtime/interpreter/native.h"

namespace jsnap {
namespace {

constexpr char kOutsideView[] = "Offset is outside the bounds of the DataView";
constexpr char kOutsideBuffer[] = "Start offset % is outside the bounds of the buffer";
constexpr char kInvalidLength[] = "Invalid DataView length %";

Result<DataView*> thisView(Args args, const char* method) {
  if (auto* view = dynamicCast<DataView>(args.thisValue())) [[likely]]
    return view;
  return throwTypeError("Method DataView.prototype.% called on incompatible receiver %", {method, args.thisValue()});
}

Result<uint32_t> validByteLength(const DataView* view, const char* method) {
  if (const auto length = lengthInBounds(view)) [[likely]]
    return *length;
  return throwTypeError("Cannot perform DataView.prototype.% on a detached or out-of-bounds ArrayBuffer", {method});
}

Result<uint8_t*> addressIn(const DataView* view, uint64_t index, ElementType type, const char* method) {
  if (index + (1 << elementSizeLog2(type)) > TRY(validByteLength(view, method))) return throwRangeError(kOutsideView);
  return view->buffer.as<ArrayBuffer>()->bytes().data() + view->byteOffset.payload() + index;
}

uint64_t inByteOrder(uint64_t bits, ElementType type, Value littleEndian) {
  return toBoolean(littleEndian) ? bits : __builtin_bswap64(bits) >> (64 - (8 << elementSizeLog2(type)));
}

[[gnu::always_inline]] inline Result<Value> getViewValue(Args args, ElementType type, const char* method) {
  const DataView* view = TRY(thisView(args, method));
  const uint8_t* address = TRY(addressIn(view, TRY(toIndex(args[0], kOutsideView)), type, method));
  return valueFromBits(type, inByteOrder(loadBits(type, address, 0), type, args[1]));
}

[[gnu::always_inline]] inline Result<Value> setViewValue(Args args, ElementType type, const char* method) {
  const DataView* view = TRY(thisView(args, method));
  const uint64_t index = TRY(toIndex(args[0], kOutsideView));
  const uint64_t bits = inByteOrder(TRY(bitsFromValue(type, args[1])), type, args[2]);
  storeBits(type, TRY(addressIn(view, index, type, method)), 0, bits);
  return Value::undefined();
}

Result<> requireRange(const ArrayBuffer* buffer, uint64_t offset, uint64_t length) {
  if (buffer->isDetached()) return throwTypeError("Cannot perform DataView on a detached ArrayBuffer");
  if (offset > buffer->size()) return throwRangeError(kOutsideBuffer, {Value::number(offset)});
  if (offset + length > buffer->size()) return throwRangeError(kInvalidLength, {Value::number(length)});
  return {};
}

}  // namespace

NATIVE(viewConstructor, "DataView", 1, kPure | kConstructor) {
  if (args.newTarget().isUndefined()) return throwTypeError("Constructor DataView requires 'new'");
  ArrayBuffer* buffer = ArrayBuffer::cast(args[0]);
  if (buffer == nullptr) return throwTypeError("First argument to DataView constructor must be an ArrayBuffer");
  const uint64_t offset = TRY(toIndex(args[1], kOutsideBuffer));
  TRY(requireRange(buffer, offset, 0));
  const uint64_t rest = buffer->size() - offset;
  const uint64_t length = TRY(toIndex(args[2], kInvalidLength));
  if (length > rest) return throwRangeError(kInvalidLength, {args[2]});
  Object* prototype = TRY(prototypeFromConstructor(args.newTarget(), "$DataViewPrototype"));
  TRY(requireRange(buffer, offset, length));
  const uint64_t unstated = buffer->isResizable() ? TypedArray::kTracksLength : rest;
  auto* view = createObject<DataView>(prototype);
  view->buffer = buffer;
  view->byteOffset = Value::number(offset);
  view->byteLength = Value::int32(static_cast<int32_t>(args[2].isUndefined() ? unstated : length));
  return view;
}

NATIVE(viewBuffer, "get DataView.prototype.buffer", 0, kPure) { return TRY(thisView(args, "buffer"))->buffer; }
NATIVE(viewByteLength, "get DataView.prototype.byteLength", 0, kPure) {
  return Value::number(TRY(validByteLength(TRY(thisView(args, "byteLength")), "byteLength")));
}
NATIVE(viewByteOffset, "get DataView.prototype.byteOffset", 0, kPure) {
  const DataView* view = TRY(thisView(args, "byteOffset"));
  TRY(validByteLength(view, "byteOffset"));
  return view->byteOffset;
}

#define VIEW_ACCESSORS(type)                                        \
  NATIVE(viewGet##type, "DataView.prototype.get" #type, 1, kPure) { \
    return getViewValue(args, ElementType::type, "get" #type);      \
  }                                                                 \
  NATIVE(viewSet##type, "DataView.prototype.set" #type, 2, kPure) { \
    return setViewValue(args, ElementType::type, "set" #type);      \
  }

VIEW_ACCESSORS(Int8)
VIEW_ACCESSORS(Uint8)
VIEW_ACCESSORS(Int16)
VIEW_ACCESSORS(Uint16)
VIEW_ACCESSORS(Int32)
VIEW_ACCESSORS(Uint32)
VIEW_ACCESSORS(Float16)
VIEW_ACCESSORS(Float32)
VIEW_ACCESSORS(Float64)
VIEW_ACCESSORS(BigInt64)
VIEW_ACCESSORS(BigUint64)

}  // namespace jsnap
