// A copy of this process that does one job. A build changes its heap for good, so each use of that heap but the last
// is made in a copy.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

namespace jsnap {

class Twin {
 public:
  /// No other thread may be running.
  explicit Twin(const std::function<std::string()>& job);

  /// What the job gave. If it failed, it has said why, and this process ends too.
  std::string finish() const;

 private:
  int output_;
  pid_t process_;
};

}  // namespace jsnap
