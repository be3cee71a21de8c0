// A program as one file: jsrun, followed by a snapshot and by the libraries that jsrun may open.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "snapshot/snapshot-file.h"

namespace jsnap {

/// jsrun holds one of these, which is found by its marker and filled in, in the copy.
struct Attachments {
  struct Library {
    char name[32];
    uint64_t offset;
    uint64_t size;  // Of a zstd frame.
  };
  char marker[24];
  uint64_t snapshotOffset;  // Zero in jsrun itself.
  Library libraries[2];
};
#define JSNAP_ATTACHMENTS_MARKER "\x7fjsnap attachments\x7f"

/// `libraryFolder` holds the companion libraries.
std::string makeExecutable(std::string jsrun, std::string_view snapshot, const std::string& libraryFolder);
/// A .jsnap, or the snapshot inside an executable.
SnapshotFile openSnapshotOrExecutable(const char* path);

}  // namespace jsnap
