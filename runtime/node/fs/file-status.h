// statx, also where the kernel, a sandbox or the file system refuses it.
#pragma once

#include <sys/stat.h>
#include <sys/sysmacros.h>

#include <cerrno>

namespace jsnap {

/// Gives 0, or -1 with errno. Without statx a file counts as born at its last change of status, as in libuv.
inline int findFileStatus(int folder, const char* path, int flags, struct statx& found) {
  const int result = statx(folder, path, flags, STATX_BASIC_STATS | STATX_BTIME, &found);
  if (result == 0) return 0;
  // Some containers give a positive result for a call that they lack.
  if (result < 0 && errno != EPERM && errno != ENOSYS && errno != EINVAL && errno != EOPNOTSUPP) return -1;
  struct stat old{};
  if (fstatat(folder, path, &old, flags) != 0) return -1;
  const auto timeOf = [](timespec time) { return statx_timestamp{time.tv_sec, static_cast<__u32>(time.tv_nsec)}; };
  found = {.stx_blksize = static_cast<__u32>(old.st_blksize),
           .stx_nlink = static_cast<__u32>(old.st_nlink),
           .stx_uid = old.st_uid,
           .stx_gid = old.st_gid,
           .stx_mode = static_cast<__u16>(old.st_mode),
           .stx_ino = old.st_ino,
           .stx_size = static_cast<__u64>(old.st_size),
           .stx_blocks = static_cast<__u64>(old.st_blocks),
           .stx_atime = timeOf(old.st_atim),
           .stx_btime = timeOf(old.st_ctim),
           .stx_ctime = timeOf(old.st_ctim),
           .stx_mtime = timeOf(old.st_mtim),
           .stx_rdev_major = major(old.st_rdev),
           .stx_rdev_minor = minor(old.st_rdev),
           .stx_dev_major = major(old.st_dev),
           .stx_dev_minor = minor(old.st_dev)};
  return 0;
}

}  // namespace jsnap
