#include "runtime/node/zlib/codecs.h"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <vector>

#include "runtime/node/zlib/deflate/deflater.h"

namespace jsnap {
namespace {

constexpr int kGzipWrapper = 16;
constexpr int kEitherWrapper = 32;
constexpr uint8_t kGzipFirstByte = 0x1f;

class Inflater final : public Codec {
 public:
  ~Inflater() override { inflateEnd(&stream_); }

  bool start(CodecMode mode, DeflateSettings settings, ByteSpan dictionary) {
    mode_ = mode;
    dictionary_.assign(dictionary.begin(), dictionary.end());
    int bits = settings.windowBits;
    if (mode == CodecMode::InflateRaw)
      return inflateInit2(&stream_, -bits) == Z_OK && (dictionary.empty() || useDictionary());
    if (mode != CodecMode::Inflate) bits += mode == CodecMode::Gunzip ? kGzipWrapper : kEitherWrapper;
    return inflateInit2(&stream_, bits) == Z_OK;
  }

  std::optional<CodecError> run(int flush, ByteSpan& in, ByteSpan& out) override {
    if (mode_ == CodecMode::Unzip && !in.empty())
      mode_ = in[0] == kGzipFirstByte ? CodecMode::Gunzip : CodecMode::Inflate;
    const auto step = [&] { return advance(flush, in, out); };
    int status = step();
    if (status == Z_NEED_DICT && dictionary_.empty()) return CodecError{"Missing dictionary", status};
    if (status == Z_NEED_DICT && !useDictionary()) return CodecError{"Bad dictionary", status};
    if (status == Z_NEED_DICT) status = step();
    // A gzip file may have further members, and may be padded with zeros.
    while (status == Z_STREAM_END && mode_ == CodecMode::Gunzip && !in.empty() && in[0] != 0) {
      inflateReset(&stream_);
      status = step();
    }
    return errorFor(status, flush);
  }

  bool setParameter(int /*key*/, int /*value*/, ByteSpan& /*out*/) override { return true; }

 private:
  int advance(int flush, ByteSpan& in, ByteSpan& out) {
    stream_.next_in = in.data();
    stream_.avail_in = in.size();
    stream_.next_out = out.data();
    stream_.avail_out = out.size();
    const int status = inflate(&stream_, flush);
    in = in.last(stream_.avail_in);
    out = out.last(stream_.avail_out);
    return status;
  }

  std::optional<CodecError> errorFor(int status, int flush) const {
    if (status == Z_STREAM_END) return std::nullopt;
    if (status != Z_OK && status != Z_BUF_ERROR)
      return CodecError{stream_.msg != nullptr ? stream_.msg : "zlib error", status};
    return flush == Z_FINISH && stream_.avail_out != 0 ? std::optional(kTruncated) : std::nullopt;
  }

  bool useDictionary() { return inflateSetDictionary(&stream_, dictionary_.data(), dictionary_.size()) == Z_OK; }

  z_stream stream_{};
  CodecMode mode_{};
  std::vector<uint8_t> dictionary_;
};

template <class Step>
size_t advanceZstd(ByteSpan& in, ByteSpan& out, Step step) {
  ZSTD_inBuffer input{in.data(), in.size(), 0};
  ZSTD_outBuffer output{out.data(), out.size(), 0};
  const size_t result = step(&output, &input);
  in = in.subspan(input.pos);
  out = out.subspan(output.pos);
  return result;
}

std::optional<CodecError> zstdError(size_t result) {
  if (ZSTD_isError(result) == 0) return std::nullopt;
  return CodecError{ZSTD_getErrorName(result), ZSTD_getErrorCode(result)};
}

class ZstdEncoder final : public Codec {
 public:
  ~ZstdEncoder() override { ZSTD_freeCCtx(state_); }

  bool start(ByteSpan dictionary) {
    return !zstdError(ZSTD_CCtx_loadDictionary(state_, dictionary.data(), dictionary.size()));
  }

  std::optional<CodecError> run(int flush, ByteSpan& in, ByteSpan& out) override {
    // Ending again, because the frame happened to fill the output exactly, would write an empty one.
    if (ended_ && in.empty()) return std::nullopt;
    const size_t result = advanceZstd(in, out, [&](auto... sides) {
      return ZSTD_compressStream2(state_, sides..., static_cast<ZSTD_EndDirective>(flush));
    });
    ended_ = flush == ZSTD_e_end && result == 0;
    return zstdError(result);
  }

  bool setParameter(int key, int value, ByteSpan& /*out*/) override {
    return !zstdError(ZSTD_CCtx_setParameter(state_, static_cast<ZSTD_cParameter>(key), value));
  }

  void pledge(uint64_t inputBytes) override { ZSTD_CCtx_setPledgedSrcSize(state_, inputBytes); }

 private:
  ZSTD_CCtx* state_ = ZSTD_createCCtx();
  bool ended_ = false;
};

class ZstdDecoder final : public Codec {
 public:
  ~ZstdDecoder() override { ZSTD_freeDCtx(state_); }

  bool start(ByteSpan dictionary) {
    return !zstdError(ZSTD_DCtx_loadDictionary(state_, dictionary.data(), dictionary.size()));
  }

  std::optional<CodecError> run(int flush, ByteSpan& in, ByteSpan& out) override {
    while (!out.empty() && !(betweenFrames_ && in.empty())) {
      const size_t result =
          advanceZstd(in, out, [&](auto... sides) { return ZSTD_decompressStream(state_, sides...); });
      if (const auto error = zstdError(result)) return error;
      betweenFrames_ = result == 0;
      if (in.empty()) break;
    }
    return flush == ZSTD_e_end && !betweenFrames_ && !out.empty() ? std::optional(kTruncated) : std::nullopt;
  }

  bool setParameter(int key, int value, ByteSpan& /*out*/) override {
    return !zstdError(ZSTD_DCtx_setParameter(state_, static_cast<ZSTD_dParameter>(key), value));
  }

 private:
  ZSTD_DCtx* state_ = ZSTD_createDCtx();
  bool betweenFrames_ = false;
};

template <class T, class... Settings>
std::unique_ptr<Codec> started(Settings... settings) {
  auto codec = std::make_unique<T>();
  if (!codec->start(settings...)) return nullptr;
  return codec;
}

}  // namespace

std::unique_ptr<Codec> createCodec(CodecMode mode, DeflateSettings settings, ByteSpan dictionary) {
  switch (mode) {
    case CodecMode::Deflate:
    case CodecMode::Gzip:
    case CodecMode::DeflateRaw: return flate::createDeflater(mode, settings, dictionary);
    case CodecMode::ZstdCompress: return started<ZstdEncoder>(dictionary);
    case CodecMode::ZstdDecompress: return started<ZstdDecoder>(dictionary);
    default: return started<Inflater>(mode, settings, dictionary);
  }
}

}  // namespace jsnap
