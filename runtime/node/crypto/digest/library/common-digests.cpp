// MD5, SHA-1 and SHA-2, and their HMACs, by OpenSSL's bare routines. These need no provider, so this library is small
// and has nothing to start. Their state is plain bytes, and lies in the heap: an unfinished hash can be in a snapshot.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/md5.h>
#include <openssl/sha.h>

#include <cstring>

#include "runtime/node/base/native-state.h"
#include "runtime/node/base/system-calls.h"
#include "runtime/node/buffer/encodings.h"

namespace jsnap {
namespace {

union Context {
  MD5_CTX md5;
  SHA_CTX sha1;
  SHA256_CTX sha256;
  SHA512_CTX sha512;
};

struct Algorithm {
  size_t size;
  size_t blockSize;
  void (*start)(Context&);
  void (*update)(Context&, std::span<const uint8_t>);
  void (*finish)(Context&, uint8_t*);
};

#define ALGORITHM(NAME, member, blockSize)                                                                            \
  {NAME##_DIGEST_LENGTH, blockSize, [](Context& context) { NAME##_Init(&context.member); },                           \
   [](Context& context, std::span<const uint8_t> data) { NAME##_Update(&context.member, data.data(), data.size()); }, \
   [](Context& context, uint8_t* out) { NAME##_Final(out, &context.member); }}
#define SHA1_DIGEST_LENGTH SHA_DIGEST_LENGTH

/// In the order of COMMON_DIGESTS in digest/digesters.js.
constexpr Algorithm kAlgorithms[] = {
    ALGORITHM(MD5, md5, MD5_CBLOCK),          ALGORITHM(SHA1, sha1, SHA_CBLOCK),
    ALGORITHM(SHA224, sha256, SHA256_CBLOCK), ALGORITHM(SHA256, sha256, SHA256_CBLOCK),
    ALGORITHM(SHA384, sha512, SHA512_CBLOCK), ALGORITHM(SHA512, sha512, SHA512_CBLOCK),
};

struct State {
  uint32_t index;
  bool isKeyed;
  Context inner;
  Context outer;  // Only an HMAC has room for it.

  const Algorithm& algorithm() const { return kAlgorithms[index]; }

  /// Bytes, or a string in UTF-8.
  void update(Value data) {
    if (!data.isString()) return algorithm().update(inner, bytesIn(data));
    String* text = data.asString();
    if (!text->isWide() && isAscii(text->latin1())) return algorithm().update(inner, text->latin1());
    const std::string utf8 = text->toUtf8();
    algorithm().update(inner, {reinterpret_cast<const uint8_t*>(utf8.data()), utf8.size()});
  }

  /// RFC 2104.
  void setKey(ByteSpan key) {
    uint8_t block[SHA512_CBLOCK] = {};
    if (key.size() > algorithm().blockSize) {
      algorithm().update(inner, key);
      algorithm().finish(inner, block);
    } else {
      std::ranges::copy(key, block);
    }
    for (auto [context, mask] : {std::pair(&inner, 0x36), std::pair(&outer, 0x36 ^ 0x5c)}) {
      for (uint8_t& byte : block) byte ^= mask;
      algorithm().start(*context);
      algorithm().update(*context, {block, algorithm().blockSize});
    }
    explicit_bzero(block, sizeof block);
  }

  /// An ArrayBuffer, or with an encoding a string.
  Result<Value> finish(Value encoding) {
    uint8_t bytes[SHA512_DIGEST_LENGTH];
    const std::span digest(bytes, algorithm().size);
    algorithm().finish(inner, bytes);
    if (isKeyed) {
      algorithm().update(outer, digest);
      algorithm().finish(outer, bytes);
    }
    if (!encoding.isUndefined()) return decodeBytes(digest, static_cast<Encoding>(encoding.asInt32()));
    ArrayBuffer* buffer = TRY(ArrayBuffer::create(digest.size()));
    std::ranges::copy(digest, buffer->bytes().data());
    return buffer;
  }
};

State& stateIn(Value buffer) { return *reinterpret_cast<State*>(buffer.as<ArrayBuffer>()->bytes().data()); }

}  // namespace

// (algorithm, an HMAC's key or undefined).
NATIVE(start, "crypto.start", 2, kPure) {
  const std::optional<ByteSpan> key = bytesOf(args[1]);
  ArrayBuffer* buffer = TRY(ArrayBuffer::create(key ? sizeof(State) : offsetof(State, outer)));
  State& state = stateIn(buffer);
  state.index = intOf(args[0]);
  state.isKeyed = key.has_value();
  state.algorithm().start(state.inner);
  if (key) state.setKey(*key);
  return buffer;
}

NATIVE(update, "crypto.update", 2, kPure) {
  stateIn(args[0]).update(args[1]);
  return Value::undefined();
}

NATIVE(finish, "crypto.finish", 2, kPure) { return stateIn(args[0]).finish(args[1]); }

// (algorithm, data, encoding).
NATIVE(once, "crypto.once", 3, kPure) {
  State state;
  state.index = intOf(args[0]);
  state.isKeyed = false;
  state.algorithm().start(state.inner);
  state.update(args[1]);
  return state.finish(args[2]);
}

}  // namespace jsnap
