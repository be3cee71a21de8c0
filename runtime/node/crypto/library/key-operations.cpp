// What asymmetric keys do: signatures, encryption, agreement and encapsulation.
#include "runtime/node/crypto/library/openssl.h"

namespace jsnap {
namespace {

/// The arguments (key, parameters, data, request).
struct Operands {
  explicit Operands(Args args) : key(share(unwrap<EVP_PKEY>(args[0]))), parameters(args[1]), data(args[2], args[3]) {}

  /// Null if the key cannot do that, or not with these parameters.
  Owned<EVP_PKEY_CTX> start(int (*initialize)(EVP_PKEY_CTX*, const OSSL_PARAM*)) const {
    Owned<EVP_PKEY_CTX> context(EVP_PKEY_CTX_new(key.get(), nullptr));
    if (!context || initialize(context.get(), nullptr) != 1 || !configure(context.get())) return nullptr;
    return context;
  }

  /// One at a time, since a later one may rest on an earlier.
  bool configure(EVP_PKEY_CTX* context) const {
    for (const OSSL_PARAM* parameter = parameters.get(); parameter->key != nullptr; parameter++) {
      const OSSL_PARAM single[] = {*parameter, OSSL_PARAM_END};
      if (EVP_PKEY_CTX_set_params(context, single) != 1) return false;
    }
    return true;
  }

  Owned<EVP_PKEY> key;
  Parameters parameters;
  Input data;
};

/// Calls one of OpenSSL's functions that tell the size of their result when they are given no room for it.
template <class Produce>
Outcome<Octets> produce(bool isReady, const char* message, Produce write) {
  size_t size = 0;
  if (!isReady || write(nullptr, &size) != 1) return Failure(message);
  Octets out(size);
  if (write(out.data(), &size) != 1) return Failure(message);
  out.resize(size);
  return out;
}

template <auto Initialize, auto Apply>
Result<Value> transform(Args args) {
  return compute(args[3], [operands = Operands(args)] {
    const Owned<EVP_PKEY_CTX> context = operands.start(Initialize);
    return produce(context != nullptr, "The operation failed", [&](uint8_t* out, size_t* size) {
      return Apply(context.get(), out, size, operands.data.data(), operands.data.size());
    });
  });
}

/// An empty name of a digest means the key's own.
template <auto Initialize>
Owned<EVP_MD_CTX> startMessage(const Operands& operands, const std::string& digest) {
  Owned<EVP_MD_CTX> context(EVP_MD_CTX_new());
  EVP_PKEY_CTX* keyContext = nullptr;
  if (Initialize(context.get(), &keyContext, digest.empty() ? nullptr : digest.c_str(), nullptr, nullptr,
                 operands.key.get(), nullptr) != 1 ||
      !operands.configure(keyContext)) {
    return nullptr;
  }
  return context;
}

}  // namespace

CRYPTO_NATIVE(encrypt) { return transform<EVP_PKEY_encrypt_init_ex, EVP_PKEY_encrypt>(args); }
CRYPTO_NATIVE(decrypt) { return transform<EVP_PKEY_decrypt_init_ex, EVP_PKEY_decrypt>(args); }
CRYPTO_NATIVE(signDigest) { return transform<EVP_PKEY_sign_init_ex, EVP_PKEY_sign>(args); }
CRYPTO_NATIVE(recover) { return transform<EVP_PKEY_verify_recover_init_ex, EVP_PKEY_verify_recover>(args); }
CRYPTO_NATIVE(decapsulate) { return transform<EVP_PKEY_decapsulate_init, EVP_PKEY_decapsulate>(args); }

/// (Operands): [the shared key, the ciphertext].
CRYPTO_NATIVE(encapsulate) {
  return compute(args[3], [operands = Operands(args)]() -> Outcome<std::pair<Octets, Octets>> {
    const Owned<EVP_PKEY_CTX> context = operands.start(EVP_PKEY_encapsulate_init);
    size_t keySize = 0;
    size_t size = 0;
    if (context && EVP_PKEY_encapsulate(context.get(), nullptr, &size, nullptr, &keySize) == 1) {
      std::pair<Octets, Octets> out(keySize, size);
      if (EVP_PKEY_encapsulate(context.get(), out.second.data(), &size, out.first.data(), &keySize) == 1) return out;
    }
    return Failure("Encapsulation failed");
  });
}

/// (Operands, signature)
CRYPTO_NATIVE(verifyDigest) {
  return compute(args[3], [operands = Operands(args), signature = Input(args[4], args[3])]() -> Outcome<bool> {
    const Owned<EVP_PKEY_CTX> context = operands.start(EVP_PKEY_verify_init_ex);
    return context && EVP_PKEY_verify(context.get(), signature.data(), signature.size(), operands.data.data(),
                                      operands.data.size()) == 1;
  });
}

/// (Operands, digest)
CRYPTO_NATIVE(signMessage) {
  return compute(args[3], [operands = Operands(args), digest = textOf(args[4])] {
    const Owned<EVP_MD_CTX> context = startMessage<EVP_DigestSignInit_ex>(operands, digest);
    return produce(context != nullptr, "Signing failed", [&](uint8_t* out, size_t* size) {
      return EVP_DigestSign(context.get(), out, size, operands.data.data(), operands.data.size());
    });
  });
}

/// (Operands, digest, signature)
CRYPTO_NATIVE(verifyMessage) {
  return compute(
      args[3],
      [operands = Operands(args), digest = textOf(args[4]), signature = Input(args[5], args[3])]() -> Outcome<bool> {
        const Owned<EVP_MD_CTX> context = startMessage<EVP_DigestVerifyInit_ex>(operands, digest);
        if (!context) return Failure("Verification failed");
        return EVP_DigestVerify(context.get(), signature.data(), signature.size(), operands.data.data(),
                                operands.data.size()) == 1;
      });
}

/// (Operands without data, the other party's key)
CRYPTO_NATIVE(agree) {
  return compute(args[3], [operands = Operands(args), peer = share(unwrap<EVP_PKEY>(args[4]))] {
    const Owned<EVP_PKEY_CTX> context = operands.start(EVP_PKEY_derive_init_ex);
    return produce(context && EVP_PKEY_derive_set_peer(context.get(), peer.get()) == 1, "Deriving bits failed",
                   [&](uint8_t* out, size_t* size) { return EVP_PKEY_derive(context.get(), out, size); });
  });
}

}  // namespace jsnap
