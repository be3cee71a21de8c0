// Includes follow the arrows of docs/engine/architecture.md.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

namespace {

namespace fs = std::filesystem;

constexpr std::array kRuntimeLayers{"runtime/base/",     "runtime/parser/", "runtime/heap/",        "runtime/objects/",
                                    "runtime/bytecode/", "runtime/code/",   "runtime/interpreter/", "runtime/regexp/",
                                    "runtime/builtins/", "runtime/node/"};

struct Part {
  const char* folder;
  std::vector<const char*> mayInclude;
};

const std::array<Part, 5> kParts{{
    {"runtime/", {}},
    {"mc-backend/", {"mc-backend/", "llvm/"}},
    {"compiler/", {"compiler/", "runtime/", "mc-backend/lir.h"}},
    {"snapshot/", {"snapshot/", "runtime/", "schema/", "flatbuffers/"}},
    {"tools/", {"tools/", "snapshot/", "compiler/", "mc-backend/lir.h", "runtime/", "schema/", "flatbuffers/"}},
}};

template <typename Prefixes>
size_t findPrefix(const Prefixes& prefixes, std::string_view path) {
  auto starts = [&](const char* prefix) { return path.starts_with(prefix); };
  return std::find_if(prefixes.begin(), prefixes.end(), starts) - prefixes.begin();
}

bool mayInclude(const Part& part, std::string_view file, std::string_view header) {
  constexpr std::array kGoverned{"runtime/", "mc-backend/", "compiler/",    "snapshot/", "schema/",
                                 "tools/",   "tests/",      "flatbuffers/", "llvm/",     ".."};
  if (findPrefix(kGoverned, header) == kGoverned.size()) return true;
  if (!file.starts_with("runtime/")) return findPrefix(part.mayInclude, header) < part.mayInclude.size();
  size_t layer = findPrefix(kRuntimeLayers, file);
  return layer < kRuntimeLayers.size() && findPrefix(kRuntimeLayers, header) <= layer;
}

std::vector<std::string> includesOf(const fs::path& file) {
  constexpr std::string_view kDirective = "#include ";
  std::vector<std::string> headers;
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    size_t start = kDirective.size() + 1;
    if (line.starts_with(kDirective)) headers.push_back(line.substr(start, line.find_first_of("\">", start) - start));
  }
  return headers;
}

TEST(Layers, RulesRefuseUpwardIncludes) {
  EXPECT_TRUE(mayInclude(kParts[0], "runtime/objects/map.cpp", "runtime/heap/cell.h"));
  EXPECT_FALSE(mayInclude(kParts[0], "runtime/heap/cell.h", "runtime/objects/map.h"));
  EXPECT_FALSE(mayInclude(kParts[0], "runtime/node/fs.cpp", "snapshot/loader.h"));
  EXPECT_FALSE(mayInclude(kParts[1], "mc-backend/lir.h", "runtime/base/check.h"));
  EXPECT_FALSE(mayInclude(kParts[2], "compiler/graph/node.h", "llvm/MC/MCInst.h"));
}

TEST(Layers, NoIncludeGoesAgainstAnArrow) {
  size_t checked = 0;
  for (const Part& part : kParts) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(fs::path(SOURCE_ROOT) / part.folder)) {
      if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
      std::string file = entry.path().lexically_relative(SOURCE_ROOT);
      for (const std::string& header : includesOf(entry.path())) {
        EXPECT_TRUE(mayInclude(part, file, header)) << file << " includes " << header;
        checked++;
      }
    }
  }
  EXPECT_GT(checked, 100U);
}

}  // namespace
