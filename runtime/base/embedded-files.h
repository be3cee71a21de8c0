// The self-hosted JavaScript files, as one archive. Only the bootstrap program has Node's.
#pragma once

#include <string_view>
#include <vector>

namespace jsnap {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;  // UTF-8.
};

/// For each file, sorted: its path below runtime/, a zero byte, its text, a zero byte.
constinit inline std::string_view embeddedArchive;

/// The files below a folder such as "node/", sorted, and named relative to it.
std::vector<EmbeddedFile> embeddedFiles(std::string_view folder);
/// By a path such as "builtins/realm/prelude.js", which must exist.
std::string_view embeddedFile(std::string_view path);

}  // namespace jsnap
