// How a child process gets at embedded files.
#include <algorithm>
#include <climits>
#include <cstdlib>

#include "runtime/node/fs/file-layer.h"
#include "runtime/node/fs/sealed-tree.h"
#include "runtime/node/module/program-files.h"
#include "runtime/node/node.h"

namespace jsnap::files {
namespace {

/// What may follow a path in a shell's command, an option or a list.
bool endsPath(std::string_view word, size_t index) {
  return index == word.size() || std::string_view(" \t\n'\"`;&|()<>:,*").find(word[index]) != std::string_view::npos;
}

/// A path may hold a space itself, so the longest that the tree has is taken.
size_t lengthOfEmbeddedPath(const std::string& word, size_t start) {
  for (size_t end = std::min(word.size(), start + PATH_MAX); end > start + kSealedPrefix.size(); end--) {
    if (endsPath(word, end) && locate(word.substr(start, end - start), false).node != nullptr) return end - start;
  }
  return 0;
}

int pointAtCopies(std::string& word) {
  for (size_t start = 0; (start = word.find(kSealedPrefix, start)) != std::string::npos; start++) {
    const size_t length = lengthOfEmbeddedPath(word, start);
    if (length == 0) continue;
    std::string path = word.substr(start, length);
    const bool endsInSlash = path.ends_with('/');
    if (const int error = forKernel(path)) return error;
    word.replace(start, length, endsInSlash ? path + '/' : path);
  }
  return 0;
}

/// A relative name that only the tree can answer gets its absolute path.
void anchorAt(const std::string& folder, std::string& word) {
  if (word.empty() || word[0] == '/') return;
  const Place place = locate(folder + '/' + word, true);
  if (place.node != nullptr && S_ISREG(place.node->mode) && type(place.path, false) < 0)
    word = std::string(kSealedPrefix) + place.path;
}

/// Also where the program gives the child an environment of its own.
void tellOfSnapshot(std::vector<std::string>& environment) {
  if (programFiles != nullptr && !programFiles->pathForChildren().empty())
    environment.push_back(kParentSnapshotVariable + ('=' + programFiles->pathForChildren()));
  for (const char* name : {kProfileVariable, kFileUseLogVariable}) {
    const char* value = std::getenv(name);
    if (value == nullptr) continue;
    std::string assignment = std::string(name) + '=' + value;
    if (std::ranges::count(environment, assignment) == 0) environment.push_back(std::move(assignment));
  }
}

}  // namespace

int prepareChild(ChildCommand& command) {
  changeCount++;
  const bool isEngine = command.file == enginePath();
  if (isEngine) tellOfSnapshot(command.environment);
  if (!isTreeMounted()) return 0;
  if (command.folder.empty()) command.folder = sealedWorkingFolder();
  if (!command.folder.empty()) {
    if (command.file.find('/') != std::string::npos) anchorAt(command.folder, command.file);
    for (size_t index = 1; index < command.arguments.size(); index++)
      anchorAt(command.folder, command.arguments[index]);
    if (const int error = forKernel(command.folder)) return error;
  }
  if (isEngine) {
    // The link by which the program was started is not in the child's tree.
    for (std::string& word : command.arguments) {
      if (word == programFiles->scriptArgument()) realPath(std::string(word), word);
    }
    return 0;
  }
  for (auto* words : {&command.arguments, &command.environment}) {
    for (std::string& word : *words) {
      if (const int error = pointAtCopies(word)) return error;
    }
  }
  return pointAtCopies(command.file);
}

}  // namespace jsnap::files
