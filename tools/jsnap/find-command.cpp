#include "tools/jsnap/find-command.h"

#include <err.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <optional>

#include "tools/jsnap/project.h"

namespace jsnap {
namespace {

constexpr int kNotFoundStatus = 127;  // As a shell's.
constexpr size_t kMaxShimBytes = 16 << 10;

bool isFile(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

bool hasScriptExtension(std::string_view path) {
  constexpr std::string_view kExtensions[] = {".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".jsnap"};
  return std::ranges::any_of(kExtensions, [&](std::string_view extension) { return path.ends_with(extension); });
}

std::vector<std::string> split(std::string_view text, const char* separators) {
  std::vector<std::string> parts;
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of(separators, start), text.size());
    if (end != start) parts.emplace_back(text.substr(start, end - start));
  }
  return parts;
}

std::optional<std::string_view> between(std::string_view text, std::string_view before, std::string_view after) {
  const size_t start = text.find(before);
  if (start == std::string_view::npos) return std::nullopt;
  text.remove_prefix(start + before.size());
  return text.find(after) != std::string_view::npos ? std::optional(text.substr(0, text.find(after))) : std::nullopt;
}

/// Node's options, if the line is `#!/usr/bin/env node` or its like.
std::optional<std::vector<std::string>> optionsInShebang(std::string_view line) {
  if (line.find_first_of("\"'\\$") != std::string_view::npos) return std::nullopt;
  std::vector<std::string> words = split(line.substr(2), " \t\r");
  auto program = words.begin();
  if (program != words.end() && program->ends_with("/env")) program++;
  if (program != words.end() && *program == "-S") program++;
  if (program == words.end() || (*program != "node" && !program->ends_with("/node"))) return std::nullopt;
  return std::vector(program + 1, words.end());
}

/// Does what one of pnpm's shell shims would, without the four processes. Any other script is left to its shell,
/// which finds jsnap's `node`.
std::optional<std::string> followShim(const std::string& path, std::string_view text) {
  const auto target = between(text, "\n  exec node  \"$basedir/", "\" \"$@\"\n");
  const auto modulePath = between(text, "export NODE_PATH=\"", "\"\n");
  const auto isLiteral = [](std::string_view word) { return word.find_first_of("$`\\\"\n") == std::string_view::npos; };
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  if (!target || !isLiteral(*target) || !isLiteral(modulePath.value_or("")) ||
      !between(text, "\nbasedir=", "dirname") || text.find("PATH=\"") < text.find("NODE_PATH=\"") ||
      !isFile(folder + std::string(*target))) {
    return std::nullopt;
  }
  if (modulePath) prependToList("NODE_PATH", std::string(*modulePath));
  return folder + std::string(*target);
}

FoundCommand classify(const std::string& path) {
  const std::string text = readStartOf(path, kMaxShimBytes);
  if (text.starts_with("#!")) {
    if (auto words = optionsInShebang(std::string_view(text).substr(0, text.find('\n')))) {
      words->push_back(path);
      return {std::move(*words), true};
    }
    if (const auto target = followShim(path, text)) return {{*target}, true};
  }
  return {{path}, hasScriptExtension(path) || (!text.starts_with("#!") && !text.starts_with("\177ELF"))};
}

std::string findOnPath(const std::string& name) {
  const char* folders = std::getenv("PATH");
  for (const std::string& folder : split(folders != nullptr ? folders : "", ":")) {
    std::string path = std::string(folder).append("/").append(name);
    if (access(path.c_str(), X_OK) == 0 && isFile(path)) return path;
  }
  return {};
}

}  // namespace

std::vector<std::string> enclosingFolders() {
  char path[PATH_MAX];
  if (getcwd(path, sizeof path) == nullptr) return {};
  std::vector<std::string> folders{path[1] != '\0' ? path : ""};
  while (!folders.back().empty()) folders.push_back(folders.back().substr(0, folders.back().rfind('/')));
  return folders;
}

std::string readStartOf(const std::string& path, size_t limit) {
  // Opening a pipe would take what it holds from the program.
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  std::string text(std::min<size_t>(limit, status.st_size), '\0');
  text.resize(std::max<ssize_t>(0, read(file, text.data(), text.size())));
  close(file);
  return text;
}

void prependToList(const char* variable, const std::string& item) {
  const char* list = std::getenv(variable);
  setenv(variable, (list != nullptr && *list != '\0' ? item + ':' + list : item).c_str(), 1);
}

FoundCommand findCommand(const std::string& name) {
  if (name.find('/') != std::string::npos || (hasScriptExtension(name) && isFile(name))) return classify(name);
  const std::vector<std::string> folders = enclosingFolders();
  for (auto folder = folders.rbegin(); folder != folders.rend(); ++folder) {
    if (const std::string commands = *folder + "/node_modules/.bin"; access(commands.c_str(), F_OK) == 0)
      prependToList("PATH", commands);
  }
  if (name == "node") return {{}, true};
  if (const std::string own = projectsOwnCommand(name); !own.empty()) return classify(own);
  if (const std::string path = findOnPath(name); !path.empty()) return classify(path);
  if (isFile(name)) return classify("./" + name);
  // Yarn's Plug'n'Play has no folder of commands.
  const auto isPlugAndPlay = [](const std::string& folder) { return isFile(folder + "/.pnp.cjs"); };
  if (const std::string yarn = findOnPath("yarn"); !yarn.empty() && std::ranges::any_of(folders, isPlugAndPlay)) {
    FoundCommand found = classify(yarn);
    found.words.insert(found.words.end(), {"run", "--binaries-only", name});
    return found;
  }
  errx(kNotFoundStatus, "%s is no file, and no command in node_modules/.bin or on the PATH", name.c_str());
}

}  // namespace jsnap
