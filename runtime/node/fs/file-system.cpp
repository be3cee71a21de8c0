// The system calls on names, folders and metadata. A file is a path or, where one will do, a descriptor.
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/sysmacros.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <vector>

#include "runtime/node/base/system-calls.h"

namespace jsnap {
namespace {

/// The arguments by which the *at calls name a file.
struct FileAt {
  FileAt(Value file, Value followLinks)
      : folder(file.isNumber() ? intOf(file) : AT_FDCWD),
        path(textOf(file)),
        flags((file.isNumber() ? AT_EMPTY_PATH : 0) | (followLinks.isTrue() ? 0 : AT_SYMLINK_NOFOLLOW)) {}
  int folder;
  std::string path;
  int flags;
};

/// A name as UTF-8, or with one character for each byte.
String* nameValue(std::string_view name, Value raw) {
  return raw.isTrue() ? String::fromLatin1(name) : String::fromUtf8(name);
}

Array* integersOf(std::initializer_list<uint64_t> integers, Value asBigInts) {
  Array* array = Array::create(integers.size());
  for (const uint64_t bits : integers) {
    const auto integer = static_cast<int64_t>(bits);
    appendElement(array, asBigInts.isTrue() ? Value(BigInt::fromInt64(integer)) : Value::number(integer));
  }
  return array;
}

timespec timeOf(Value value) {
  const double seconds = std::floor(numberOf(value));
  const int64_t microseconds = std::min<int64_t>(std::llround((numberOf(value) - seconds) * 1e6), 999'999);
  return {static_cast<time_t>(seconds), microseconds * 1000};
}

}  // namespace

SYSTEM_NATIVE(open) { return outcome(open(textOf(args[0]).c_str(), intOf(args[1]) | O_CLOEXEC, intOf(args[2]))); }
SYSTEM_NATIVE(close) { return outcome(close(intOf(args[0]))); }
SYSTEM_NATIVE(access) { return outcome(access(textOf(args[0]).c_str(), intOf(args[1]))); }
SYSTEM_NATIVE(mkdir) { return outcome(mkdir(textOf(args[0]).c_str(), intOf(args[1]))); }
SYSTEM_NATIVE(rmdir) { return outcome(rmdir(textOf(args[0]).c_str())); }
SYSTEM_NATIVE(unlink) { return outcome(unlink(textOf(args[0]).c_str())); }
SYSTEM_NATIVE(rename) { return outcome(rename(textOf(args[0]).c_str(), textOf(args[1]).c_str())); }
SYSTEM_NATIVE(link) { return outcome(link(textOf(args[0]).c_str(), textOf(args[1]).c_str())); }
SYSTEM_NATIVE(symlink) { return outcome(symlink(textOf(args[0]).c_str(), textOf(args[1]).c_str())); }
SYSTEM_NATIVE(chmod) { return outcome(chmod(textOf(args[0]).c_str(), intOf(args[1]))); }
SYSTEM_NATIVE(fchmod) { return outcome(fchmod(intOf(args[0]), intOf(args[1]))); }
SYSTEM_NATIVE(ftruncate) { return outcome(ftruncate(intOf(args[0]), int64Of(args[1]))); }
SYSTEM_NATIVE(fsync) { return outcome(fsync(intOf(args[0]))); }
SYSTEM_NATIVE(fdatasync) { return outcome(fdatasync(intOf(args[0]))); }

SYSTEM_NATIVE(chown) {
  const FileAt file(args[0], args[1]);
  return outcome(fchownat(file.folder, file.path.c_str(), intOf(args[2]), intOf(args[3]), file.flags));
}

SYSTEM_NATIVE(setTimes) {
  const FileAt file(args[0], args[1]);
  const timespec times[] = {timeOf(args[2]), timeOf(args[3])};
  if (args[0].isNumber()) return outcome(futimens(file.folder, times));
  return outcome(utimensat(file.folder, file.path.c_str(), times, file.flags));
}

SYSTEM_NATIVE(copyFile) {
  uv_fs_t request;
  const int result =
      uv_fs_copyfile(nullptr, &request, textOf(args[0]).c_str(), textOf(args[1]).c_str(), intOf(args[2]), nullptr);
  uv_fs_req_cleanup(&request);
  return Value::int32(result);
}

/// (file, followLinks, asBigInts): the fields of fs.Stats in order, each time as seconds and nanoseconds.
SYSTEM_NATIVE(stat) {
  const FileAt file(args[0], args[1]);
  struct statx found{};
  if (statx(file.folder, file.path.c_str(), file.flags, STATX_BASIC_STATS | STATX_BTIME, &found) != 0)
    return lastError();
  const auto seconds = [](const statx_timestamp& time) { return static_cast<uint64_t>(time.tv_sec); };
  return integersOf({makedev(found.stx_dev_major, found.stx_dev_minor), found.stx_mode, found.stx_nlink, found.stx_uid,
                     found.stx_gid, makedev(found.stx_rdev_major, found.stx_rdev_minor), found.stx_blksize,
                     found.stx_ino, found.stx_size, found.stx_blocks, seconds(found.stx_atime), found.stx_atime.tv_nsec,
                     seconds(found.stx_mtime), found.stx_mtime.tv_nsec, seconds(found.stx_ctime),
                     found.stx_ctime.tv_nsec, seconds(found.stx_btime), found.stx_btime.tv_nsec},
                    args[2]);
}

/// (file, followLinks): only the S_IFMT bits.
SYSTEM_NATIVE(fileType) {
  const FileAt file(args[0], args[1]);
  struct stat found{};
  if (fstatat(file.folder, file.path.c_str(), &found, file.flags) != 0) return lastError();
  return Value::number(found.st_mode & S_IFMT);
}

SYSTEM_NATIVE(statfs) {
  struct statfs64 found{};
  if (statfs64(textOf(args[0]).c_str(), &found) != 0) return lastError();
  return integersOf(
      {static_cast<uint64_t>(found.f_type), static_cast<uint64_t>(found.f_bsize), static_cast<uint64_t>(found.f_frsize),
       found.f_blocks, found.f_bfree, found.f_bavail, found.f_files, found.f_ffree},
      args[1]);
}

SYSTEM_NATIVE(readlink) {
  char target[PATH_MAX];
  const ssize_t length = readlink(textOf(args[0]).c_str(), target, sizeof target);
  if (length < 0) return lastError();
  return nameValue({target, static_cast<size_t>(length)}, args[1]);
}

SYSTEM_NATIVE(realpath) {
  char resolved[PATH_MAX];
  if (realpath(textOf(args[0]).c_str(), resolved) == nullptr) return lastError();
  return nameValue(resolved, args[1]);
}

SYSTEM_NATIVE(mkdtemp) {
  std::string path = textOf(args[0]);
  if (mkdtemp(path.data()) == nullptr) return lastError();
  return nameValue(path, args[1]);
}

/// Each name, in byte order, and then its S_IFMT bits, or zero if the file system does not tell.
SYSTEM_NATIVE(readdir) {
  DIR* folder = opendir(textOf(args[0]).c_str());
  if (folder == nullptr) return lastError();
  std::vector<std::pair<std::string, int>> entries;
  while (const dirent* entry = readdir(folder)) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") entries.emplace_back(name, DTTOIF(entry->d_type));
  }
  closedir(folder);
  std::sort(entries.begin(), entries.end());
  Array* listing = Array::create(2 * entries.size());
  for (const auto& [name, type] : entries) {
    appendElement(listing, nameValue(name, args[1]));
    appendElement(listing, Value::int32(type));
  }
  return listing;
}

/// Each error's number, name and description.
PURE_SYSTEM_NATIVE(errorTable) {
  Array* table = Array::create();
#define X(name, description) appendElement(table, Value::int32(UV_##name)), addText(#name), addText(description);
  const auto addText = [table](const char* text) { appendElement(table, String::fromLatin1(text)); };
  UV_ERRNO_MAP(X)
#undef X
  return table;
}

}  // namespace jsnap
