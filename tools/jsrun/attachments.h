// What `jsc-aot build --exe` has attached to this copy of jsrun.
#pragma once

#include <cstddef>
#include <string_view>

namespace jsnap {

/// Zero if there is none.
size_t attachedSnapshotOffset();
/// A descriptor of a file in memory with one of its parts, the same each time; or -1 if it has no such part.
int unpackAttachment(std::string_view name);
/// From now on the companions are the attached ones. With JSNAP_NOTICES set, prints the notices and exits.
void useAttachments();
/// Third parties' notices, attached or installed.
[[noreturn]] void printNotices();

}  // namespace jsnap
