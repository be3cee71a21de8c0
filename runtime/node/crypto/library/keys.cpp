// Asymmetric keys: reading, writing, generating and taking them apart.
#include <openssl/pem.h>

#include "runtime/node/crypto/library/openssl.h"

namespace jsnap {

RELEASED_BY(PKCS8_PRIV_KEY_INFO, PKCS8_PRIV_KEY_INFO_free);

namespace {

using Key = Owned<EVP_PKEY>;

/// `kind` is PEM's label, which also stands for the same structure in DER.
Key decodePublicKey(std::string_view kind, const uint8_t* bytes, long size) {
  if (kind == PEM_STRING_PUBLIC) return Key(d2i_PUBKEY(nullptr, &bytes, size));
  if (kind == PEM_STRING_RSA_PUBLIC) return Key(d2i_PublicKey(EVP_PKEY_RSA, nullptr, &bytes, size));
  const Owned<X509> certificate(d2i_X509(nullptr, &bytes, size));
  return Key(certificate ? X509_get_pubkey(certificate.get()) : nullptr);
}

/// Nothing if the text has no public key or certificate.
std::optional<Key> readPublicPem(const Input& text) {
  for (const char* kind : {PEM_STRING_PUBLIC, PEM_STRING_RSA_PUBLIC, PEM_STRING_X509}) {
    unsigned char* bytes = nullptr;
    long size = 0;
    const bool isFound =
        PEM_bytes_read_bio(&bytes, &size, nullptr, kind, text.reader().get(), givePassphrase, nullptr) == 1;
    ERR_clear_error();
    if (!isFound) continue;
    Key key = decodePublicKey(kind, bytes, size);
    OPENSSL_free(bytes);
    return key;
  }
  return std::nullopt;
}

Key readPrivateDer(const std::string& type, const Input& data, const Input* passphrase) {
  const uint8_t* bytes = data.data();
  if (type == "pkcs1" || type == "sec1") {
    return Key(d2i_PrivateKey(type == "sec1" ? EVP_PKEY_EC : EVP_PKEY_RSA, nullptr, &bytes, data.length()));
  }
  if (type == "encrypted") {
    return Key(d2i_PKCS8PrivateKey_bio(data.reader().get(), nullptr, givePassphrase, const_cast<Input*>(passphrase)));
  }
  const Owned<PKCS8_PRIV_KEY_INFO> info(d2i_PKCS8_PRIV_KEY_INFO(nullptr, &bytes, data.length()));
  return Key(info ? EVP_PKCS82PKEY(info.get()) : nullptr);
}

bool writePublic(BIO* out, EVP_PKEY* key, bool isPem, const std::string& type) {
  if (type == "spki") return (isPem ? PEM_write_bio_PUBKEY(out, key) : i2d_PUBKEY_bio(out, key)) == 1;
  unsigned char* bytes = nullptr;
  const int size = i2d_PublicKey(key, &bytes);
  const bool isWritten = size > 0 && (isPem ? PEM_write_bio(out, PEM_STRING_RSA_PUBLIC, "", bytes, size)
                                            : BIO_write(out, bytes, size)) > 0;
  OPENSSL_free(bytes);
  return isWritten;
}

bool writePrivate(BIO* out, EVP_PKEY* key, bool isPem, const std::string& type, const EVP_CIPHER* cipher,
                  const Input& passphrase) {
  void* secret = const_cast<Input*>(&passphrase);
  const uint8_t* given = cipher != nullptr ? passphrase.data() : nullptr;
  if (type == "pkcs8") {
    return (isPem ? PEM_write_bio_PKCS8PrivateKey : i2d_PKCS8PrivateKey_bio)(out, key, cipher, nullptr, 0,
                                                                             givePassphrase, secret) == 1;
  }
  if (!isPem) return i2d_PrivateKey_bio(out, key) == 1;
  return PEM_write_bio_PrivateKey_traditional(out, key, cipher, given, passphrase.length(), givePassphrase, secret) ==
         1;
}

Owned<EVP_PKEY_CTX> contextFor(const std::string& type) {
  return Owned<EVP_PKEY_CTX>(EVP_PKEY_CTX_new_from_name(nullptr, type.c_str(), nullptr));
}

/// With `isDomain`, only the parameters that keys share.
Key generate(const Owned<EVP_PKEY_CTX>& context, const OSSL_PARAM* parameters, bool isDomain) {
  EVP_PKEY* key = nullptr;
  if (context && (isDomain ? EVP_PKEY_paramgen_init : EVP_PKEY_keygen_init)(context.get()) == 1 &&
      (parameters == nullptr || parameters->key == nullptr ||
       EVP_PKEY_CTX_set_params(context.get(), parameters) == 1)) {
    EVP_PKEY_generate(context.get(), &key);
  }
  return Key(key);
}

Key assemble(const std::string& type, const Parameters& parts, int selection) {
  const Owned<EVP_PKEY_CTX> context = contextFor(type);
  EVP_PKEY* key = nullptr;
  if (context && EVP_PKEY_fromdata_init(context.get()) == 1) {
    EVP_PKEY_fromdata(context.get(), &key, selection, const_cast<OSSL_PARAM*>(parts.get()));
  }
  return Key(key);
}

Outcome<Key> checked(Key key, const char* message) {
  if (!key) return Failure(message);
  return key;
}

}  // namespace

/// (bytes, "pem" or a type of DER, whether it must be private, passphrase or undefined)
CRYPTO_NATIVE(readKey) {
  const Input data(args[0]);
  const Input passphrase(args[3]);
  const Input* given = args[3].isUndefined() ? nullptr : &passphrase;
  const std::string type = textOf(args[1]);
  const auto read = [&] {
    if (type == "spki") return decodePublicKey(PEM_STRING_PUBLIC, data.data(), data.length());
    if (type == "public pkcs1") return decodePublicKey(PEM_STRING_RSA_PUBLIC, data.data(), data.length());
    if (type != "pem") return readPrivateDer(type, data, given);
    if (auto key = args[2].isTrue() ? std::nullopt : readPublicPem(data)) return std::move(*key);
    return Key(PEM_read_bio_PrivateKey(data.reader().get(), nullptr, givePassphrase, const_cast<Input*>(given)));
  };
  return compute(Value::undefined(), [&] {
    return checked(read(), args[2].isTrue() ? "Failed to read private key" : "Failed to read asymmetric key");
  });
}

/// (key, isPrivate, isPem, type, cipher or undefined, passphrase)
CRYPTO_NATIVE(writeKey) {
  const ErrorScope scope;
  const Owned<BIO> out = memoryWriter();
  auto* key = unwrap<EVP_PKEY>(args[0]);
  const bool isPem = args[2].isTrue();
  if (!args[1].isTrue()) {
    if (!writePublic(out.get(), key, isPem, textOf(args[3]))) return fail("Failed to encode public key");
  } else if (!writePrivate(out.get(), key, isPem, textOf(args[3]),
                           args[4].isString() ? findCipher(textOf(args[4])) : nullptr, Input(args[5]))) {
    return fail("Failed to encode private key");
  }
  return isPem ? textIn(out.get()) : toValue(contentsOf(out.get()));
}

/// (type, parts, isPrivate): undefined if they make no key.
CRYPTO_NATIVE(assembleKey) {
  const ErrorScope scope;
  return wrap(
      assemble(textOf(args[0]), Parameters(args[1]), args[2].isTrue() ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY));
}

/// (type, parameters, how its domain comes about: undefined, "generated" or "given", request)
CRYPTO_NATIVE(generateKey) {
  return compute(args[3], [type = textOf(args[0]), parameters = Parameters(args[1]), source = textOf(args[2])] {
    constexpr const char* kMessage = "Key generation job failed";
    if (source.empty()) return checked(generate(contextFor(type), parameters.get(), false), kMessage);
    const Key domain = source == "given" ? assemble(type, parameters, EVP_PKEY_KEY_PARAMETERS)
                                         : generate(contextFor(type), parameters.get(), true);
    if (!domain) return checked(nullptr, kMessage);
    return checked(generate(Owned<EVP_PKEY_CTX>(EVP_PKEY_CTX_new(domain.get(), nullptr)), nullptr, false), kMessage);
  });
}

/// In OpenSSL's words, such as "RSA-PSS"; undefined for one that it does not know.
CRYPTO_NATIVE(keyType) { return stringOrUndefined(EVP_PKEY_get0_type_name(unwrap<EVP_PKEY>(args[0]))); }

CRYPTO_NATIVE(keyBits) { return Value::int32(EVP_PKEY_get_bits(unwrap<EVP_PKEY>(args[0]))); }

/// (key, name, least width): the big-endian bytes of one of its numbers, or undefined.
CRYPTO_NATIVE(keyNumber) {
  const ErrorScope scope;
  BIGNUM* number = nullptr;
  if (EVP_PKEY_get_bn_param(unwrap<EVP_PKEY>(args[0]), textOf(args[1]).c_str(), &number) != 1)
    return Value::undefined();
  return toValue(bytesOfNumber(Owned<BIGNUM>(number).get(), intOf(args[2])));
}

/// (key, name, "text", "integer" or "bytes"): one of its short parts, or undefined.
CRYPTO_NATIVE(keyPart) {
  const ErrorScope scope;
  const auto* key = unwrap<EVP_PKEY>(args[0]);
  const std::string name = textOf(args[1]);
  const std::string kind = textOf(args[2]);
  Octets bytes(256);
  size_t size = 0;
  int number = 0;
  if (kind == "bytes" && EVP_PKEY_get_octet_string_param(key, name.c_str(), bytes.data(), bytes.size(), &size) == 1) {
    return toValue(std::span(bytes.data(), size));
  }
  auto* text = reinterpret_cast<char*>(bytes.data());
  if (kind == "text" && EVP_PKEY_get_utf8_string_param(key, name.c_str(), text, bytes.size(), &size) == 1) {
    return String::fromUtf8(text);
  }
  if (kind == "integer" && EVP_PKEY_get_int_param(key, name.c_str(), &number) == 1) return Value::int32(number);
  return Value::undefined();
}

CRYPTO_NATIVE(keysEqual) {
  const ErrorScope scope;
  return toValue(EVP_PKEY_eq(unwrap<EVP_PKEY>(args[0]), unwrap<EVP_PKEY>(args[1])) == 1);
}

/// (key, isPrivate): whether its parts are valid and agree.
CRYPTO_NATIVE(isKeySound) {
  const ErrorScope scope;
  const Owned<EVP_PKEY_CTX> context(EVP_PKEY_CTX_new(unwrap<EVP_PKEY>(args[0]), nullptr));
  return toValue((args[1].isTrue() ? EVP_PKEY_check : EVP_PKEY_public_check_quick)(context.get()) == 1);
}

}  // namespace jsnap
