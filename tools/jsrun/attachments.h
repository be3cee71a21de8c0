// What `jsc-aot build --exe` has attached to this copy of jsrun.
#pragma once

#include <cstddef>
#include <string_view>

namespace jsnap {

inline constexpr const char* kThisExecutable = "/proc/self/exe";

/// Zero if there is none.
size_t attachedSnapshotOffset();
/// A descriptor of a file in memory with one of its parts.
int unpackAttachment(std::string_view name);
/// Loads this one of the system's libraries and those that it needs, if they are attached.
void loadAttachedLibrary(std::string_view name);

}  // namespace jsnap
