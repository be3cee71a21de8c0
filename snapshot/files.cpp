#include "snapshot/files.h"

#include <err.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>

namespace jsnap {

bool tryWriteAll(int descriptor, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t count = write(descriptor, contents.data(), contents.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) contents.remove_prefix(count);
  }
  return true;
}

std::string readAll(int descriptor, const std::string& name) {
  std::string contents;
  char buffer[64 << 10];
  while (const ssize_t count = read(descriptor, buffer, sizeof buffer)) {
    if (count < 0 && errno != EINTR) err(1, "cannot read %s", name.c_str());
    if (count > 0) contents.append(buffer, count);
  }
  return contents;
}

std::string readWholeFile(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) err(1, "cannot read %s", path.c_str());
  std::string contents = readAll(descriptor, path);
  close(descriptor);
  return contents;
}

void replaceFile(const std::string& path, std::string_view contents, mode_t mode) {
  // Signals wait, so that no temporary file is left behind; a file size limit becomes an error.
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t all;
  sigset_t previous;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &previous);
  const std::string temporary = path + ".tmp" + std::to_string(getpid());
  unlink(temporary.c_str());  // A killed process with the same number may have left it.
  const int descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor < 0) err(1, "cannot write %s", path.c_str());
  size_t written = 0;
  while (written < contents.size() && tryWriteAll(descriptor, contents.substr(written, kCachedPieceSize)))
    written += kCachedPieceSize;
  if (written < contents.size() || fdatasync(descriptor) != 0 || close(descriptor) != 0 ||
      std::rename(temporary.c_str(), path.c_str()) != 0) {
    warn("cannot write %s", path.c_str());
    unlink(temporary.c_str());
    _exit(1);
  }
  sigprocmask(SIG_SETMASK, &previous, nullptr);
}

void writeAll(int descriptor, std::string_view contents, const std::string& name) {
  if (!tryWriteAll(descriptor, contents)) err(1, "cannot write %s", name.c_str());
}

int openForWriting(const std::string& path) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) err(1, "cannot write %s", path.c_str());
  return descriptor;
}

void writeWholeFile(const std::string& path, std::string_view contents) {
  const int descriptor = openForWriting(path);
  writeAll(descriptor, contents, path);
  if (close(descriptor) != 0) err(1, "cannot write %s", path.c_str());
}

int createMemoryFile(std::string_view contents) {
  const int descriptor = memfd_create("jsnap", 0);
  if (descriptor < 0) err(1, "cannot create a file in memory");
  writeAll(descriptor, contents, "a file in memory");
  lseek(descriptor, 0, SEEK_SET);
  return descriptor;
}

std::string pathOfDescriptor(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

}  // namespace jsnap
