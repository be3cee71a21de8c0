#include "snapshot/sources.h"

#include <unistd.h>

#include <algorithm>
#include <climits>

#include "runtime/node/fs/file-layer.h"
#include "snapshot/package-name.h"
#include "snapshot/sealed-files.h"

namespace jsnap {
namespace {

using format::PathKind;

std::span<const uint32_t> spanOf(const flatbuffers::Vector<uint32_t>* list) {
  return list != nullptr ? std::span(list->data(), list->size()) : std::span<const uint32_t>();
}

std::string realPathOf(const std::string& path) {
  char real[PATH_MAX];
  return realpath(path.c_str(), real) != nullptr ? real : "";
}

/// It has the files, and nothing of what their resolutions rest on.
std::string treeOfFormat1(const SnapshotFile& file) {
  const format::ReportT report = file.report();
  format::TreeT tree;
  tree.entry_argument = tree.entry_file = report.entry_path;
  tree.entry_grounds = {0};
  for (uint32_t index = 0; index < report.file_paths.size(); index++) {
    const std::string bytes = file.read(*file.directory().files()->Get(index));
    tree.entries.emplace_back(contentHash(bytes), addText(tree, report.file_paths[index]), kNoParent, index,
                              bytes.size(), PathKind::File, false);
  }
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(format::Tree::Pack(builder, &tree));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

}  // namespace

Sources::Sources(const SnapshotFile& file, std::string path, std::optional<Place> place)
    : file_(file),
      path_(std::move(path)),
      madeTree_(file.directory().tree() == nullptr ? treeOfFormat1(file) : ""),
      tree_(madeTree_.empty() ? *file.directory().tree() : *flatbuffers::GetRoot<format::Tree>(madeTree_.data()),
            folderOf(path_)),
      check_(tree_, path_, file.identity()),
      place_(place ? *place : findPlace()) {}

Sources::Place Sources::findPlace() {
  if (tree_->sealed()) return Place::Sealed;
  // Format 1 promised to run without its files, and to run at all.
  const bool isOld = !madeTree_.empty();
  for (uint32_t index = 0; isOld && index < tree_.size(); index++) {
    if (access(tree_.pathOf(tree_[index]).c_str(), F_OK) != 0) return Place::Sealed;
  }
  const std::span<const uint32_t> grounds = spanOf(tree_->entry_grounds());
  if (!check_.findDifference(grounds)) return Place::Home;
  const std::string entry = entryPath();
  if (access(entry.c_str(), F_OK) != 0 || realPathOf(entry) == path_) return Place::Sealed;
  if (grounds[0] < tree_.size() && hasContentOf(entry, tree_[grounds[0]])) return Place::Home;
  if (file_.isInsideExecutable()) return Place::Sealed;
  if (isAmongItsOwnFiles()) return Place::Home;
  return isOld ? Place::Sealed : Place::Refused;
}

bool Sources::isAmongItsOwnFiles() {
  const std::string_view recorded = flatbuffers::GetStringView(tree_->package_name());
  const std::string name = packageNameAround(entryPath());
  if (!name.empty() && name == recorded) return true;
  for (uint32_t index = 0; index < tree_.size(); index++) {
    const format::TreeEntry& entry = tree_[index];
    const std::string_view path = tree_.text(entry.path());
    if (entry.kind() != PathKind::File || entry.size() == 0 || path.ends_with("package.json")) continue;
    // Another package may well have the same dependencies.
    if (!name.empty() && path.find("node_modules/") != std::string_view::npos) continue;
    if (holds(index, false)) return true;
  }
  return false;
}

std::vector<std::string> Sources::wordsForNode() const {
  std::vector<std::string> words;
  for (uint32_t index = 0; tree_->node_options() != nullptr && index < tree_->node_options()->size(); index++) {
    const std::string_view word = tree_->node_options()->Get(index)->string_view();
    words.push_back(word.starts_with("./") ? tree_.absolute(word) : std::string(word));
  }
  words.push_back(tree_.absolute(tree_->entry_argument()->string_view()));
  return words;
}

bool Sources::embeds(const std::string& path) const {
  const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
  return std::ranges::any_of(*tree_->entries(), [&](const format::TreeEntry* entry) {
    const std::string_view relative = tree_.text(entry->path());
    if (entry->kind() != PathKind::File || relative.find(name) == std::string_view::npos) return false;
    const std::string own = absolutePath(relative);
    return own == path || own.starts_with(path + '.');
  });
}

std::string Sources::whyCheckpointIsStale() {
  const format::Image& image = file_.image();
  if (place_ == Place::Home) {
    if (const auto changed = check_.findDifference(spanOf(image.used_entries()))) return check_.describe(*changed);
  }
  for (uint32_t index = 0; image.missing_modules() != nullptr && index < image.missing_modules()->size(); index++) {
    const format::MissingModule& missing = *image.missing_modules()->Get(index);
    if (!isModuleMissing(tree_.absolute(missing.importer()->string_view()), missing.specifier()->string_view()))
      return "the module " + missing.specifier()->str() + " has appeared";
  }
  return {};
}

void Sources::install(const char* invokedAs, bool isOnDisk) {
  programFiles = this;
  isOnDisk_ = isOnDisk;
  struct stat status{};
  const std::string_view invoked = invokedAs != nullptr ? invokedAs : "";
  if (!invoked.empty() && invoked != path_ && !invoked.ends_with(".jsnap") && !invoked.starts_with("/proc/") &&
      lstat(invokedAs, &status) == 0 && S_ISLNK(status.st_mode)) {
    const size_t nameStart = invoked.rfind('/') + 1;
    link_ = resolvePath({}, realPathOf(std::string(invoked.substr(0, nameStart)) + '.') + '/' + &invoked[nameStart]);
  }
  if (!isSealed() && link_.empty()) return;
  files::mountTree([] {
    const auto& self = *static_cast<Sources*>(programFiles);
    files::SealedTree tree = self.isSealed() ? sealedFiles(self.file_, self.tree_) : files::SealedTree();
    const std::string entry = self.absolutePath(self.tree_->entry_file()->string_view());
    if (!self.link_.empty()) tree.nodes.emplace(self.link_, files::SealedTree::Node{S_IFLNK | 0777, 0, 0, entry});
    return tree;
  });
}

std::string Sources::absolutePath(std::string_view relative) const {
  return tree_.absolute(relative).insert(0, isSealed() ? files::kSealedPrefix : "");
}

std::string Sources::scriptArgument() const {
  if (!scriptArgument_.empty()) return scriptArgument_;
  return link_.empty() ? absolutePath(tree_->entry_argument()->string_view())
                       : std::string(files::kSealedPrefix) + link_;
}

}  // namespace jsnap
