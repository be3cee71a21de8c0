// The system calls on names, folders and metadata. A file is a path or, where one will do, a descriptor.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/sysmacros.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <cmath>

#include "runtime/node/fs/file-layer.h"
#include "runtime/node/fs/file-status.h"
#include "runtime/node/fs/waiting.h"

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

template <class Call>
Value change(Value file, bool followsLink, Call call) {
  std::string path = textOf(file);
  const int error = files::forChanging(path, followsLink);
  return error != 0 ? Value::int32(error) : outcome(call(path.c_str()));
}

Value changeBoth(Args args, int (*call)(const char*, const char*)) {
  std::string from = textOf(args[0]);
  if (const int error = files::forChanging(from)) return Value::int32(error);
  return change(args[1], false, [&](const char* to) { return call(from.c_str(), to); });
}

/// Opening these waits for the other end, or for a line.
bool isPipeOrDevice(int type) { return type == S_IFIFO || type == S_IFCHR; }

struct Failure {
  int error = 0;
  const char* syscall = "";
  std::string path;
};

/// What another process removes meanwhile is no error.
Failure removeTree(const std::string& path, int type) {
  if (type == 0) type = files::type(path, false);
  if (type == S_IFDIR) {
    files::Listing entries;
    if (const int error = files::list(path, entries); error != 0 && error != -ENOENT) return {error, "scandir", path};
    for (const auto& [name, entryType] : entries) {
      Failure failure = removeTree((path + '/').append(name), entryType);
      if (failure.error != 0) return failure;
    }
  }
  std::string onDisk = path;
  int error = files::forChanging(onDisk);
  if (error == 0) error = static_cast<int>(orErrno((type == S_IFDIR ? rmdir : unlink)(onDisk.c_str())));
  return {error == -ENOENT ? 0 : error, type == S_IFDIR ? "rmdir" : "unlink", path};
}

}  // namespace

/// (path, flags, mode, manner)
SYSTEM_NATIVE(open) {
  const std::string path = textOf(args[0]);
  const int flags = intOf(args[1]);
  const auto isBrief = [&] { return (flags & O_NONBLOCK) != 0 || !isPipeOrDevice(files::type(path, true)); };
  return performAs(args[3], isBrief, [=, mode = intOf(args[2])] { return files::open(path, flags, mode); });
}

/// (path, S_IFMT bits, manner): undefined, or the error's number, system call and path.
SYSTEM_NATIVE(removeTree) {
  const int type = intOf(args[1]);
  const auto convert = [](const Failure& failure) -> Result<Value> {
    if (failure.error == 0) return Value::undefined();
    return arrayOf({Value::int32(failure.error), String::fromLatin1(failure.syscall), String::fromUtf8(failure.path)});
  };
  const auto run = [type, path = textOf(args[0])] { return removeTree(path, type); };
  return performAs(args[2], [=] { return type != S_IFDIR; }, run, convert);
}

SYSTEM_NATIVE(close) { return outcome(close(intOf(args[0]))); }
SYSTEM_NATIVE(access) { return Value::int32(files::access(textOf(args[0]), intOf(args[1]))); }
SYSTEM_NATIVE(mkdir) {
  return change(args[0], false, [&](const char* path) { return mkdir(path, intOf(args[1])); });
}
SYSTEM_NATIVE(rmdir) { return change(args[0], false, rmdir); }
SYSTEM_NATIVE(unlink) { return change(args[0], false, unlink); }
SYSTEM_NATIVE(rename) { return changeBoth(args, rename); }
SYSTEM_NATIVE(link) { return changeBoth(args, link); }
SYSTEM_NATIVE(symlink) {
  return change(args[1], false, [&](const char* path) { return symlink(textOf(args[0]).c_str(), path); });
}
SYSTEM_NATIVE(chmod) {
  return change(args[0], true, [&](const char* path) { return chmod(path, intOf(args[1])); });
}
SYSTEM_NATIVE(fchmod) { return outcome(fchmod(intOf(args[0]), intOf(args[1]))); }
SYSTEM_NATIVE(ftruncate) {
  ignoreBrokenPipes();
  return outcome(ftruncate(intOf(args[0]), int64Of(args[1])));
}

SYSTEM_NATIVE(chown) {
  const FileAt file(args[0], args[1]);
  return change(args[0], args[1].isTrue(), [&](const char* path) {
    return fchownat(file.folder, path, intOf(args[2]), intOf(args[3]), file.flags);
  });
}

SYSTEM_NATIVE(setTimes) {
  const FileAt file(args[0], args[1]);
  const timespec times[] = {timeOf(args[2]), timeOf(args[3])};
  if (args[0].isNumber()) return outcome(futimens(file.folder, times));
  return change(args[0], args[1].isTrue(),
                [&](const char* path) { return utimensat(file.folder, path, times, file.flags); });
}

/// (from, to, flags, manner)
SYSTEM_NATIVE(copyFile) {
  ignoreBrokenPipes();
  const std::string from = textOf(args[0]);
  const std::string to = textOf(args[1]);
  const auto isBrief = [&] {
    struct statx source{};
    if (files::status(from, 0, source) != 0) return true;
    return source.stx_size <= kMostBriefBytes && !isPipeOrDevice(source.stx_mode & S_IFMT) &&
           !isPipeOrDevice(files::type(to, true));
  };
  return performAs(args[3], isBrief, [=, flags = intOf(args[2])] { return files::copy(from, to, flags); });
}

/// (file, followLinks, asBigInts): the fields of fs.Stats in order, each time as seconds and nanoseconds.
SYSTEM_NATIVE(stat) {
  const FileAt file(args[0], args[1]);
  struct statx found{};
  if (!args[0].isNumber()) {
    if (const int error = files::status(file.path, file.flags, found)) return Value::int32(error);
  } else if (findFileStatus(file.folder, "", file.flags, found) != 0) {
    return lastError();
  }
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
  if (!args[0].isNumber()) return Value::int32(files::type(textOf(args[0]), args[1].isTrue()));
  struct stat found{};
  if (fstat(intOf(args[0]), &found) != 0) return lastError();
  return Value::number(found.st_mode & S_IFMT);
}

SYSTEM_NATIVE(statfs) {
  struct statfs64 found{};
  std::string path = textOf(args[0]);
  if (const int error = files::forKernel(path)) return Value::int32(error);
  if (statfs64(path.c_str(), &found) != 0) return lastError();
  return integersOf(
      {static_cast<uint64_t>(found.f_type), static_cast<uint64_t>(found.f_bsize), static_cast<uint64_t>(found.f_frsize),
       found.f_blocks, found.f_bfree, found.f_bavail, found.f_files, found.f_ffree},
      args[1]);
}

SYSTEM_NATIVE(readlink) {
  std::string target;
  if (const int error = files::readLink(textOf(args[0]), target)) return Value::int32(error);
  return nameValue(target, args[1]);
}

SYSTEM_NATIVE(realpath) {
  std::string real;
  if (const int error = files::realPath(textOf(args[0]), real)) return Value::int32(error);
  return nameValue(real, args[1]);
}

SYSTEM_NATIVE(mkdtemp) {
  std::string path = textOf(args[0]);
  if (const int error = files::forChanging(path)) return Value::int32(error);
  if (mkdtemp(path.data()) == nullptr) return lastError();
  return nameValue(path, args[1]);
}

/// The path and the descriptor.
SYSTEM_NATIVE(mkstemp) {
  std::string path = textOf(args[0]);
  if (const int error = files::forChanging(path)) return Value::int32(error);
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) return lastError();
  return arrayOf({nameValue(path, args[1]), Value::int32(descriptor)});
}

/// Each name, in byte order, and then its S_IFMT bits, or zero if the file system does not tell.
SYSTEM_NATIVE(readdir) {
  files::Listing entries;
  if (const int error = files::list(textOf(args[0]), entries)) return Value::int32(error);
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
