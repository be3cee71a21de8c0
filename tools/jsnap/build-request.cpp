#include "tools/jsnap/build-request.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <tuple>

#include "snapshot/files.h"
#include "tools/jsnap/command.h"
#include "tools/jsrun/epilogue.h"
#include "tools/jsrun/worker-profiles.h"

namespace jsnap {
namespace {

/// Builders take turns, and one that waits holds only its profile.
constexpr int kBuildersPerProgram = 2;
constexpr int kBuildersPerCache = 16;
constexpr int kNiceness = 10;

int takePlace(std::string_view folder, int places) {
  for (int place = 0; place < places; place++) {
    char path[PATH_MAX];
    std::snprintf(path, sizeof path, "%.*s/.place-%d", static_cast<int>(folder.size()), folder.data(), place);
    if (const int lock = lockPath(path, LOCK_EX | LOCK_NB); lock >= 0) return lock;
  }
  return -1;
}

}  // namespace

bool BuildRequest::reserve() {
  const std::string_view programs = std::string_view(folder_).substr(0, folder_.rfind('/'));
  char root[PATH_MAX];
  std::snprintf(root, sizeof root, "%s/../..", folder_.c_str());
  locks_ = {lockPath(root, LOCK_SH | LOCK_NB), takePlace(folder_, kBuildersPerProgram),
            takePlace(programs, kBuildersPerCache)};
  return access(folder_.c_str(), W_OK) == 0 && std::ranges::min(locks_) >= 0 && pipe(handshake_) == 0;
}

void BuildRequest::awaitDetaching() {
  close(handshake_[1]);
  char none = 0;
  TEMP_FAILURE_RETRY(read(handshake_[0], &none, 1));
}

void BuildRequest::detach() {
  setsid();
  std::vector kept{locks_[0], locks_[1], locks_[2], handshake_[1]};
  std::ranges::copy(workerProfileFiles(), std::back_inserter(kept));
  keepOnlyDescriptors(kept);
  std::ignore = chdir("/");
  close(handshake_[1]);
  setpriority(PRIO_PROCESS, 0, kNiceness);
}

void BuildRequest::send(const std::string& profile) {
  dup2(createMemoryFile(profile), STDIN_FILENO);
  alarm(0);
  // What the run's environment holds is none of the builder's business.
  const char* limit = std::getenv(kCacheLimitVariable);
  const std::string setting = std::string(kCacheLimitVariable) + '=' + (limit != nullptr ? limit : "");
  const char* const environment[] = {setting.c_str(), nullptr};
  execle(builderPath().c_str(), "jsc-aot", "cache", "--learn", folder_.c_str(), nullptr, environment);
  _exit(1);
}

}  // namespace jsnap
