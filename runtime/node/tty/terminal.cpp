#include "runtime/node/tty/terminal.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "runtime/base/fatal-hook.h"
#include "runtime/node/base/system-calls.h"
#include "runtime/node/process/run-hooks.h"

namespace jsnap {
namespace {

constinit int rawDescriptor = -1;
constinit termios cookedModes{};
constinit int inputFlags = -1;

void leaveRawMode() {
  if (rawDescriptor < 0) return;
  tcsetattr(rawDescriptor, TCSADRAIN, &cookedModes);
  close(std::exchange(rawDescriptor, -1));
}

/// Unless the program listens for it.
void restoreOnSignal(int number) {
  struct sigaction action{};
  sigaction(number, nullptr, &action);
  if (action.sa_handler != SIG_DFL) return;
  action.sa_flags = SA_RESETHAND;
  action.sa_handler = [](int received) {
    restoreTerminal();
    raise(received);
  };
  sigaction(number, &action, nullptr);
}

}  // namespace

void restoreTerminal() {
  leaveRawMode();
  if (inputFlags >= 0) fcntl(STDIN_FILENO, F_SETFL, inputFlags);
}

/// libuv is about to make the standard input non-blocking, which the next process to read it does not expect.
SYSTEM_NATIVE(rememberInputFlags) {
  inputFlags = fcntl(STDIN_FILENO, F_GETFL);
  for (const int number : {SIGINT, SIGTERM}) restoreOnSignal(number);
  return Value::undefined();
}

PURE_SYSTEM_NATIVE(isTerminal) {
  if (runHooks.assumeNoTerminal != nullptr && runHooks.assumeNoTerminal(intOf(args[0]))) return Value::boolean(false);
  noteLook("whether a standard stream is a terminal");
  return Value::boolean(isatty(intOf(args[0])) != 0);
}

SYSTEM_NATIVE(windowSize) {
  winsize size{};
  if (ioctl(intOf(args[0]), TIOCGWINSZ, &size) != 0) return lastError();
  return arrayOf({Value::number(size.ws_col), Value::number(size.ws_row)});
}

SYSTEM_NATIVE(setRawMode) {
  leaveRawMode();
  if (!args[1].isTrue()) return Value::int32(0);
  const int descriptor = intOf(args[0]);
  if (tcgetattr(descriptor, &cookedModes) != 0) return lastError();
  termios raw = cookedModes;
  cfmakeraw(&raw);
  raw.c_oflag = cookedModes.c_oflag | ONLCR;  // Programs still print "\n".
  // A copy, since the stream may be closed before the process ends.
  rawDescriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 3);
  for (const int number : {SIGINT, SIGTERM, SIGABRT, SIGSEGV, SIGBUS, SIGILL}) restoreOnSignal(number);
  if (beforeFatalError.exchange(restoreTerminal) == nullptr) std::atexit(restoreTerminal);
  return outcome(tcsetattr(descriptor, TCSADRAIN, &raw));
}

}  // namespace jsnap
