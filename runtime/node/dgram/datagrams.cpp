// UDP sockets on libuv. datagram-handle.js is their JavaScript half.
#include "runtime/node/loop/loop.h"
#include "runtime/node/net/addresses.h"
#include "runtime/node/net/buffers.h"

namespace jsnap {
namespace {

uv_udp_t* socketOf(Value id) { return Handle::of(id)->uv<uv_udp_t>(); }

void onReceive(uv_udp_t* uv, ssize_t count, const uv_buf_t* room, const sockaddr* sender, unsigned /*flags*/) {
  if (count < 0) {
    Handle::of(uv)->emit(Value::int32(count));
  } else if (sender != nullptr) {
    Handle::of(uv)->emit(receivedBuffer(room->base, count), String::fromLatin1(hostOf(sender)),
                         Value::int32(portOf(sender)));
  }
}

struct Send : Request<uv_udp_send_t> {
  using Request::Request;
  std::string bytes;
};

/// Calls with the address that two arguments give, or with none if the host is undefined.
template <class Use>
Value withAddress(Value host, Value port, Use use) {
  SocketAddress address;
  if (host.isUndefined()) return Value::int32(use(nullptr));
  const int error = address.parse(host, port);
  return Value::int32(error != 0 ? error : use(&address.any));
}

}  // namespace

/// (descriptor): an id. The handle then owns the descriptor.
SYSTEM_NATIVE(openDatagrams) {
  auto* self = new Handle();
  uv_udp_init(mainLoop(), self->uv<uv_udp_t>());
  return self->started(uv_udp_open(self->uv<uv_udp_t>(), intOf(args[0])));
}

SYSTEM_NATIVE(receiveDatagrams) {
  return Value::int32(uv_udp_recv_start(socketOf(args[0]), lendReadingRoom, onReceive));
}

/// (id, host, port): no host disconnects.
SYSTEM_NATIVE(connectDatagrams) {
  return withAddress(args[1], args[2], [&](const sockaddr* peer) { return uv_udp_connect(socketOf(args[0]), peer); });
}

/// (id, host, port, bytes, request): with no request it does not wait, and may give EAGAIN.
SYSTEM_NATIVE(sendDatagram) {
  return withAddress(args[1], args[2], [&](const sockaddr* peer) {
    const ByteSpan bytes = *bytesOf(args[3]);
    uv_buf_t piece{.base = reinterpret_cast<char*>(bytes.data()), .len = bytes.size()};
    if (args[4].isUndefined()) return uv_udp_try_send(socketOf(args[0]), &piece, 1, peer);
    auto* send = new Send(args[4]);
    piece.base = send->bytes.assign(piece.base, piece.len).data();
    const auto done = [](uv_udp_send_t* request, int status) { Send::of(request)->finish(Value::int32(status)); };
    const int error = uv_udp_send(&send->uv, socketOf(args[0]), &piece, 1, peer, done);
    if (error != 0) delete send;
    return error;
  });
}

/// (id): [bytes, datagrams] that wait to be sent.
SYSTEM_NATIVE(unsentDatagrams) {
  const uv_udp_t* socket = socketOf(args[0]);
  return arrayOf({Value::number(socket->send_queue_size), Value::number(socket->send_queue_count)});
}

/// (id, joins, group, interface or undefined, source or undefined)
SYSTEM_NATIVE(changeMembership) {
  const uv_membership change = args[1].isTrue() ? UV_JOIN_GROUP : UV_LEAVE_GROUP;
  const std::string group = textOf(args[2]);
  const std::string interface = textOf(args[3]);
  const char* through = args[3].isString() ? interface.c_str() : nullptr;
  if (args[4].isUndefined())
    return Value::int32(uv_udp_set_membership(socketOf(args[0]), group.c_str(), through, change));
  return Value::int32(
      uv_udp_set_source_membership(socketOf(args[0]), group.c_str(), through, textOf(args[4]).c_str(), change));
}

SYSTEM_NATIVE(setMulticastInterface) {
  return Value::int32(uv_udp_set_multicast_interface(socketOf(args[0]), textOf(args[1]).c_str()));
}

}  // namespace jsnap
