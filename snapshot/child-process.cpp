#include "snapshot/child-process.h"

#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#include <csignal>
#include <cstring>
#include <utility>

#include "snapshot/files.h"

namespace jsnap {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kKeptErrorBytes = 64 << 10;
constexpr auto kPatienceWithSignal = std::chrono::seconds(3);

std::vector<char*> pointersTo(std::span<const std::string> strings) {
  std::vector<char*> pointers;
  for (const std::string& string : strings) pointers.push_back(const_cast<char*>(string.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// posix_spawn cannot tie the child's life to this process's.
pid_t spawn(const ChildCommand& command, const int (&streams)[3]) {
  const std::vector<char*> words = pointersTo(command.words);
  const std::vector<char*> environment = pointersTo(command.environment);
  const pid_t parent = getpid();
  volatile int failure = 0;
  // NOLINTBEGIN(clang-analyzer-*): the child makes only system calls.
  const pid_t child = vfork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int number = 0; number < 3; number++) dup2(streams[number], number);
    if (getppid() == parent && (command.folder.empty() || chdir(command.folder.c_str()) == 0))
      execve(words[0], words.data(), environment.data());
    failure = errno;
    _exit(1);
  }
  // NOLINTEND(clang-analyzer-*)
  if (child < 0 || failure != 0) {
    errx(1, "cannot run %s%s%s: %s", words[0], command.folder.empty() ? "" : " in ", command.folder.c_str(),
         std::strerror(child < 0 ? errno : failure));
  }
  return child;
}

}  // namespace

Child::Child(const ChildCommand& command) {
  // Output goes through pipes, as it does in most real runs.
  int output[2];
  int errors[2];
  if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0) err(1, "cannot make a pipe");
  const int streams[] = {createMemoryFile(command.input), output[1], errors[1]};
  start_ = Clock::now();
  id_ = spawn(command, streams);
  for (const int descriptor : streams) close(descriptor);
  handle_ = static_cast<int>(syscall(SYS_pidfd_open, id_, 0));
  if (handle_ < 0) err(1, "cannot watch %s", command.words[0].c_str());
  output_ = output[0];
  errors_ = errors[0];
  for (const int pipe : {output_, errors_}) fcntl(pipe, F_SETFL, O_NONBLOCK);
}

Child::~Child() {
  if (id_ != 0) stop({});
  if (id_ != 0) finish();
  for (const int descriptor : {handle_, output_, errors_}) close(descriptor);
}

bool Child::readFrom(int& pipe) {
  char buffer[64 << 10];
  const ssize_t count = read(pipe, buffer, sizeof buffer);
  if (count == 0) close(std::exchange(pipe, -1));
  if (count <= 0) return false;
  if (&pipe == &output_) {
    outcome_.outputHash = crc32_z(outcome_.outputHash, reinterpret_cast<const Bytef*>(buffer), count);
    return true;
  }
  std::string& errors = outcome_.errors;
  errors.append(buffer, count).erase(0, errors.size() - std::min(errors.size(), kKeptErrorBytes));
  return true;
}

Child* Child::awaitAny(std::initializer_list<Child*> children, Duration limit) {
  const Clock::time_point deadline = Clock::now() + limit;
  do {
    std::vector<pollfd> watched;
    for (const Child* child : children) {
      for (const int descriptor : {child->handle_, child->output_, child->errors_})
        watched.push_back({descriptor, POLLIN});
    }
    const auto left = std::max<int64_t>(0, std::chrono::nanoseconds(deadline - Clock::now()).count());
    const timespec timeout{left / 1'000'000'000, left % 1'000'000'000};
    ppoll(watched.data(), watched.size(), &timeout, nullptr);
    const pollfd* events = watched.data();
    for (Child* child : children) {
      if (events[0].revents != 0) return child;
      if (events[1].revents != 0) child->readFrom(child->output_);
      if (events[2].revents != 0) child->readFrom(child->errors_);
      events += 3;
    }
  } while (Clock::now() < deadline);
  return nullptr;
}

bool Child::isAsleep() const {
  const std::string status = readWholeFile("/proc/" + std::to_string(id_) + "/stat");
  return status.substr(status.rfind(')')).starts_with(") S");
}

void Child::stop(std::initializer_list<int> signals) {
  for (const int number : signals) {
    kill(id_, number);
    if (await(kPatienceWithSignal)) return;
  }
  // It may be writing its profile.
  constexpr int kLastPatience = 20;
  if (signals.size() == 0 || !await(kLastPatience * kPatienceWithSignal)) kill(id_, SIGKILL);
}

double Child::elapsedMilliseconds() const {
  return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
}

ChildOutcome Child::finish() {
  await(kForever);
  rusage usage{};
  if (wait4(std::exchange(id_, 0), &outcome_.status, 0, &usage) < 0) err(1, "cannot wait for a process");
  outcome_.milliseconds = elapsedMilliseconds();
  outcome_.peakMemoryBytes = usage.ru_maxrss * 1024;
  // A pipe holds at most this, and a child of the child may write for ever.
  constexpr int kMaxLastReads = 16;
  for (int* pipe : {&output_, &errors_}) {
    for (int reads = 0; reads < kMaxLastReads && readFrom(*pipe);) reads++;
  }
  return outcome_;
}

std::vector<std::string> currentEnvironment() {
  std::vector<std::string> environment;
  for (char** variable = environ; *variable != nullptr; variable++) environment.emplace_back(*variable);
  return environment;
}

std::string describeEnd(int status) {
  if (WIFEXITED(status)) return "exited with status " + std::to_string(WEXITSTATUS(status));
  return std::string("was killed by a signal: ") + strsignal(WTERMSIG(status));
}

}  // namespace jsnap
