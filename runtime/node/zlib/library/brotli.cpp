// Brotli's codecs, whose tables are too large for every executable to hold.
#include <brotli/decode.h>
#include <brotli/encode.h>

#include "runtime/interpreter/native.h"
#include "runtime/node/zlib/codecs.h"
#include "runtime/objects/native-object.h"

namespace jsnap {
namespace {

/// Runs one of Brotli's stream functions, which move a count and a pointer for each side.
template <class Step>
auto advanceBrotli(ByteSpan& in, ByteSpan& out, Step step) {
  size_t inLeft = in.size();
  size_t outLeft = out.size();
  const uint8_t* inNext = in.data();
  uint8_t* outNext = out.data();
  const auto result = step(&inLeft, &inNext, &outLeft, &outNext, nullptr);
  in = in.last(inLeft);
  out = out.last(outLeft);
  return result;
}

class BrotliEncoder final : public Codec {
 public:
  ~BrotliEncoder() override { BrotliEncoderDestroyInstance(state_); }

  std::optional<CodecError> run(int flush, ByteSpan& in, ByteSpan& out) override {
    const auto step = [&](auto... sides) {
      return BrotliEncoderCompressStream(state_, static_cast<BrotliEncoderOperation>(flush), sides...);
    };
    if (advanceBrotli(in, out, step) != BROTLI_FALSE) return std::nullopt;
    return CodecError{"Compression failed", -1, "BROTLI_COMPRESSION_FAILED"};
  }

  bool setParameter(int key, int value, ByteSpan& /*out*/) override {
    return BrotliEncoderSetParameter(state_, static_cast<BrotliEncoderParameter>(key), value) != BROTLI_FALSE;
  }

 private:
  BrotliEncoderState* state_ = BrotliEncoderCreateInstance(nullptr, nullptr, nullptr);
};

/// BrotliDecoderErrorString leaves out the name's prefix before version 1.1.
const char* brotliErrorName(BrotliDecoderErrorCode code) {
#define NAME_CASE(prefix, name, number) \
  case number: return #prefix #name;
  switch (code) { BROTLI_DECODER_ERROR_CODES_LIST(NAME_CASE, ) }
#undef NAME_CASE
  return "_ERROR_UNKNOWN";
}

class BrotliDecoder final : public Codec {
 public:
  ~BrotliDecoder() override { BrotliDecoderDestroyInstance(state_); }

  std::optional<CodecError> run(int flush, ByteSpan& in, ByteSpan& out) override {
    const auto step = [&](auto... sides) { return BrotliDecoderDecompressStream(state_, sides...); };
    const BrotliDecoderResult result = advanceBrotli(in, out, step);
    if (result == BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT && flush == BROTLI_OPERATION_FINISH) return kTruncated;
    if (result != BROTLI_DECODER_RESULT_ERROR) return std::nullopt;
    const BrotliDecoderErrorCode code = BrotliDecoderGetErrorCode(state_);
    return CodecError{"Decompression failed", code, brotliErrorName(code)};
  }

  bool setParameter(int key, int value, ByteSpan& /*out*/) override {
    return BrotliDecoderSetParameter(state_, static_cast<BrotliDecoderParameter>(key), value) != BROTLI_FALSE;
  }

 private:
  BrotliDecoderState* state_ = BrotliDecoderCreateInstance(nullptr, nullptr, nullptr);
};

}  // namespace

// (whether it encodes): a codec, as $codecOpen gives.
NATIVE(openBrotli, "openBrotli", 1, kLooks) {
  if (args[0].isTrue()) return NativeObject<Codec>::wrap(std::make_unique<BrotliEncoder>(), kCodecWeight);
  return NativeObject<Codec>::wrap(std::make_unique<BrotliDecoder>(), kCodecWeight);
}

}  // namespace jsnap
