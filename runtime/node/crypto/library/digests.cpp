// Digests, message authentication codes and key derivation, by OpenSSL's default provider.
#include <openssl/kdf.h>

#include "runtime/node/crypto/library/openssl.h"

namespace jsnap {

RELEASED_BY(EVP_KDF, EVP_KDF_free);
RELEASED_BY(EVP_KDF_CTX, EVP_KDF_CTX_free);
RELEASED_BY(EVP_MAC, EVP_MAC_free);
RELEASED_BY(EVP_MAC_CTX, EVP_MAC_CTX_free);

const EVP_MD* findDigest(const std::string& name) {
  return findAlgorithm(name, EVP_MD_fetch, EVP_get_digestbyname, EVP_MD_get0_name);
}

namespace {

bool isExtendable(const EVP_MD* digest) { return (EVP_MD_get_flags(digest) & EVP_MD_FLAG_XOF) != 0; }

bool finishDigest(EVP_MD_CTX* context, ByteSpan out) {
  if (out.empty()) return true;
  if (isExtendable(EVP_MD_CTX_get0_md(context))) return EVP_DigestFinalXOF(context, out.data(), out.size()) == 1;
  return EVP_DigestFinal_ex(context, out.data(), nullptr) == 1;
}

Owned<EVP_MD_CTX> startDigest(const EVP_MD* digest) {
  Owned<EVP_MD_CTX> context(EVP_MD_CTX_new());
  CHECK(EVP_DigestInit_ex(context.get(), digest, nullptr) == 1);
  return context;
}

Owned<EVP_MAC_CTX> startMac(const std::string& name, const Input& key, const Parameters& parameters) {
  const Owned<EVP_MAC> mac(EVP_MAC_fetch(nullptr, name.c_str(), nullptr));
  Owned<EVP_MAC_CTX> context(mac ? EVP_MAC_CTX_new(mac.get()) : nullptr);
  if (context && EVP_MAC_init(context.get(), key.data(), key.size(), parameters.get()) != 1) return nullptr;
  return context;
}

Outcome<Octets> finishMac(EVP_MAC_CTX* context) {
  Octets out(EVP_MAC_CTX_get_mac_size(context) + 1);
  size_t size = 0;
  if (EVP_MAC_final(context, out.data(), &size, out.size()) != 1) return Failure("Failed to finish the MAC");
  out.resize(size);
  return out;
}

}  // namespace

/// [the provider's name, the size in bytes, whether any other size may be asked for], or undefined.
PURE_CRYPTO_NATIVE(describeDigest) {
  const EVP_MD* digest = findDigest(textOf(args[0]));
  if (digest == nullptr || EVP_MD_get_size(digest) == 0) return Value::undefined();
  return arrayOf({String::fromUtf8(EVP_MD_get0_name(digest)), Value::int32(EVP_MD_get_size(digest)),
                  Value::boolean(isExtendable(digest))});
}

PURE_CRYPTO_NATIVE(macNames) {
  Array* names = Array::create();
  EVP_MAC_do_all_provided(
      nullptr, [](EVP_MAC* mac, void* list) { EVP_MAC_names_do_all(mac, appendName, list); }, names);
  return names;
}

/// (name, data, size, request)
PURE_CRYPTO_NATIVE(digestOnce) {
  return compute(
      args[3],
      [digest = findDigest(textOf(args[0])), data = Input(args[1], args[3]),
       size = int64Of(args[2])]() -> Outcome<Octets> {
        const Owned<EVP_MD_CTX> context = startDigest(digest);
        Octets out(size);
        if (EVP_DigestUpdate(context.get(), data.data(), data.size()) == 1 && finishDigest(context.get(), out))
          return out;
        return Failure("Digest failed");
      });
}

CRYPTO_NATIVE(digestOpen) { return wrap(startDigest(findDigest(textOf(args[0])))); }

CRYPTO_NATIVE(digestCopy) {
  Owned<EVP_MD_CTX> copy(EVP_MD_CTX_new());
  if (EVP_MD_CTX_copy_ex(copy.get(), unwrap<EVP_MD_CTX>(args[0])) != 1) return fail("Digest copy error");
  return wrap(std::move(copy));
}

CRYPTO_NATIVE(digestUpdate) {
  const Input data(args[1]);
  if (EVP_DigestUpdate(unwrap<EVP_MD_CTX>(args[0]), data.data(), data.size()) != 1) return fail("Hash update failed");
  return Value::undefined();
}

/// (digest, size)
CRYPTO_NATIVE(digestFinish) {
  ArrayBuffer* out = TRY(ArrayBuffer::create(int64Of(args[1])));
  if (!finishDigest(NativeObject<Owned<EVP_MD_CTX>>::take(args[0])->get(), out->bytes())) return fail("Digest failed");
  return out;
}

/// (name, key, parameters)
CRYPTO_NATIVE(macOpen) {
  Owned<EVP_MAC_CTX> context = startMac(textOf(args[0]), Input(args[1]), Parameters(args[2]));
  if (!context) return fail("Failed to start the MAC");
  return wrap(std::move(context));
}

CRYPTO_NATIVE(macUpdate) {
  const Input data(args[1]);
  if (EVP_MAC_update(unwrap<EVP_MAC_CTX>(args[0]), data.data(), data.size()) != 1) return fail("MAC update failed");
  return Value::undefined();
}

CRYPTO_NATIVE(macFinish) {
  const auto context = NativeObject<Owned<EVP_MAC_CTX>>::take(args[0]);
  return compute(Value::undefined(), [mac = context->get()] { return finishMac(mac); });
}

/// (name, key, parameters, data, request)
PURE_CRYPTO_NATIVE(macOnce) {
  return compute(args[4],
                 [name = textOf(args[0]), key = Input(args[1], args[4]), parameters = Parameters(args[2]),
                  data = Input(args[3], args[4])]() -> Outcome<Octets> {
                   const Owned<EVP_MAC_CTX> context = startMac(name, key, parameters);
                   if (!context || EVP_MAC_update(context.get(), data.data(), data.size()) != 1)
                     return Failure("MAC failed");
                   return finishMac(context.get());
                 });
}

/// (name, parameters, size, request)
PURE_CRYPTO_NATIVE(deriveKey) {
  return compute(
      args[3],
      [name = textOf(args[0]), parameters = Parameters(args[1]), size = int64Of(args[2])]() -> Outcome<Octets> {
        const Owned<EVP_KDF> function(EVP_KDF_fetch(nullptr, name.c_str(), nullptr));
        const Owned<EVP_KDF_CTX> context(EVP_KDF_CTX_new(function.get()));
        Octets key(size);
        if (size == 0 || EVP_KDF_derive(context.get(), key.data(), key.size(), parameters.get()) == 1) return key;
        return Failure("Deriving bits failed");
      });
}

/// (N, r, p, maximum memory): throws unless scrypt takes them.
PURE_CRYPTO_NATIVE(checkScrypt) {
  if (EVP_PBE_scrypt(nullptr, 0, nullptr, 0, int64Of(args[0]), int64Of(args[1]), int64Of(args[2]), int64Of(args[3]),
                     nullptr, 0) == 1) {
    return Value::undefined();
  }
  return fail("");
}

}  // namespace jsnap
