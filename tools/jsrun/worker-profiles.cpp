#include "tools/jsrun/worker-profiles.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <mutex>

#include "runtime/node/process/run-hooks.h"
#include "snapshot/files.h"
#include "snapshot/profile-recorder.h"
#include "tools/jsrun/epilogue.h"

namespace jsnap {
namespace {

/// The workers of a pool do much the same.
constexpr size_t kMaxWorkers = 4;

constinit bool (*isProfileWanted)() = nullptr;
constinit std::mutex lock;
constinit int files[kMaxWorkers];
constinit std::atomic<size_t> fileCount = 0;

/// The copy holds a lock on the file until it has ended.
void leaveProfile() {
  const std::lock_guard guard(lock);
  if (fileCount == kMaxWorkers || !isProfileWanted()) return;
  const int file = memfd_create("jsnap", MFD_CLOEXEC);
  const int writer = open(pathOfDescriptor(file).c_str(), O_WRONLY | O_CLOEXEC);
  const pid_t copy = flock(writer, LOCK_EX) == 0 ? fork() : -1;
  if (copy == 0) {
    becomeCopy();
    keepOnlyDescriptors({writer});
    writeAll(writer, serializeProfile(finishProfile()), "a worker's profile");
    _exit(0);
  }
  close(writer);
  files[fileCount] = file;
  fileCount++;
}

}  // namespace

void recordWorkers(bool (*isWanted)()) {
  isProfileWanted = isWanted;
  runHooks.workerBegins = [] { startProfile(RunStart::FirstLine); };
  runHooks.workerEnds = leaveProfile;
}

std::span<const int> workerProfileFiles() { return {files, fileCount}; }

std::string readWorkerProfiles() {
  std::string profiles;
  for (const int file : workerProfileFiles()) {
    if (flock(file, LOCK_SH) == 0) profiles += readAll(file, "a worker's profile");
  }
  return profiles;
}

}  // namespace jsnap
