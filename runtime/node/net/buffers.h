// Where a socket's bytes are read to, and the Buffers that they then become.
#pragma once

#include <uv.h>

#include "runtime/heap/value.h"

namespace jsnap {

/// libuv's allocation callback. A thread's sockets share one room, so an idle one holds no memory.
void lendReadingRoom(uv_handle_t* handle, size_t wanted, uv_buf_t* room);
/// A Buffer with a copy of the bytes, or UV_ENOBUFS. For a libuv callback.
Value receivedBuffer(const char* bytes, size_t size);

}  // namespace jsnap
