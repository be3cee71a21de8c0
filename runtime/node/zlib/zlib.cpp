// The natives of node:zlib.
#include <zlib.h>

#include <array>

#include "runtime/node/base/native-state.h"
#include "runtime/node/loop/loop.h"
#include "runtime/node/zlib/codecs.h"
#include "runtime/objects/native-object.h"

namespace jsnap {
namespace {

Codec* codecOf(Value owner) { return NativeObject<Codec>::of(owner); }

/// Adds any error's message, number and name.
Array* withError(Array* report, const std::optional<CodecError>& error) {
  if (!error) return report;
  appendElement(report, String::fromUtf8(error->message));
  appendElement(report, Value::int32(error->number));
  if (error->name != nullptr) appendElement(report, String::fromUtf8(error->name));
  return report;
}

struct Pumped {
  std::unique_ptr<uint8_t, decltype(&free)> output{nullptr, free};
  size_t size = 0;
  size_t inputLeft = 0;
  std::optional<CodecError> error;
};

/// Until the codec has nothing more to give, or has given `limit` bytes.
Pumped pump(Codec* codec, int flush, ByteSpan in, size_t limit) {
  constexpr size_t kFirstRoom = 16 << 10;
  constexpr size_t kRoomForHeaders = 256;
  Pumped pumped;
  size_t capacity = 0;
  while (pumped.size == capacity && capacity < limit && !pumped.error) {
    capacity = std::min(std::max({kFirstRoom, 2 * capacity, in.size() + kRoomForHeaders}), limit);
    auto* grown = static_cast<uint8_t*>(realloc(pumped.output.get(), capacity));
    if (grown == nullptr) return {.error = CodecError{"insufficient memory", Z_MEM_ERROR}};
    static_cast<void>(pumped.output.release());
    pumped.output.reset(grown);
    ByteSpan out(grown + pumped.size, capacity - pumped.size);
    pumped.error = codec->run(flush, in, out);
    pumped.size = capacity - out.size();
  }
  pumped.inputLeft = in.size();
  return pumped;
}

/// The table of CRC-32C, whose reflected polynomial is 0x82f63b78.
constexpr auto kCastagnoli = [] {
  std::array<uint32_t, 256> table{};
  for (uint32_t byte = 0; byte < table.size(); byte++) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; bit++) table[byte] = (table[byte] >> 1) ^ ((table[byte] & 1) * 0x82f63b78);
  }
  return table;
}();

}  // namespace

// (mode, windowBits, level, memLevel, strategy, dictionary)
NATIVE(codecOpen, "$codecOpen", 6, kLooks) {
  const DeflateSettings settings{intOf(args[1]), intOf(args[2]), intOf(args[3]), intOf(args[4])};
  std::unique_ptr<Codec> codec = createCodec(static_cast<CodecMode>(intOf(args[0])), settings, bytesIn(args[5]));
  if (codec == nullptr) return Value::undefined();
  return NativeObject<Codec>::wrap(std::move(codec), kCodecWeight);
}

NATIVE(codecClose, "$codecClose", 1, kLooks) {
  NativeObject<Codec>::take(args[0]);
  return Value::undefined();
}

// (codec, key, value, out): how much of `out` is unused, or -1 if the parameter is refused.
NATIVE(codecSet, "$codecSet", 4, kLooks) {
  ByteSpan out = bytesIn(args[3]);
  if (!codecOf(args[0])->setParameter(intOf(args[1]), intOf(args[2]), out)) return Value::int32(-1);
  return Value::number(out.size());
}

// (codec, flush, in, out): how much of `out` and of `in` is left, and any error.
NATIVE(codecRun, "$codecRun", 4, kLooks) {
  ByteSpan in = bytesIn(args[2]);
  ByteSpan out = bytesIn(args[3]);
  const auto error = codecOf(args[0])->run(intOf(args[1]), in, out);
  return withError(arrayOf({Value::number(out.size()), Value::number(in.size())}), error);
}

// (codec, flush, in, limit, request): the output, how much of `in` is left, and any error.
NATIVE(codecPump, "$codecPump", 5, kLooks) {
  const auto run = [codec = codecOf(args[0]), flush = intOf(args[1]), in = bytesIn(args[2]), limit = int64Of(args[3])] {
    return pump(codec, flush, in, limit);
  };
  return perform(args[4], run, [](const Pumped& pumped) -> Result<Value> {
    ArrayBuffer* output = TRY(ArrayBuffer::create(pumped.size));
    std::copy_n(pumped.output.get(), pumped.size, output->bytes().data());
    return withError(arrayOf({output, Value::number(pumped.inputLeft)}), pumped.error);
  });
}

// (bytes, the checksum so far)
NATIVE(checksum, "$crc32", 2, kPure) {
  const ByteSpan bytes = bytesIn(args[0]);
  return Value::number(crc32_z(static_cast<uint32_t>(intOf(args[1])), bytes.data(), bytes.size()));
}

NATIVE(castagnoliChecksum, "$crc32c", 2, kPure) {
  auto sum = ~static_cast<uint32_t>(intOf(args[1]));
  for (const uint8_t byte : bytesIn(args[0])) sum = kCastagnoli[(sum ^ byte) & 0xff] ^ (sum >> 8);
  return Value::number(~sum);
}

}  // namespace jsnap
