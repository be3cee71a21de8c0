#include "snapshot/snapshot-file.h"

#include <err.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>

#include "runtime/heap/blocks.h"
#include "snapshot/checksum.h"
#include "snapshot/file-header.h"
#include "snapshot/stamps.h"
#include "snapshot/tree.h"

namespace jsnap {

std::optional<SnapshotFile> SnapshotFile::tryOpen(const char* path, size_t start) {
  // Opening a pipe only to look at it would lose what its writer sends.
  struct stat status{};
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  const int descriptor = ::open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return std::nullopt;
  // The path may have been given to a new snapshot in between.
  CHECK(fstat(descriptor, &status) == 0);
  const size_t size = status.st_size - std::min<size_t>(start, status.st_size);
  if (size >= offsetof(FileHeader, hash)) {
    void* mapping = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, static_cast<off_t>(start));
    if (mapping == MAP_FAILED) err(1, "cannot map %s", path);
    madvise(mapping, size, MADV_NOHUGEPAGE);  // A run reads a few small chunks, far apart.
    if (auto file = tryView(path, {static_cast<const char*>(mapping), size})) {
      file->start_ = start;
      file->descriptor_ = descriptor;
      return file;
    }
    munmap(mapping, size);
  }
  close(descriptor);
  return std::nullopt;
}

std::optional<SnapshotFile> SnapshotFile::tryView(const char* name, std::string_view bytes) {
  if (bytes.size() < offsetof(FileHeader, hash) ||
      std::memcmp(&bytes[offsetof(FileHeader, magic)], FileHeader{}.magic, sizeof FileHeader::magic) != 0) {
    return std::nullopt;
  }
  SnapshotFile file;
  file.path_ = name;
  file.bytes_ = bytes.data();
  file.size_ = bytes.size();
  file.checkHeader();
  return file;
}

SnapshotFile SnapshotFile::open(const char* path, size_t start) {
  if (const auto file = tryOpen(path, start)) return *file;
  if (access(path, R_OK) != 0) err(1, "cannot read %s", path);
  errx(1, "%s is not a snapshot, or its start is damaged", path);
}

SnapshotFile SnapshotFile::linkedIn(const char* bytes) {
  SnapshotFile file;
  file.bytes_ = bytes;
  file.size_ = reinterpret_cast<const FileHeader*>(bytes)->fileSize;
  file.directory_ = format::GetDirectory(bytes + sizeof(FileHeader));
  return file;
}

void SnapshotFile::reportDamage(const char* what) const {
  warnx("%s is damaged (%s); build it again", path_, what);
  _exit(1);
}

void SnapshotFile::checkHeader() {
  const auto* header = reinterpret_cast<const FileHeader*>(bytes_);
  if (size_ < sizeof(FileHeader) || size_ < header->fileSize) reportDamage("it is truncated");
  const size_t end = sizeof(FileHeader) + header->directorySize;
  if (end > size_ || checksum(bytes_ + kHashedHeaderStart, end - kHashedHeaderStart) != header->hash) {
    reportDamage("wrong checksum in its directory");
  }
  if (header->version > FileHeader::kVersion) {
    errx(1, "%s has format version %u, and needs a newer jsrun", path_, header->version);
  }
  flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(header + 1), header->directorySize);
  if (!format::VerifyDirectoryBuffer(verifier)) reportDamage("its directory is malformed");
  directory_ = format::GetDirectory(header + 1);
  if (directory_->tree() != nullptr && !isWellFormed(*directory_->tree(), directory_->files()->size()))
    reportDamage("its list of files is malformed");
  // The verifier knows only of a list's own alignment, not of its elements'.
  for (const auto* list : {directory_->chunks(), image().sparse_parts()}) {
    if (list != nullptr && list->size() != 0 &&
        reinterpret_cast<uintptr_t>(list->Data()) % alignof(format::Extent) != 0)
      reportDamage("its directory is malformed");
  }
}

format::ReportT SnapshotFile::report() const {
  const std::string bytes = read(*directory_->report());
  flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  format::ReportT report;
  if (!verifier.VerifyBuffer<format::Report>()) reportDamage("its report is malformed");
  flatbuffers::GetRoot<format::Report>(bytes.data())->UnPackTo(&report);
  if (report.file_paths.size() != directory_->files()->size()) reportDamage("its report is malformed");
  return report;
}

std::optional<SnapshotFile> SnapshotFile::startImage() const {
  const uint64_t offset = directory_->start_image();
  if (offset == 0) return std::nullopt;
  std::optional<SnapshotFile> inner;
  if (offset < size_ && offset % kPageSize == 0) inner = tryView(path_, {bytes_ + offset, size_ - offset});
  if (!inner) reportDamage("its second image is missing");
  inner->start_ = start_ + offset;
  inner->descriptor_ = descriptor_;
  inner->isTrusted_ = isTrusted_;
  return inner;
}

uint64_t SnapshotFile::identity() const { return reinterpret_cast<const FileHeader*>(bytes_)->hash; }

const char* SnapshotFile::find(const format::Extent& extent) const {
  if (extent.file_offset() > size_ || extent.stored_size() > size_ - extent.file_offset())
    reportDamage("a section lies outside it");
  return bytes_ + extent.file_offset();
}

void SnapshotFile::check(const format::Extent& extent, const void* stored) const {
  if (isStartChecked_ && std::ranges::count(startParts(), &extent) != 0) return;
  if (path_ != nullptr && !isTrusted_ && checksum(stored, extent.stored_size()) != extent.hash()) {
    reportDamage("wrong checksum in a section");
  }
}

void SnapshotFile::checkStartOnce(const std::string& realPath) {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  struct stat status{};
  if (isTrusted_ || fstat(descriptor_, &status) != 0) return;
  // The path alone names the stamps of its sources.
  Stamps stamps(realPath + "/", 1);
  if (!stamps.match(0, status, identity())) {
    if (!stamps.canRecord(status, now)) return;
    for (const format::Extent* part : startParts()) check(*part, find(*part));
    stamps.record(0, status, identity(), 1);
    stamps.save();
  }
  isStartChecked_ = true;
}

void SnapshotFile::checkEverything() const {
  if (const auto inner = startImage()) inner->checkEverything();
  for (const format::Extent* part : startParts()) check(*part, find(*part));
  for (const auto* list : {directory_->chunks(), image().sparse_parts()}) {
    if (list == nullptr) continue;
    for (const format::Extent* part : *list) check(*part, find(*part));
  }
}

void SnapshotFile::read(const format::Extent& extent, void* destination) const {
  const char* stored = find(extent);
  check(extent, stored);
  if (extent.stored_size() == extent.size()) {
    std::memcpy(destination, stored, extent.size());
    return;
  }
  constinit thread_local ZSTD_DCtx* context = nullptr;
  if (context == nullptr) context = ZSTD_createDCtx();
  if (ZSTD_decompressDCtx(context, destination, extent.size(), stored, extent.stored_size()) != extent.size()) {
    reportDamage("a section cannot be unpacked");
  }
}

void SnapshotFile::copy(const format::Extent& extent, void* destination) const {
  const auto offset = static_cast<off_t>(start_ + extent.file_offset());
  if (extent.stored_size() != extent.size() || descriptor_ < 0 ||
      pread(descriptor_, destination, extent.size(), offset) != extent.size())
    return read(extent, destination);
  check(extent, destination);
}

std::pair<uint32_t, uint32_t> SnapshotFile::chunksOf(uint32_t position, uint32_t size) const {
  const auto* first = reinterpret_cast<const format::Extent*>(directory_->chunks()->Data());
  const auto* end = first + directory_->chunks()->size();
  const auto* low = std::partition_point(
      first, end, [&](const format::Extent& chunk) { return chunk.position() + chunk.size() <= position; });
  const auto* high = low;
  while (high != end && high->position() < position + size) high++;
  return {low - first, high - first};
}

std::string SnapshotFile::read(const format::Blob& blob) const {
  if (blob.size() == 0) return {};
  const auto [first, end] = chunksOf(blob.position(), blob.size());
  if (first == end) reportDamage("a part is missing");
  const uint32_t start = directory_->chunks()->Get(first)->position();
  std::string bytes;
  for (uint32_t index = first; index != end; index++) {
    const format::Extent& chunk = *directory_->chunks()->Get(index);
    if (chunk.position() != start + bytes.size() || chunk.size() > kTextChunkSize) reportDamage("a part is missing");
    bytes.resize(bytes.size() + chunk.size());
    read(chunk, &bytes[bytes.size() - chunk.size()]);
  }
  if (blob.position() < start || uint64_t{blob.position()} + blob.size() > start + bytes.size())
    reportDamage("a part is missing");
  return bytes.substr(blob.position() - start, blob.size());
}

void SnapshotFile::map(const format::Extent& extent, void* destination, int protection) const {
  if (extent.size() == 0) return;
  const size_t size = alignUp<size_t>(extent.size(), kPageSize);
  const char* stored = find(extent);
  const auto fill = [&] {
    CHECK(commitPages(destination, size));
    read(extent, destination);
  };
  if (extent.stored_size() != extent.size()) {
    fill();
  } else if (path_ == nullptr) {
    // The executable's own pages need no descriptor. They stay where they are too, for workers; Linux 5.13 can do that.
    constexpr int kFlags = MREMAP_MAYMOVE | MREMAP_FIXED | MREMAP_DONTUNMAP;
    if (mremap(const_cast<char*>(stored), size, size, kFlags, destination) != destination) fill();
  } else if (mmap(destination, size, protection, MAP_PRIVATE | MAP_FIXED, descriptor_,
                  static_cast<off_t>(start_ + extent.file_offset())) == destination) {
    if (isTrusted_ || isStartChecked_) return;
    madvise(destination, size, MADV_POPULATE_READ);  // One call in place of a fault for each 64 KiB.
    return check(extent, destination);
  } else {
    // A file system mounted noexec refuses to map code.
    fill();
  }
  CHECK(mprotect(destination, size, protection) == 0);
}

void SnapshotFile::closeDescriptor() {
  if (descriptor_ >= 0) close(descriptor_);
  descriptor_ = -1;
}

}  // namespace jsnap
