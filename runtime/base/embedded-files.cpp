#include "runtime/base/embedded-files.h"

#include "runtime/base/check.h"
#include "runtime/base/companion-library.h"

namespace jsnap {
namespace {

std::string_view readArchive() {
  const CompanionData data = openCompanionData(kArchiveFile);
  if (data.bytes.empty()) fatal(("cannot read " + companionPath(kArchiveFile)).c_str());
  data.load(data.bytes);
  return data.bytes;
}

}  // namespace

std::vector<EmbeddedFile> embeddedFiles(std::string_view folder) {
  static const std::string_view archive = readArchive();
  std::vector<EmbeddedFile> files;
  for (const char* next = archive.begin(); next != archive.end();) {
    const std::string_view path(next);
    const std::string_view text(path.end() + 1);
    if (path.starts_with(folder)) files.push_back({path.substr(folder.size()), text});
    next = text.end() + 1;
  }
  return files;
}

std::string_view embeddedFile(std::string_view path) {
  const std::vector<EmbeddedFile> found = embeddedFiles(path);
  CHECK(!found.empty() && found[0].name.empty());
  return found[0].text;
}

}  // namespace jsnap
