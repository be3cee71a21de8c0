// Node-API: ArrayBuffers, their views, and Buffers.
#include "runtime/builtins/binary/backing-store.h"
#include "runtime/builtins/binary/typed-array.h"
#include "runtime/node/addon/library/environment.h"

using namespace jsnap;
using namespace jsnap::addon;

namespace {

/// In the order of napi_typedarray_type.
constexpr ElementType kTypes[] = {ElementType::Int8,     ElementType::Uint8,     ElementType::Uint8Clamped,
                                  ElementType::Int16,    ElementType::Uint16,    ElementType::Int32,
                                  ElementType::Uint32,   ElementType::Float32,   ElementType::Float64,
                                  ElementType::BigInt64, ElementType::BigUint64, ElementType::Float16};

/// It stays in its thread: a transfer copies the bytes.
struct AddonStore : BackingStore {
  AddonStore(void* bytes, size_t length, LoneFinalizer* ending)
      : BackingStore(static_cast<uint8_t*>(bytes), length), finalizer(ending) {
    canLeaveThread = false;
    if (finalizer != nullptr) finalizer->owner = &finalizer;
  }
  ~AddonStore() override {
    if (finalizer == nullptr) return;
    finalizer->owner = nullptr;
    std::exchange(finalizer, nullptr)->queue();
  }

  LoneFinalizer* finalizer;
};

Result<ArrayBuffer*> createExternal(napi_env env, void* data, size_t length, napi_finalize callback, void* hint) {
  if (length > ArrayBuffer::kMaxByteLength) return throwRangeError("Array buffer allocation failed");
  auto* finalizer = callback != nullptr ? new LoneFinalizer(env, callback, data, hint) : nullptr;
  ArrayBuffer* buffer = adoptBackingStore(std::make_shared<AddonStore>(data, length, finalizer), length);
  if (data == nullptr) buffer->detach();
  return buffer;
}

TypedArray* nodeBufferOver(ArrayBuffer* buffer, size_t offset, size_t length) {
  return createView(ElementType::Uint8, buffer, offset, length,
                    peekOwn(host->hooks.get().asObject(), atom("bufferPrototype")).asObject());
}

ArrayBuffer* unsharedBuffer(napi_value value) { return dynamicCast<ArrayBuffer>(valueOf(value)); }
bool isView(Value value) {
  return dynamicCast<TypedArray>(value) != nullptr || dynamicCast<DataView>(value) != nullptr;
}
bool fitsIn(const ArrayBuffer* buffer, size_t offset, size_t length) {
  return offset <= buffer->size() && length <= buffer->size() - offset;
}

Status giveBytes(Value value, void** data, size_t* length) {
  const ByteSpan bytes = *bytesOf(value);
  giveIfWanted(data, bytes.data());
  return giveIfWanted(length, bytes.size());
}

template <class Test>
napi_status test(napi_env env, napi_value value, bool* result, Test passes) {
  return plainly(env, {value, result}, [&] { return give(result, static_cast<bool>(passes(valueOf(value)))); });
}

}  // namespace

napi_status napi_is_arraybuffer(napi_env env, napi_value value, bool* result) {
  return test(env, value, result, dynamicCast<ArrayBuffer>);
}
napi_status napi_is_typedarray(napi_env env, napi_value value, bool* result) {
  return test(env, value, result, dynamicCast<TypedArray>);
}
napi_status napi_is_dataview(napi_env env, napi_value value, bool* result) {
  return test(env, value, result, dynamicCast<DataView>);
}
napi_status napi_is_buffer(napi_env env, napi_value value, bool* result) { return test(env, value, result, isView); }
napi_status napi_is_detached_arraybuffer(napi_env env, napi_value value, bool* result) {
  return test(env, value, result,
              [&](Value) { return unsharedBuffer(value) != nullptr && unsharedBuffer(value)->isDetached(); });
}
extern "C" NAPI_EXTERN napi_status node_api_is_sharedarraybuffer(napi_env env, napi_value value, bool* result) {
  return test(env, value, result,
              [](Value given) { return ArrayBuffer::cast(given) != nullptr && ArrayBuffer::cast(given)->isShared(); });
}

napi_status napi_create_arraybuffer(napi_env env, size_t length, void** data, napi_value* result) {
  return running(env, {result}, [&]() -> Status {
    give(result, TRY(ArrayBuffer::create(length)));
    return giveBytes(valueOf(*result), data, nullptr);
  });
}

extern "C" NAPI_EXTERN napi_status node_api_create_sharedarraybuffer(napi_env env, size_t length, void** data,
                                                                     napi_value* result) {
  return running(env, {result}, [&]() -> Status {
    give(result, wrapStorage(TRY(allocateStorage(length, {.isShared = true})), length, {.isShared = true}));
    return giveBytes(valueOf(*result), data, nullptr);
  });
}

napi_status napi_create_external_arraybuffer(napi_env env, void* data, size_t length, napi_finalize callback,
                                             void* hint, napi_value* result) {
  return running(env, {result},
                 [&]() -> Status { return give(result, TRY(createExternal(env, data, length, callback, hint))); });
}

napi_status napi_get_arraybuffer_info(napi_env env, napi_value buffer, void** data, size_t* length) {
  return plainly(env, {buffer}, [&] {
    return ArrayBuffer::cast(valueOf(buffer)) != nullptr ? giveBytes(valueOf(buffer), data, length) : napi_invalid_arg;
  });
}

napi_status napi_detach_arraybuffer(napi_env env, napi_value value) {
  return plainly(env, {value}, [&] {
    ArrayBuffer* buffer = unsharedBuffer(value);
    if (buffer == nullptr) return napi_arraybuffer_expected;
    if (buffer->isPinned.isTrue()) return napi_detachable_arraybuffer_expected;
    buffer->detach();
    return napi_ok;
  });
}

napi_status napi_create_typedarray(napi_env env, napi_typedarray_type kind, size_t length, napi_value value,
                                   size_t offset, napi_value* result) {
  return running(env, {value, result}, [&]() -> Status {
    ArrayBuffer* buffer = ArrayBuffer::cast(valueOf(value));
    if (buffer == nullptr || kind >= std::size(kTypes)) return napi_invalid_arg;
    const size_t size = 1 << elementSizeLog2(kTypes[kind]);
    if (offset % size != 0) {
      throwCoded(ErrorType::RangeError, "ERR_NAPI_INVALID_TYPEDARRAY_ALIGNMENT",
                 std::string("start offset of ") + typedArrayName(kTypes[kind]) + " should be a multiple of " +
                     std::to_string(size));
    } else if (length > buffer->size() || !fitsIn(buffer, offset, length * size)) {
      throwCoded(ErrorType::RangeError, "ERR_NAPI_INVALID_TYPEDARRAY_LENGTH", "Invalid typed array length");
    } else {
      return give(result, createView(kTypes[kind], buffer, offset, length));
    }
    return Status::threwFor(napi_generic_failure);
  });
}

napi_status napi_get_typedarray_info(napi_env env, napi_value value, napi_typedarray_type* kind, size_t* length,
                                     void** data, napi_value* buffer, size_t* offset) {
  return plainly(env, {value}, [&]() -> Status {
    auto* array = dynamicCast<TypedArray>(valueOf(value));
    if (array == nullptr) return napi_invalid_arg;
    giveIfWanted(kind, static_cast<napi_typedarray_type>(std::ranges::find(kTypes, array->type()) - kTypes));
    giveIfWanted(length, currentLength(array));
    giveIfWanted(buffer, bufferOf(array));
    giveIfWanted(offset, array->byteOffset);
    return giveBytes(array, data, nullptr);
  });
}

napi_status napi_create_dataview(napi_env env, size_t length, napi_value value, size_t offset, napi_value* result) {
  return running(env, {value, result}, [&]() -> Status {
    ArrayBuffer* buffer = ArrayBuffer::cast(valueOf(value));
    if (buffer == nullptr) return napi_invalid_arg;
    if (!fitsIn(buffer, offset, length))
      return throwCoded(ErrorType::RangeError, "ERR_NAPI_INVALID_DATAVIEW_ARGS", "The view does not fit in the buffer");
    return give(result,
                TRY(construct(realm()->internal("$DataView"), {buffer, Value::number(offset), Value::number(length)})));
  });
}

napi_status napi_get_dataview_info(napi_env env, napi_value value, size_t* length, void** data, napi_value* buffer,
                                   size_t* offset) {
  return plainly(env, {value}, [&]() -> Status {
    auto* view = dynamicCast<DataView>(valueOf(value));
    if (view == nullptr) return napi_invalid_arg;
    giveIfWanted(buffer, Value(view->buffer));
    giveIfWanted(offset, view->byteOffset.payload());
    return giveBytes(view, data, length);
  });
}

napi_status napi_create_buffer(napi_env env, size_t length, void** data, napi_value* result) {
  return running(env, {result}, [&]() -> Status {
    give(result, nodeBufferOver(TRY(ArrayBuffer::create(length)), 0, length));
    return giveBytes(valueOf(*result), data, nullptr);
  });
}

napi_status napi_create_buffer_copy(napi_env env, size_t length, const void* source, void** data, napi_value* result) {
  const napi_status status = napi_create_buffer(env, length, data, result);
  if (status == napi_ok) std::copy_n(static_cast<const uint8_t*>(source), length, bytesOf(valueOf(*result))->data());
  return status;
}

napi_status napi_create_external_buffer(napi_env env, size_t length, void* data, napi_finalize callback, void* hint,
                                        napi_value* result) {
  return running(env, {result}, [&]() -> Status {
    return give(result, nodeBufferOver(TRY(createExternal(env, data, length, callback, hint)), 0, length));
  });
}

napi_status node_api_create_buffer_from_arraybuffer(napi_env env, napi_value value, size_t offset, size_t length,
                                                    napi_value* result) {
  return running(env, {value, result}, [&]() -> Status {
    ArrayBuffer* buffer = unsharedBuffer(value);
    if (buffer == nullptr) return napi_invalid_arg;
    if (!fitsIn(buffer, offset, length))
      return throwCoded(ErrorType::RangeError, "ERR_OUT_OF_RANGE", "The byte offset + length is out of range");
    return give(result, nodeBufferOver(buffer, offset, length));
  });
}

napi_status napi_get_buffer_info(napi_env env, napi_value value, void** data, size_t* length) {
  return plainly(env, {value},
                 [&] { return isView(valueOf(value)) ? giveBytes(valueOf(value), data, length) : napi_invalid_arg; });
}
