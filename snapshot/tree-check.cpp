#include "snapshot/tree-check.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "runtime/base/options.h"
#include "runtime/node/fs/file-layer.h"
#include "runtime/objects/vm.h"

namespace jsnap {
namespace {

using format::PathKind;

/// Up to these, reading the files costs less than reading their stamps.
constexpr uint32_t kFewEntries = 8;
constexpr uint32_t kSmallFile = 64 << 10;

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

bool isName(const format::TreeEntry& entry) {
  return entry.kind() == PathKind::Absent || entry.kind() == PathKind::Link;
}

bool hasSizeOf(const struct stat& status, const format::TreeEntry& file) {
  return S_ISREG(status.st_mode) && status.st_size == file.size();
}

bool readsAs(const std::string& path, const format::TreeEntry& file) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return false;
  char piece[kHashedPieceSize];
  uint64_t hash = 0;
  for (size_t rest = file.size(); rest != 0;) {
    const size_t wanted = std::min(rest, sizeof piece);
    // The end of the buffer is on the part of the stack that is mapped already.
    char* place = piece + sizeof piece - wanted;
    if (read(descriptor, place, wanted) != static_cast<ssize_t>(wanted)) break;
    hash = contentHash({place, wanted}, hash);
    rest -= wanted;
  }
  close(descriptor);
  return hash == file.hash();
}

bool leadsTo(const std::string& link, const std::string& target) {
  char text[PATH_MAX];
  const ssize_t length = readlink(link.c_str(), text, sizeof text);
  return length >= 0 && resolvePath(folderOf(link), {text, static_cast<size_t>(length)}) == target;
}

std::optional<std::string> findAbove(const std::string& path) {
  const std::string name = path.substr(path.rfind('/'));
  for (std::string_view folder = folderOf(path);; folder = folderOf(folder)) {
    if (std::string candidate = std::string(folder) + name; exists(candidate)) return candidate;
    if (folder.empty()) return std::nullopt;
  }
}

bool isCandidate(const std::string& base) {
  return std::ranges::any_of(std::array{"", ".js", ".json", ".node"},
                             [&](const char* extension) { return exists(base + extension); });
}

/// As module.paths and module.globalPaths.
std::vector<std::string> packageFolders(std::string_view importer) {
  std::vector<std::string> folders;
  do {
    importer = folderOf(importer);
    if (!importer.ends_with("/node_modules")) folders.push_back(std::string(importer) + "/node_modules");
  } while (!importer.empty());
  const char* listed = std::getenv("NODE_PATH");
  for (std::string_view rest = listed != nullptr ? listed : ""; !rest.empty();) {
    folders.emplace_back(rest.substr(0, rest.find(':')));
    rest.remove_prefix(std::min(rest.size(), folders.back().size() + 1));
  }
  if (const char* home = std::getenv("HOME")) {
    for (const char* name : {"/.node_modules", "/.node_libraries"}) folders.push_back(home + std::string(name));
  }
  return folders;
}

}  // namespace

bool hasContentOf(const std::string& path, const format::TreeEntry& file) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && hasSizeOf(status, file) && readsAs(path, file);
}

bool isModuleMissing(const std::string& importer, std::string_view specifier) {
  if (specifier.starts_with('.')) return !isCandidate(resolvePath(folderOf(importer), specifier));
  const size_t nameStart = specifier.starts_with('@') ? specifier.find('/') + 1 : 0;
  const std::string name(specifier.substr(0, specifier.find('/', nameStart)));
  return std::ranges::none_of(packageFolders(importer), [&](const std::string& folder) {
    return exists(folder) && isCandidate(folder + '/' + name);
  });
}

void TreeCheck::openStamps() {
  stamps_.emplace(snapshotPath_, tree_.size());
  if (!options.isBuilding) ahead_ = CheckAhead::start(tree_, *stamps_, identity_);
}

bool TreeCheck::wasMatchedAhead(uint32_t index) {
  if (ahead_ == nullptr || hasWorkers_) return false;
  // Folders are examined again and again, which tells nothing of what comes next.
  if (answers_[index].period == 0 && stamps_->rankOf(index) != 0) stampedRank_ = stamps_->rankOf(index);
  ahead_->follow(epoch_, stampedRank_);
  return ahead_->hasMatched(index, epoch_);
}

bool TreeCheck::examineFile(uint32_t index, const std::string& path) {
  const format::TreeEntry& file = tree_[index];
  if (!stamps_ && (tree_.size() > kFewEntries || file.size() > kSmallFile)) openStamps();
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0 || !hasSizeOf(status, file)) return false;
  if (stamps_ && stamps_->match(index, status, file.hash())) return true;
  if (!readsAs(path, file)) return false;
  if (stamps_ && stamps_->canRecord(status, now_)) stamps_->record(index, status, file.hash(), answers_[index].rank);
  return true;
}

TreeCheck::State TreeCheck::examineFolder(uint32_t index, const std::string& path) {
  if (!stamps_ && tree_.size() > kFewEntries) openStamps();
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0 || !S_ISDIR(status.st_mode)) return State::Differs;
  if (stamps_ && stamps_->match(index, status, identity_)) return State::Vouches;
  if (!stamps_ || !stamps_->canRecord(status, now_)) return State::Holds;
  if (names_.empty()) {
    names_.resize(tree_.size());
    for (uint32_t each = 0; each < tree_.size(); each++) {
      if (isName(tree_[each]) && tree_[each].parent() != kNoParent) names_[tree_[each].parent()].push_back(each);
    }
  }
  if (std::ranges::any_of(names_[index], [this](uint32_t name) { return examine(name) == State::Differs; }))
    return State::Holds;
  stamps_->record(index, status, identity_, answers_[index].rank);
  return State::Vouches;
}

TreeCheck::State TreeCheck::examine(uint32_t index) {
  const format::TreeEntry& entry = tree_[index];
  if (wasMatchedAhead(index)) return entry.kind() == PathKind::Folder ? State::Vouches : State::Holds;
  const std::string path = tree_.pathOf(entry);
  const auto stateOf = [](bool holds) { return holds ? State::Holds : State::Differs; };
  struct stat status{};
  switch (entry.kind()) {
    case PathKind::File: return stateOf(examineFile(index, path));
    case PathKind::Folder: return examineFolder(index, path);
    case PathKind::Link: return stateOf(leadsTo(path, tree_.absolute(tree_.text(entry.detail()))));
    case PathKind::Absent: return stateOf(lstat(path.c_str(), &status) != 0);
    case PathKind::AbsentAbove: return stateOf(!findAbove(path));
  }
  return State::Differs;
}

bool TreeCheck::holds(uint32_t index, bool anew) {
  if (index >= answers_.size()) return false;
  Answer& answer = answers_[index];
  if (anew ? answer.epoch != epoch_ : answer.period != period_) {
    const uint32_t parent = tree_[index].parent();
    if (parent != kNoParent && !holds(parent)) {
      answer.state = State::Differs;
    } else if (parent != kNoParent && answers_[parent].state == State::Vouches && isName(tree_[index])) {
      answer.state = State::Holds;
    } else {
      if (answer.rank == 0) answer.rank = ++lastRank_;
      answer.state = examine(index);
    }
    answer.period = period_;
    answer.epoch = epoch_;
  }
  hasSeenDifference_ |= answer.state == State::Differs;
  return answer.state != State::Differs;
}

void TreeCheck::notePeriod() {
  const timespec before = now_;
  clock_gettime(CLOCK_REALTIME_COARSE, &now_);
  const uint32_t changes = files::changeCount;
  const bool isOver =
      std::exchange(changesSeen_, changes) != changes || now_.tv_nsec != before.tv_nsec || now_.tv_sec != before.tv_sec;
  period_ += isOver;
  epoch_ += std::exchange(hasMetOutside, false) || isOver || hasWorkers_;
}

std::optional<uint32_t> TreeCheck::findDifference(std::span<const uint32_t> entries, bool anew) {
  const std::lock_guard guard(lock_);
  notePeriod();
  const auto found = std::ranges::find_if(entries, [&](uint32_t index) { return !holds(index, anew); });
  if (stamps_) stamps_->save();
  return found != entries.end() ? std::optional(*found) : std::nullopt;
}

std::vector<std::string> TreeCheck::describeAllDifferences() {
  const std::lock_guard guard(lock_);
  notePeriod();
  std::vector<std::string> differences;
  for (uint32_t index = 0; index < tree_.size(); index++) {
    const uint32_t parent = tree_[index].parent();
    if (!holds(index) && (parent == kNoParent || holds(parent))) differences.push_back(describe(index));
  }
  if (stamps_) stamps_->save();
  return differences;
}

std::string TreeCheck::describe(uint32_t index) const {
  if (index >= tree_.size()) return "a file has changed";
  const format::TreeEntry& entry = tree_[index];
  if (entry.parent() != kNoParent && answers_[entry.parent()].state == State::Differs) return describe(entry.parent());
  const std::string name(tree_.text(entry.path()));
  if (entry.kind() == PathKind::AbsentAbove) return findAbove(tree_.pathOf(entry)).value_or(name) + " has appeared";
  if (entry.kind() == PathKind::Absent) return name + " has appeared";
  if (!exists(tree_.pathOf(entry))) return name + " is missing";
  return name + (entry.kind() == PathKind::Link ? " leads elsewhere" : " has changed");
}

}  // namespace jsnap
