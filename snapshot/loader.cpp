#include "snapshot/loader.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "runtime/base/options.h"
#include "runtime/code/code-space.h"
#include "runtime/heap/blocks.h"
#include "runtime/heap/collector.h"
#include "runtime/heap/fresh-pages.h"
#include "runtime/interpreter/interpreter.h"
#include "snapshot/wasm-image.h"

namespace jsnap {
namespace {

constinit thread_local SnapshotFile loadedFile;
constinit thread_local bool* chunkIsLoaded = nullptr;

void loadColdChunks(uint32_t offset, uint32_t bytes) {
  const auto& chunks = *loadedFile.directory().chunks();
  if (chunkIsLoaded == nullptr) chunkIsLoaded = new bool[chunks.size()]();
  for (auto [index, end] = loadedFile.chunksOf(offset, bytes); index != end; index++) {
    if (chunkIsLoaded[index]) continue;
    loadedFile.read(*chunks[index], atOffset<void>(chunks[index]->position()));
    chunkIsLoaded[index] = true;
  }
}

void applyOptionsToMachineCode() {
  for (MachineCode* code : allMachineCode()) {
    if (!options.machineCode) retireMachineCode(code);
    if (!options.perfMap) continue;
    const Field<String> name = code->function->name;
    writePerfMapEntry(code->start, code->size, name->length != 0 ? name->toUtf8().c_str() : "(anonymous)");
  }
}

}  // namespace

std::string whyImageIsUnusable(const SnapshotFile& file, uint64_t buildId, std::span<const char* const> arguments) {
  const format::Image& image = file.image();
  if (image.build_id() != buildId) return "it was written by another build of jsnap";
  for (const format::VariableGuard* guard : *image.variable_guards()) {
    const char* value = std::getenv(guard->name()->c_str());
    if (guard->value() == nullptr) {
      if (value != nullptr) return "it expects the variable " + guard->name()->str() + " to be unset";
    } else if (value == nullptr || guard->value()->string_view() != value) {
      return "it expects " + guard->name()->str() + "=" + guard->value()->str();
    }
  }
  for (int stream = 0; stream <= STDERR_FILENO; stream++) {
    if ((image.non_terminals() >> stream & 1) != 0 && isatty(stream) != 0)
      return "it expects no terminal at descriptor " + std::to_string(stream);
  }
  for (const flatbuffers::String* absent : *image.absent_arguments()) {
    for (const char* argument : arguments) {
      if (absent->string_view() == argument) return "it expects no argument " + absent->str();
    }
  }
  return {};
}

const SnapshotFile& loadedSnapshot() { return loadedFile; }

void loadImage(SnapshotFile file) {
  const format::Image& image = file.image();
  const format::Extent& written = *image.written();
  // The cells that will be written share the first huge page with the new ones, unless the run is to be tiny.
  const uint32_t hugePages = alignUp(written.position(), kHugePageSize);
  preferHugePages(hugePages);
  commitCells(image.heap_end());
  // The Vm and the lookup caches: their pages would each fault twice, on a read and then on a write.
  if (hugePages == written.position()) {
    madvise(cageBase, cage::kInterpreterStack + kPageSize, MADV_POPULATE_WRITE);
    prepareFirstPage(hugePages);
  }

  std::memcpy(static_cast<void*>(&roots()), image.roots()->data(), sizeof(Roots));
  std::memcpy(&vm().saved, image.saved_state()->data(), sizeof(SavedState));
  file.map(*image.code(), atOffset<void>(cage::kCode), PROT_READ | PROT_EXEC);
  file.map(*image.mapped(), atOffset<void>(image.mapped()->position()), PROT_READ | PROT_WRITE);
  madvise(atOffset<void>(written.position()), written.size(), MADV_POPULATE_WRITE);
  file.copy(written, atOffset<void>(written.position()));
  for (const format::Extent* part : *image.sparse_parts()) file.read(*part, atOffset<void>(part->position()));
  startHeap(image.heap_end());
  expectHeapBytes(image.expected_heap_bytes());

  file.closeDescriptor();
  loadedFile = file;
  coldRegion = {image.cold()->position(), image.cold()->size(), loadColdChunks};
  stats.snapshotFunctions = image.compiled_functions();
  attachVm();
  if (image.wasm_memories() != 0) restoreWasmMemories();
  if (options.perfMap || !options.machineCode) applyOptionsToMachineCode();
}

}  // namespace jsnap
