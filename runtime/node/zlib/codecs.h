// The compressors and decompressors of node:zlib, behind one interface.
#pragma once

#include <zlib.h>

#include <memory>
#include <string>

#include "runtime/builtins/binary/array-buffer.h"

namespace jsnap {

/// The values of zlib.constants.
enum class CodecMode : uint8_t {
  Deflate = 1,
  Inflate,
  Gzip,
  Gunzip,
  DeflateRaw,
  InflateRaw,
  Unzip,
  BrotliDecode,
  BrotliEncode,
  ZstdCompress,
  ZstdDecompress,
};

struct CodecError {
  const char* message;
  int number;
  const char* name = nullptr;  // Where the library has one for the number.
};

inline constexpr CodecError kTruncated{"unexpected end of file", Z_BUF_ERROR};

class Codec {
 public:
  virtual ~Codec() = default;
  /// Works until `in` is used up or `out` is full, and leaves in each what remains.
  virtual std::optional<CodecError> run(int flush, ByteSpan& in, ByteSpan& out) = 0;
  /// False if the library refuses it. For deflate the key is the level and the value the strategy.
  virtual bool setParameter(int key, int value, ByteSpan& out) = 0;
};

/// About what zlib's compressor keeps; the others keep a similar amount or more.
inline constexpr size_t kCodecWeight = 256 << 10;

struct DeflateSettings {
  int windowBits;
  int level;
  int memoryLevel;
  int strategy;
};

/// Null if the library refuses the settings. Brotli's and zstd's are made in library/.
std::unique_ptr<Codec> createCodec(CodecMode mode, DeflateSettings settings, ByteSpan dictionary);

}  // namespace jsnap
