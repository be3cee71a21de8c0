// Lists of trusted certificates are long. OpenSSL takes a third of a millisecond to parse one, so only their subjects
// are read at first, and a certificate when a chain asks for it.
#include "runtime/node/crypto/library/tls/authorities.h"

#include <openssl/pem.h>

namespace jsnap {

RELEASED_BY(X509_NAME, X509_NAME_free);

namespace {

#pragma clang diagnostic ignored "-Woverlength-strings"
constexpr char kBundledRoots[] =
#include "root-certificates.inc"
    ;

struct Authority {
  Octets der;
  Owned<X509_NAME> subject;
  Owned<X509> parsed;
};
using Authorities = std::shared_ptr<std::vector<Authority>>;

Owned<X509_NAME> subjectOf(const Octets& der) {
  const uint8_t* at = der.data();
  const uint8_t* end = at + der.size();
  long length = 0;
  int tag = 0;
  int kind = 0;
  const auto enter = [&] { return (ASN1_get_object(&at, &length, &tag, &kind, end - at) & 0x80) == 0; };
  const bool isInCertificate = enter();
  if (!isInCertificate || !enter()) return nullptr;
  // An optional version, then the serial number, algorithm, issuer and validity.
  for (int passed = 0; passed < 4; passed += kind == V_ASN1_UNIVERSAL ? 1 : 0) {
    if (!enter()) return nullptr;
    at += length;
  }
  return Owned<X509_NAME>(d2i_X509_NAME(nullptr, &at, end - at));
}

std::vector<Authorities>& listsOf(X509_LOOKUP* lookup) {
  if (X509_LOOKUP_get_method_data(lookup) == nullptr) X509_LOOKUP_set_method_data(lookup, new std::vector<Authorities>);
  return *static_cast<std::vector<Authorities>*>(X509_LOOKUP_get_method_data(lookup));
}

/// Gives the store all that have this subject. Null if there is none, or else one of them.
X509* storeBySubject(X509_LOOKUP* lookup, const X509_NAME* subject) {
  X509* found = nullptr;
  for (const Authorities& list : listsOf(lookup)) {
    for (Authority& authority : *list) {
      if (X509_NAME_cmp(authority.subject.get(), subject) != 0) continue;
      const uint8_t* bytes = authority.der.data();
      if (!authority.parsed)
        authority.parsed.reset(d2i_X509_AUX(nullptr, &bytes, static_cast<long>(authority.der.size())));
      if (authority.parsed && X509_STORE_add_cert(X509_LOOKUP_get_store(lookup), authority.parsed.get()) == 1) {
        found = authority.parsed.get();
      }
    }
  }
  return found;
}

int findBySubject(X509_LOOKUP* lookup, X509_LOOKUP_TYPE type, const X509_NAME* subject, X509_OBJECT* result) {
  X509* found = type == X509_LU_X509 ? storeBySubject(lookup, subject) : nullptr;
  if (found == nullptr || X509_OBJECT_set1_X509(result, found) != 1) return 0;
  // The caller takes a reference of its own, and never gives this one back.
  X509_free(found);
  return 1;
}

X509_LOOKUP_METHOD* lookupMethod() {
  static X509_LOOKUP_METHOD* const method = [] {
    X509_LOOKUP_METHOD* made = X509_LOOKUP_meth_new("authorities");
    X509_LOOKUP_meth_set_get_by_subject(made, findBySubject);
    X509_LOOKUP_meth_set_free(made, [](X509_LOOKUP* lookup) { delete &listsOf(lookup); });
    return made;
  }();
  return method;
}

/// As far as it can be read; OpenSSL's errors tell why it ends.
Authorities readList(BIO* text) {
  Authorities list = std::make_shared<std::vector<Authority>>();
  unsigned char* bytes = nullptr;
  long size = 0;
  while (PEM_bytes_read_bio(&bytes, &size, nullptr, PEM_STRING_X509_TRUSTED, text, givePassphrase, nullptr) == 1) {
    Octets der(bytes, bytes + size);
    OPENSSL_free(bytes);
    Owned<X509_NAME> subject = subjectOf(der);
    if (!subject) {
      ERR_clear_error();
      ERR_raise(ERR_LIB_PEM, ERR_R_ASN1_LIB);
      break;
    }
    list->push_back({std::move(der), std::move(subject), nullptr});
  }
  return list;
}

void addList(SSL_CTX* context, const Authorities& list) {
  X509_STORE* store = SSL_CTX_get_cert_store(context);
  X509_LOOKUP* lookup = X509_STORE_add_lookup(store, lookupMethod());
  listsOf(lookup).push_back(list);
  // The store does not ask again for a subject that it has.
  for (const Authority& authority : *list) {
    if (X509_OBJECT_idx_by_subject(X509_STORE_get0_objects(store), X509_LU_X509, authority.subject.get()) >= 0)
      storeBySubject(lookup, authority.subject.get());
  }
}

void addProgramsList(SSL_CTX* context, const Authorities& list) {
  addList(context, list);
  if (SSL_CTX_get_client_CA_list(context) == nullptr) SSL_CTX_set_client_CA_list(context, sk_X509_NAME_new_null());
  for (const Authority& authority : *list)
    sk_X509_NAME_push(SSL_CTX_get_client_CA_list(context), X509_NAME_dup(authority.subject.get()));
}

}  // namespace

void trust(SSL_CTX* context, X509* certificate) {
  const Authorities list = std::make_shared<std::vector<Authority>>();
  list->push_back({{}, Owned<X509_NAME>(X509_NAME_dup(X509_get_subject_name(certificate))), share(certificate)});
  addProgramsList(context, list);
}

/// (context, PEM of any number of certificates)
CRYPTO_NATIVE(contextTrust) {
  const ErrorScope scope;
  addProgramsList(unwrap<SSL_CTX>(args[0]), readList(Input(args[1]).reader().get()));
  return Value::undefined();
}

PURE_CRYPTO_NATIVE(bundledRoots) { return String::fromLatin1(kBundledRoots); }

/// (PEM, or undefined for the bundled roots): [the list, why the rest of the text could not be read or undefined].
CRYPTO_NATIVE(readAuthorities) {
  const ErrorScope scope;
  const Owned<BIO> text =
      args[0].isUndefined() ? Owned<BIO>(BIO_new_mem_buf(kBundledRoots, -1)) : Input(args[0]).reader();
  const Authorities list = readList(text.get());
  const bool isWhole = ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE;
  const Value failure = isWhole ? Value::undefined() : Failure("Not a certificate").toError();
  return arrayOf({NativeObject<Authorities>::wrap(std::make_unique<Authorities>(list), list->size() * 2048), failure});
}

/// (context, list)
CRYPTO_NATIVE(trustAuthorities) {
  addList(unwrap<SSL_CTX>(args[0]), *NativeObject<Authorities>::of(args[1]));
  return Value::undefined();
}

}  // namespace jsnap
