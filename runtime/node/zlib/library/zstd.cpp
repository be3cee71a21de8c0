// zstd's codecs. Its compressor is too large for every executable to hold.
#include <zstd.h>
#include <zstd_errors.h>

#include "runtime/interpreter/native.h"
#include "runtime/node/base/native-state.h"
#include "runtime/node/zlib/codecs.h"
#include "runtime/objects/native-object.h"

namespace jsnap {
namespace {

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

  bool start(ByteSpan dictionary, Value pledgedSize) {
    if (pledgedSize.isNumber()) ZSTD_CCtx_setPledgedSrcSize(state_, static_cast<uint64_t>(pledgedSize.asNumber()));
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
Result<Value> open(Settings... settings) {
  auto codec = std::make_unique<T>();
  if (!codec->start(settings...)) return Value::undefined();
  return NativeObject<Codec>::wrap(std::move(codec), kCodecWeight);
}

}  // namespace

// (whether it encodes, dictionary, pledged size): a codec, as $codecOpen gives.
NATIVE(openZstd, "openZstd", 3, kLooks) {
  return args[0].isTrue() ? open<ZstdEncoder>(bytesIn(args[1]), args[2]) : open<ZstdDecoder>(bytesIn(args[1]));
}

}  // namespace jsnap
