// --cpu-prof: a profile in the format of Chrome's DevTools.
#pragma once

#include <cstdint>
#include <string>

namespace jsnap {

/// An empty path asks for Node's kind of name, in the current folder.
void startCpuProfile(const std::string& path, uint32_t intervalMicroseconds);
void writeCpuProfile();

}  // namespace jsnap
