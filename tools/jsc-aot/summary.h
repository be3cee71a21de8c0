// Telling a user about a snapshot, in words.
#pragma once

#include <string>

#include "snapshot/snapshot-file.h"

namespace jsnap {

/// "1.2 MiB".
std::string formatBytes(size_t bytes);
/// "1 function", "12,345 functions".
std::string formatCount(uint64_t count, const char* noun);
/// Lines that tell where the checkpoint stopped, how much ran before and after it, and what would move it.
std::string describeCheckpoint(const format::ReportT& report, size_t maxFrames);

}  // namespace jsnap
