// Which package a file on disk belongs to.
#pragma once

#include <string>

namespace jsnap {

/// The name in the nearest package.json above its real path. Empty if there is none.
std::string packageNameAround(const std::string& path);

}  // namespace jsnap
