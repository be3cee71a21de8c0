// Reading and writing through descriptors.
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <climits>
#include <csignal>

#include "runtime/node/fs/waiting.h"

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

/// -1 for what is no regular file. Those of /proc claim to be empty.
int64_t regularSize(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

/// Whether one read or write will return soon. A bad descriptor counts as ready.
bool isBriefTransfer(int descriptor, int16_t readiness, size_t size) {
  if (size > kMostBriefBytes) return false;
  pollfd wanted{descriptor, readiness, 0};
  if (poll(&wanted, 1, 0) <= 0) return false;
  // A pipe that has room promises no more than this.
  return readiness == POLLIN || size <= PIPE_BUF || regularSize(descriptor) >= 0;
}

/// As much as the descriptor takes without an error. A negative position is the current one.
int64_t writeSome(int descriptor, std::span<const uint8_t> bytes, int64_t position) {
  if (position < 0 && (descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO))
    return writeFully(descriptor, bytes);
  ignoreBrokenPipes();
  int64_t done = 0;
  do {
    const std::span<const uint8_t> rest = bytes.subspan(done);
    const int64_t count =
        TEMP_FAILURE_RETRY(position < 0 ? write(descriptor, rest.data(), rest.size())
                                        : pwrite(descriptor, rest.data(), rest.size(), position + done));
    if (count <= 0) return done > 0 ? done : orErrno(count);
    done += count;
  } while (done < std::ssize(bytes));
  return done;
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

namespace {

/// Reads a file of unknown size, or any file on another thread, and gives what `convert` makes of it.
template <class Convert>
Result<Value> readAndConvert(int descriptor, int64_t size, Value manner, Convert convert) {
  const auto run = [=] {
    std::pair<int, std::string> outcome;
    outcome.second.reserve(std::max<int64_t>(size, 0));
    outcome.first = readToEnd(descriptor, outcome.second);
    return outcome;
  };
  const auto finish = [=](const std::pair<int, std::string>& outcome) -> Result<Value> {
    if (outcome.first != 0) return Value::int32(outcome.first);
    return convert(outcome.second);
  };
  return performAs(manner, [=] { return size == 0; }, run, finish);
}

bool canReadInPlace(int64_t size, Value manner) {
  return size > 0 && (manner.isUndefined() || (manner.isTrue() && size <= kMostBriefBytes));
}

}  // namespace

/// (descriptor, manner)
SYSTEM_NATIVE(readText) {
  const int descriptor = intOf(args[0]);
  const int64_t size = regularSize(descriptor);
  if (size > String::kMaxLength) return Value::int32(-EFBIG);
  if (!canReadInPlace(size, args[1])) {
    return readAndConvert(descriptor, size, args[1], [](const std::string& contents) {
      return contents.size() > String::kMaxLength ? Value::int32(-EFBIG) : Value(String::fromUtf8(contents));
    });
  }
  // Most text is ASCII, and is then read straight into its string.
  String* text = String::createUninitialized(size, false);
  const int64_t count = readFully(descriptor, {text->mutableChars<uint8_t>(), text->length});
  if (count < 0) return Value::number(count);
  if (count == size && isAscii(text->latin1())) return text;
  return String::fromUtf8({text->mutableChars<char>(), static_cast<size_t>(count)});
}

/// (descriptor, prototype, manner): a Uint8Array. The caller keeps the prototype alive.
SYSTEM_NATIVE(readBytes) {
  const int descriptor = intOf(args[0]);
  Object* prototype = args[1].asObject();
  const int64_t size = regularSize(descriptor);
  if (size > ArrayBuffer::kMaxByteLength) return Value::int32(-EFBIG);
  if (!canReadInPlace(size, args[2])) {
    return readAndConvert(descriptor, size, args[2],
                          [=](const std::string& contents) { return createUint8Array(spanOf(contents), prototype); });
  }
  ArrayBuffer* buffer = TRY(ArrayBuffer::create(size));
  const int64_t count = readFully(descriptor, buffer->bytes());
  if (count < 0) return Value::number(count);
  return createView(ElementType::Uint8, buffer, 0, count, prototype);
}

/// (descriptor, data, manner): all of a view, or of a string as UTF-8.
SYSTEM_NATIVE(writeAll) {
  const int descriptor = intOf(args[0]);
  String* text = args[1].isString() ? args[1].asString() : nullptr;
  if (text != nullptr && (text->isWide() || args[2].isObject() || !isAscii(text->latin1()))) {
    std::string utf8 = text->toUtf8();
    const auto isBrief = [=, size = utf8.size()] { return isBriefTransfer(descriptor, POLLOUT, size); };
    return performAs(args[2], isBrief, [=, utf8 = std::move(utf8)] { return writeFully(descriptor, spanOf(utf8)); });
  }
  const Latin1Span bytes = text != nullptr ? text->latin1() : Latin1Span(bytesOf(args[1]).value_or(ByteSpan()));
  const auto isBrief = [=] { return isBriefTransfer(descriptor, POLLOUT, bytes.size()); };
  return performAs(args[2], isBrief, [=] { return writeFully(descriptor, bytes); });
}

/// (descriptor, view, offset, length, position, manner), where a negative position is the current one.
SYSTEM_NATIVE(read) {
  const int descriptor = intOf(args[0]);
  const ByteSpan into = rangeArgument(args);
  const int64_t position = int64Of(args[4]);
  const auto run = [=] {
    return orErrno(TEMP_FAILURE_RETRY(position < 0 ? read(descriptor, into.data(), into.size())
                                                   : pread(descriptor, into.data(), into.size(), position)));
  };
  return performAs(args[5], [=] { return isBriefTransfer(descriptor, POLLIN, into.size()); }, run);
}

SYSTEM_NATIVE(write) {
  const int descriptor = intOf(args[0]);
  const ByteSpan bytes = rangeArgument(args);
  const auto isBrief = [=] { return isBriefTransfer(descriptor, POLLOUT, bytes.size()); };
  return performAs(args[5], isBrief,
                   [=, position = int64Of(args[4])] { return writeSome(descriptor, bytes, position); });
}

/// (descriptor, dataOnly, manner)
SYSTEM_NATIVE(flush) {
  const auto run = [descriptor = intOf(args[0]), flush = args[1].isTrue() ? fdatasync : fsync] {
    return orErrno(flush(descriptor));
  };
  return performAs(args[2], neverBrief, run);
}

/// As much as a socket takes without waiting.
SYSTEM_NATIVE(send) {
  const ByteSpan bytes = rangeArgument(args);
  return outcome(send(intOf(args[0]), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL));
}

SYSTEM_NATIVE(socketPair) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return lastError();
  return arrayOf({Value::int32(ends[0]), Value::int32(ends[1])});
}

SYSTEM_NATIVE(endWriting) { return outcome(shutdown(intOf(args[0]), SHUT_WR)); }

}  // namespace jsnap
