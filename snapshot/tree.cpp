#include "snapshot/tree.h"

#include <algorithm>

#include "snapshot/checksum.h"

namespace jsnap {

uint64_t contentHash(std::string_view bytes, uint64_t before) {
  for (size_t start = 0; start < bytes.size(); start += kHashedPieceSize) {
    const std::string_view piece = bytes.substr(start, kHashedPieceSize);
    const uint64_t both[] = {before, checksum(piece.data(), piece.size())};
    before = checksum(both, sizeof both);
  }
  return before;
}

std::string resolvePath(std::string_view folder, std::string_view path) {
  std::string resolved;
  resolved.reserve(folder.size() + path.size() + 1);
  if (!path.starts_with('/')) resolved = folder;
  while (!path.empty()) {
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(path.size(), name.size() + 1));
    if (name == "..") {
      resolved.resize(folderOf(resolved).size());
    } else if (!name.empty() && name != ".") {
      resolved.append(1, '/').append(name);
    }
  }
  return resolved.empty() ? "/" : resolved;
}

uint32_t addText(format::TreeT& tree, std::string_view path) {
  const size_t offset = tree.text.size();
  tree.text.append(path).push_back('\0');
  return offset;
}

bool isWellFormed(const format::Tree& tree, uint32_t fileCount) {
  const uint32_t count = tree.entries()->size();
  if (reinterpret_cast<uintptr_t>(tree.entries()->Data()) % alignof(format::TreeEntry) != 0) return false;
  for (uint32_t index = 0; index < count; index++) {
    const format::TreeEntry& entry = *tree.entries()->Get(index);
    const uint32_t detailEnd = entry.kind() == format::PathKind::File ? fileCount : tree.text()->size();
    if (entry.path() >= tree.text()->size() || entry.detail() >= detailEnd) return false;
    if (entry.parent() >= index && entry.parent() != kNoParent) return false;
  }
  return tree.entry_grounds()->size() != 0;
}

}  // namespace jsnap
