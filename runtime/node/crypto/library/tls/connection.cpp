#include "runtime/node/crypto/library/tls/connection.h"

#include <cstring>

#include "runtime/code/foreign-frames.h"
#include "runtime/node/buffer/encodings.h"

namespace jsnap {
namespace {

constexpr size_t kRecordSize = 16384;

/// Undefined if there is no room, which only a huge one lacks.
Value bufferOf(std::span<const uint8_t> bytes) {
  const Result<Value> buffer = toValue(bytes);
  if (!buffer.threw()) return *buffer;
  takeException();
  return Value::undefined();
}

Value extensionOf(SSL* ssl, unsigned type) {
  const uint8_t* bytes = nullptr;
  size_t size = 0;
  return SSL_client_hello_get0_ext(ssl, type, &bytes, &size) == 1 ? bufferOf({bytes, size}) : Value::undefined();
}

int onClientHello(SSL* ssl, int* /*alert*/, void* /*data*/) {
  const ForeignEntry entry;
  Connection& self = Connection::of(ssl);
  if (!std::exchange(self.pausesAtHello, false)) return SSL_CLIENT_HELLO_SUCCESS;
  const uint8_t* id = nullptr;
  const size_t idSize = SSL_client_hello_get0_session_id(ssl, &id);
  self.report("hello", record({{"sessionId", bufferOf({id, idSize})},
                               {"names", extensionOf(ssl, TLSEXT_TYPE_server_name)},
                               {"protocols", extensionOf(ssl, TLSEXT_TYPE_application_layer_protocol_negotiation)},
                               {"ticket", extensionOf(ssl, TLSEXT_TYPE_session_ticket)},
                               {"statusRequest", extensionOf(ssl, TLSEXT_TYPE_status_request)}}));
  return SSL_CLIENT_HELLO_RETRY;
}

int chooseProtocol(SSL* ssl, const uint8_t** chosen, uint8_t* size, const uint8_t* offered, unsigned offeredSize,
                   void* /*data*/) {
  const std::optional<Octets>& own = Connection::of(ssl).protocols;
  if (!own) return SSL_TLSEXT_ERR_NOACK;
  const bool isShared =
      !own->empty() && SSL_select_next_proto(const_cast<uint8_t**>(chosen), size, own->data(), own->size(), offered,
                                             offeredSize) == OPENSSL_NPN_NEGOTIATED;
  return isShared ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_ALERT_FATAL;
}

int onStatus(SSL* ssl, void* /*data*/) {
  const ForeignEntry entry;
  const Connection& self = Connection::of(ssl);
  if (SSL_is_server(ssl) == 0) {
    uint8_t* bytes = nullptr;
    const long size = SSL_get_tlsext_status_ocsp_resp(ssl, &bytes);
    self.report("status", bytes != nullptr ? bufferOf(std::span(bytes, size)) : Value::undefined());
    return 1;
  }
  if (self.ocspResponse.empty()) return SSL_TLSEXT_ERR_NOACK;
  SSL_set_tlsext_status_ocsp_resp(ssl, OPENSSL_memdup(self.ocspResponse.data(), self.ocspResponse.size()),
                                  self.ocspResponse.size());
  return SSL_TLSEXT_ERR_OK;
}

int onSession(SSL* ssl, SSL_SESSION* session) {
  const ForeignEntry entry;
  if (!Connection::of(ssl).reportsSessions) return 0;
  unsigned idSize = 0;
  const uint8_t* id = SSL_SESSION_get_id(session, &idSize);
  const Result<Value> bytes = encoded(i2d_SSL_SESSION, session);
  if (bytes.threw())
    takeException();
  else
    Connection::of(ssl).report("session", arrayOf({bufferOf({id, idSize}), *bytes}));
  return 0;
}

void onProgress(const SSL* ssl, int where, int /*result*/) {
  const ForeignEntry entry;
  if ((where & SSL_CB_HANDSHAKE_START) != 0) Connection::of(ssl).report("start");
  if ((where & SSL_CB_HANDSHAKE_DONE) != 0 && SSL_renegotiate_pending(ssl) == 0) Connection::of(ssl).report("done");
}

void onKey(const SSL* ssl, const char* line) {
  const ForeignEntry entry;
  if (Connection::of(ssl).reportsKeys) Connection::of(ssl).report("keylog", String::fromUtf8(line));
}

/// JavaScript's function takes (a hint or an identity, the room for a key, the room for an identity), and gives [key,
/// identity] if they fit. It does not throw.
unsigned askForSharedKey(SSL* ssl, const char* name, char* identity, unsigned identityRoom, uint8_t* key,
                         unsigned keyRoom) {
  const ForeignEntry entry;
  Connection& self = Connection::of(ssl);
  const Result<Value> answer =
      call(self.findSharedKey, {}, {stringOrUndefined(name), Value::number(keyRoom), Value::number(identityRoom)});
  if (answer.threw()) takeException();
  if (answer.threw() || !(*answer).isObject()) return 0;
  const auto parts = (*answer).asObject()->elements->span();
  const ByteSpan bytes = bytesIn(parts[0]);
  const std::string given = textOf(parts[1]);
  if (bytes.size() > keyRoom || given.size() > identityRoom) return 0;
  std::ranges::copy(bytes, key);
  if (identity != nullptr) std::memcpy(identity, given.c_str(), given.size() + 1);
  self.usedSharedKey = true;
  return bytes.size();
}

unsigned findServerKey(SSL* ssl, const char* identity, uint8_t* key, unsigned room) {
  const ForeignEntry entry;
  const ForeignCall call;
  return askForSharedKey(ssl, identity, nullptr, 0, key, room);
}

/// Presents the certificates of another context, and trusts what that does. The rest of the policy stays.
bool useIdentity(SSL* ssl, SSL_CTX* context) {
  SSL_certs_clear(ssl);
  for (long step = SSL_CERT_SET_FIRST; SSL_CTX_set_current_cert(context, step) == 1; step = SSL_CERT_SET_NEXT) {
    STACK_OF(X509)* chain = nullptr;
    SSL_CTX_get0_chain_certs(context, &chain);
    if (SSL_use_cert_and_key(ssl, SSL_CTX_get0_certificate(context), SSL_CTX_get0_privatekey(context), chain, 1) != 1)
      return false;
  }
  SSL_CTX_set_current_cert(context, SSL_CERT_SET_FIRST);
  SSL_set_client_CA_list(ssl, SSL_dup_CA_list(SSL_CTX_get_client_CA_list(context)));
  X509_STORE* store = SSL_CTX_get_cert_store(context);
  return SSL_set1_verify_cert_store(ssl, store) == 1 && SSL_set1_chain_cert_store(ssl, store) == 1;
}

Owned<SSL_SESSION> readSession(Value bytes) {
  const Input input(bytes);
  const uint8_t* at = input.data();
  return Owned<SSL_SESSION>(d2i_SSL_SESSION(nullptr, &at, input.length()));
}

bool writeParts(SSL* ssl, std::span<const Value> parts) {
  // Small parts share a record.
  std::vector<uint8_t> gathered;
  const auto send = [ssl](std::span<const uint8_t> bytes) {
    size_t written = 0;
    return bytes.empty() || SSL_write_ex(ssl, bytes.data(), bytes.size(), &written) == 1;
  };
  for (size_t i = 0; i < parts.size(); i += 2) {
    if (parts[i].isString()) {
      const auto encoding = static_cast<Encoding>(intOf(parts[i + 1]));
      const size_t start = gathered.size();
      gathered.resize(start + encodedLength(parts[i].asString(), encoding));
      gathered.resize(start + encodeInto(parts[i].asString(), encoding, std::span(gathered).subspan(start)));
    } else if (const ByteSpan bytes = bytesIn(parts[i]); bytes.size() < kRecordSize) {
      gathered.insert(gathered.end(), bytes.begin(), bytes.end());
    } else if (!send(std::exchange(gathered, {})) || !send(bytes)) {
      return false;
    }
  }
  return send(gathered);
}

}  // namespace

void Connection::installCallbacks(SSL_CTX* context) {
  SSL_CTX_set_client_hello_cb(context, onClientHello, nullptr);
  SSL_CTX_set_alpn_select_cb(context, chooseProtocol, nullptr);
  SSL_CTX_set_tlsext_status_cb(context, onStatus);
  SSL_CTX_set_info_callback(context, onProgress);
  SSL_CTX_set_keylog_callback(context, onKey);
  SSL_CTX_sess_set_new_cb(context, onSession);
  SSL_CTX_sess_set_get_cb(context, [](SSL* ssl, const uint8_t*, int, int* isCopied) {
    *isCopied = 0;
    return Connection::of(ssl).storedSession.release();
  });
  // A ticket that still serves is not replaced.
  const auto judgeTicket = [](SSL*, SSL_SESSION*, const uint8_t*, size_t, SSL_TICKET_STATUS status, void*) {
    const bool isValid = status == SSL_TICKET_SUCCESS || status == SSL_TICKET_SUCCESS_RENEW;
    return isValid ? SSL_TICKET_RETURN_USE : SSL_TICKET_RETURN_IGNORE_RENEW;
  };
  SSL_CTX_set_session_ticket_cb(context, nullptr, judgeTicket, nullptr);
  // Accepting the name is what lets a session remember it.
  int (*acceptName)(SSL*, int*, void*) = [](SSL*, int*, void*) { return SSL_TLSEXT_ERR_OK; };
  SSL_CTX_set_tlsext_servername_callback(context, acceptName);
}

void Connection::report(AtomLiteral event, Value detail) const {
  if (events == nullptr) return;
  appendElement(events, atom(event));
  appendElement(events, detail);
}

/// (context, isServer)
CRYPTO_NATIVE(tlsOpen) {
  auto self = std::make_unique<Connection>();
  self->ssl.reset(SSL_new(unwrap<SSL_CTX>(args[0])));
  SSL* ssl = self->ssl.get();
  if (ssl == nullptr) return fail("SSL_new");
  SSL_set_app_data(ssl, self.get());
  SSL_set_bio(ssl, memoryWriter().release(), memoryWriter().release());
  args[1].isTrue() ? SSL_set_accept_state(ssl) : SSL_set_connect_state(ssl);
  return NativeObject<Connection>::wrap(std::move(self), 32768);
}

CRYPTO_NATIVE(tlsClose) {
  NativeObject<Connection>::take(args[0]);
  return Value::undefined();
}

/// (connection, the name of a setting, its value): whether it was taken.
CRYPTO_NATIVE(tlsSet) {
  const ErrorScope scope;
  Connection& self = Connection::of(args[0]);
  SSL* ssl = self.ssl.get();
  const std::string name = textOf(args[1]);
  const Input bytes(args[2]);
  if (name == "servername") return toValue(SSL_set_tlsext_host_name(ssl, textOf(args[2]).c_str()) == 1);
  if (name == "maxFragment") return toValue(SSL_set_max_send_fragment(ssl, intOf(args[2])) == 1);
  if (name == "identityHint") return toValue(SSL_use_psk_identity_hint(ssl, textOf(args[2]).c_str()) == 1);
  if (name == "identity" && !useIdentity(ssl, unwrap<SSL_CTX>(args[2]))) return fail("SetKeyCert");
  if (name == "renegotiation" && SSL_renegotiate(ssl) != 1) return fail("Failed to renegotiate");
  if (name == "session") {
    const Owned<SSL_SESSION> session = readSession(args[2]);
    return toValue(session && SSL_set_session(ssl, session.get()) == 1);
  }
  if (name == "protocols" && SSL_is_server(ssl) == 0)
    return toValue(SSL_set_alpn_protos(ssl, bytes.data(), bytes.size()) == 0);
  if (name == "protocols") self.protocols.emplace(bytesIn(args[2]));
  // A chain that does not verify lets the handshake end: JavaScript asks for the result before any data passes.
  if (name == "verifyMode") SSL_set_verify(ssl, intOf(args[2]), [](int, X509_STORE_CTX*) { return 1; });
  if (name == "storedSession") self.storedSession = readSession(args[2]);
  if (name == "ocspResponse") self.ocspResponse = Octets(bytesIn(args[2]));
  if (name == "ocspRequest") SSL_set_tlsext_status_type(ssl, TLSEXT_STATUSTYPE_ocsp);
  if (name == "pausesAtHello") self.pausesAtHello = true;
  if (name == "reportsSessions") self.reportsSessions = true;
  if (name == "reportsKeys") self.reportsKeys = true;
  if (name == "trace") {
    SSL_set_msg_callback(ssl, SSL_trace);
    static BIO* const standardError = BIO_new_fd(STDERR_FILENO, BIO_NOCLOSE);
    SSL_set_msg_callback_arg(ssl, standardError);
  }
  if (name == "sharedKeys") {
    SSL_is_server(ssl) != 0 ? SSL_set_psk_server_callback(ssl, findServerKey)
                            : SSL_set_psk_client_callback(ssl, askForSharedKey);
  }
  return toValue(true);
}

/// (connection, the bytes that came or undefined, the function that finds a pre-shared key): pairs of an event's name
/// and its detail.
CRYPTO_NATIVE(tlsReceive) {
  const ErrorScope scope;
  Connection& self = Connection::of(args[0]);
  SSL* ssl = self.ssl.get();
  const Input input(args[1]);
  BIO_write(SSL_get_rbio(ssl), input.data(), input.length());
  Array* volatile events = self.events = Array::create();
  self.findSharedKey = args[2];
  const ForeignCall call;
  const size_t room = BIO_ctrl_pending(SSL_get_rbio(ssl)) + kRecordSize;
  const auto clear = std::make_unique_for_overwrite<uint8_t[]>(room);
  size_t size = 0;
  ERR_clear_error();
  int reason = SSL_ERROR_NONE;
  bool hasMore = true;
  // A record that brings an event ends the call, so that its listeners find the connection as it was then.
  while (hasMore && (reason == SSL_ERROR_NONE || events->length() == 0)) {
    size_t count = 0;
    reason = SSL_get_error(ssl, SSL_read_ex(ssl, clear.get() + size, room - size, &count));
    size += count;
    hasMore = reason == SSL_ERROR_NONE || (reason == SSL_ERROR_WANT_READ && BIO_ctrl_pending(SSL_get_rbio(ssl)) > 0);
  }
  if (size > 0) self.report("data", bufferOf({clear.get(), size}));
  if (hasMore) self.report("more");
  if (reason == SSL_ERROR_ZERO_RETURN) self.report("end");
  if (reason == SSL_ERROR_SSL || reason == SSL_ERROR_SYSCALL) self.report("error", Failure("TLS failed").toError());
  self.events = nullptr;
  return events;
}

/// (connection, parts as a Transport takes them or undefined, whether the last has been sent): what is to go to the
/// peer, or undefined. Parts need a finished handshake.
CRYPTO_NATIVE(tlsSend) {
  const ErrorScope scope;
  const ForeignCall call;
  SSL* ssl = Connection::of(args[0]).ssl.get();
  if (args[1].isObject() && !writeParts(ssl, args[1].asObject()->elements->span()))
    return fail("write EPROTO", "EPROTO");
  if (args[2].isTrue()) SSL_shutdown(ssl);
  const auto bytes = contentsOf(SSL_get_wbio(ssl));
  if (bytes.empty()) return Value::undefined();
  const Result<TypedArray*> output = createUint8Array(bytes);
  // A writer keeps the room of its largest burst, so one that grew is replaced. During a handshake OpenSSL holds it.
  if (bytes.size() > 4 * kRecordSize && SSL_in_init(ssl) == 0)
    SSL_set0_wbio(ssl, memoryWriter().release());
  else
    BIO_reset(SSL_get_wbio(ssl));
  return output;
}

}  // namespace jsnap
