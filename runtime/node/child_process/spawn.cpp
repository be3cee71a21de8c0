// Starting a child process.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <vector>

#include "runtime/heap/collector.h"
#include "runtime/node/fs/file-layer.h"
#include "runtime/node/loop/loop.h"
#include "runtime/node/node.h"

namespace jsnap {
namespace {

std::vector<std::string> textsOf(Value array) {
  std::vector<std::string> texts;
  for (const Value text : array.asObject()->elements->span()) texts.push_back(textOf(text));
  return texts;
}

/// An argv or envp for exec.
std::vector<char*> pointersTo(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

/// What this process inherited stays with it. Not done at start, since a run that is handed to Node keeps them.
void keepInheritedDescriptors() {
  static constinit std::once_flag once;
  std::call_once(once, [] { close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC); });
}

}  // namespace

/// (file, argv, envp). It returns only with an error.
SYSTEM_NATIVE(execve) {
  keepInheritedDescriptors();
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) fcntl(standard, F_SETFD, 0);
  files::ChildCommand command{textOf(args[0]), textsOf(args[1]), textsOf(args[2])};
  if (const int error = files::prepareChild(command)) return Value::int32(error);
  if (access(command.file.c_str(), X_OK) != 0) return outcome(-1);
  // The program ends here: its profiles and statistics are due.
  if (beforeProcessExit != nullptr) beforeProcessExit(0);
  return outcome(
      execve(command.file.c_str(), pointersTo(command.arguments).data(), pointersTo(command.environment).data()));
}

/// (loop, file, argv, envp, cwd, descriptors, detached, uid, gid), where a negative descriptor is
/// left closed or null. Gives [id, pid], and emits the status and the signal.
SYSTEM_NATIVE(spawn) {
  keepInheritedDescriptors();
  files::ChildCommand command{textOf(args[1]), textsOf(args[2]), textsOf(args[3]), textOf(args[4])};
  if (const int error = files::prepareChild(command)) return Value::int32(error);
  std::vector<char*> arguments = pointersTo(command.arguments);
  std::vector<char*> environment = pointersTo(command.environment);
  std::vector<uv_stdio_container_t> streams;
  for (const Value descriptor : args[5].asObject()->elements->span())
    streams.push_back({intOf(descriptor) < 0 ? UV_IGNORE : UV_INHERIT_FD, {.fd = intOf(descriptor)}});

  uv_process_options_t options{};
  options.exit_cb = [](uv_process_t* child, int64_t status, int signal) {
    Handle::of(child)->emit(Value::number(status), Value::int32(signal));
  };
  options.file = command.file.c_str();
  options.args = arguments.data();
  options.env = environment.data();
  options.cwd = command.folder.empty() ? nullptr : command.folder.c_str();
  options.flags = (args[6].isTrue() ? UV_PROCESS_DETACHED : 0) | (args[7].isNumber() ? UV_PROCESS_SETUID : 0) |
                  (args[8].isNumber() ? UV_PROCESS_SETGID : 0);
  options.stdio_count = static_cast<int>(streams.size());
  options.stdio = streams.data();
  options.uid = intOf(args[7]);
  options.gid = intOf(args[8]);

  auto* child = new Handle();
  shareCageWithForks(false);
  const int error = uv_spawn(loopNumbered(args[0]), child->uv<uv_process_t>(), &options);
  shareCageWithForks(true);
  if (error != 0) return child->started(error);
  return arrayOf({child->id(), Value::int32(child->uv<uv_process_t>()->pid)});
}

}  // namespace jsnap
