#include "tools/jsrun/attachments.h"

#include <err.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "runtime/base/companion-library.h"
#include "runtime/base/large-table.h"
#include "runtime/base/out-of-memory.h"
#include "snapshot/executable.h"
#include "snapshot/files.h"

extern "C" char baseSnapshotBytes[];

namespace jsnap {

/// Not constant, and visible outside, so that the compiler cannot take it to be empty.
constinit Attachments attachments{JSNAP_ATTACHMENTS_MARKER};

namespace {

using Part = Attachments::Part;

constinit std::mutex unpacking;

const Part* findPart(std::string_view name) {
  const Part* part = std::ranges::find_if(attachments.parts, [&](const Part& each) { return name == each.name; });
  return part != std::end(attachments.parts) ? part : nullptr;
}

[[noreturn]] void failAsDamaged(const Part& part) {
  errx(1, "this executable is damaged (in its %s); build it again", part.name);
}

/// With `unpacking` locked.
std::string readFromExecutable(const Part& part, uint64_t start, uint64_t end) {
  if (start > end || end > part.size) failAsDamaged(part);
  const int executable = open(ownExecutable(), O_RDONLY | O_CLOEXEC);
  std::string bytes(end - start, '\0');
  if (pread(executable, bytes.data(), bytes.size(), static_cast<off_t>(part.offset + start)) < 0)
    err(1, "cannot read %s", ownExecutable());
  close(executable);
  return bytes;
}

/// `whole` has room for all of the part.
void unpackBlock(const Part& part, size_t index, char* whole) {
  uint32_t bounds[2];
  const size_t place = index * sizeof(uint32_t);
  readFromExecutable(part, place, place + sizeof bounds).copy(reinterpret_cast<char*>(bounds), sizeof bounds);
  const std::string frame = readFromExecutable(part, bounds[0], bounds[1]);
  const size_t start = index * part.blockSize;
  const size_t size = std::min<size_t>(part.blockSize, part.unpackedSize - start);
  if (ZSTD_decompress(whole + start, size, frame.data(), frame.size()) != size) failAsDamaged(part);
}

CompanionData unpackOnDemand(const Part* part, char* whole) {
  auto unpacked = std::make_shared<std::vector<bool>>(part->unpackedSize / part->blockSize + 1);
  return {{whole, part->unpackedSize}, [=](std::string_view wanted) {
            const std::scoped_lock lock(unpacking);
            const size_t start = wanted.data() - whole;
            for (size_t index = start / part->blockSize; index * part->blockSize < start + wanted.size(); index++) {
              if (!(*unpacked)[index]) unpackBlock(*part, index, whole);
              (*unpacked)[index] = true;
            }
          }};
}

CompanionData openAttachedData(std::string_view name) {
  const Part* part = findPart(name);
  if (part == nullptr) return {};
  void* whole = mmap(nullptr, part->unpackedSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (whole == MAP_FAILED) failForLackOfMemory();
  return unpackOnDemand(part, static_cast<char*>(whole));
}

/// The tables end where the base snapshot would start.
void unpackTable(std::string_view bytes) {
  const Part* part = findPart(kAttachedTables);
  static const auto* tables = new CompanionData(unpackOnDemand(part, baseSnapshotBytes - part->unpackedSize));
  tables->load(bytes);
}

}  // namespace

size_t attachedSnapshotOffset() { return attachments.snapshotOffset; }

int unpackAttachment(std::string_view name) {
  static constinit std::optional<int> descriptors[std::size(attachments.parts)];
  const Part* part = findPart(name);
  if (part == nullptr) return -1;
  const std::scoped_lock lock(unpacking);
  std::optional<int>& descriptor = descriptors[part - attachments.parts];
  if (descriptor) return *descriptor;
  const auto bytes = std::make_unique_for_overwrite<char[]>(part->unpackedSize);
  for (size_t index = 0; index * part->blockSize < part->unpackedSize; index++) unpackBlock(*part, index, bytes.get());
  descriptor = createMemoryFile({bytes.get(), part->unpackedSize});
  fcntl(*descriptor, F_SETFD, FD_CLOEXEC);
  return *descriptor;
}

void useAttachments() {
  extractCompanionLibrary = unpackAttachment;
  extractCompanionData = openAttachedData;
  unpackLargeTable = unpackTable;
  if (std::getenv("JSNAP_NOTICES") != nullptr) printNotices();
}

void printNotices() {
  const CompanionData notices = openCompanionData(kNoticesFile);
  if (notices.bytes.empty()) err(1, "cannot read %s", companionPath(kNoticesFile).c_str());
  notices.load(notices.bytes);
  writeAll(STDOUT_FILENO, notices.bytes, "the notices");
  _exit(0);
}

}  // namespace jsnap
