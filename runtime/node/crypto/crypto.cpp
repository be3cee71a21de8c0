// The natives of node:crypto: digests and key derivation by OpenSSL, and randomness from the kernel.
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <sys/random.h>

#include <cerrno>

#include "runtime/builtins/binary/array-buffer.h"
#include "runtime/interpreter/native.h"
#include "runtime/node/base/native-state.h"
#include "runtime/objects/array.h"

#define OPENSSL(function) LIBRARY_FUNCTION("libcrypto.so.3", function)

namespace jsnap {
namespace {

/// The machine's configuration file is not read, so results depend on nothing outside.
void startOpenSsl() { OPENSSL(OPENSSL_init_crypto)(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, nullptr); }

/// Null if there is none that can be used. The last one found is kept, since a search takes a microsecond.
const EVP_MD* findDigest(Value nameValue) {
  static auto* lastName = new std::string;
  static EVP_MD* last = nullptr;
  std::string name = nameValue.asString()->toUtf8();
  if (name == *lastName) return last;
  startOpenSsl();
  const EVP_MD* aliased = OPENSSL(EVP_get_digestbyname)(name.c_str());
  OPENSSL(EVP_MD_free)(last);
  last =
      OPENSSL(EVP_MD_fetch)(nullptr, aliased != nullptr ? OPENSSL(EVP_MD_get0_name)(aliased) : name.c_str(), nullptr);
  *lastName = std::move(name);
  return last;
}

bool isExtendable(const EVP_MD* digest) { return (OPENSSL(EVP_MD_get_flags)(digest) & EVP_MD_FLAG_XOF) != 0; }

/// A hash or an HMAC in progress.
struct Digester {
  EVP_MD_CTX* hash = nullptr;
  EVP_MAC_CTX* mac = nullptr;

  Digester() = default;
  Digester(const Digester&) = delete;
  Digester& operator=(const Digester&) = delete;
  ~Digester() { hash != nullptr ? OPENSSL(EVP_MD_CTX_free)(hash) : OPENSSL(EVP_MAC_CTX_free)(mac); }

  bool start(const EVP_MD* digest, std::optional<ByteSpan> key) {
    if (!key) return OPENSSL(EVP_DigestInit_ex)(hash = OPENSSL(EVP_MD_CTX_new)(), digest, nullptr) == 1;
    static EVP_MAC* const hmac = OPENSSL(EVP_MAC_fetch)(nullptr, "HMAC", nullptr);
    std::string name = OPENSSL(EVP_MD_get0_name)(digest);
    const OSSL_PARAM parameters[] = {OSSL_PARAM_utf8_string(OSSL_MAC_PARAM_DIGEST, name.data(), name.size()),
                                     OSSL_PARAM_END};
    return OPENSSL(EVP_MAC_init)(mac = OPENSSL(EVP_MAC_CTX_new)(hmac), key->data(), key->size(), parameters) == 1;
  }

  void update(ByteSpan data) const {
    CHECK(hash != nullptr ? OPENSSL(EVP_DigestUpdate)(hash, data.data(), data.size())
                          : OPENSSL(EVP_MAC_update)(mac, data.data(), data.size()));
  }

  /// `out` has the digest's size, or any size if it is extendable.
  void finish(ByteSpan out) const {
    size_t written = 0;
    if (mac != nullptr) {
      CHECK(OPENSSL(EVP_MAC_final)(mac, out.data(), &written, out.size()));
    } else if (isExtendable(OPENSSL(EVP_MD_CTX_get0_md)(hash))) {
      CHECK(OPENSSL(EVP_DigestFinalXOF)(hash, out.data(), out.size()));
    } else {
      CHECK(OPENSSL(EVP_DigestFinal_ex)(hash, out.data(), nullptr));
    }
  }
};

uint64_t countOf(Value number) { return static_cast<uint64_t>(number.asNumber()); }
int lengthOf(ByteSpan bytes) { return static_cast<int>(bytes.size()); }

}  // namespace

// The size in bytes, negated if any other may be asked for; zero for an unknown name.
NATIVE(digestSize, "$digestSize", 1, kPure) {
  const EVP_MD* digest = findDigest(args[0]);
  if (digest == nullptr) return Value::int32(0);
  const int size = OPENSSL(EVP_MD_get_size)(digest);
  return Value::int32(isExtendable(digest) ? -size : size);
}

NATIVE(digestNames, "$digestNames", 0, kPure) {
  startOpenSsl();
  Array* names = Array::create();
  const auto collect = [](const EVP_MD*, const char* name, const char*, void* list) {
    appendElement(static_cast<Array*>(list), String::fromUtf8(name));
  };
  OPENSSL(EVP_MD_do_all_sorted)(collect, names);
  return names;
}

// (name, data, out).
NATIVE(digestOnce, "$digestOnce", 3, kPure) {
  Digester digester;
  CHECK(digester.start(findDigest(args[0]), std::nullopt));
  digester.update(bytesIn(args[1]));
  digester.finish(bytesIn(args[2]));
  return args[2];
}

// (name, an HMAC's key or undefined).
NATIVE(digestOpen, "$digestOpen", 2, kLooks) {
  auto* digester = new Digester;
  CHECK(digester->start(findDigest(args[0]), bytesOf(args[1])));
  return handleOf(digester);
}

NATIVE(digestCopy, "$digestCopy", 1, kLooks) {
  auto* copy = new Digester;
  CHECK(OPENSSL(EVP_MD_CTX_copy_ex)(copy->hash = OPENSSL(EVP_MD_CTX_new)(), stateOf<Digester>(args[0])->hash));
  return handleOf(copy);
}

NATIVE(digestUpdate, "$digestUpdate", 2, kLooks) {
  stateOf<Digester>(args[0])->update(bytesIn(args[1]));
  return Value::undefined();
}

// (handle, where the result goes or undefined).
NATIVE(digestClose, "$digestClose", 2, kLooks) {
  const auto* digester = stateOf<Digester>(args[0]);
  if (const auto out = bytesOf(args[1])) digester->finish(*out);
  delete digester;
  return args[1];
}

// (password, salt, iterations, digest name, out). This and the next say whether OpenSSL took the parameters.
NATIVE(pbkdf2, "$pbkdf2", 5, kPure) {
  const ByteSpan password = bytesIn(args[0]);
  const ByteSpan salt = bytesIn(args[1]);
  const ByteSpan out = bytesIn(args[4]);
  return Value::boolean(OPENSSL(PKCS5_PBKDF2_HMAC)(reinterpret_cast<const char*>(password.data()), lengthOf(password),
                                                   salt.data(), lengthOf(salt), static_cast<int>(countOf(args[2])),
                                                   findDigest(args[3]), lengthOf(out), out.data()) == 1);
}

// (password, salt, N, r, p, maximum memory, out). With an empty `out` it only checks.
NATIVE(scrypt, "$scrypt", 7, kPure) {
  startOpenSsl();
  const ByteSpan password = bytesIn(args[0]);
  const ByteSpan salt = bytesIn(args[1]);
  const ByteSpan out = bytesIn(args[6]);
  return Value::boolean(OPENSSL(EVP_PBE_scrypt)(reinterpret_cast<const char*>(password.data()), password.size(),
                                                salt.data(), salt.size(), countOf(args[2]), countOf(args[3]),
                                                countOf(args[4]), countOf(args[5]), out.empty() ? nullptr : out.data(),
                                                out.size()) == 1);
}

// The two have the same length.
NATIVE(equalInConstantTime, "$equalInConstantTime", 2, kPure) {
  const ByteSpan left = bytesIn(args[0]);
  return Value::boolean(OPENSSL(CRYPTO_memcmp)(left.data(), bytesIn(args[1]).data(), left.size()) == 0);
}

NATIVE(fillRandom, "$fillRandom", 1, kLooks) {
  for (ByteSpan rest = bytesIn(args[0]); !rest.empty();) {
    const ssize_t count = getrandom(rest.data(), rest.size(), 0);
    CHECK(count >= 0 || errno == EINTR);
    if (count > 0) rest = rest.subspan(count);
  }
  return args[0];
}

}  // namespace jsnap
