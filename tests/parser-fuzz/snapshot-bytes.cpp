#include "tests/parser-fuzz/snapshot-bytes.h"

#include <cstring>

#include "schema/snapshot_generated.h"
#include "snapshot/checksum.h"
#include "snapshot/file-header.h"

namespace jsnap::fuzz {
namespace {

std::vector<format::Extent> extentsOf(const format::Directory& directory, std::vector<size_t>& places,
                                      const char* file) {
  const format::Image& image = *directory.image();
  std::vector<const format::Extent*> found{image.code(), image.mapped(), image.written()};
  for (const auto* list : {directory.chunks(), image.sparse_parts()}) {
    if (list != nullptr) found.insert(found.end(), list->begin(), list->end());
  }
  std::vector<format::Extent> extents(found.size());
  for (size_t index = 0; index < found.size(); index++) {
    places.push_back(reinterpret_cast<const char*>(found[index]) - file);
    std::memcpy(&extents[index], found[index], sizeof(format::Extent));
  }
  return extents;
}

void repairExtents(std::string& file) {
  std::vector<size_t> places;
  const auto extents = extentsOf(*format::GetDirectory(&file[sizeof(FileHeader)]), places, file.data());
  for (size_t index = 0; index < extents.size(); index++) {
    const format::Extent& old = extents[index];
    if (old.file_offset() > file.size() || old.stored_size() > file.size() - old.file_offset()) continue;
    const format::Extent repaired(old.file_offset(), checksum(&file[old.file_offset()], old.stored_size()),
                                  old.position(), old.size(), old.stored_size());
    std::memcpy(&file[places[index]], &repaired, sizeof repaired);
  }
}

std::string directoryOf(std::string_view parts, uint64_t fileOffset) {
  constexpr uint32_t kChunkSize = 256;
  std::vector<format::Extent> chunks;
  for (uint32_t start = 0; start < parts.size(); start += kChunkSize) {
    const uint32_t size = parts.substr(start, kChunkSize).size();
    chunks.emplace_back(fileOffset + start, 0, start, size, size);
  }
  std::vector<format::Blob> files;
  for (size_t start = 0, end = 0; start <= parts.size(); start = end + 1) {
    end = std::min(parts.find('\0', start), parts.size());
    files.emplace_back(start, end - start);
  }
  const format::Blob manifest = files[0];
  files.erase(files.begin());

  flatbuffers::FlatBufferBuilder builder;
  const format::Extent noExtent;
  const format::Blob noBlob;
  const std::vector<uint8_t> noBytes;
  const std::vector<flatbuffers::Offset<format::VariableGuard>> guards;
  const std::vector<flatbuffers::Offset<flatbuffers::String>> arguments;
  const auto image = format::CreateImageDirect(builder, 0, &noBytes, &noBytes, &noExtent, &noExtent, &noExtent, &noBlob,
                                               &guards, &arguments);
  builder.Finish(format::CreateDirectoryDirect(builder, &chunks, &manifest, &files, &noBlob, image));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

}  // namespace

std::string snapshotOfSources(std::string_view parts) {
  const std::string directory = directoryOf(parts, sizeof(FileHeader) + directoryOf(parts, 0).size());
  const FileHeader header{.directorySize = static_cast<uint32_t>(directory.size())};
  std::string file =
      std::string(reinterpret_cast<const char*>(&header), sizeof header) + directory + std::string(parts);
  repairChecksums(file);
  return file;
}

void repairChecksums(std::string& file) {
  if (file.size() < sizeof(FileHeader)) return;
  auto* header = reinterpret_cast<FileHeader*>(file.data());
  header->fileSize = file.size();
  const size_t end = sizeof(FileHeader) + header->directorySize;
  if (end > file.size()) return;
  flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(header + 1), header->directorySize);
  if (format::VerifyDirectoryBuffer(verifier)) repairExtents(file);
  header->hash = checksum(&file[kHashedHeaderStart], end - kHashedHeaderStart);
}

}  // namespace jsnap::fuzz
