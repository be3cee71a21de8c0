// The tree under the sealed prefix: what a snapshot mounts there, and where a path leads in it.
#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <string>

namespace jsnap::files {

struct SealedTree {
  struct Node {
    mode_t mode;
    uint32_t size = 0;
    uint32_t file = 0;   // For `read`.
    std::string target;  // Of a link: absolute.
  };
  /// By absolute path without the prefix, so the root is "". The folders above each are added when it is mounted.
  std::map<std::string, Node, std::less<>> nodes;
  std::function<std::string(uint32_t file)> read;
  /// A folder on disk that holds the same tree, made on first use. Empty if there is no room for one.
  std::function<std::string(const SealedTree&)> copyOnDisk;
};

/// Before any other thread starts. `make` is called when a path first has the prefix.
void mountTree(SealedTree (*make)());
bool isTreeMounted();
const SealedTree& mountedTree();

struct Place {
  /// Null for the disk, and for an error.
  const SealedTree::Node* node = nullptr;
  /// Without the prefix, and without the tree's links.
  std::string path;
  int error = 0;
};
Place locate(const std::string& path, bool followsLink);

/// What readlink gives: relative where it stays in the tree, so that a copy of the link leads to the copy.
std::string linkText(const std::string& path, const SealedTree::Node& link);

/// With the prefix. Empty while the kernel's working folder is the program's.
std::string sealedWorkingFolder();
void setSealedWorkingFolder(const std::string& path);

}  // namespace jsnap::files
