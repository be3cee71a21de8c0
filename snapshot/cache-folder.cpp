#include "snapshot/cache-folder.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace jsnap {

std::string cacheFolder() {
  if (const char* given = std::getenv("JSNAP_CACHE"); given != nullptr && *given != '\0') return given;
  if (const char* all = std::getenv("XDG_CACHE_HOME"); all != nullptr && *all == '/')
    return all + std::string("/jsnap");
  const char* home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? home + std::string("/.cache/jsnap") : "";
}

bool isPrivate(const struct stat& status) {
  return status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

bool makePrivateFolder(const std::string& path) {
  if (mkdir(path.c_str(), S_IRWXU) != 0 && errno == ENOENT) {
    for (size_t end = path.find('/', 1); end != std::string::npos; end = path.find('/', end + 1))
      mkdir(path.substr(0, end).c_str(), S_IRWXU);
    mkdir(path.c_str(), S_IRWXU);
  }
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && isPrivate(status);
}

}  // namespace jsnap
