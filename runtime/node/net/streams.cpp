// Streams of bytes on libuv: TCP, pipes, local sockets and terminals. stream-handle.js is their JavaScript half.
#include <fcntl.h>

#include <memory>
#include <vector>

#include "runtime/node/buffer/encodings.h"
#include "runtime/node/loop/loop.h"
#include "runtime/node/net/addresses.h"
#include "runtime/node/net/buffers.h"

namespace jsnap {
namespace {

// Both are in the order of stream-handle.js.
enum class Kind : uint8_t { Tcp, Pipe, Ipc, Terminal };
enum class Event : uint8_t { Read, Done, Connection };

struct Stream : Handle {
  explicit Stream(Kind kind) : kind(kind) {}
  uv_stream_t* stream() { return uv<uv_stream_t>(); }
  void initialize() {
    kind == Kind::Tcp ? uv_tcp_init(mainLoop(), uv<uv_tcp_t>())
                      : uv_pipe_init(mainLoop(), uv<uv_pipe_t>(), static_cast<int>(kind == Kind::Ipc));
  }
  void report(Event event, Value first, Value second = {}) {
    emit(Value::int32(static_cast<int>(event)), first, second);
  }
  int descriptor() {
    int found = -1;
    uv_fileno(uv(), &found);
    return found;
  }

  const Kind kind;
};

Stream* newStream(Kind kind) {
  auto* stream = new Stream(kind);
  stream->initialize();
  return stream;
}

/// A connect, a write or a shutdown. Those of one stream end in the order in which they began.
template <class Uv>
struct Operation {
  Operation() { uv.data = this; }
  ~Operation() {
    if (passenger != nullptr) passenger->close();
  }
  static void finish(Uv* request, int status) {
    const std::unique_ptr<Operation> self(static_cast<Operation*>(request->data));
    Handle::of<Stream>(request->handle)->report(Event::Done, Value::int32(status));
  }
  Value started(int error) {
    if (error != 0) delete this;
    return Value::int32(error);
  }

  Uv uv{};
  std::unique_ptr<char[]> text;
  /// The storage of the buffers, which stays even if they are detached.
  Persistent held;
  /// Owns the copy of a descriptor that is being sent.
  Stream* passenger = nullptr;
};

/// The descriptor that came with the bytes just read, if any.
Value receiveDescriptor(Stream* channel) {
  Value received;
  while (uv_pipe_pending_count(channel->uv<uv_pipe_t>()) > 0) {
    Stream* holder = newStream(Kind::Pipe);
    if (uv_accept(channel->stream(), holder->stream()) == 0 && received.isUndefined()) {
      received = outcome(fcntl(holder->descriptor(), F_DUPFD_CLOEXEC, 3));
    }
    holder->close();
  }
  return received;
}

void onRead(uv_stream_t* uv, ssize_t count, const uv_buf_t* room) {
  if (count == 0) return;
  auto* self = Handle::of<Stream>(uv);
  self->report(Event::Read, count < 0 ? Value::int32(count) : receivedBuffer(room->base, count),
               self->kind == Kind::Ipc ? receiveDescriptor(self) : Value::undefined());
}

void onConnection(uv_stream_t* uv, int status) {
  auto* server = Handle::of<Stream>(uv);
  if (status != 0) return server->report(Event::Connection, Value::int32(status));
  Stream* client = newStream(server->kind);
  const Value id = client->started(uv_accept(uv, client->stream()));
  server->report(Event::Connection, id, Value::int32(client->descriptor()));
}

/// The bytes of a list in which each chunk is followed by the number of its encoding.
class Gathered {
 public:
  explicit Gathered(Array* parts) : parts_(parts->elements->data(), parts->length()) {
    size_t textSize = 0;
    for (size_t i = 0; i < parts_.size(); i += 2) {
      if (Value(parts_[i]).isString()) textSize += roomFor(i);
    }
    if (textSize > sizeof(smallText_)) text_ = std::make_unique_for_overwrite<char[]>(textSize);
    if (parts_.size() / 2 > std::size(fewPieces_)) manyPieces_.resize(parts_.size() / 2);
    uv_buf_t* first = manyPieces_.empty() ? fewPieces_ : manyPieces_.data();
    uv_buf_t* next = first;
    std::span room(reinterpret_cast<uint8_t*>(text_ ? text_.get() : smallText_), textSize);
    for (size_t i = 0; i < parts_.size(); i += 2) {
      const Value chunk = parts_[i];
      const ByteSpan bytes =
          chunk.isString() ? room.first(encodeInto(chunk.asString(), encodingAt(i), room)) : *bytesOf(chunk);
      if (chunk.isString()) room = room.subspan(bytes.size());
      size += bytes.size();
      auto* start = reinterpret_cast<char*>(bytes.data());
      if (next > first && next[-1].base + next[-1].len == start) {
        next[-1].len += bytes.size();
      } else {
        *next++ = {.base = start, .len = bytes.size()};
      }
    }
    pieces = {first, next};
  }

  void skip(size_t count) {
    for (; count > 0 && count >= pieces[0].len; pieces = pieces.subspan(1)) count -= pieces[0].len;
    pieces[0].base += count;
    pieces[0].len -= count;
  }

  /// Makes the bytes last as long as the write.
  void giveTo(Operation<uv_write_t>& write) {
    Array* stores = Array::create();
    write.held.set(stores);
    for (const Value part : parts_) {
      if (const auto* view = dynamicCast<TypedArray>(part)) appendElement(stores, bufferOf(view)->storage);
    }
    if (!text_) {
      text_ = std::make_unique_for_overwrite<char[]>(sizeof(smallText_));
      for (uv_buf_t& piece : pieces) {
        const size_t offset = reinterpret_cast<uintptr_t>(piece.base) - reinterpret_cast<uintptr_t>(smallText_);
        if (offset >= sizeof(smallText_)) continue;
        std::copy_n(piece.base, piece.len, &text_[offset]);
        piece.base = &text_[offset];
      }
    }
    write.text = std::move(text_);
  }

  std::span<uv_buf_t> pieces;
  size_t size = 0;

 private:
  Encoding encodingAt(size_t index) const { return static_cast<Encoding>(intOf(parts_[index + 1])); }
  /// Short text is not measured, since no encoding gives more than three bytes for a code unit.
  size_t roomFor(size_t index) const {
    String* text = Value(parts_[index]).asString();
    return text->length <= sizeof(smallText_) / 6 ? text->length * 3 : encodedLength(text, encodingAt(index));
  }

  std::span<const HeapValue> parts_;
  char smallText_[16 << 10];
  std::unique_ptr<char[]> text_;
  uv_buf_t fewPieces_[8];
  std::vector<uv_buf_t> manyPieces_;
};

}  // namespace

/// (descriptor, kind): an id. The stream then owns the descriptor, unless that is a standard one.
SYSTEM_NATIVE(openStream) {
  ignoreBrokenPipes();
  const int descriptor = intOf(args[0]);
  const auto kind = static_cast<Kind>(intOf(args[1]));
  if (kind == Kind::Terminal) {
    auto terminal = std::make_unique<Stream>(kind);
    const int error = uv_tty_init(mainLoop(), terminal->uv<uv_tty_t>(), descriptor, 0);
    return error != 0 ? Value::int32(error) : terminal.release()->id();
  }
  Stream* self = newStream(kind);
  return self->started(kind == Kind::Tcp ? uv_tcp_open(self->uv<uv_tcp_t>(), descriptor)
                                         : uv_pipe_open(self->uv<uv_pipe_t>(), descriptor));
}

/// (id, host, port)
SYSTEM_NATIVE(connectStream) {
  SocketAddress address;
  if (const int error = address.parse(args[1], args[2])) return Value::int32(error);
  auto* connect = new Operation<uv_connect_t>();
  return connect->started(
      uv_tcp_connect(&connect->uv, Handle::of(args[0])->uv<uv_tcp_t>(), &address.any, connect->finish));
}

/// (id, backlog)
SYSTEM_NATIVE(listenOnStream) {
  return Value::int32(uv_listen(Handle::of<Stream>(args[0])->stream(), intOf(args[1]), onConnection));
}

/// (id, isWanted)
SYSTEM_NATIVE(readStream) {
  uv_stream_t* stream = Handle::of<Stream>(args[0])->stream();
  return Value::int32(args[1].isTrue() ? uv_read_start(stream, lendReadingRoom, onRead) : uv_read_stop(stream));
}

/// (id, parts, descriptor to send): the size if all was written, or [size] if an event will tell.
SYSTEM_NATIVE(writeStream) {
  uv_stream_t* stream = Handle::of<Stream>(args[0])->stream();
  Gathered bytes(args[1].as<Array>());
  if (!args[2].isNumber()) {
    // uv_try_write counts in an int, but Linux writes less than 2 GiB at a time.
    const int written = uv_try_write(stream, bytes.pieces.data(), bytes.pieces.size());
    if (written < 0 ? written != UV_EAGAIN : static_cast<size_t>(written) == bytes.size) return Value::int32(written);
    if (written > 0) bytes.skip(written);
  }
  auto* write = new Operation<uv_write_t>();
  bytes.giveTo(*write);
  if (args[2].isNumber()) {
    write->passenger = newStream(Kind::Pipe);
    const int copy = fcntl(intOf(args[2]), F_DUPFD_CLOEXEC, 3);
    if (copy < 0) return write->started(-errno);
    uv_pipe_open(write->passenger->uv<uv_pipe_t>(), copy);
  }
  const int error = uv_write2(&write->uv, stream, bytes.pieces.data(), bytes.pieces.size(),
                              write->passenger != nullptr ? write->passenger->stream() : nullptr, write->finish);
  return error != 0 ? write->started(error) : Value(arrayOf({Value::number(bytes.size)}));
}

SYSTEM_NATIVE(shutDownStream) {
  auto* shutdown = new Operation<uv_shutdown_t>();
  return shutdown->started(uv_shutdown(&shutdown->uv, Handle::of<Stream>(args[0])->stream(), shutdown->finish));
}

/// (id, isBlocking)
SYSTEM_NATIVE(blockStream) {
  return Value::int32(
      uv_stream_set_blocking(Handle::of<Stream>(args[0])->stream(), static_cast<int>(args[1].isTrue())));
}

SYSTEM_NATIVE(unwrittenBytes) {
  return Value::number(uv_stream_get_write_queue_size(Handle::of<Stream>(args[0])->stream()));
}

/// (descriptor): 'TCP', 'PIPE', 'TTY', 'UDP', 'FILE' or 'UNKNOWN'.
SYSTEM_NATIVE(descriptorType) {
  switch (uv_guess_handle(intOf(args[0]))) {
    case UV_TCP: return atom("TCP");
    case UV_NAMED_PIPE: return atom("PIPE");
    case UV_TTY: return atom("TTY");
    case UV_UDP: return atom("UDP");
    case UV_FILE: return atom("FILE");
    default: return atom("UNKNOWN");
  }
}

}  // namespace jsnap
