#include "snapshot/writer.h"

#include <err.h>
#include <zstd.h>

#include <atomic>
#include <thread>
#include <unordered_map>

#include "runtime/heap/blocks.h"
#include "runtime/objects/layout.h"
#include "schema/snapshot_generated.h"
#include "snapshot/checksum.h"
#include "snapshot/file-header.h"
#include "snapshot/files.h"

namespace jsnap {
namespace {

// An untrained function waits for its chunk, so those are small.
constexpr uint32_t kCodeChunkSize = 4 << 10;
constexpr int kCompressionLevel = 6;

struct Piece {
  uint32_t position;
  std::string_view bytes;
  bool compress;
  std::string packed;  // Empty if it is stored as it is.
  uint64_t fileOffset = 0;

  std::string_view stored() const { return packed.empty() ? bytes : packed; }
  format::Extent extent() const {
    return {fileOffset, checksum(stored().data(), stored().size()), position, static_cast<uint32_t>(bytes.size()),
            static_cast<uint32_t>(stored().size())};
  }
};

std::string_view bytesOf(CageRange range) { return {atOffset<char>(range.start), range.size()}; }

void compressPieces(std::vector<Piece>& pieces) {
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    ZSTD_CCtx* context = ZSTD_createCCtx();
    std::string buffer;
    for (size_t index = next++; index < pieces.size(); index = next++) {
      Piece& piece = pieces[index];
      if (!piece.compress) continue;
      buffer.resize(ZSTD_compressBound(piece.bytes.size()));
      const size_t size = ZSTD_compressCCtx(context, buffer.data(), buffer.size(), piece.bytes.data(),
                                            piece.bytes.size(), kCompressionLevel);
      CHECK(ZSTD_isError(size) == 0);
      if (size < piece.bytes.size()) piece.packed.assign(buffer, 0, size);
    }
    ZSTD_freeCCtx(context);
  };
  std::vector<std::jthread> workers;
  for (unsigned core = 1; core < std::thread::hardware_concurrency(); core++) workers.emplace_back(work);
  work();
}

/// Gives positions to what is not in the heap. A source text that the heap holds too is stored once.
class BlobStore {
 public:
  BlobStore(CageRange coldCells, uint32_t start) : start_(start) {
    for (uint32_t offset = coldCells.start; offset < coldCells.end;) {
      auto* bytes = atOffset<Bytes>(offset);
      inHeap_.emplace(std::string_view(bytes->data<char>(), bytes->length), offsetOf(bytes->data()));
      offset += alignCell(cellSize(bytes));
    }
  }

  format::Blob add(std::string_view bytes) {
    const auto size = static_cast<uint32_t>(bytes.size());
    if (const auto found = inHeap_.find(bytes); found != inHeap_.end()) return {found->second, size};
    added_ += bytes;
    if (added_.size() >= UINT32_MAX - start_) errx(1, "the program is too large for a snapshot");
    return {static_cast<uint32_t>(start_ + added_.size() - size), size};
  }
  uint32_t start() const { return start_; }
  std::string_view added() const { return added_; }

 private:
  uint32_t start_;
  std::unordered_map<std::string_view, uint32_t> inHeap_;
  std::string added_;
};

class Writer {
 public:
  explicit Writer(const SnapshotContents& contents)
      : contents_(contents), blobs_(contents.layout.coldText, contents.layout.coldCode.end) {}

  std::string write() {
    manifest_ = blobs_.add(contents_.program->manifest);
    for (const std::string& file : contents_.program->files) files_.push_back(blobs_.add(file));
    report_ = blobs_.add(contents_.report);
    cutIntoPieces();
    firstSparsePart_ = pieces_.size();
    for (const CageRange part : findNonZeroParts(contents_.layout.sparse)) {
      pieces_.push_back({part.start, bytesOf(part), contents_.compression == Compression::All});
    }
    compressPieces(pieces_);

    // Extents are structs, so the size of the directory does not depend on where they are.
    size_t end = sizeof(FileHeader) + buildDirectory().size();
    for (size_t index = 0; index < pieces_.size(); index++) {
      Piece& piece = pieces_[index];
      // What is mapped has its pages to itself.
      if (index >= kCode && index <= kFirstChunk) end = alignUp(end, kPageSize);
      // Where the two kinds of piece coincide, a fault maps one and not two.
      if (index == kMapped && piece.packed.empty() && !contents_.isForExecutable)
        end += (piece.position - end) % kCachedPieceSize;
      piece.fileOffset = end;
      end += piece.stored().size();
    }
    end = alignUp(end, kPageSize);
    if (!contents_.startImage.empty()) startImageOffset_ = end = alignUp(end, kCachedPieceSize);
    const std::string directory = buildDirectory();
    FileHeader header{.directorySize = static_cast<uint32_t>(directory.size()),
                      .fileSize = end + contents_.startImage.size()};
    std::string file(header.fileSize, '\0');
    std::memcpy(file.data(), &header, sizeof header);
    directory.copy(&file[sizeof header], directory.size());
    header.hash = checksum(&file[kHashedHeaderStart], sizeof header + directory.size() - kHashedHeaderStart);
    std::memcpy(file.data(), &header, sizeof header);
    for (const Piece& piece : pieces_) piece.stored().copy(&file[piece.fileOffset], piece.stored().size());
    contents_.startImage.copy(&file[end], contents_.startImage.size());
    return file;
  }

 private:
  enum : uint8_t { kWritten, kCode, kMapped, kFirstChunk };

  void cutIntoPieces() {
    const HeapLayout& layout = contents_.layout;
    const bool mapsColdCode = contents_.compression == Compression::OnlyText;
    const CageRange mapped{mapsColdCode ? layout.coldCode.start : layout.mapped.start, layout.mapped.end};
    for (const CageRange range : {layout.written, CageRange{cage::kCode, cage::kCode + vm().saved.codeSize}, mapped}) {
      pieces_.push_back({range.start, bytesOf(range), contents_.compression == Compression::All});
    }
    cold_ = {layout.coldText.start, mapped.start - layout.coldText.start};
    addTextChunks(layout.coldText.start, bytesOf(layout.coldText));
    CageRange chunk{layout.coldCode.start, layout.coldCode.start};
    for (size_t next = 1; !mapsColdCode && next <= layout.bundleStarts.size(); next++) {
      chunk.end = next < layout.bundleStarts.size() ? layout.bundleStarts[next] : layout.coldCode.end;
      if (chunk.size() < kCodeChunkSize && chunk.end != layout.coldCode.end) continue;
      addChunk(chunk.start, bytesOf(chunk));
      chunk.start = chunk.end;
    }
    addTextChunks(blobs_.start(), blobs_.added());
  }

  void addChunk(uint32_t position, std::string_view bytes) {
    pieces_.push_back({position, bytes, contents_.compression != Compression::None});
  }

  void addTextChunks(uint32_t position, std::string_view bytes) {
    for (uint32_t done = 0; done < bytes.size(); done += kTextChunkSize)
      addChunk(position + done, bytes.substr(done, kTextChunkSize));
  }

  std::vector<format::Extent> extentsOf(size_t first, size_t end) const {
    std::vector<format::Extent> extents;
    for (size_t index = first; index < end; index++) extents.push_back(pieces_[index].extent());
    return extents;
  }

  flatbuffers::Offset<format::Image> buildImage(flatbuffers::FlatBufferBuilder& builder) const {
    std::vector<flatbuffers::Offset<format::VariableGuard>> guards;
    for (const auto& [name, value] : contents_.guards.variables) {
      guards.push_back(format::CreateVariableGuardDirect(builder, name.c_str(), value ? value->c_str() : nullptr));
    }
    const auto variables = builder.CreateVector(guards);
    const auto& absent = contents_.guards.absentArguments;
    const auto arguments = builder.CreateVectorOfStrings(std::vector<std::string>(absent.begin(), absent.end()));
    const auto rootBytes = builder.CreateVector(reinterpret_cast<const uint8_t*>(&roots()), sizeof(Roots));
    const auto saved = builder.CreateVector(reinterpret_cast<const uint8_t*>(&vm().saved), sizeof(SavedState));
    const auto sparseParts = builder.CreateVectorOfStructs(extentsOf(firstSparsePart_, pieces_.size()));
    const auto& used = contents_.guards.usedEntries;
    const auto usedEntries = builder.CreateVector(std::vector<uint32_t>(used.begin(), used.end()));
    std::vector<flatbuffers::Offset<format::MissingModule>> missing;
    for (const auto& [importer, specifier] : contents_.guards.missingModules)
      missing.push_back(format::CreateMissingModuleDirect(builder, importer.c_str(), specifier.c_str()));
    const auto missingModules = builder.CreateVector(missing);
    const format::Extent code = pieces_[kCode].extent();
    const format::Extent mapped = pieces_[kMapped].extent();
    const format::Extent written = pieces_[kWritten].extent();
    return format::CreateImage(builder, contents_.buildId, rootBytes, saved, &code, &mapped, &written, &cold_,
                               variables, arguments, contents_.compiledFunctions, sparseParts,
                               contents_.layout.sparse.end, usedEntries, missingModules, contents_.wasmMemories,
                               contents_.guards.nonTerminals, contents_.expectedHeapBytes);
  }

  std::string buildDirectory() const {
    flatbuffers::FlatBufferBuilder builder;
    const auto chunks = builder.CreateVectorOfStructs(extentsOf(kFirstChunk, firstSparsePart_));
    const auto files = builder.CreateVectorOfStructs(files_);
    const auto image = buildImage(builder);
    const format::TreeT& recorded = contents_.program->tree;
    const auto tree = recorded.entries.empty() ? 0 : format::Tree::Pack(builder, &recorded);
    // So that the directory's size does not depend on the offset.
    builder.ForceDefaults(true);
    builder.Finish(
        format::CreateDirectory(builder, chunks, &manifest_, files, &report_, image, tree, startImageOffset_));
    return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
  }

  const SnapshotContents& contents_;
  BlobStore blobs_;
  std::vector<Piece> pieces_;
  size_t firstSparsePart_ = 0;
  uint64_t startImageOffset_ = 0;
  std::vector<format::Blob> files_;
  format::Blob manifest_;
  format::Blob report_;
  format::Blob cold_;
};

}  // namespace

std::string serializeSnapshot(const SnapshotContents& contents) { return Writer(contents).write(); }

}  // namespace jsnap
