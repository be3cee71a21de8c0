// What a TLS connection can be asked.
#include "runtime/node/crypto/library/tls/connection.h"

namespace jsnap {

RELEASED_BY(X509_STORE_CTX, X509_STORE_CTX_free);

Array* chainOf(X509* certificate, const STACK_OF(X509) * links, X509_STORE* store) {
  constexpr uint32_t kLongestChain = 32;
  const ErrorScope scope;
  const Owned<X509_STORE_CTX> search(X509_STORE_CTX_new());
  X509_STORE_CTX_init(search.get(), store, nullptr, nullptr);
  Array* chain = Array::create();
  for (Owned<X509> last = share(certificate); last && chain->length() < kLongestChain;) {
    appendElement(chain, wrap(share(last.get())));
    if (X509_check_issued(last.get(), last.get()) == X509_V_OK) break;
    Owned<X509> issuer;
    for (int i = 0; !issuer && i < sk_X509_num(links); i++) {
      if (X509_check_issued(sk_X509_value(links, i), last.get()) == X509_V_OK) issuer = share(sk_X509_value(links, i));
    }
    X509* stored = nullptr;
    if (!issuer && X509_STORE_CTX_get1_issuer(&stored, search.get(), last.get()) == 1) issuer.reset(stored);
    if (issuer && X509_cmp(issuer.get(), last.get()) == 0) break;
    last = std::move(issuer);
  }
  return chain;
}

namespace {

const char* codeOf(long result) {
  switch (result) {
#define CODE(NAME) \
  case X509_V_ERR_##NAME: return #NAME
    CODE(UNABLE_TO_GET_ISSUER_CERT);
    CODE(UNABLE_TO_GET_CRL);
    CODE(UNABLE_TO_DECRYPT_CERT_SIGNATURE);
    CODE(UNABLE_TO_DECRYPT_CRL_SIGNATURE);
    CODE(UNABLE_TO_DECODE_ISSUER_PUBLIC_KEY);
    CODE(CERT_SIGNATURE_FAILURE);
    CODE(CRL_SIGNATURE_FAILURE);
    CODE(CERT_NOT_YET_VALID);
    CODE(CERT_HAS_EXPIRED);
    CODE(CRL_NOT_YET_VALID);
    CODE(CRL_HAS_EXPIRED);
    CODE(ERROR_IN_CERT_NOT_BEFORE_FIELD);
    CODE(ERROR_IN_CERT_NOT_AFTER_FIELD);
    CODE(ERROR_IN_CRL_LAST_UPDATE_FIELD);
    CODE(ERROR_IN_CRL_NEXT_UPDATE_FIELD);
    CODE(OUT_OF_MEM);
    CODE(DEPTH_ZERO_SELF_SIGNED_CERT);
    CODE(SELF_SIGNED_CERT_IN_CHAIN);
    CODE(UNABLE_TO_GET_ISSUER_CERT_LOCALLY);
    CODE(UNABLE_TO_VERIFY_LEAF_SIGNATURE);
    CODE(CERT_CHAIN_TOO_LONG);
    CODE(CERT_REVOKED);
    CODE(INVALID_CA);
    CODE(PATH_LENGTH_EXCEEDED);
    CODE(INVALID_PURPOSE);
    CODE(CERT_UNTRUSTED);
    CODE(CERT_REJECTED);
    CODE(HOSTNAME_MISMATCH);
    default: return "UNSPECIFIED";
  }
}

/// [code, message], or undefined if the peer is who it says.
Value verificationFailure(const Connection& self) {
  SSL* ssl = self.ssl.get();
  long result = SSL_get_verify_result(ssl);
  if (SSL_get0_peer_certificate(ssl) == nullptr) {
    const bool byKey = SSL_CIPHER_get_auth_nid(SSL_get_current_cipher(ssl)) == NID_auth_psk ||
                       (self.usedSharedKey && SSL_session_reused(ssl) == 1);
    result = byKey ? X509_V_OK : X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT;
  }
  if (result == X509_V_OK) return Value::undefined();
  return arrayOf({String::fromLatin1(codeOf(result)), String::fromUtf8(X509_verify_cert_error_string(result))});
}

Value signatureAlgorithms(SSL* ssl) {
  Array* list = Array::create();
  int signature = 0;
  int hash = 0;
  for (int i = 0; SSL_get_shared_sigalgs(ssl, i, &signature, &hash, nullptr, nullptr, nullptr) > 0; i++) {
    appendElement(list, arrayOf({stringOrUndefined(OBJ_nid2sn(signature)), stringOrUndefined(OBJ_nid2sn(hash))}));
  }
  return list;
}

Result<Value> bytesOrUndefined(const uint8_t* bytes, size_t size) {
  return size > 0 ? toValue(std::span(bytes, size)) : Value::undefined();
}

}  // namespace

/// (connection, the name of a fact): undefined where there is none yet.
CRYPTO_NATIVE(tlsFact) {
  const ErrorScope scope;
  const Connection& self = Connection::of(args[0]);
  SSL* ssl = self.ssl.get();
  const std::string name = textOf(args[1]);
  const SSL_SESSION* session = SSL_get_session(ssl);
  const SSL_CIPHER* cipher = SSL_get_current_cipher(ssl);
  const uint8_t* bytes = nullptr;
  if (name == "version") return String::fromLatin1(SSL_get_version(ssl));
  if (name == "servername") return stringOrUndefined(SSL_get_servername(ssl, TLSEXT_NAMETYPE_host_name));
  if (name == "isReused") return toValue(SSL_session_reused(ssl) == 1);
  if (name == "failure") return verificationFailure(self);
  if (name == "signatures") return signatureAlgorithms(ssl);
  if (name == "certificate") return wrap(share(SSL_get_certificate(ssl)));
  if (name == "peerCertificate") return wrap(share(SSL_get0_peer_certificate(ssl)));
  if (name == "peerChain") {
    return chainOf(SSL_get0_peer_certificate(ssl), SSL_get_peer_cert_chain(ssl),
                   SSL_CTX_get_cert_store(SSL_get_SSL_CTX(ssl)));
  }
  if (name == "protocol") {
    unsigned size = 0;
    SSL_get0_alpn_selected(ssl, &bytes, &size);
    return size > 0 ? Value(String::create(Latin1Span(bytes, size))) : Value::undefined();
  }
  if (name == "finished" || name == "peerFinished") {
    uint8_t message[EVP_MAX_MD_SIZE];
    return bytesOrUndefined(
        message, (name == "finished" ? SSL_get_finished : SSL_get_peer_finished)(ssl, message, sizeof message));
  }
  if (session == nullptr) return Value::undefined();
  if (name == "session") return encoded(i2d_SSL_SESSION, session);
  if (name == "ticket") {
    size_t size = 0;
    SSL_SESSION_get0_ticket(session, &bytes, &size);
    return bytesOrUndefined(bytes, size);
  }
  if (EVP_PKEY* key = nullptr; name == "ephemeralKey" && SSL_get_peer_tmp_key(ssl, &key) == 1)
    return wrap(Owned<EVP_PKEY>(key));
  if (name != "cipher" || cipher == nullptr) return Value::undefined();
  return record({{"name", stringOrUndefined(SSL_CIPHER_get_name(cipher))},
                 {"standardName", stringOrUndefined(SSL_CIPHER_standard_name(cipher))},
                 {"version", stringOrUndefined(SSL_CIPHER_get_version(cipher))}});
}

/// (connection, size, label, context or undefined)
CRYPTO_NATIVE(tlsExportKey) {
  Octets key(int64Of(args[1]));
  const std::string label = textOf(args[2]);
  const Input context(args[3]);
  if (SSL_export_keying_material(Connection::of(args[0]).ssl.get(), key.data(), key.size(), label.data(), label.size(),
                                 context.data(), context.size(), args[3].isUndefined() ? 0 : 1) != 1) {
    return fail("SSL_export_keying_material");
  }
  return toValue(key);
}

}  // namespace jsnap
