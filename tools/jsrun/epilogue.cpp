#include "tools/jsrun/epilogue.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "runtime/node/node.h"
#include "runtime/node/process/run-hooks.h"
#include "runtime/node/tty/terminal.h"

namespace jsnap {
namespace {

/// SIGXCPU is how a build stops a training run that outlives SIGTERM.
constexpr int kStoppingSignals[] = {SIGINT, SIGTERM, SIGHUP, SIGXCPU};
/// A signal may find the heap or the allocator in the middle of a change. The copy may then crash or hang, which costs
/// only its work.
constexpr unsigned kMaxSeconds = 60;

constinit Epilogue pending{};
constinit void (*earlierExitHook)(int status) = nullptr;

void runInCopy(pid_t (*forkProcess)()) {
  const Epilogue epilogue = std::exchange(pending, {});
  if (epilogue.begin == nullptr || !epilogue.begin()) return;
  const pid_t copy = forkProcess();
  if (copy > 0) epilogue.await(copy);
  if (copy != 0) return;
  becomeCopy();
  epilogue.work();
  _exit(0);
}

void onStoppingSignal(int number) {
  if (gettid() != getpid()) {
    tgkill(getpid(), getpid(), number);
    return;
  }
  restoreTerminal();
  // Unlike fork, it takes no lock that the interrupted code may hold.
  runInCopy(_Fork);
  signal(number, SIG_DFL);
  raise(number);
}

void catchStoppingSignals() {
  struct sigaction action{};
  action.sa_handler = onStoppingSignal;
  action.sa_flags = SA_RESTART;
  sigfillset(&action.sa_mask);
  for (const int number : kStoppingSignals) {
    struct sigaction earlier{};
    sigaction(number, nullptr, &earlier);
    if (earlier.sa_handler == SIG_DFL) sigaction(number, &action, nullptr);
  }
}

}  // namespace

void becomeCopy() {
  for (int number = 1; number < SIGRTMIN; number++) signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  alarm(kMaxSeconds);
}

void keepOnlyDescriptors(std::vector<int> kept) {
  const int nothing = open("/dev/null", O_RDWR);
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, standard);
  std::ranges::sort(kept);
  int first = STDERR_FILENO + 1;
  for (const int descriptor : kept) {
    if (first < descriptor) close_range(first, descriptor - 1, 0);
    first = std::max(first, descriptor + 1);
  }
  closefrom(first);
}

void setEpilogue(const Epilogue& epilogue) {
  pending = epilogue;
  earlierExitHook = std::exchange(beforeProcessExit, [](int status) {
    if (earlierExitHook != nullptr) earlierExitHook(status);
    // A worker's thread has another heap.
    if (gettid() == getpid()) runInCopy(fork);
  });
  runHooks.signalReleased = catchStoppingSignals;
  catchStoppingSignals();
}

}  // namespace jsnap
