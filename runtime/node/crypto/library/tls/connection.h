// One TLS connection as a machine with no socket: bytes go in, and events and bytes come out.
#pragma once

#include "runtime/node/crypto/library/openssl.h"

namespace jsnap {

RELEASED_BY(SSL, SSL_free);
RELEASED_BY(SSL_SESSION, SSL_SESSION_free);

struct Connection {
  static Connection& of(const SSL* ssl) { return *static_cast<Connection*>(SSL_get_app_data(ssl)); }
  static Connection& of(Value owner) { return *NativeObject<Connection>::of(owner); }
  static void installCallbacks(SSL_CTX* context);

  /// Adds to what the native in progress returns.
  void report(AtomLiteral event, Value detail = {}) const;

  Owned<SSL> ssl;
  /// These two are on the stack of the native in progress.
  Array* events = nullptr;
  Value findSharedKey;

  /// Whether the next ClientHello is reported, and waits for JavaScript's answers to it.
  bool pausesAtHello = false;
  bool reportsSessions = false;
  bool reportsKeys = false;
  bool usedSharedKey = false;
  /// A server's, in the order of its preference. Nothing means that it takes no part in ALPN.
  std::optional<Octets> protocols;
  Octets ocspResponse;
  Owned<SSL_SESSION> storedSession;
};

/// An array of a certificate, which may be null, and of its issuers as far as they are among `links` or in the store.
Array* chainOf(X509* certificate, const STACK_OF(X509) * links, X509_STORE* store);

}  // namespace jsnap
