// Reads all that jsrun reads of a snapshot before it runs anything, and installs its sources as for an old one.
#include <memory>

#include "snapshot/embedded-program.h"
#include "snapshot/loader.h"
#include "tests/parser-fuzz/snapshot-bytes.h"
#include "tests/parser-fuzz/targets.h"

namespace jsnap::fuzz {
namespace {

struct Refusal {};

void readImage(const SnapshotFile& file) {
  constexpr uint32_t kLargestRead = 1 << 20;
  const char* arguments[] = {"--help"};
  const format::Image& image = file.image();
  whyImageIsUnusable(file, image.build_id(), arguments);
  for (const format::Extent* part : {image.code(), image.mapped(), image.written()}) {
    if (part->size() <= kLargestRead) file.read(*part, std::make_unique_for_overwrite<char[]>(part->size()).get());
  }
}

}  // namespace

// The linker puts these in place of the calls by which the loader refuses a file and ends the process.
extern "C" [[noreturn]] void __wrap_errx(int /*status*/, const char* /*format*/, ...) { throw Refusal{}; }
extern "C" [[noreturn]] void __wrap_warnx(const char* /*format*/, ...) { throw Refusal{}; }

bool snapshot(std::string_view input) {
  std::string made(input);
  if (input.starts_with('{')) made = snapshotOfSources(input);
  if (input.starts_with('#')) repairChecksums(made);
  // With nothing after the last byte, for AddressSanitizer.
  const std::vector<char> bytes(made.begin(), made.end());
  try {
    const std::optional<SnapshotFile> file = SnapshotFile::tryView("input", {bytes.data(), bytes.size()});
    if (!file) return false;
    readImage(*file);
    installProgram(readEmbeddedProgram(*file));
    file->read(*file->directory().report());
    file->checkEverything();
    return true;
  } catch (Refusal) {
    return false;
  }
}

}  // namespace jsnap::fuzz
