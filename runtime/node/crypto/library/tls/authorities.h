// The certificates that a context trusts.
#pragma once

#include "runtime/node/crypto/library/openssl.h"

namespace jsnap {

/// One that the program gave, so a server also names it when it asks for a client's certificate.
void trust(SSL_CTX* context, X509* certificate);

}  // namespace jsnap
