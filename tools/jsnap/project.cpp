#include "tools/jsnap/project.h"

#include <nlohmann/json.hpp>

#include "tools/jsnap/find-command.h"
#include "tools/jsnap/version-range.h"

namespace jsnap {
namespace {

using Json = nlohmann::json;

constexpr unsigned kNodeMajor = 26;
/// The names of Node's long-term releases go by the alphabet, and 24 is Krypton.
constexpr char kFirstLetterOfRelease = 'l';
constexpr size_t kMaxFileBytes = 1 << 20;

struct NearestFile {
  std::string folder;
  std::string text;
};

NearestFile findNearest(const char* name) {
  for (const std::string& folder : enclosingFolders()) {
    if (std::string text = readStartOf(folder + '/' + name, kMaxFileBytes); !text.empty()) return {folder, text};
  }
  return {};
}

const NearestFile& package() {
  static const auto* const found = new NearestFile(findNearest("package.json"));
  return *found;
}

/// Most runs need not parse the file.
Json packageField(const std::string& key) {
  if (package().text.find('"' + key + '"') == std::string::npos) return {};
  const Json all = Json::parse(package().text, nullptr, false);
  return all.is_object() ? all.value(key, Json()) : Json();
}

std::string textAt(const Json& object, const std::string& key) {
  return object.is_object() && object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
}

/// The first word that is not in a comment.
std::string pinnedVersion(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n\xef\xbb\xbf";
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    if (!text.starts_with('#')) return std::string(text.substr(0, text.find_first_of(" \t\r\n#")));
    text.remove_prefix(std::min(text.find('\n'), text.size()));
  }
}

}  // namespace

std::string projectsOwnCommand(const std::string& name) {
  const Json commands = packageField("bin");
  std::string file = textAt(commands, name);
  if (commands.is_string()) {
    const Json ownName = packageField("name");
    if (ownName.is_string() && ('/' + ownName.get<std::string>()).ends_with('/' + name)) file = commands;
  }
  return file.empty() ? file : package().folder + '/' + file;
}

std::string whyProjectNeedsNode() {
  if (const std::string range = textAt(packageField("engines"), "node"); excludesMajor(range, kNodeMajor))
    return "package.json asks for Node " + range;
  const std::string pinned = pinnedVersion(findNearest(".nvmrc").text);
  constexpr std::string_view kRelease = "lts/";
  const int letter = pinned.starts_with(kRelease) ? std::tolower(pinned[kRelease.size()]) : 0;
  const bool isOtherRelease = std::isalpha(letter) != 0 && letter != kFirstLetterOfRelease;
  return isOtherRelease || excludesMajor(pinned, kNodeMajor) ? ".nvmrc asks for Node " + pinned : "";
}

}  // namespace jsnap
