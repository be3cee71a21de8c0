#include "snapshot/child-process.h"

#include <err.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstring>
#include <vector>

#include "snapshot/files.h"

namespace jsnap {
namespace {

std::vector<char*> pointersTo(std::span<const std::string> strings) {
  std::vector<char*> pointers;
  for (const std::string& string : strings) pointers.push_back(const_cast<char*>(string.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

ChildOutcome runChild(const ChildCommand& command) {
  // Output goes through a pipe, as it does in most real runs.
  int output[2];
  if (pipe2(output, O_CLOEXEC) != 0) err(1, "cannot make a pipe");
  const int input = createMemoryFile(command.input);
  const int errors = createMemoryFile();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  if (!command.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  const std::vector<char*> words = pointersTo(command.words);
  const std::vector<char*> environment = pointersTo(command.environment);

  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  if (const int failure = posix_spawn(&child, words[0], &actions, nullptr, words.data(), environment.data())) {
    errx(1, "cannot run %s%s%s: %s", words[0], command.folder.empty() ? "" : " in ", command.folder.c_str(),
         std::strerror(failure));
  }
  close(output[1]);
  ChildOutcome outcome{.output = readAll(output[0], "a child's output")};
  rusage usage{};
  if (wait4(child, &outcome.status, 0, &usage) != child) err(1, "cannot wait for %s", words[0]);
  outcome.milliseconds = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  outcome.peakMemoryBytes = usage.ru_maxrss * 1024;
  outcome.errors = readWholeFile(pathOfDescriptor(errors));

  posix_spawn_file_actions_destroy(&actions);
  for (const int descriptor : {input, errors, output[0]}) close(descriptor);
  return outcome;
}

std::string describeEnd(int status) {
  if (WIFEXITED(status)) return "exited with status " + std::to_string(WEXITSTATUS(status));
  return std::string("was killed by a signal: ") + strsignal(WTERMSIG(status));
}

}  // namespace jsnap
