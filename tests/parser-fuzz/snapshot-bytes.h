// Files that get past the checksums, so that the loader's other checks are reached.
#pragma once

#include <string>
#include <string_view>

namespace jsnap::fuzz {

/// A snapshot without a heap. `parts` has the manifest and the files, with a zero between each two.
std::string snapshotOfSources(std::string_view parts);

/// Makes the file's size and checksums right, as far as they can be found.
void repairChecksums(std::string& file);

}  // namespace jsnap::fuzz
