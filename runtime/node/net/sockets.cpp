// What is done to a socket's descriptor at once: making, binding and naming it, and its options.
#include <net/if.h>
#include <uv.h>

#include <cstring>

#include "runtime/node/fs/file-layer.h"
#include "runtime/node/net/addresses.h"

namespace jsnap {

int SocketAddress::parse(Value host, Value port) {
  std::string text = textOf(host);
  if (!port.isNumber()) {
    if (const int error = text[0] != 0 ? files::forChanging(text) : 0) return error;
    if (text.size() > sizeof(local.sun_path)) return UV_EINVAL;
    local.sun_family = AF_UNIX;
    text.copy(local.sun_path, text.size());
    size = offsetof(sockaddr_un, sun_path) + text.size();
    // Only an abstract name, which starts with one, may hold a zero.
    return text.empty() || (text[0] != 0 && text.find('\0') != std::string::npos) ? UV_EINVAL : 0;
  }
  const bool isSix = text.find(':') != std::string::npos;
  size = isSix ? sizeof(v6) : sizeof(v4);
  return isSix ? uv_ip6_addr(text.c_str(), intOf(port), &v6) : uv_ip4_addr(text.c_str(), intOf(port), &v4);
}

std::string hostOf(const sockaddr* address) {
  char text[INET6_ADDRSTRLEN] = "";
  uv_ip_name(address, text, sizeof(text));
  const auto* six = reinterpret_cast<const sockaddr_in6*>(address);
  char zone[IF_NAMESIZE];
  const bool hasZone = address->sa_family == AF_INET6 && IN6_IS_ADDR_LINKLOCAL(&six->sin6_addr) &&
                       if_indextoname(six->sin6_scope_id, zone) != nullptr;
  return hasZone ? std::string(text) + '%' + zone : text;
}

int portOf(const sockaddr* address) { return ntohs(reinterpret_cast<const sockaddr_in*>(address)->sin_port); }

namespace {

Value useAddress(Args args, int (*use)(int, const sockaddr*, socklen_t)) {
  SocketAddress address;
  if (const int error = address.parse(args[1], args[2])) return Value::int32(error);
  return outcome(use(intOf(args[0]), &address.any, address.size));
}

}  // namespace

/// (domain, type)
SYSTEM_NATIVE(createSocket) {
  return outcome(socket(intOf(args[0]), intOf(args[1]) | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
}

/// (descriptor, host, port)
SYSTEM_NATIVE(bindSocket) { return useAddress(args, bind); }
/// For local and datagram sockets, which never wait.
SYSTEM_NATIVE(connectSocket) { return useAddress(args, connect); }

/// (descriptor, isPeer): [host, port], which is empty for a local socket.
SYSTEM_NATIVE(socketAddress) {
  SocketAddress address;
  if ((args[1].isTrue() ? getpeername : getsockname)(intOf(args[0]), &address.any, &address.size) < 0) {
    return lastError();
  }
  if (address.any.sa_family != AF_INET && address.any.sa_family != AF_INET6) return Array::create();
  return arrayOf({String::fromLatin1(hostOf(&address.any)), Value::int32(portOf(&address.any))});
}

/// (descriptor, level, name, value): reads the option if the value is undefined.
SYSTEM_NATIVE(socketOption) {
  int value = intOf(args[3]);
  socklen_t size = sizeof(value);
  const int descriptor = intOf(args[0]);
  if (!args[3].isUndefined()) return outcome(setsockopt(descriptor, intOf(args[1]), intOf(args[2]), &value, size));
  return getsockopt(descriptor, intOf(args[1]), intOf(args[2]), &value, &size) < 0 ? lastError() : Value::int32(value);
}

/// (descriptor): the close that follows resets the connection.
SYSTEM_NATIVE(stopLingering) {
  const linger none{.l_onoff = 1, .l_linger = 0};
  return outcome(setsockopt(intOf(args[0]), SOL_SOCKET, SO_LINGER, &none, sizeof(none)));
}

/// (text): the four or sixteen bytes of an IP address, or undefined.
PURE_SYSTEM_NATIVE(parseAddress) {
  const std::string text = textOf(args[0]);
  const bool isSix = text.find(':') != std::string::npos;
  uint8_t bytes[sizeof(in6_addr)];
  if (text.size() != std::strlen(text.c_str()) || uv_inet_pton(isSix ? AF_INET6 : AF_INET, text.c_str(), bytes) != 0) {
    return Value::undefined();
  }
  return createUint8Array(std::span(bytes, isSix ? sizeof(in6_addr) : sizeof(in_addr)));
}

PURE_SYSTEM_NATIVE(formatAddress) {
  const ByteSpan bytes = *bytesOf(args[0]);
  char text[INET6_ADDRSTRLEN] = "";
  uv_inet_ntop(bytes.size() == sizeof(in_addr) ? AF_INET : AF_INET6, bytes.data(), text, sizeof(text));
  return String::fromLatin1(text);
}

}  // namespace jsnap
