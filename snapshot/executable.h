// A program as one file: jsrun, followed by a snapshot and, compressed, what jsrun needs only now and then.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "snapshot/snapshot-file.h"

namespace jsnap {

/// jsrun holds one of these, which is found by its marker and filled in, in the copy.
struct Attachments {
  struct Part {
    char name[32];
    uint64_t offset;
    uint64_t size;  // Of a zstd frame.
  };
  char marker[24];
  uint64_t snapshotOffset;  // Zero in jsrun itself.
  Part parts[3];            // The companion libraries, and the base snapshot for when a guard fails.
};
inline constexpr std::string_view kAttachedBaseSnapshot = "base.jsnap";
#define JSNAP_ATTACHMENTS_MARKER "\x7fjsnap attachments\x7f"

/// `libraryFolder` holds the companion libraries.
std::string makeExecutable(std::string jsrun, std::string_view snapshot, const std::string& libraryFolder);
/// A .jsnap, or the snapshot inside an executable.
SnapshotFile openSnapshotOrExecutable(const char* path);

}  // namespace jsnap
