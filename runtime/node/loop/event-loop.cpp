// Waiting, on libuv. Its callbacks only note what happened; JavaScript runs the loop and the listeners.
// A watcher is known there by its address, and every native takes the loop's number first.
#include <fcntl.h>
#include <poll.h>
#include <uv.h>

#include <vector>

#include "runtime/node/base/system-calls.h"

namespace jsnap {
namespace {

struct Completion {
  const void* watcher;
  int64_t first;
  int second;
  std::string name;
};

struct Loop {
  uv_loop_t handle;
  uv_timer_t timeout;
  std::vector<Completion> completions;
};

/// The program's loop, and the one in which a synchronous child is awaited.
constinit Loop* loops[2] = {};

Loop*& loopSlot(Value number) { return loops[intOf(number) & 1]; }

Loop* startedLoop(Value number) {
  Loop*& loop = loopSlot(number);
  if (loop == nullptr) {
    loop = new Loop();
    if (uv_loop_init(&loop->handle) != 0) fatal("cannot start the event loop: too many open files");
    loop->handle.data = loop;
    uv_timer_init(&loop->handle, &loop->timeout);
  }
  return loop;
}

template <class Handle>
void complete(Handle* watcher, int64_t first, int second = 0, const char* name = nullptr) {
  static_cast<Loop*>(watcher->loop->data)->completions.push_back({watcher, first, second, name != nullptr ? name : ""});
}

Value addressOf(const void* watcher) { return Value::number(reinterpret_cast<uintptr_t>(watcher)); }

template <class Handle>
Handle* allocateWatcher() {
  return reinterpret_cast<Handle*>(new uv_any_handle());
}

void freeWatcher(uv_handle_t* watcher) { delete reinterpret_cast<uv_any_handle*>(watcher); }

/// The watcher, or the error after closing it.
template <class Handle>
Value started(Handle* watcher, int error) {
  if (error == 0) return addressOf(watcher);
  uv_close(reinterpret_cast<uv_handle_t*>(watcher), freeWatcher);
  return Value::int32(error);
}

/// An argv or envp for exec.
class StringList {
 public:
  explicit StringList(Value array) {
    for (const Value text : array.asObject()->elements->span()) texts_.push_back(textOf(text));
    for (std::string& text : texts_) pointers_.push_back(text.data());
    pointers_.push_back(nullptr);
  }
  char** data() { return pointers_.data(); }

 private:
  std::vector<std::string> texts_;
  std::vector<char*> pointers_;
};

}  // namespace

/// (loop, milliseconds or -1): four values for each completion.
SYSTEM_NATIVE(wait) {
  const int milliseconds = intOf(args[1]);
  Loop* loop = loopSlot(args[0]);
  Array* result = Array::create();
  if (loop == nullptr) {
    if (milliseconds != 0) poll(nullptr, 0, milliseconds);
    return result;
  }
  uv_update_time(&loop->handle);
  // A timer that is due before the poll would otherwise leave it to block.
  if (milliseconds > 0)
    uv_timer_start(&loop->timeout, [](uv_timer_t* timer) { uv_stop(timer->loop); }, milliseconds, 0);
  uv_run(&loop->handle, milliseconds == 0 ? UV_RUN_NOWAIT : UV_RUN_ONCE);
  uv_timer_stop(&loop->timeout);
  for (const Completion& completion : loop->completions) {
    appendElement(result, addressOf(completion.watcher));
    appendElement(result, Value::number(completion.first));
    appendElement(result, Value::int32(completion.second));
    appendElement(result, String::fromUtf8(completion.name));
  }
  loop->completions.clear();
  return result;
}

SYSTEM_NATIVE(closeWatcher) {
  uv_close(std::bit_cast<uv_handle_t*>(int64Of(args[0])), freeWatcher);
  return Value::undefined();
}

/// (loop, descriptor, forWriting). A descriptor can have one watcher.
SYSTEM_NATIVE(watchDescriptor) {
  const int descriptor = intOf(args[1]);
  auto* watcher = allocateWatcher<uv_poll_t>();
  const int flags = fcntl(descriptor, F_GETFL);
  if (const int error = uv_poll_init(&startedLoop(args[0])->handle, watcher, descriptor)) {
    freeWatcher(reinterpret_cast<uv_handle_t*>(watcher));
    return Value::int32(error);
  }
  // libuv has made it non-blocking, which the other processes that share it do not expect.
  fcntl(descriptor, F_SETFL, flags);
  return started(watcher, uv_poll_start(watcher, args[2].isTrue() ? UV_WRITABLE : UV_READABLE,
                                        [](uv_poll_t* ready, int status, int) { complete(ready, status); }));
}

SYSTEM_NATIVE(duplicate) { return outcome(fcntl(intOf(args[0]), F_DUPFD_CLOEXEC, 3)); }

SYSTEM_NATIVE(watchSignal) {
  ignoreBrokenPipes();  // Now, so that the first write does not replace a listener.
  auto* watcher = allocateWatcher<uv_signal_t>();
  uv_signal_init(&startedLoop(args[0])->handle, watcher);
  return started(watcher,
                 uv_signal_start(watcher, [](uv_signal_t* got, int number) { complete(got, number); }, intOf(args[1])));
}

/// Completes with whether a name changed, and the name.
SYSTEM_NATIVE(watchPath) {
  auto* watcher = allocateWatcher<uv_fs_event_t>();
  uv_fs_event_init(&startedLoop(args[0])->handle, watcher);
  const auto changed = [](uv_fs_event_t* source, const char* name, int events, int) {
    complete(source, events & UV_RENAME, 0, name);
  };
  return started(watcher, uv_fs_event_start(watcher, changed, textOf(args[1]).c_str(), 0));
}

/// (loop, file, argv, envp, cwd, descriptors, detached, uid, gid), where a negative descriptor is
/// left closed or null. Gives [watcher, pid], and completes with the status and the signal.
SYSTEM_NATIVE(spawn) {
  const std::string file = textOf(args[1]);
  StringList arguments(args[2]);
  StringList environment(args[3]);
  const std::string folder = textOf(args[4]);
  std::vector<uv_stdio_container_t> streams;
  for (const Value descriptor : args[5].asObject()->elements->span())
    streams.push_back({intOf(descriptor) < 0 ? UV_IGNORE : UV_INHERIT_FD, {.fd = intOf(descriptor)}});

  uv_process_options_t options{};
  options.exit_cb = [](uv_process_t* child, int64_t status, int signal) { complete(child, status, signal); };
  options.file = file.c_str();
  options.args = arguments.data();
  options.env = environment.data();
  options.cwd = folder.empty() ? nullptr : folder.c_str();
  options.flags = (args[6].isTrue() ? UV_PROCESS_DETACHED : 0) | (args[7].isNumber() ? UV_PROCESS_SETUID : 0) |
                  (args[8].isNumber() ? UV_PROCESS_SETGID : 0);
  options.stdio_count = static_cast<int>(streams.size());
  options.stdio = streams.data();
  options.uid = intOf(args[7]);
  options.gid = intOf(args[8]);

  auto* child = allocateWatcher<uv_process_t>();
  if (const int error = uv_spawn(&startedLoop(args[0])->handle, child, &options)) return started(child, error);
  return arrayOf({addressOf(child), Value::int32(child->pid)});
}

}  // namespace jsnap
