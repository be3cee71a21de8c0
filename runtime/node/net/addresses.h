// Socket addresses, between JavaScript's text and the system's structures.
#pragma once

#include <netinet/in.h>
#include <sys/un.h>

#include "runtime/node/base/system-calls.h"

namespace jsnap {

struct SocketAddress {
  /// An IP address and a port, or a path and no number. Gives zero or -errno.
  int parse(Value host, Value port);

  union {
    sockaddr any;
    sockaddr_in v4;
    sockaddr_in6 v6;
    sockaddr_un local{};
  };
  socklen_t size = sizeof(local);
};

/// The text of an IP address, with its zone if it is local to a link.
std::string hostOf(const sockaddr* address);
int portOf(const sockaddr* address);

}  // namespace jsnap
