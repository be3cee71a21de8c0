#include <err.h>

#include <filesystem>

#include "snapshot/base-snapshot.h"
#include "snapshot/executable.h"
#include "snapshot/files.h"
#include "tools/jsc-aot/commands.h"
#include "tools/jsc-aot/summary.h"

namespace jsnap {

int check(const std::string& snapshot) {
  const SnapshotFile file = openSnapshotOrExecutable(snapshot.c_str());
  file.checkEverything();
  const format::ReportT report = readReport(file);
  const std::filesystem::path folder = std::filesystem::canonical(snapshot).parent_path();
  size_t stale = 0;
  for (uint32_t index = 0; index < report.file_paths.size(); index++) {
    const std::filesystem::path path = (folder / report.file_paths[index]).lexically_normal();
    std::error_code error;
    const bool exists = std::filesystem::is_regular_file(path, error);
    if (exists && readWholeFile(path) == file.read(*file.directory().files()->Get(index))) continue;
    warnx("%s %s", report.file_paths[index].c_str(), exists ? "has changed" : "is missing");
    stale++;
  }
  if (stale != 0) errx(1, "%s is stale; build it again", snapshot.c_str());
  if (!file.isInsideExecutable() && file.image().build_id() != buildId()) {
    errx(1, "%s was written by another build of jsnap, and would run from its sources; build it again",
         snapshot.c_str());
  }
  std::printf("%s is up to date (%s)\n", snapshot.c_str(), formatCount(report.file_paths.size(), "file").c_str());
  return 0;
}

}  // namespace jsnap
