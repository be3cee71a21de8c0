#include "snapshot/executable.h"

#include <elf.h>
#include <zstd.h>

#include <future>
#include <span>

#include "runtime/base/companion-library.h"
#include "runtime/heap/blocks.h"
#include "snapshot/file-header.h"
#include "snapshot/files.h"

namespace jsnap {
namespace {

constexpr size_t kDataBlockSize = 64 << 10;

std::span<Elf64_Phdr> segmentsOf(std::string& elf) {
  const auto* header = reinterpret_cast<Elf64_Ehdr*>(elf.data());
  return {reinterpret_cast<Elf64_Phdr*>(&elf[header->e_phoff]), header->e_phnum};
}

struct LargeData {
  std::string tables;
  std::string base;
};

/// Takes the last segment's bytes out of the file, and leaves empty memory for the tables; see base-data.S.
LargeData cutOutLargeData(std::string& jsrun) {
  Elf64_Phdr* last = nullptr;
  for (Elf64_Phdr& segment : segmentsOf(jsrun)) {
    if (segment.p_type == PT_LOAD) last = &segment;
  }
  CHECK(last != nullptr);
  const std::string bytes = jsrun.substr(last->p_offset, last->p_filesz);
  const size_t baseStart = bytes.find(FileHeader{}.shebang);
  CHECK(baseStart % kPageSize == 0);
  last->p_offset = last->p_filesz = 0;
  last->p_memsz = baseStart;
  last->p_flags |= PF_W;
  return {bytes.substr(0, baseStart), bytes.substr(baseStart)};
}

/// Drops what the system's loader does not read: symbols and section headers.
std::string withoutSymbols(std::string elf) {
  auto* header = reinterpret_cast<Elf64_Ehdr*>(elf.data());
  size_t end = 0;
  for (const Elf64_Phdr& segment : segmentsOf(elf)) {
    end = std::max(end, segment.p_offset + segment.p_filesz);
  }
  header->e_shoff = header->e_shnum = header->e_shstrndx = 0;
  elf.resize(end);
  return elf;
}

std::string compress(std::string_view bytes, int level) {
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  ZSTD_CCtx* context = ZSTD_createCCtx();
  ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level);
  ZSTD_CCtx_setParameter(context, ZSTD_c_minMatch, 3);  // Machine code and tables have many short repeats.
  ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
  const size_t size = ZSTD_compress2(context, packed.data(), packed.size(), bytes.data(), bytes.size());
  CHECK(ZSTD_isError(size) == 0);
  ZSTD_freeCCtx(context);
  packed.resize(size);
  return packed;
}

struct PackedPart {
  Attachments::Part part;
  std::string bytes;
};

PackedPart pack(std::string_view name, std::string_view contents, size_t blockSize) {
  // The higher level takes ten times as long, which is too long for ICU's data.
  const int level = contents.size() < (16 << 20) ? 16 : 9;
  const size_t count = (contents.size() + blockSize - 1) / blockSize;
  PackedPart packed{{.unpackedSize = static_cast<uint32_t>(contents.size()), .blockSize = blockSize},
                    std::string((count + 1) * sizeof(uint32_t), '\0')};
  CHECK(name.copy(packed.part.name, sizeof packed.part.name - 1) == name.size());
  for (size_t index = 0; index <= count; index++) {
    packed.part.size = packed.bytes.size();
    std::memcpy(&packed.bytes[index * sizeof(uint32_t)], &packed.part.size, sizeof(uint32_t));
    if (index < count) packed.bytes += compress(contents.substr(index * blockSize, blockSize), level);
  }
  return packed;
}

PackedPart packFile(const CarriedFile& file, std::string_view base) {
  std::string contents =
      file.name == kAttachedBaseSnapshot ? std::string(base) : readWholeFile(companionPath(file.name));
  if (file.name.ends_with(".so")) contents = withoutSymbols(std::move(contents));
  return pack(file.name, contents, file.isReadInParts ? kDataBlockSize : contents.size());
}

}  // namespace

std::string makeExecutable(std::string jsrun, std::string_view snapshot, const std::vector<CarriedFile>& libraries) {
  const LargeData large = cutOutLargeData(jsrun);
  std::vector<std::future<PackedPart>> parts;
  parts.push_back(std::async(std::launch::async, pack, kAttachedTables, large.tables, kDataBlockSize));
  for (const CarriedFile& library : libraries)
    parts.push_back(std::async(std::launch::async, packFile, library, std::string_view(large.base)));
  std::string file = withoutSymbols(std::move(jsrun));
  const size_t place = file.find(JSNAP_ATTACHMENTS_MARKER);
  CHECK(place != std::string::npos && place == file.rfind(JSNAP_ATTACHMENTS_MARKER));
  Attachments attachments{JSNAP_ATTACHMENTS_MARKER};
  CHECK(parts.size() <= std::size(attachments.parts));
  for (size_t index = 0; index < parts.size(); index++) {
    const PackedPart packed = parts[index].get();
    attachments.parts[index] = packed.part;
    attachments.parts[index].offset = file.size();
    file += packed.bytes;
  }
  attachments.snapshotOffset = alignUp(file.size(), kPageSize);
  std::memcpy(&file[place], &attachments, sizeof attachments);
  file.resize(attachments.snapshotOffset);
  return file.append(snapshot);
}

SnapshotFile openSnapshotOrExecutable(const char* path) {
  if (const auto file = SnapshotFile::tryOpen(path)) return *file;
  const std::string bytes = readWholeFile(path);
  Attachments attachments{};
  const size_t place = bytes.find(JSNAP_ATTACHMENTS_MARKER);
  if (place != std::string::npos) bytes.copy(reinterpret_cast<char*>(&attachments), sizeof attachments, place);
  return SnapshotFile::open(path, attachments.snapshotOffset);
}

}  // namespace jsnap
