#include "snapshot/cache-folder.h"

#include <unistd.h>

#include <algorithm>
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
  struct stat above{};
  size_t end = path.size();
  while (end != 0 && end != std::string::npos && stat(path.substr(0, end).c_str(), &above) != 0)
    end = path.rfind('/', end - 1);
  // Under sudo, HOME may be another user's, whose own programs could not use a .cache that is root's.
  if (geteuid() == 0 && above.st_uid != 0) return false;
  while (end != path.size()) {
    end = std::min(path.find('/', end + 1), path.size());
    mkdir(path.substr(0, end).c_str(), S_IRWXU);
  }
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && isPrivate(status);
}

}  // namespace jsnap
