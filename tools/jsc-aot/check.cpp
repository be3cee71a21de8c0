#include <err.h>

#include <filesystem>

#include "snapshot/base-snapshot.h"
#include "snapshot/executable.h"
#include "snapshot/sources.h"
#include "tools/jsc-aot/commands.h"
#include "tools/jsc-aot/summary.h"

namespace jsnap {

int check(const std::string& snapshot) {
  const SnapshotFile file = openSnapshotOrExecutable(snapshot.c_str());
  file.checkEverything();
  Sources sources(file, std::filesystem::canonical(snapshot), Sources::Place::Home);
  std::vector<std::string> differences = sources.differences();
  if (differences.empty() && !sources.whyCheckpointIsStale().empty()) differences = {sources.whyCheckpointIsStale()};
  for (const std::string& difference : differences) warnx("%s", difference.c_str());
  if (!differences.empty()) errx(1, "%s is stale; build it again", snapshot.c_str());
  if (!file.isInsideExecutable() && file.image().build_id() != buildId()) {
    errx(1, "%s was written by another build of jsnap, and would run from its sources; build it again",
         snapshot.c_str());
  }
  std::printf("%s is up to date (%s)\n", snapshot.c_str(),
              formatCount(file.directory().files()->size(), "file").c_str());
  return 0;
}

}  // namespace jsnap
