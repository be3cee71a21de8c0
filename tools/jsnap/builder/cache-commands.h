// What jsc-aot does for the jsnap command: all that need not be quick.
#pragma once

#include <span>
#include <string>

namespace jsnap {

/// `jsc-aot cache WORDS`, which only jsnap runs.
int runCacheCommand(std::span<const std::string> words);

/// Adds the profile on the standard input to that of this folder of the cache, and builds its snapshot.
void learnInBackground(const std::string& folder);

/// Drops the programs that were used least lately, until the rest fit the limit.
void trimCache(const std::string& root);

/// The serialised profile that the cache has for this program. It exits if there is none.
std::string learntProfileOf(const std::string& entry);

}  // namespace jsnap
