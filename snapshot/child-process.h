// Running other programs. None outlives the process that started it.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <span>
#include <string>
#include <vector>

namespace jsnap {

struct ChildCommand {
  std::span<const std::string> words;  // The first is a path.
  std::span<const std::string> environment;
  std::string_view input;
  std::string folder;  // Empty for the current one.
};

struct ChildOutcome {
  int status;  // As waitpid gives it.
  /// Of all its standard output.
  uint64_t outputHash;
  /// The end of what it wrote there.
  std::string errors;
  double milliseconds;
  size_t peakMemoryBytes;
};

class Child {
 public:
  using Duration = std::chrono::microseconds;
  static constexpr Duration kForever = std::chrono::hours(24 * 365);

  explicit Child(const ChildCommand& command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Reads what the children print until one has ended, which it gives, or the time is up.
  static Child* awaitAny(std::initializer_list<Child*> children, Duration limit);
  bool await(Duration limit) { return awaitAny({this}, limit) != nullptr; }
  /// Whether it is waiting for something other than the disk.
  bool isAsleep() const;
  /// Sends each signal in turn for as long as it goes on, and SIGKILL after the last.
  void stop(std::initializer_list<int> signals);
  double elapsedMilliseconds() const;
  ChildOutcome finish();

 private:
  /// False once there is nothing to read for now.
  bool readFrom(int& pipe);

  std::chrono::steady_clock::time_point start_;
  pid_t id_ = 0;
  int handle_ = -1;
  int output_ = -1;
  int errors_ = -1;
  ChildOutcome outcome_{};
};

inline ChildOutcome runChild(const ChildCommand& command) { return Child(command).finish(); }

/// This process's own, as NAME=VALUE.
std::vector<std::string> currentEnvironment();
/// "exited with status 1", or "was killed by a signal: Aborted".
std::string describeEnd(int status);

}  // namespace jsnap
