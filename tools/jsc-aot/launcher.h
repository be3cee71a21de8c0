// The script that --launcher writes, for the `bin` of an npm package.
#pragma once

#include <string>

namespace jsnap {

/// It runs the snapshot where jsrun can resume it, and the entry with node elsewhere. Both paths are relative to
/// the script's folder.
std::string makeLauncher(const std::string& snapshot, const std::string& entry, bool sourceMaps);

}  // namespace jsnap
