// Certificates and their bundles, as TLS also needs them.
#pragma once

#include "runtime/node/crypto/library/openssl.h"

namespace jsnap {

struct Pkcs12Bundle {
  Owned<EVP_PKEY> key;
  Owned<X509> certificate;
  Owned<STACK_OF(X509)> others;
};
/// Nothing if it cannot be read; the queue of errors then says why.
std::optional<Pkcs12Bundle> readPkcs12(const Input& data, const std::string& passphrase);

/// An array of them, which may be null.
Array* wrapCertificates(const STACK_OF(X509) * certificates);

}  // namespace jsnap
