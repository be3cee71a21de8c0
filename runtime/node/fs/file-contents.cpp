// Reading and writing through descriptors.
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "runtime/node/base/system-calls.h"

namespace jsnap {
namespace {

constexpr size_t kChunkBytes = 64 << 10;

/// Repeats a transfer that was interrupted, or that would block: another process may have made a shared pipe do so.
template <class Transfer>
int64_t transferOnce(int descriptor, int16_t readiness, Transfer transfer) {
  for (;;) {
    const int64_t count = transfer();
    if (count >= 0) return count;
    if (errno == EAGAIN) {
      pollfd wanted{descriptor, readiness, 0};
      poll(&wanted, 1, -1);
    } else if (errno != EINTR) {
      return -errno;
    }
  }
}

int64_t readOnce(int descriptor, void* into, size_t size) {
  return transferOnce(descriptor, POLLIN, [&] { return read(descriptor, into, size); });
}

int64_t readFully(int descriptor, ByteSpan into) {
  size_t done = 0;
  while (done < into.size()) {
    const int64_t count = readOnce(descriptor, into.data() + done, into.size() - done);
    if (count < 0) return count;
    if (count == 0) break;
    done += count;
  }
  return static_cast<int64_t>(done);
}

bool isAscii(Latin1Span text) {
  uint8_t seen = 0;
  for (const uint8_t unit : text) seen |= unit;
  return seen < 0x80;
}

/// Zero for pipes, and for the files of /proc, which claim to be empty.
int64_t knownSize(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

Latin1Span spanOf(std::string_view text) { return {reinterpret_cast<const uint8_t*>(text.data()), text.size()}; }

/// The part of the view args[1] that starts at args[2] and has the length args[3].
ByteSpan rangeArgument(Args args) {
  const ByteSpan bytes = bytesOf(args[1]).value_or(ByteSpan());
  const ByteSpan rest = bytes.subspan(std::min<size_t>(int64Of(args[2]), bytes.size()));
  return rest.first(std::min<size_t>(int64Of(args[3]), rest.size()));
}

}  // namespace

void ignoreBrokenPipes() {
  static constinit std::atomic<bool> ignored = false;
  if (ignored.exchange(true)) return;
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

int64_t writeFully(int descriptor, std::span<const uint8_t> bytes) {
  ignoreBrokenPipes();
  size_t done = 0;
  do {
    const int64_t count =
        transferOnce(descriptor, POLLOUT, [&] { return write(descriptor, bytes.data() + done, bytes.size() - done); });
    if (count < 0) return count;
    done += count;
  } while (done < bytes.size());
  return static_cast<int64_t>(done);
}

int readToEnd(int descriptor, std::string& contents) {
  char chunk[kChunkBytes];
  for (;;) {
    const int64_t count = readOnce(descriptor, chunk, sizeof chunk);
    if (count <= 0) return static_cast<int>(count);
    if (contents.size() + count > ArrayBuffer::kMaxByteLength) return -EFBIG;
    contents.append(chunk, count);
  }
}

SYSTEM_NATIVE(readText) {
  const int descriptor = intOf(args[0]);
  const int64_t size = knownSize(descriptor);
  if (size > String::kMaxLength) return Value::int32(-EFBIG);
  if (size == 0) {
    std::string contents;
    if (const int error = readToEnd(descriptor, contents)) return Value::int32(error);
    if (contents.size() > String::kMaxLength) return Value::int32(-EFBIG);
    return String::fromUtf8(contents);
  }
  // Most text is ASCII, and is then read straight into its string.
  String* text = String::createUninitialized(size, false);
  const int64_t count = readFully(descriptor, {text->mutableChars<uint8_t>(), text->length});
  if (count < 0) return Value::number(count);
  if (count == size && isAscii(text->latin1())) return text;
  return String::fromUtf8({text->mutableChars<char>(), static_cast<size_t>(count)});
}

/// Gives a Uint8Array with the prototype args[1].
SYSTEM_NATIVE(readBytes) {
  const int descriptor = intOf(args[0]);
  Object* prototype = args[1].asObject();
  const int64_t size = knownSize(descriptor);
  if (size > ArrayBuffer::kMaxByteLength) return Value::int32(-EFBIG);
  if (size == 0) {
    std::string contents;
    if (const int error = readToEnd(descriptor, contents)) return Value::int32(error);
    return createUint8Array(spanOf(contents), prototype);
  }
  ArrayBuffer* buffer = TRY(ArrayBuffer::create(size));
  const int64_t count = readFully(descriptor, buffer->bytes());
  if (count < 0) return Value::number(count);
  return createView(ElementType::Uint8, buffer, 0, count, prototype);
}

/// All of a string, as UTF-8, or of a view.
SYSTEM_NATIVE(writeAll) {
  const int descriptor = intOf(args[0]);
  if (!args[1].isString()) return Value::number(writeFully(descriptor, bytesOf(args[1]).value_or(ByteSpan())));
  String* text = args[1].asString();
  if (!text->isWide() && isAscii(text->latin1())) return Value::number(writeFully(descriptor, text->latin1()));
  return Value::number(writeFully(descriptor, spanOf(text->toUtf8())));
}

/// (descriptor, view, offset, length, position), where a negative position is the current one.
SYSTEM_NATIVE(read) {
  const int descriptor = intOf(args[0]);
  const ByteSpan into = rangeArgument(args);
  const int64_t position = int64Of(args[4]);
  if (position < 0) return Value::number(readOnce(descriptor, into.data(), into.size()));
  return outcome(pread(descriptor, into.data(), into.size(), position));
}

SYSTEM_NATIVE(write) {
  const int descriptor = intOf(args[0]);
  const ByteSpan bytes = rangeArgument(args);
  const int64_t position = int64Of(args[4]);
  if (position < 0) return Value::number(writeFully(descriptor, bytes));
  return outcome(pwrite(descriptor, bytes.data(), bytes.size(), position));
}

/// As much as a socket takes without waiting.
SYSTEM_NATIVE(send) {
  const ByteSpan bytes = rangeArgument(args);
  return outcome(send(intOf(args[0]), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL));
}

/// Whether a read would return at once.
SYSTEM_NATIVE(isReadable) {
  pollfd wanted{intOf(args[0]), POLLIN, 0};
  return Value::boolean(poll(&wanted, 1, 0) > 0);
}

SYSTEM_NATIVE(socketPair) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return lastError();
  return arrayOf({Value::int32(ends[0]), Value::int32(ends[1])});
}

SYSTEM_NATIVE(endWriting) { return outcome(shutdown(intOf(args[0]), SHUT_WR)); }

}  // namespace jsnap
