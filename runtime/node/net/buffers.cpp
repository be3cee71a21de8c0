#include "runtime/node/net/buffers.h"

#include <memory>

#include "runtime/code/foreign-frames.h"
#include "runtime/node/base/system-calls.h"

namespace jsnap {

void lendReadingRoom(uv_handle_t* /*handle*/, size_t /*wanted*/, uv_buf_t* room) {
  constexpr size_t kSize = 64 << 10;
  thread_local const auto bytes = std::make_unique_for_overwrite<char[]>(kSize);
  *room = {.base = bytes.get(), .len = kSize};
}

Value receivedBuffer(const char* bytes, size_t size) {
  const ForeignEntry entry;
  const Result<TypedArray*> buffer = createUint8Array({reinterpret_cast<const uint8_t*>(bytes), size},
                                                      realm()->internal("$BufferPrototype").asObject());
  if (!buffer.threw()) return *buffer;
  takeException();
  return Value::int32(UV_ENOBUFS);
}

}  // namespace jsnap
