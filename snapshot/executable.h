// A program as one file: jsrun, followed by a snapshot and, compressed, what jsrun needs only now and then.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "snapshot/snapshot-file.h"

namespace jsnap {

/// jsrun holds one of these, which is found by its marker and filled in, in the copy.
struct Attachments {
  /// Its blocks are zstd frames. Before them stands where each starts and the last ends, in 32 bits from `offset`.
  struct Part {
    char name[32];
    uint64_t offset;
    uint32_t size;
    uint32_t unpackedSize;
    uint64_t blockSize;
  };
  char marker[24];
  uint64_t snapshotOffset;  // Zero in jsrun itself.
  Part parts[24];           // The libraries, their data and perhaps the base snapshot.
};
inline constexpr std::string_view kAttachedBaseSnapshot = "base.jsnap";
inline constexpr std::string_view kAttachedTables = "tables";
inline constexpr std::string_view kNoticesFile = "jsnap-notices.txt";
#define JSNAP_ATTACHMENTS_MARKER "\x7fjsnap attachments\x7f"

/// A file in lib/, or the base snapshot.
struct CarriedFile {
  std::string name;
  bool isReadInParts = false;
};

std::string makeExecutable(std::string jsrun, std::string_view snapshot, const std::vector<CarriedFile>& libraries);
/// A .jsnap, or the snapshot inside an executable.
SnapshotFile openSnapshotOrExecutable(const char* path);

}  // namespace jsnap
