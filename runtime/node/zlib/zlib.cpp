// The natives of node:zlib.
#include <zlib.h>

#include "runtime/interpreter/native.h"
#include "runtime/node/base/native-state.h"
#include "runtime/node/zlib/codecs.h"
#include "runtime/objects/array.h"
#include "runtime/objects/conversions.h"

namespace jsnap {
namespace {

int integerOf(Value number) { return doubleToInt32(number.asNumber()); }

}  // namespace

// (mode, windowBits, level, memLevel, strategy, dictionary). A codec is native state, which no snapshot can hold.
NATIVE(codecOpen, "$codecOpen", 6, kLooks) {
  const DeflateSettings settings{integerOf(args[1]), integerOf(args[2]), integerOf(args[3]), integerOf(args[4])};
  std::unique_ptr<Codec> codec = createCodec(static_cast<CodecMode>(integerOf(args[0])), settings, bytesIn(args[5]));
  return codec != nullptr ? handleOf(codec.release()) : Value::undefined();
}

NATIVE(codecClose, "$codecClose", 1, kLooks) {
  delete stateOf<Codec>(args[0]);
  return Value::undefined();
}

// (handle, key, value, out): how much of `out` is unused, or -1 if the parameter is refused.
NATIVE(codecSet, "$codecSet", 4, kLooks) {
  ByteSpan out = bytesIn(args[3]);
  if (!stateOf<Codec>(args[0])->setParameter(integerOf(args[1]), integerOf(args[2]), out)) return Value::int32(-1);
  return Value::number(out.size());
}

// (handle, flush, in, out): how much of `out` and of `in` is left, then any error's message, number and name.
NATIVE(codecRun, "$codecRun", 4, kLooks) {
  ByteSpan in = bytesIn(args[2]);
  ByteSpan out = bytesIn(args[3]);
  const auto error = stateOf<Codec>(args[0])->run(integerOf(args[1]), in, out);
  Array* report = Array::create(2);
  appendElement(report, Value::number(out.size()));
  appendElement(report, Value::number(in.size()));
  if (!error) return report;
  appendElement(report, String::fromUtf8(error->message));
  appendElement(report, Value::int32(error->number));
  if (error->name != nullptr) appendElement(report, String::fromUtf8(error->name));
  return report;
}

// (bytes, the checksum so far).
NATIVE(checksum, "$crc32", 2, kPure) {
  const ByteSpan bytes = bytesIn(args[0]);
  return Value::number(crc32_z(static_cast<uint32_t>(integerOf(args[1])), bytes.data(), bytes.size()));
}

}  // namespace jsnap
