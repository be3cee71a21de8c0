#include "snapshot/sealed-files.h"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

#include "runtime/node/fs/file-layer.h"
#include "snapshot/cache-folder.h"
#include "snapshot/files.h"

namespace jsnap {
namespace {

namespace fs = std::filesystem;
using files::SealedTree;

/// An old one, so that a write shows; not before 1980, which ZIP tools refuse.
constexpr time_t kTimeOfCopies = 1'000'000'000;
constexpr std::chrono::days kLifeOfUnusedCopy{30};

/// Empty if there is none that only this user can write.
std::string folderForCopies() {
  if (std::string folder = cacheFolder(); !folder.empty() && makePrivateFolder(folder += "/trees")) return folder;
  std::error_code error;
  const std::string folder = fs::temp_directory_path(error) / ("jsnap-" + std::to_string(geteuid()));
  return !error && makePrivateFolder(folder) && !fs::is_symlink(folder, error) ? folder : "";
}

bool writeNode(const SealedTree& tree, const std::string& folder, const std::string& path,
               const SealedTree::Node& node) {
  const std::string copy = folder + path;
  if (S_ISDIR(node.mode)) return path.empty() || mkdir(copy.c_str(), node.mode & ALLPERMS) == 0;
  if (S_ISLNK(node.mode)) return symlink(files::linkText(path, node).c_str(), copy.c_str()) == 0;
  const int descriptor = open(copy.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, node.mode & 0555);
  if (descriptor < 0) return false;
  const timespec times[] = {{kTimeOfCopies}, {kTimeOfCopies}};
  const bool isWritten = tryWriteAll(descriptor, tree.read(node.file)) && futimens(descriptor, times) == 0;
  return close(descriptor) == 0 && isWritten;
}

void removeUnusedCopies(const std::string& folder) {
  std::error_code error;
  const auto oldest = fs::file_time_type::clock::now() - kLifeOfUnusedCopy;
  for (fs::directory_iterator copy(folder, error), end; copy != end; copy.increment(error)) {
    if (copy->last_write_time(error) < oldest && !error) fs::remove_all(*copy, error);
  }
}

/// A child may have removed or replaced a file, and so may whatever cleans the folder.
bool isIntact(const SealedTree& tree, const std::string& copy) {
  return std::ranges::all_of(tree.nodes, [&](const auto& entry) {
    struct stat status{};
    return lstat((copy + entry.first).c_str(), &status) == 0 &&
           (!S_ISREG(entry.second.mode) || (status.st_size == entry.second.size && status.st_mtime == kTimeOfCopies));
  });
}

/// It appears whole or not at all, however many processes make it at once.
std::string findOrMakeCopy(const SealedTree& tree, uint64_t identity) {
  std::error_code error;
  const std::string folder = folderForCopies();
  if (folder.empty()) return {};
  const std::string copy = fs::absolute(folder, error) / std::to_string(identity);
  if (utimensat(AT_FDCWD, copy.c_str(), nullptr, 0) == 0) {
    if (isIntact(tree, copy)) return copy;
    fs::remove_all(copy, error);
  }
  removeUnusedCopies(folder);
  std::string unfinished = copy + ".XXXXXX";
  if (mkdtemp(unfinished.data()) == nullptr) return {};
  const auto write = [&](const auto& entry) { return writeNode(tree, unfinished, entry.first, entry.second); };
  if (!std::ranges::all_of(tree.nodes, write) || rename(unfinished.c_str(), copy.c_str()) != 0)
    fs::remove_all(unfinished, error);
  return fs::exists(copy, error) ? copy : "";
}

}  // namespace

SealedTree sealedFiles(const SnapshotFile& file, const PlacedTree& tree) {
  SealedTree sealed;
  for (const format::TreeEntry* entry : *tree->entries()) {
    SealedTree::Node node{S_IFDIR | 0755};
    if (entry->kind() == format::PathKind::File) {
      node = {S_IFREG | (entry->executable() ? 0755U : 0644U), entry->size(), entry->detail()};
    } else if (entry->kind() == format::PathKind::Link) {
      node = {.mode = S_IFLNK | 0777,
              .target = tree.absolute(tree.text(entry->detail())).insert(0, files::kSealedPrefix)};
    } else if (entry->kind() != format::PathKind::Folder) {
      continue;
    }
    if (std::string path = tree.pathOf(*entry); path != "/") sealed.nodes.emplace(std::move(path), std::move(node));
  }
  sealed.read = [&file](uint32_t index) { return file.read(*file.directory().files()->Get(index)); };
  sealed.copyOnDisk = [identity = contentHash(tree.folder(), file.identity())](const SealedTree& whole) {
    static const std::string* const copy = new std::string(findOrMakeCopy(whole, identity));
    return *copy;
  };
  return sealed;
}

}  // namespace jsnap
