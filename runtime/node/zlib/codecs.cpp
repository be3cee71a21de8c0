#include "runtime/node/zlib/codecs.h"

#include <zlib.h>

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

}  // namespace

std::unique_ptr<Codec> createCodec(CodecMode mode, DeflateSettings settings, ByteSpan dictionary) {
  if (mode == CodecMode::Deflate || mode == CodecMode::Gzip || mode == CodecMode::DeflateRaw)
    return flate::createDeflater(mode, settings, dictionary);
  auto inflater = std::make_unique<Inflater>();
  return inflater->start(mode, settings, dictionary) ? std::move(inflater) : nullptr;
}

}  // namespace jsnap
