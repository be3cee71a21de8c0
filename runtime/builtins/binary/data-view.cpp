// DataView, with the general form of the accessors in data-view.js.
#include "runtime/builtins/binary/buffer-operations.h"
#include "runtime/builtins/binary/typed-elements.h"
#include "runtime/interpreter/native.h"

namespace jsnap {
namespace {

constexpr char kOutsideView[] = "Offset is outside the bounds of the DataView";
constexpr char kOutsideBuffer[] = "Start offset % is outside the bounds of the buffer";
constexpr char kInvalidLength[] = "Invalid DataView length %";

Result<DataView*> requireView(Value receiver, Value method) {
  if (auto* view = dynamicCast<DataView>(receiver)) [[likely]]
    return view;
  return throwTypeError("Method DataView.prototype.% called on incompatible receiver %", {method, receiver});
}

Result<uint32_t> validByteLength(const DataView* view, Value method) {
  if (const auto length = lengthInBounds(view)) [[likely]]
    return *length;
  return throwTypeError("Cannot perform DataView.prototype.% on a detached or out-of-bounds ArrayBuffer", {method});
}

Result<uint8_t*> addressIn(const DataView* view, uint64_t index, ElementType type, Value method) {
  if (index + (1 << elementSizeLog2(type)) > TRY(validByteLength(view, method))) return throwRangeError(kOutsideView);
  return view->buffer.as<ArrayBuffer>()->bytes().data() + view->byteOffset.payload() + index;
}

uint64_t inByteOrder(uint64_t bits, ElementType type, Value littleEndian) {
  return toBoolean(littleEndian) ? bits : __builtin_bswap64(bits) >> (64 - (8 << elementSizeLog2(type)));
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
  TypedArray* bytes = createView(ElementType::Uint8, buffer, offset, view->byteLength.payload());
  defineDirectly(view, privateSlot(atom("$viewBytes")), bytes);
  return view;
}

/// Null where a getter throws. Only then is its name needed.
static const DataView* viewInBounds(Value receiver) {
  const auto* view = dynamicCast<DataView>(receiver);
  return view != nullptr && lengthInBounds(view) ? view : nullptr;
}

NATIVE(viewBuffer, "get DataView.prototype.buffer", 0, kPure) {
  const DataView* view = viewInBounds(args.thisValue());
  return (view != nullptr ? view : TRY(requireView(args.thisValue(), atom("buffer"))))->buffer;
}
NATIVE(viewByteLength, "get DataView.prototype.byteLength", 0, kPure) {
  const Value name = viewInBounds(args.thisValue()) != nullptr ? Value() : atom("byteLength");
  return Value::number(TRY(validByteLength(TRY(requireView(args.thisValue(), name)), name)));
}
NATIVE(viewByteOffset, "get DataView.prototype.byteOffset", 0, kPure) {
  const Value name = viewInBounds(args.thisValue()) != nullptr ? Value() : atom("byteOffset");
  const DataView* view = TRY(requireView(args.thisValue(), name));
  TRY(validByteLength(view, name));
  return view->byteOffset;
}

// (Uint8Array, index, ElementType, littleEndian), and the value to store. The caller has checked the bounds and its
// type.
NATIVE(loadBytes, "$loadBytes", 4, kPure) {
  const uint8_t* address = args[0].as<TypedArray>()->fastData() + static_cast<uint32_t>(args[1].asNumber());
  const auto type = static_cast<ElementType>(args[2].asInt32());
  return valueFromBits(type, inByteOrder(loadBits(type, address, 0), type, args[3]));
}

NATIVE(storeBytes, "$storeBytes", 5, kPure) {
  uint8_t* address = args[0].as<TypedArray>()->fastData() + static_cast<uint32_t>(args[1].asNumber());
  const auto type = static_cast<ElementType>(args[2].asInt32());
  storeBits(type, address, 0, inByteOrder(TRY(bitsFromValue(type, args[4])), type, args[3]));
  return Value::undefined();
}

// (view, ElementType, method, index, littleEndian).
NATIVE(getViewValue, "$getViewValue", 5, kPure) {
  const auto type = static_cast<ElementType>(args[1].asNumber());
  const DataView* view = TRY(requireView(args[0], args[2]));
  const uint8_t* address = TRY(addressIn(view, TRY(toIndex(args[3], kOutsideView)), type, args[2]));
  return valueFromBits(type, inByteOrder(loadBits(type, address, 0), type, args[4]));
}

// (view, ElementType, method, index, value, littleEndian).
NATIVE(setViewValue, "$setViewValue", 6, kPure) {
  const auto type = static_cast<ElementType>(args[1].asNumber());
  const DataView* view = TRY(requireView(args[0], args[2]));
  const uint64_t index = TRY(toIndex(args[3], kOutsideView));
  const uint64_t bits = inByteOrder(TRY(bitsFromValue(type, args[4])), type, args[5]);
  storeBits(type, TRY(addressIn(view, index, type, args[2])), 0, bits);
  return Value::undefined();
}

}  // namespace jsnap
