// What the natives over OpenSSL share: ownership, failures, bytes, and parameters that JavaScript names.
#pragma once

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pkcs12.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <map>
#include <mutex>
#include <variant>
#include <vector>

#include "runtime/node/base/native-state.h"
#include "runtime/node/loop/loop.h"
#include "runtime/objects/native-object.h"

/// One that makes or uses state outside the heap, or randomness.
#define CRYPTO_NATIVE(name) NATIVE(name##Native, "crypto." #name, 0, ::jsnap::kLooks)
#define PURE_CRYPTO_NATIVE(name) NATIVE(name##Native, "crypto." #name, 0, ::jsnap::kPure)

namespace jsnap {

template <class T>
struct Release;
#define RELEASED_BY(Type, function)                           \
  template <>                                                 \
  struct Release<Type> {                                      \
    void operator()(Type* object) const { function(object); } \
  }
RELEASED_BY(BIGNUM, BN_clear_free);
RELEASED_BY(BIO, BIO_free_all);
RELEASED_BY(BN_CTX, BN_CTX_free);
RELEASED_BY(EVP_MD, EVP_MD_free);
RELEASED_BY(EVP_MD_CTX, EVP_MD_CTX_free);
RELEASED_BY(EVP_PKEY, EVP_PKEY_free);
RELEASED_BY(EVP_PKEY_CTX, EVP_PKEY_CTX_free);
RELEASED_BY(SSL_CTX, SSL_CTX_free);
RELEASED_BY(X509, X509_free);
template <>
struct Release<STACK_OF(X509)> {
  void operator()(STACK_OF(X509) * list) const { sk_X509_pop_free(list, X509_free); }
};
template <class T>
using Owned = std::unique_ptr<T, Release<T>>;

/// A JavaScript object that owns it. `weight` is about the bytes that it keeps.
template <class T>
Value wrap(Owned<T> object, size_t weight = 1024) {
  if (!object) return Value::undefined();
  return NativeObject<Owned<T>>::wrap(std::make_unique<Owned<T>>(std::move(object)), weight);
}
template <class T>
T* unwrap(Value owner) {
  return NativeObject<Owned<T>>::of(owner)->get();
}
inline Owned<EVP_PKEY> share(EVP_PKEY* key) {
  return Owned<EVP_PKEY>(key != nullptr && EVP_PKEY_up_ref(key) ? key : nullptr);
}
inline Owned<X509> share(X509* certificate) {
  return Owned<X509>(certificate != nullptr && X509_up_ref(certificate) ? certificate : nullptr);
}

/// Bytes that may be a secret, and so are wiped.
struct Octets : std::vector<uint8_t> {
  using vector::vector;
  explicit Octets(std::span<const uint8_t> bytes) : vector(bytes.begin(), bytes.end()) {}
  Octets(Octets&&) = default;
  Octets& operator=(Octets&&) = default;
  ~Octets() { OPENSSL_cleanse(data(), size()); }
};

/// The bytes of an argument, which are copied if another thread is to read them. They are never at address zero,
/// which OpenSSL takes for an absent argument.
class Input {
 public:
  explicit Input(Value source, Value request = Value::undefined());
  const uint8_t* data() const { return bytes_.data(); }
  const char* chars() const { return reinterpret_cast<const char*>(data()); }
  size_t size() const { return bytes_.size(); }
  int length() const { return static_cast<int>(size()); }
  Owned<BIO> reader() const { return Owned<BIO>(BIO_new_mem_buf(data(), length())); }
  Owned<BIGNUM> number() const { return Owned<BIGNUM>(BN_bin2bn(data(), length(), nullptr)); }

 private:
  Octets copy_;
  std::span<const uint8_t> bytes_;
};

/// Takes over this thread's queue of errors. Without a code, the oldest of them names the failure.
class Failure {
 public:
  explicit Failure(const char* message, const char* code = nullptr, ErrorType type = ErrorType::Error);
  Value toError() const;
  Thrown raise() const { return throwValue(toError()); }

 private:
  struct Entry {
    unsigned long number;
    std::string text;
  };
  const char* message_;
  const char* code_;
  ErrorType type_;
  std::vector<Entry> entries_;
};
inline Thrown fail(const char* message, const char* code = nullptr, ErrorType type = ErrorType::Error) {
  return Failure(message, code, type).raise();
}

/// Leaves the queue of errors empty, so that a harmless one is not blamed for a later failure.
struct ErrorScope {
  ErrorScope() = default;
  ErrorScope(const ErrorScope&) = delete;
  ~ErrorScope() { ERR_clear_error(); }
};

Result<Value> toValue(std::span<const uint8_t> bytes);
/// Big-endian, and at least `width` bytes long.
Octets bytesOfNumber(const BIGNUM* number, int width = 0);
inline Result<Value> toValue(bool flag) { return Value::boolean(flag); }
inline Result<Value> toValue(Owned<EVP_PKEY> key) { return wrap(std::move(key)); }
Result<Value> toValue(const std::pair<Octets, Octets>& pair);
inline Result<Value> toValue(const Failure& failure) { return failure.raise(); }
inline Owned<BIO> memoryWriter() { return Owned<BIO>(BIO_new(BIO_s_mem())); }
std::span<const uint8_t> contentsOf(BIO* writer);
Value textIn(BIO* writer);

struct NamedValue {
  AtomLiteral name;
  Value value;
};
/// A plain object.
Object* record(std::initializer_list<NamedValue> fields);

/// What one of OpenSSL's `i2d` functions gives.
template <class T>
Result<Value> encoded(int (*encode)(T*, unsigned char**), std::type_identity_t<T*> object) {
  unsigned char* bytes = nullptr;
  const int size = encode(object, &bytes);
  if (size < 0) return fail("Encoding failed");
  const Result<Value> buffer = toValue(std::span(bytes, size));
  OPENSSL_clear_free(bytes, size);
  return buffer;
}

/// Finds an algorithm once for the process, by a name of the provider's or by one of OpenSSL's older aliases.
template <class T>
const T* findAlgorithm(std::string name, T* (*fetch)(OSSL_LIB_CTX*, const char*, const char*),
                       const T* (*byAlias)(const char*), const char* (*nameOf)(const T*)) {
  static constinit std::mutex lock;
  static auto& found = *new std::map<std::string, const T*>;
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
  const std::scoped_lock guard(lock);
  if (const auto known = found.find(name); known != found.end()) return known->second;
  if (name.find('\0') != std::string::npos) return nullptr;
  ERR_set_mark();
  const T* algorithm = fetch(nullptr, name.c_str(), nullptr);
  const T* aliased = algorithm == nullptr ? byAlias(name.c_str()) : nullptr;
  if (aliased != nullptr) algorithm = fetch(nullptr, nameOf(aliased), nullptr);
  ERR_pop_to_mark();
  if (algorithm != nullptr) found.emplace(name, algorithm);
  return algorithm;
}

template <class T>
using Outcome = std::variant<T, Failure>;

/// Does `work`, which gives an Outcome: now, or for a request on the thread pool.
template <class Job>
Result<Value> compute(Value request, Job work) {
  return perform(
      request,
      [work = std::move(work)]() mutable {
        const ErrorScope scope;
        return work();
      },
      [](auto outcome) { return std::visit([](auto& value) { return toValue(std::move(value)); }, outcome); });
}

/// The OSSL_PARAM list of an object whose keys are OpenSSL's names. A value is a number, a string, bytes, or for a
/// large number `[bytes]`. Those that are undefined are left out.
class Parameters {
 public:
  explicit Parameters(Value object);
  const OSSL_PARAM* get() const { return list_.data(); }

 private:
  void* keep(const void* bytes, size_t size);

  std::vector<Octets> storage_;
  std::vector<OSSL_PARAM> list_;
};

/// By any of its names; null if there is none that can be used.
const EVP_MD* findDigest(const std::string& name);
const EVP_CIPHER* findCipher(const std::string& name);
/// By its NIST name or its short one; NID_undef if there is none.
int findCurve(const std::string& name);
/// A callback for OpenSSL's lists of names. `list` is an Array.
void appendName(const char* name, void* list);
/// For OpenSSL's readers of PEM. `passphrase` is an Input, or null.
int givePassphrase(char* out, int room, int isWriting, void* passphrase);

}  // namespace jsnap
