#include "runtime/node/fs/sealed-tree.h"

#include <filesystem>
#include <mutex>
#include <utility>

#include "runtime/node/fs/file-layer.h"

namespace jsnap::files {
namespace {

constexpr int kMaxLinks = 40;

constinit SealedTree (*makeTree)() = nullptr;
constinit std::mutex workingFolderLock;
constinit std::string* sealedFolder = nullptr;

bool hasPrefix(std::string_view path) {
  return path.starts_with(kSealedPrefix) && (path.size() == kSealedPrefix.size() || path[kSealedPrefix.size()] == '/');
}

/// A relative path reaches the tree from a working folder in it, or by climbing, as those of path.relative do.
std::string anchored(const std::string& path) {
  if (path.empty() || path[0] == '/') return path;
  std::string folder;
  if (path.find(kSealedPrefix.substr(1)) != std::string::npos && workingFolder(folder) == 0) {
    std::string absolute = (std::filesystem::path(folder) / path).lexically_normal();
    if (hasPrefix(absolute)) return absolute;
  }
  folder = sealedWorkingFolder();
  return folder.empty() ? path : folder + '/' + path;
}

Place walk(const std::string& path, bool followsLink, int links) {
  if (!hasPrefix(path)) return {.path = path};
  const auto& nodes = mountedTree().nodes;
  auto at = nodes.find("");
  for (std::string_view rest = std::string_view(path).substr(kSealedPrefix.size()); !rest.empty();) {
    if (!S_ISDIR(at->second.mode)) return {.error = -ENOTDIR};
    const std::string_view name = rest.substr(1, rest.find('/', 1) - 1);
    rest.remove_prefix(name.size() + 1);
    if (name.empty() || name == ".") continue;
    const std::string next = name == ".." ? at->first.substr(0, at->first.rfind('/')) : at->first + '/' += name;
    at = nodes.find(next);
    if (at == nodes.end()) return {.path = next + std::string(rest)};
    if (!S_ISLNK(at->second.mode) || (rest.empty() && !followsLink)) continue;
    if (links == kMaxLinks) return {.error = -ELOOP};
    return walk(at->second.target + std::string(rest), followsLink, links + 1);
  }
  return {&at->second, at->first.empty() ? "/" : at->first};
}

SealedTree withFolders(SealedTree tree) {
  const SealedTree::Node folder{S_IFDIR | 0755};
  tree.nodes.emplace("", folder);
  for (const auto& entry : tree.nodes) {
    std::string above = entry.first;
    do {
      above = above.substr(0, above.rfind('/'));
    } while (tree.nodes.emplace(above, folder).second);
  }
  return tree;
}

}  // namespace

void mountTree(SealedTree (*make)()) { makeTree = make; }
bool isTreeMounted() { return makeTree != nullptr; }

const SealedTree& mountedTree() {
  static const SealedTree* const tree = new SealedTree(withFolders(makeTree()));
  return *tree;
}

Place locate(const std::string& path, bool followsLink) {
  if (!isTreeMounted()) return {.path = path};
  // Were it a link, a program that resolves links by itself would lose the prefix.
  if (path == "/proc/self" && !followsLink) return {&mountedTree().nodes.begin()->second, path};
  return walk(anchored(path), followsLink, 0);
}

std::string linkText(const std::string& path, const SealedTree::Node& link) {
  if (!hasPrefix(link.target)) return link.target;
  const std::filesystem::path target = link.target.substr(kSealedPrefix.size());
  return target.lexically_relative(path.substr(0, path.rfind('/') + 1));
}

std::string sealedWorkingFolder() {
  const std::lock_guard lock(workingFolderLock);
  return sealedFolder != nullptr ? *sealedFolder : "";
}

void setSealedWorkingFolder(const std::string& path) {
  const std::lock_guard lock(workingFolderLock);
  delete std::exchange(sealedFolder, new std::string(path));
}

}  // namespace jsnap::files
