// The byte work behind Buffer. Callers report bad arguments; here positions are only clamped.
#include <algorithm>
#include <cstring>

#include "runtime/builtins/binary/array-buffer.h"
#include "runtime/interpreter/native.h"
#include "runtime/node/base/system-calls.h"
#include "runtime/node/buffer/encodings.h"

namespace jsnap {
namespace {

Result<ByteSpan> requireBytes(Value value) {
  if (const std::optional<ByteSpan> bytes = bytesOf(value)) return *bytes;
  return throwTypeError("argument must be a buffer");
}

size_t clampTo(Value number, size_t limit) {
  if (!number.isNumber() || !(number.asNumber() > 0)) return 0;
  return static_cast<size_t>(std::min(number.asNumber(), static_cast<double>(limit)));
}

ByteSpan startingAt(ByteSpan bytes, Value start) { return bytes.subspan(clampTo(start, bytes.size())); }
ByteSpan limitedTo(ByteSpan bytes, Value count) { return bytes.first(clampTo(count, bytes.size())); }

Encoding encodingOf(Value id) { return static_cast<Encoding>(clampTo(id, static_cast<size_t>(Encoding::Base64url))); }

const uint8_t* findBackward(ByteSpan haystack, ByteSpan needle, size_t lastStart) {
  for (size_t limit = lastStart + 1; limit > 0;) {
    const auto* candidate = static_cast<const uint8_t*>(memrchr(haystack.data(), needle[0], limit));
    if (candidate == nullptr || std::memcmp(candidate, needle.data(), needle.size()) == 0) return candidate;
    limit = candidate - haystack.data();
  }
  return nullptr;
}

}  // namespace

NATIVE(decodeByteRange, "$decodeBytes", 4, kPure) {
  return decodeBytes(startingAt(limitedTo(TRY(requireBytes(args[0])), args[2]), args[1]), encodingOf(args[3]));
}

NATIVE(encodeString, "$encodeString", 2, kPure) {
  String* text = args[0].asString();
  const Encoding encoding = encodingOf(args[1]);
  ArrayBuffer* buffer = TRY(ArrayBuffer::create(encodedLength(text, encoding)));
  buffer->byteLength = Value::number(encodeInto(text, encoding, buffer->bytes()));
  return buffer;
}

NATIVE(writeString, "$writeString", 5, kPure) {
  const ByteSpan out = limitedTo(startingAt(TRY(requireBytes(args[0])), args[2]), args[3]);
  return Value::number(encodeInto(args[1].asString(), encodingOf(args[4]), out));
}

NATIVE(measureEncoded, "$encodedLength", 2, kPure) {
  return Value::number(encodedLength(args[0].asString(), encodingOf(args[1])));
}

NATIVE(copyBytes, "$copyBytes", 5, kPure) {
  const ByteSpan source = limitedTo(startingAt(TRY(requireBytes(args[0])), args[1]), args[4]);
  const ByteSpan target = startingAt(TRY(requireBytes(args[2])), args[3]);
  const size_t count = std::min(source.size(), target.size());
  std::memmove(target.data(), source.data(), count);
  return Value::number(count);
}

NATIVE(compareBytes, "$compareBytes", 2, kPure) {
  const ByteSpan left = TRY(requireBytes(args[0]));
  const ByteSpan right = TRY(requireBytes(args[1]));
  const auto order = std::lexicographical_compare_three_way(left.begin(), left.end(), right.begin(), right.end());
  return Value::int32((order > 0) - (order < 0));
}

NATIVE(findBytes, "$findBytes", 4, kPure) {
  const ByteSpan haystack = TRY(requireBytes(args[0]));
  const ByteSpan needle = TRY(requireBytes(args[1]));
  if (needle.empty() || needle.size() > haystack.size()) return Value::int32(-1);
  const ByteSpan rest = startingAt(haystack, args[2]);
  const void* found = args[3].isTrue()
                          ? memmem(rest.data(), rest.size(), needle.data(), needle.size())
                          : findBackward(haystack, needle, clampTo(args[2], haystack.size() - needle.size()));
  return Value::number(found != nullptr ? static_cast<const uint8_t*>(found) - haystack.data() : -1);
}

/// What would construct the view again: its buffer, its offset, and its length unless that follows the buffer's.
/// Undefined if it is out of bounds.
NATIVE(viewParts, "$viewParts", 1, kPure) {
  const auto parts = [](const auto* view, Value buffer, uint32_t offset, uint32_t length) -> Value {
    if (!lengthInBounds(view)) return Value::undefined();
    const bool tracks = length == TypedArray::kTracksLength;
    return arrayOf({buffer, Value::number(offset), tracks ? Value::undefined() : Value::number(length)});
  };
  if (const auto* array = dynamicCast<TypedArray>(args[0]))
    return parts(array, bufferOf(array), array->byteOffset, array->declaredLength);
  const auto* view = dynamicCast<DataView>(args[0]);
  if (view == nullptr) return throwTypeError("argument must be a view");
  return parts(view, view->buffer, view->byteOffset.payload(), view->byteLength.payload());
}

NATIVE(checkUtf8, "$isUtf8", 1, kPure) { return Value::boolean(isUtf8(TRY(requireBytes(args[0])))); }

NATIVE(checkAscii, "$isAscii", 1, kPure) { return Value::boolean(isAscii(TRY(requireBytes(args[0])))); }

}  // namespace jsnap
