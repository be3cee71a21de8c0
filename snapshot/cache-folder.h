// The user's own folder for what jsnap can make again.
#pragma once

#include <sys/stat.h>

#include <string>

namespace jsnap {

/// JSNAP_CACHE, or else jsnap in XDG_CACHE_HOME or in ~/.cache. Empty if none is set. It may not exist yet.
std::string cacheFolder();

/// Whether it is this user's, and nobody else may write it.
bool isPrivate(const struct stat& status);

/// Makes the folder and those above it, for this user alone. False if that fails, or if it is not private.
bool makePrivateFolder(const std::string& path);

}  // namespace jsnap
