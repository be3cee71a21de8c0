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
  struct Part {
    char name[32];
    char group[32];  // A system library is loaded with the others of its group, in their order.
    uint64_t offset;
    uint64_t size;  // Of a zstd frame.
  };
  char marker[24];
  uint64_t snapshotOffset;  // Zero in jsrun itself.
  Part parts[12];           // The base snapshot, for when a guard fails, and the libraries.
};
inline constexpr std::string_view kAttachedBaseSnapshot = "base.jsnap";
#define JSNAP_ATTACHMENTS_MARKER "\x7fjsnap attachments\x7f"

struct CarriedFile {
  std::string name;
  std::string path;
  std::string group;
};

std::string makeExecutable(std::string jsrun, std::string_view snapshot, const std::vector<CarriedFile>& libraries);
/// A .jsnap, or the snapshot inside an executable.
SnapshotFile openSnapshotOrExecutable(const char* path);

}  // namespace jsnap
