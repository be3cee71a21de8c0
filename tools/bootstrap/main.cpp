// Sets the engine up from nothing, once in the project's build, and writes the base snapshot.
#include <err.h>
#include <xxhash.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "runtime/base/companion-library.h"
#include "runtime/base/embedded-files.h"
#include "runtime/base/options.h"
#include "runtime/bytecode/compile.h"
#include "runtime/heap/collector.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/node/start/boot.h"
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

/// With all bytecode made, only the hash and the lines of a source are ever asked for. Blanks pack into almost nothing.
void blankSources() {
  for (const uint32_t cell : findReachableCells().cells) {
    if (auto* code = atOffset<FunctionCode>(cell); code->is(CellKind::FunctionCode)) code->parserData = {};
    auto* source = atOffset<Source>(cell);
    if (!source->is(CellKind::Source)) continue;
    sourceHash(source);
    const auto blank = [](auto text) { std::ranges::replace_if(text, [](auto unit) { return unit != '\n'; }, ' '); };
    Bytes* text = source->text.load();
    source->has(Source::kWide) ? blank(text->span<char16_t>()) : blank(text->span<char>());
  }
}

[[gnu::noinline]] std::string makeBaseSnapshot(std::string_view archive) {
  // What a collection keeps depends on addresses, and the snapshot must not.
  if (setUpFromSources(SIZE_MAX).threw() || compileAllModules().threw()) failWithException();
  generateAllBytecode();
  blankSources();
  resetCounters();
  LayoutPlan plan = planWithoutTraining();
  HeapLayout layout = compactHeap(plan);
  finishLayout(layout);
  const std::string identity = readWholeFile("/proc/self/exe").append(archive);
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
  if (argc != 3) errx(2, "usage: bootstrap RUNTIME-FOLDER SNAPSHOT");
  // The files of cmake/Bundles.cmake lie in the working folder.
  const std::string archive =
      archiveFolder(argv[1], "builtins") + archiveFolder(argv[1], "node") + archiveFolder(".", "bundles");
  replaceFile(companionPath(kArchiveFile), archive);
  options.jit = false;
  options.isBuilding = true;
  reserveCage();
  replaceFile(argv[2], makeBaseSnapshot(archive));
}
