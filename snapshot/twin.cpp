#include "snapshot/twin.h"

#include <err.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "snapshot/child-process.h"
#include "snapshot/files.h"

namespace jsnap {
namespace {

constexpr const char* kName = "a part of the build";

}  // namespace

Twin::Twin(const std::function<std::string()>& job) : output_(createMemoryFile()) {
  fcntl(output_, F_SETFD, FD_CLOEXEC);
  const pid_t parent = getpid();
  process_ = fork();
  if (process_ < 0) err(1, "cannot start a process");
  if (process_ != 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() == parent) writeAll(output_, job(), kName);
  _exit(0);
}

std::string Twin::finish() const {
  int status = 0;
  if (waitpid(process_, &status, 0) < 0) err(1, "cannot wait for %s", kName);
  if (!WIFEXITED(status)) errx(1, "%s %s", kName, describeEnd(status).c_str());
  if (WEXITSTATUS(status) != 0) std::exit(WEXITSTATUS(status));
  lseek(output_, 0, SEEK_SET);
  std::string output = readAll(output_, kName);
  close(output_);
  return output;
}

}  // namespace jsnap
