#include "runtime/node/fs/file-layer.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <climits>

#include "runtime/node/base/system-calls.h"
#include "runtime/node/fs/file-status.h"
#include "runtime/node/fs/sealed-tree.h"
#include "runtime/node/module/program-files.h"

namespace jsnap::files {
namespace {

int checked(int returned) { return returned < 0 ? -errno : returned; }

bool isEmbeddedFile(const Place& place) { return place.node != nullptr && !S_ISDIR(place.node->mode); }

std::string withPrefix(const std::string& path) { return std::string(kSealedPrefix) + (path == "/" ? "" : path); }

/// Closes the descriptor if that fails.
int fillWith(int descriptor, const SealedTree::Node& node) {
  const std::string bytes = mountedTree().read(node.file);
  const int64_t written = writeFully(descriptor, {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()});
  const int error = written < 0 ? static_cast<int>(written) : checked(fchmod(descriptor, node.mode & ALLPERMS));
  if (error < 0) close(descriptor);
  return error;
}

int openEmbedded(const SealedTree::Node& node, int flags) {
  if ((flags & O_CREAT) != 0 && (flags & O_EXCL) != 0) return -EEXIST;
  if (S_ISLNK(node.mode)) return -ELOOP;
  if ((flags & O_DIRECTORY) != 0) return -ENOTDIR;
  if ((flags & O_ACCMODE) != O_RDONLY || (flags & O_TRUNC) != 0) return -EROFS;
  const int descriptor = memfd_create("embedded", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (descriptor < 0) return -errno;
  if (const int error = fillWith(descriptor, node)) return error;
  lseek(descriptor, 0, SEEK_SET);
  fcntl(descriptor, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK);
  return descriptor;
}

int listOnDisk(const std::string& path, Listing& entries) {
  DIR* folder = opendir(path.c_str());
  if (folder == nullptr) return -errno;
  for (;;) {
    // The end and a failure differ only in errno.
    errno = 0;
    const dirent* entry = readdir(folder);
    if (entry == nullptr) break;
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") entries.emplace_back(name, DTTOIF(entry->d_type));
  }
  const int error = errno;
  closedir(folder);
  return -error;
}

void addEmbedded(const std::string& path, Listing& entries) {
  const std::string start = path == "/" ? path : path + '/';
  const auto& nodes = mountedTree().nodes;
  std::erase_if(entries, [&](const auto& entry) { return nodes.contains(start + entry.first); });
  for (auto at = nodes.lower_bound(start); at != nodes.end() && at->first.starts_with(start); ++at) {
    if (at->first.find('/', start.size()) == std::string::npos)
      entries.emplace_back(at->first.substr(start.size()), at->second.mode & S_IFMT);
  }
}

}  // namespace

int open(const std::string& path, int flags, mode_t mode) {
  if ((flags & (O_ACCMODE | O_CREAT)) != O_RDONLY) changeCount++;
  Place place = locate(path, (flags & O_NOFOLLOW) == 0);
  if (place.error != 0) return place.error;
  if (isEmbeddedFile(place)) return openEmbedded(*place.node, flags);
  if (place.node != nullptr && (flags & O_ACCMODE) != O_RDONLY) return -EISDIR;
  if (place.node != nullptr) {
    place.path = path;
    if (const int error = forKernel(place.path)) return error;
  }
  const int descriptor = checked(::open(place.path.c_str(), flags | O_CLOEXEC, mode));
  if (descriptor >= 0 && (flags & O_ACCMODE) == O_RDONLY) recordFileUse(FileUse::Read, place.path);
  return descriptor;
}

int status(const std::string& path, int flags, struct statx& found) {
  const Place place = locate(path, (flags & AT_SYMLINK_NOFOLLOW) == 0);
  if (place.error != 0) return place.error;
  if (!isEmbeddedFile(place)) {
    const int fromFolder = place.node != nullptr ? 0 : flags;
    const int result = checked(findFileStatus(AT_FDCWD, place.path.c_str(), fromFolder, found));
    if (place.node == nullptr || (result == 0 && S_ISDIR(found.stx_mode))) return result;
  }
  constexpr uint32_t kBlockSize = 4096;
  constexpr uint32_t kSectorSize = 512;
  found = {};
  found.stx_mask = STATX_BASIC_STATS;
  found.stx_mode = place.node->mode;
  found.stx_nlink = 1;
  found.stx_uid = geteuid();
  found.stx_gid = getegid();
  found.stx_ino = std::hash<std::string>()(place.path) >> 16;
  found.stx_size = place.node->size;
  found.stx_blksize = kBlockSize;
  found.stx_blocks = (place.node->size + kSectorSize - 1) / kSectorSize;
  return 0;
}

int type(const std::string& path, bool followsLink) {
  const Place place = locate(path, followsLink);
  if (place.error != 0) return place.error;
  if (place.node != nullptr) return static_cast<int>(place.node->mode & S_IFMT);
  struct stat found{};
  if (fstatat(AT_FDCWD, place.path.c_str(), &found, followsLink ? 0 : AT_SYMLINK_NOFOLLOW) != 0) return -errno;
  return static_cast<int>(found.st_mode & S_IFMT);
}

int access(const std::string& path, int mode) {
  const Place place = locate(path, true);
  if (place.error != 0) return place.error;
  if (place.node == nullptr || (!isEmbeddedFile(place) && (mode & W_OK) != 0))
    return checked(::access(place.path.c_str(), mode));
  if ((mode & W_OK) != 0) return -EROFS;
  return (mode & X_OK) != 0 && (place.node->mode & S_IXUSR) == 0 ? -EACCES : 0;
}

int readLink(const std::string& path, std::string& target) {
  const Place place = locate(path, false);
  if (place.error != 0) return place.error;
  if (place.node != nullptr) {
    target = linkText(place.path, *place.node);
    return S_ISLNK(place.node->mode) ? 0 : -EINVAL;
  }
  char text[PATH_MAX];
  const ssize_t length = readlink(place.path.c_str(), text, sizeof text);
  if (length < 0) return -errno;
  target.assign(text, length);
  return 0;
}

int realPath(const std::string& path, std::string& real) {
  const Place place = locate(path, true);
  if (place.error != 0) return place.error;
  char resolved[PATH_MAX];
  if (place.node == nullptr && realpath(place.path.c_str(), resolved) == nullptr) return -errno;
  real = place.node != nullptr ? withPrefix(place.path) : resolved;
  return 0;
}

int list(const std::string& path, Listing& entries) {
  const Place place = locate(path, true);
  if (place.error != 0) return place.error;
  if (isEmbeddedFile(place)) return -ENOTDIR;
  const int error = listOnDisk(place.path, entries);
  if (error != 0 && (place.node == nullptr || (error != -ENOENT && error != -ENOTDIR))) return error;
  if (place.node != nullptr) addEmbedded(place.path, entries);
  std::ranges::sort(entries);
  return 0;
}

int copy(const std::string& from, const std::string& to, int flags) {
  const Place source = locate(from, true);
  if (source.error != 0) return source.error;
  std::string destination = to;
  if (const int error = forChanging(destination, true)) return error;
  if (source.node == nullptr) {
    uv_fs_t request;
    const int result = uv_fs_copyfile(nullptr, &request, source.path.c_str(), destination.c_str(), flags, nullptr);
    uv_fs_req_cleanup(&request);
    return result;
  }
  if (S_ISDIR(source.node->mode)) return -EISDIR;
  if ((flags & UV_FS_COPYFILE_FICLONE_FORCE) != 0) return -EXDEV;
  const int creation = (flags & UV_FS_COPYFILE_EXCL) != 0 ? O_EXCL : O_TRUNC;
  const int descriptor = open(destination, O_WRONLY | O_CREAT | creation, source.node->mode & ALLPERMS);
  if (descriptor < 0) return descriptor;
  if (const int error = fillWith(descriptor, *source.node)) return error;
  return checked(close(descriptor));
}

int forChanging(std::string& path, bool followsLink) {
  changeCount++;
  if (!isTreeMounted()) return 0;
  const Place place = locate(path, followsLink);
  if (place.error != 0) return place.error;
  path = place.path;
  return isEmbeddedFile(place) ? -EROFS : 0;
}

int forKernel(std::string& path) {
  const Place place = locate(path, true);
  if (place.error != 0) return place.error;
  path = place.path;
  if (place.node == nullptr || (!isEmbeddedFile(place) && type(path, true) == S_IFDIR)) return 0;
  ignoreBrokenPipes();  // And SIGXFSZ.
  const std::string copy = mountedTree().copyOnDisk(mountedTree());
  path = copy + path;
  return copy.empty() ? -EROFS : 0;
}

int changeFolder(const std::string& path) {
  const Place place = locate(path, true);
  if (place.error != 0) return place.error;
  if (isEmbeddedFile(place)) return -ENOTDIR;
  if (chdir(place.path.c_str()) != 0 && place.node == nullptr) return -errno;
  if (isTreeMounted()) setSealedWorkingFolder(place.node != nullptr ? withPrefix(place.path) : "");
  return 0;
}

int workingFolder(std::string& path) {
  path = sealedWorkingFolder();
  if (!path.empty()) return 0;
  char text[PATH_MAX];
  if (getcwd(text, sizeof text) == nullptr) return -errno;
  path = text;
  return 0;
}

}  // namespace jsnap::files
