// The first bytes of a .jsnap file, which are the same in every version. The directory follows them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace jsnap {

struct FileHeader {
  static constexpr uint32_t kVersion = 2;
  char shebang[24] = "#!/usr/bin/env jsrun\n";
  char magic[8] = {'\x89', 'J', 'S', 'N', 'A', 'P', '\r', '\n'};
  uint64_t hash = 0;  // XXH3 of the rest of the header and the directory.
  uint32_t version = kVersion;
  uint32_t directorySize = 0;
  uint64_t fileSize = 0;
  uint64_t reserved = 0;
};
inline constexpr size_t kHashedHeaderStart = offsetof(FileHeader, version);
/// The most that a chunk of sources holds. Text is wanted rarely, and packs better in large ones.
inline constexpr uint32_t kTextChunkSize = 64 << 10;

}  // namespace jsnap
