// Turning the compacted heap, as it stands, into the bytes of a .jsnap file.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "snapshot/compactor.h"
#include "snapshot/embedded-program.h"

namespace jsnap {

enum class Compression : uint8_t {
  Auto,  // The cold chunks.
  All,
  None,
  /// Cold bytecode is mapped too. For files that a start does not check: the base snapshot, and those in the cache.
  OnlyText,
};

/// What the image takes for granted about the run.
struct Guards {
  std::map<std::string, std::optional<std::string>> variables;
  std::set<std::string> absentArguments;
  uint8_t nonTerminals = 0;
  std::set<uint32_t> usedEntries;
  /// Each an importer and a specifier.
  std::set<std::pair<std::string, std::string>> missingModules;
};

struct SnapshotContents {
  HeapLayout layout;
  uint64_t buildId;
  Compression compression;
  bool isForExecutable = false;
  uint32_t compiledFunctions = 0;
  uint32_t wasmMemories = 0;
  uint32_t expectedHeapBytes = 0;
  Guards guards;
  const EmbeddedProgram* program;
  std::string report;  // A format::Report.
  std::string startImage;
};

std::string serializeSnapshot(const SnapshotContents& contents);

}  // namespace jsnap
