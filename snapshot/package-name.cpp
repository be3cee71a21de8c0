#include "snapshot/package-name.h"

#include <filesystem>
#define JSON_NO_IO
#include <nlohmann/json.hpp>

#include "snapshot/files.h"

namespace jsnap {

std::string packageNameAround(const std::string& path) {
  std::error_code error;
  for (auto folder = std::filesystem::canonical(path, error); folder.has_relative_path();) {
    folder = folder.parent_path();
    if (folder.filename() == "node_modules") break;
    if (!std::filesystem::is_regular_file(folder / "package.json", error)) continue;
    const auto package = nlohmann::json::parse(readWholeFile(folder / "package.json"), nullptr, false);
    const auto name = package.find("name");
    return name != package.end() && name->is_string() ? name->get<std::string>() : "";
  }
  return {};
}

}  // namespace jsnap
