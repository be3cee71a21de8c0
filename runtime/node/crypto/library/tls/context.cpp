// Secure contexts: what connections share. Each native takes the context first.
#include <openssl/pem.h>

#include "runtime/node/crypto/library/certificates.h"
#include "runtime/node/crypto/library/tls/authorities.h"
#include "runtime/node/crypto/library/tls/connection.h"

namespace jsnap {

RELEASED_BY(X509_CRL, X509_CRL_free);

namespace {

constexpr int kSecurityLevel = 2;

SSL_CTX* contextOf(Args args) { return unwrap<SSL_CTX>(args[0]); }

Result<Value> check(bool isDone, const char* message) {
  if (!isDone) return fail(message);
  ERR_clear_error();
  return Value::undefined();
}

Owned<X509> nextCertificate(const Owned<BIO>& text) {
  return Owned<X509>(PEM_read_bio_X509_AUX(text.get(), nullptr, givePassphrase, nullptr));
}

}  // namespace

/// (the least and the greatest version of TLS)
CRYPTO_NATIVE(contextOpen) {
  Owned<SSL_CTX> context(SSL_CTX_new(TLS_method()));
  if (!context) return fail("SSL_CTX_new");
  SSL_CTX_set_security_level(context.get(), kSecurityLevel);
  SSL_CTX_set_options(context.get(), SSL_OP_NO_SSLv3 | SSL_OP_ALLOW_CLIENT_RENEGOTIATION);
  SSL_CTX_set_mode(context.get(), SSL_MODE_RELEASE_BUFFERS);
  SSL_CTX_clear_mode(context.get(), SSL_MODE_AUTO_RETRY);
  SSL_CTX_set_session_cache_mode(context.get(),
                                 SSL_SESS_CACHE_BOTH | SSL_SESS_CACHE_NO_INTERNAL | SSL_SESS_CACHE_NO_AUTO_CLEAR);
  SSL_CTX_set_min_proto_version(context.get(), intOf(args[0]));
  SSL_CTX_set_max_proto_version(context.get(), intOf(args[1]));
  Connection::installCallbacks(context.get());
  return wrap(std::move(context), 16384);
}

/// (the name of a setting, its value)
CRYPTO_NATIVE(contextSet) {
  SSL_CTX* context = contextOf(args);
  const std::string name = textOf(args[1]);
  std::string text = textOf(args[2]);
  if (name == "suites") return check(SSL_CTX_set_ciphersuites(context, text.c_str()) == 1, "Failed to set ciphers");
  // With only the suites of TLS 1.3 this list is empty, which OpenSSL takes but reports.
  if (name == "ciphers")
    return check(SSL_CTX_set_cipher_list(context, text.c_str()) == 1 || text.empty(), "Failed to set ciphers");
  if (name == "signatures")
    return check(SSL_CTX_set1_sigalgs_list(context, text.c_str()) == 1, "Failed to set sigalgs");
  if (name == "curves" && SSL_CTX_set1_groups_list(context, text.c_str()) != 1) {
    return fail("Failed to set ECDH curve", "ERR_CRYPTO_OPERATION_FAILED");
  }
  if (name == "sessionIdContext") {
    const Input id(args[2]);
    return check(SSL_CTX_set_session_id_context(context, id.data(), id.size()) == 1,
                 "SSL_CTX_set_session_id_context error");
  }
  if (name == "ticketKeys")
    return check(SSL_CTX_set_tlsext_ticket_keys(context, text.data(), text.size()) == 1, "Failed to set ticket keys");
  if (name == "options") SSL_CTX_set_options(context, int64Of(args[2]));
  if (name == "sessionTimeout") SSL_CTX_set_timeout(context, intOf(args[2]));
  if (name == "leastVersion") SSL_CTX_set_min_proto_version(context, intOf(args[2]));
  if (name == "greatestVersion") SSL_CTX_set_max_proto_version(context, intOf(args[2]));
  if (name == "automaticGroup") SSL_CTX_set_dh_auto(context, 1);
  if (name == "partialChains") X509_STORE_set_flags(SSL_CTX_get_cert_store(context), X509_V_FLAG_PARTIAL_CHAIN);
  return Value::undefined();
}

/// (PEM of Diffie-Hellman parameters, the fewest bits to take): their bits, or zero if there are none.
CRYPTO_NATIVE(contextUseGroup) {
  const ErrorScope scope;
  Owned<EVP_PKEY> group(PEM_read_bio_Parameters(Input(args[1]).reader().get(), nullptr));
  const int bits = group ? EVP_PKEY_get_bits(group.get()) : 0;
  if (bits >= intOf(args[2]) && SSL_CTX_set0_tmp_dh_pkey(contextOf(args), share(group.get()).release()) != 1) {
    EVP_PKEY_free(group.get());
    return fail("Error setting temp DH parameter");
  }
  return Value::int32(bits);
}

CRYPTO_NATIVE(contextUseKey) {
  return check(SSL_CTX_use_PrivateKey(contextOf(args), unwrap<EVP_PKEY>(args[1])) == 1, "SSL_CTX_use_PrivateKey");
}

/// (PEM of a certificate and its chain)
CRYPTO_NATIVE(contextUseCertificate) {
  SSL_CTX* context = contextOf(args);
  const Owned<BIO> text = Input(args[1]).reader();
  const Owned<X509> own = nextCertificate(text);
  bool isTaken = own && SSL_CTX_use_certificate(context, own.get()) == 1 && SSL_CTX_clear_chain_certs(context) == 1;
  while (isTaken) {
    const Owned<X509> link = nextCertificate(text);
    if (!link) break;
    isTaken = SSL_CTX_add1_chain_cert(context, link.get()) == 1;
  }
  return check(isTaken && ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE,
               "SSL_CTX_use_certificate_chain");
}

/// (PKCS #12, passphrase)
CRYPTO_NATIVE(contextUseBundle) {
  SSL_CTX* context = contextOf(args);
  const std::optional<Pkcs12Bundle> bundle = readPkcs12(Input(args[1]), textOf(args[2]));
  if (bundle && (!bundle->key || !bundle->certificate))
    return fail(bundle->key ? "Unable to load certificate from PFX data" : "Unable to load private key from PFX data",
                "ERR_CRYPTO_OPERATION_FAILED");
  if (!bundle ||
      SSL_CTX_use_cert_and_key(context, bundle->certificate.get(), bundle->key.get(), bundle->others.get(), 1) != 1) {
    return fail("Unable to load PFX certificate");
  }
  for (int i = 0; i < sk_X509_num(bundle->others.get()); i++) trust(context, sk_X509_value(bundle->others.get(), i));
  return Value::undefined();
}

/// (PEM of lists of revoked certificates)
CRYPTO_NATIVE(contextRevoke) {
  const ErrorScope scope;
  const Owned<BIO> text = Input(args[1]).reader();
  X509_STORE* store = SSL_CTX_get_cert_store(contextOf(args));
  bool isAny = false;
  while (const Owned<X509_CRL> list{PEM_read_bio_X509_CRL(text.get(), nullptr, givePassphrase, nullptr)}) {
    isAny = X509_STORE_add_crl(store, list.get()) == 1;
  }
  if (!isAny) return fail("Failed to parse CRL", "ERR_CRYPTO_OPERATION_FAILED");
  X509_STORE_set_flags(store, X509_V_FLAG_CRL_CHECK | X509_V_FLAG_CRL_CHECK_ALL);
  return Value::undefined();
}

/// Its own certificate, and then the issuers.
CRYPTO_NATIVE(contextChain) {
  STACK_OF(X509)* links = nullptr;
  SSL_CTX_get0_chain_certs(contextOf(args), &links);
  return chainOf(SSL_CTX_get0_certificate(contextOf(args)), links, SSL_CTX_get_cert_store(contextOf(args)));
}

CRYPTO_NATIVE(contextCiphers) {
  const STACK_OF(SSL_CIPHER)* ciphers = SSL_CTX_get_ciphers(contextOf(args));
  Array* names = Array::create();
  for (int i = 0; i < sk_SSL_CIPHER_num(ciphers); i++)
    appendName(SSL_CIPHER_get_name(sk_SSL_CIPHER_value(ciphers, i)), names);
  return names;
}

}  // namespace jsnap
