// Waiting for descriptors, signals and changes of files. Each native takes the loop's number first.
#include <fcntl.h>

#include "runtime/node/fs/file-layer.h"
#include "runtime/node/loop/loop.h"

namespace jsnap {

/// (loop, descriptor, forWriting). A descriptor can have one watcher.
SYSTEM_NATIVE(watchDescriptor) {
  const int descriptor = intOf(args[1]);
  auto* watcher = new Handle();
  const int flags = fcntl(descriptor, F_GETFL);
  if (const int error = uv_poll_init(loopNumbered(args[0]), watcher->uv<uv_poll_t>(), descriptor)) {
    delete watcher;
    return Value::int32(error);
  }
  // libuv has made it non-blocking, which the other processes that share it do not expect.
  fcntl(descriptor, F_SETFL, flags);
  const auto ready = [](uv_poll_t* poll, int status, int) { Handle::of(poll)->emit(Value::int32(status)); };
  return watcher->started(uv_poll_start(watcher->uv<uv_poll_t>(), args[2].isTrue() ? UV_WRITABLE : UV_READABLE, ready));
}

SYSTEM_NATIVE(watchSignal) {
  ignoreBrokenPipes();  // Now, so that the first write does not replace a listener.
  auto* watcher = new Handle();
  uv_signal_init(loopNumbered(args[0]), watcher->uv<uv_signal_t>());
  const auto received = [](uv_signal_t* signal, int number) { Handle::of(signal)->emit(Value::int32(number)); };
  return watcher->started(uv_signal_start(watcher->uv<uv_signal_t>(), received, intOf(args[1])));
}

/// Emits whether a name changed, nothing, and the name.
SYSTEM_NATIVE(watchPath) {
  std::string path = textOf(args[1]);
  if (const int error = files::forKernel(path)) return Value::int32(error);
  auto* watcher = new Handle();
  uv_fs_event_init(loopNumbered(args[0]), watcher->uv<uv_fs_event_t>());
  const auto changed = [](uv_fs_event_t* source, const char* name, int events, int) {
    Handle::of(source)->emit(Value::int32(events & UV_RENAME), {}, String::fromUtf8(name != nullptr ? name : ""));
  };
  return watcher->started(uv_fs_event_start(watcher->uv<uv_fs_event_t>(), changed, path.c_str(), 0));
}

}  // namespace jsnap
