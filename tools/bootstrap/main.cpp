// Sets the engine up from nothing, once in the project's build, and writes the base snapshot.
#include <err.h>
#include <xxhash.h>

#include <filesystem>
#include <set>

#include "runtime/base/embedded-files.h"
#include "runtime/base/options.h"
#include "runtime/builtins/realm/realm-setup.h"
#include "runtime/heap/collector.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/node/node.h"
#include "snapshot/files.h"
#include "snapshot/heap-walk.h"
#include "snapshot/planner.h"
#include "snapshot/writer.h"

namespace jsnap {
namespace {

std::string archiveFolder(const std::filesystem::path& runtimeFolder, const char* folder) {
  std::set<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(runtimeFolder / folder)) {
    const std::string path = entry.path().lexically_relative(runtimeFolder);
    if (path.ends_with(".js") && !path.ends_with(".bundle.js")) paths.insert(path);
  }
  std::string archive;
  for (const std::string& path : paths) archive += path + '\0' + readWholeFile(runtimeFolder / path) + '\0';
  return archive;
}

Result<> setUpEngine() {
  startHeap(cage::kCells);
  // What a collection keeps depends on addresses, and the snapshot must not.
  postponeFirstCollection(SIZE_MAX);
  attachVm();
  createRoots();
  roots().mainRealm = TRY(createRealm());
  attachVm();
  return installNode();
}

[[gnu::noinline]] std::string makeBaseSnapshot() {
  if (setUpEngine().threw()) failWithException();
  generateAllBytecode();
  resetCounters();
  LayoutPlan plan = planWithoutTraining();
  HeapLayout layout = compactHeap(plan);
  finishLayout(layout);
  const std::string identity = readWholeFile("/proc/self/exe").append(embeddedArchive);
  const EmbeddedProgram none;
  return serializeSnapshot({.layout = layout,
                            .buildId = XXH3_64bits(identity.data(), identity.size()),
                            .compression = Compression::OnlyText,
                            .program = &none});
}

}  // namespace
}  // namespace jsnap

int main(int argc, char** argv) {
  using namespace jsnap;
  if (argc != 4) errx(2, "usage: bootstrap RUNTIME-FOLDER SNAPSHOT ARCHIVE");
  // Each further realm runs the built-ins again; Node's files are needed only here, with those of
  // cmake/Bundles.cmake, which lie in the working folder.
  const std::string builtins = archiveFolder(argv[1], "builtins");
  const std::string archive = builtins + archiveFolder(argv[1], "node") + archiveFolder(".", "bundles");
  embeddedArchive = archive;
  options.jit = false;
  options.isBuilding = true;
  reserveCage();
  replaceFile(argv[2], makeBaseSnapshot());
  replaceFile(argv[3], builtins);
}
