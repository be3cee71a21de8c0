// The line that --stats prints.
#pragma once

#include <string_view>

namespace jsnap {

class Sources;

/// Call it first: times count from here.
void startStatistics();
/// Call it when the heap is loaded. The mode is "source", "snapshot" or "fallback".
void noteProgramStart(const char* mode, std::string_view fallbackReason);
/// What a snapshot's files differ in, which is found out at the end.
void noteSources(Sources& sources);
void printStatistics();

}  // namespace jsnap
