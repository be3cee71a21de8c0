// Whole files, for the tools. A failure ends the process with a line that names the file and the cause.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

namespace jsnap {

/// The kernel caches a file in pieces as large as its writes, and a run that touches one maps all of it. It also maps
/// the aligned 64 KiB around each address that faults.
inline constexpr size_t kCachedPieceSize = 64 << 10;

std::string readAll(int descriptor, const std::string& name);
std::string readWholeFile(const std::string& path);

/// The path holds either its old contents or all of the new, whenever the process is killed, and
/// processes that have the old file open keep it. `mode` is before the umask.
void replaceFile(const std::string& path, std::string_view contents, mode_t mode = 0666);

/// Creates or empties it in place, so that a pipe or /dev/stdout can be named.
int openForWriting(const std::string& path);
void writeWholeFile(const std::string& path, std::string_view contents);

/// A file that exists only in memory, and that child processes inherit.
int createMemoryFile(std::string_view contents = {});
std::string pathOfDescriptor(int descriptor);
bool tryWriteAll(int descriptor, std::string_view contents);
void writeAll(int descriptor, std::string_view contents, const std::string& name);

}  // namespace jsnap
