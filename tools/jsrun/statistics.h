// The line that --stats prints.
#pragma once

#include <string_view>

namespace jsnap {

/// Call it first: times count from here.
void startStatistics();
/// Call it when the heap is loaded. The mode is "source", "snapshot" or "fallback".
void noteProgramStart(const char* mode, std::string_view fallbackReason);
void printStatistics();

}  // namespace jsnap
