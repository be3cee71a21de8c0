// The engine's own JavaScript files, as one archive in lib/. The base snapshot holds them compiled, so most runs never
// read it.
#pragma once

#include <string_view>
#include <vector>

namespace jsnap {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;  // UTF-8.
};

/// For each file, sorted: its path below runtime/, a zero byte, its text, a zero byte.
inline constexpr std::string_view kArchiveFile = "jsnap-sources.bin";

/// The files below a folder such as "node/", sorted, and named relative to it.
std::vector<EmbeddedFile> embeddedFiles(std::string_view folder);
/// By a path such as "builtins/realm/prelude.js", which must exist.
std::string_view embeddedFile(std::string_view path);

}  // namespace jsnap
