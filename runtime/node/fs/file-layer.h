// The one way from a path to a file, for fs, module resolution, child processes and add-ons. A sealed snapshot's files
// are a read-only tree under a prefix, where a path that is not in the tree means the same path without the prefix.
// Any thread may call these. Like system calls, they give a negative error number on failure.
#pragma once

#include <sys/stat.h>

#include <atomic>
#include <string>
#include <vector>

namespace jsnap::files {

/// Other programs understand it too, as another name for the root folder.
inline constexpr std::string_view kSealedPrefix = "/proc/self/root";

/// Grows whenever this process, or a child of it, may change the disk.
constinit inline std::atomic<uint32_t> changeCount = 0;

int open(const std::string& path, int flags, mode_t mode = 0);
/// `flags` may be AT_SYMLINK_NOFOLLOW.
int status(const std::string& path, int flags, struct statx& found);
/// The S_IFMT bits.
int type(const std::string& path, bool followsLink);
int access(const std::string& path, int mode);
int readLink(const std::string& path, std::string& target);
int realPath(const std::string& path, std::string& real);
/// Each name with its S_IFMT bits, or zero if the file system does not tell; in byte order.
using Listing = std::vector<std::pair<std::string, int>>;
int list(const std::string& path, Listing& entries);
/// `flags` are those of uv_fs_copyfile.
int copy(const std::string& from, const std::string& to, int flags);

/// For a system call that changes what the path names: makes it the path on disk, or gives -EROFS if it is embedded.
int forChanging(std::string& path, bool followsLink = false);
/// For one that only the kernel can serve, such as dlopen or a watch. An embedded file's path becomes that of its
/// place in a copy of the whole tree.
int forKernel(std::string& path);

/// The working folder may be one that only the tree has.
int changeFolder(const std::string& path);
int workingFolder(std::string& path);

struct ChildCommand {
  std::string file;
  std::vector<std::string> arguments;  // Its whole argv.
  std::vector<std::string> environment;
  std::string folder;  // Empty for the working one.
};
/// Lets the child find the embedded files that the command names: jsrun in this snapshot, others in a copy.
int prepareChild(ChildCommand& command);

}  // namespace jsnap::files
