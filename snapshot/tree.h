// A snapshot's record of the disk, as it is read at some place; schema/snapshot.fbs describes it.
#pragma once

#include <string>
#include <string_view>

#include "schema/snapshot_generated.h"

namespace jsnap {

inline constexpr uint32_t kNoParent = UINT32_MAX;

/// Content is hashed in pieces of this size, so that a file is checked through a small buffer.
inline constexpr size_t kHashedPieceSize = 32 << 10;
/// Goes on from the hash of whole pieces before.
uint64_t contentHash(std::string_view bytes, uint64_t before = 0);

/// Normalised, as path.resolve would.
std::string resolvePath(std::string_view folder, std::string_view path);
inline std::string_view folderOf(std::string_view path) { return path.substr(0, path.rfind('/')); }

/// Gives the offset of the path in the tree's text.
uint32_t addText(format::TreeT& tree, std::string_view path);
bool isWellFormed(const format::Tree& tree, uint32_t fileCount);

class PlacedTree {
 public:
  /// `folder` really holds the snapshot, and is empty for the root.
  PlacedTree(const format::Tree& tree, std::string_view folder) : tree_(&tree), folder_(folder) {}

  const format::Tree* operator->() const { return tree_; }
  uint32_t size() const { return tree_->entries()->size(); }
  const format::TreeEntry& operator[](uint32_t index) const { return *tree_->entries()->Get(index); }
  std::string_view text(uint32_t offset) const { return tree_->text()->c_str() + offset; }
  std::string absolute(std::string_view relative) const { return resolvePath(folder_, relative); }
  std::string pathOf(const format::TreeEntry& entry) const { return absolute(text(entry.path())); }
  const std::string& folder() const { return folder_; }

 private:
  const format::Tree* tree_;
  std::string folder_;
};

}  // namespace jsnap
