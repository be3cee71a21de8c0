#include "snapshot/hand-over.h"

#include <err.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstdlib>
#include <cstring>

namespace jsnap {
namespace {

bool isNodeForbidden() {
  const char* value = std::getenv("JSNAP_NO_NODE");
  return value != nullptr && *value != '\0' && std::strcmp(value, "0") != 0;
}

bool isRealNode(const std::string& path) {
  struct stat found{};
  struct stat own{};
  char real[PATH_MAX];
  if (stat(path.c_str(), &found) != 0 || !S_ISREG(found.st_mode) || access(path.c_str(), X_OK) != 0) return false;
  if (stat("/proc/self/exe", &own) == 0 && own.st_dev == found.st_dev && own.st_ino == found.st_ino) return false;
  if (realpath(path.c_str(), real) == nullptr) return false;
  const std::string_view target = real;
  return !target.ends_with("/jsnap") && !target.ends_with("/jsrun") && !target.ends_with("/lib/jsnap/node");
}

}  // namespace

std::string findRealNode() {
  const char* folders = std::getenv("PATH");
  if (folders == nullptr || isNodeForbidden()) return {};
  for (std::string_view rest = folders;; rest.remove_prefix(rest.find(':') + 1)) {
    const std::string_view folder = rest.substr(0, rest.find(':'));
    std::string path = std::string(folder.empty() ? "." : folder) + "/node";
    if (isRealNode(path)) return path;
    if (folder.size() == rest.size()) return {};
  }
}

void handOverToNode(const std::vector<std::string>& words, const std::string& cause) {
  std::string node = findRealNode();
  if (node.empty()) {
    errx(1, "%s, and %s", cause.c_str(),
         isNodeForbidden() ? "JSNAP_NO_NODE forbids giving the run to Node" : "there is no node on the PATH");
  }
  std::vector<char*> arguments{node.data()};
  for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  execv(node.c_str(), arguments.data());
  err(1, "%s, and %s cannot be started", cause.c_str(), node.c_str());
}

}  // namespace jsnap
