// Asks DNS servers, through c-ares. A channel lasts while it has questions open; records.js reads the answers.
#include <ares.h>
#include <netdb.h>

#include <algorithm>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "runtime/node/loop/loop.h"
#include "runtime/node/net/buffers.h"

#define DNS_NATIVE(name) NATIVE(name##Native, #name, 0, ::jsnap::kLooks)

namespace jsnap {
namespace {

constexpr int kInternetClass = 1;

/// As a handle, it is the timer of its retries.
class Channel : public Handle {
 public:
  Channel() { uv_timer_init(mainLoop(), uv<uv_timer_t>()); }

  int start(int timeout, int tries) {
    ares_options options{};
    options.flags = ARES_FLAG_NOCHECKRESP;
    options.timeout = timeout;
    options.tries = tries;
    options.sock_state_cb_data = this;
    options.sock_state_cb = [](void* self, ares_socket_t socket, int reads, int writes) {
      static_cast<Channel*>(self)->watch(socket, (reads != 0 ? UV_READABLE : 0) | (writes != 0 ? UV_WRITABLE : 0));
    };
    const int given = ARES_OPT_FLAGS | ARES_OPT_TRIES | ARES_OPT_SOCK_STATE_CB | (timeout < 0 ? 0 : ARES_OPT_TIMEOUTMS);
    return ares_init_options(&ares, &options, given);
  }

  void willClose() override {
    if (ares != nullptr) ares_destroy(std::exchange(ares, nullptr));
  }

  void schedule() {
    timeval room{};
    const timeval* wait = ares_timeout(ares, nullptr, &room);
    const auto retry = [](uv_timer_t* timer) { of<Channel>(timer)->process(ARES_SOCKET_BAD, ARES_SOCKET_BAD); };
    if (wait != nullptr) uv_timer_start(uv<uv_timer_t>(), retry, (wait->tv_sec * 1000) + (wait->tv_usec / 1000) + 1, 0);
  }

  ares_channel ares = nullptr;

 private:
  struct Poll : Handle {
    void willClose() override {
      if (channel != nullptr) channel->polls_.erase(socket);
    }
    Channel* channel = nullptr;
    ares_socket_t socket = ARES_SOCKET_BAD;
  };

  void process(ares_socket_t readable, ares_socket_t writable) {
    ares_process_fd(ares, readable, writable);
    schedule();
  }

  void watch(ares_socket_t socket, int events) {
    if (events == 0) {
      if (const auto found = polls_.find(socket); found != polls_.end()) found->second->close();
      return;
    }
    Poll*& poll = polls_[socket];
    if (poll == nullptr) {
      poll = new Poll();
      poll->channel = this;
      poll->socket = socket;
      uv_poll_init_socket(mainLoop(), poll->uv<uv_poll_t>(), socket);
    }
    uv_poll_start(poll->uv<uv_poll_t>(), events, [](uv_poll_t* uv, int status, int ready) {
      const Poll* self = of<Poll>(uv);
      // c-ares learns of an error by trying.
      const auto socketIf = [&](int event) {
        return status < 0 || (ready & event) != 0 ? self->socket : ARES_SOCKET_BAD;
      };
      self->channel->process(socketIf(UV_READABLE), socketIf(UV_WRITABLE));
    });
  }

  std::map<ares_socket_t, Poll*> polls_;
};

/// The channel's listener gets its number, c-ares's status, and the answer.
struct Question {
  template <class Convert>
  static void settle(void* data, int status, Convert convert) {
    const std::unique_ptr<Question> self(static_cast<Question*>(data));
    if (status == ARES_EDESTRUCTION) return;
    self->channel->emit(Value::int32(self->number), Value::int32(status), status == ARES_SUCCESS ? convert() : Value());
  }

  Channel* channel;
  int number;
};

void onAnswer(void* question, int status, int /*timeouts*/, unsigned char* bytes, int size) {
  Question::settle(question, status, [&] { return receivedBuffer(reinterpret_cast<const char*>(bytes), size); });
}

void onHost(void* question, int status, int /*timeouts*/, hostent* host) {
  Question::settle(question, status, [&]() -> Value {
    Array* names = Array::create();
    for (char** alias = host->h_aliases; *alias != nullptr; alias++) appendElement(names, String::fromLatin1(*alias));
    return names;
  });
}

void useServers(ares_channel ares, Array* servers) {
  std::vector<ares_addr_port_node> nodes(servers->length() / 2);
  for (size_t i = 0; i < nodes.size(); i++) {
    const ByteSpan address = *bytesOf(servers->elements->data()[2 * i]);
    nodes[i].family = address.size() == sizeof(in_addr) ? AF_INET : AF_INET6;
    std::ranges::copy(address, reinterpret_cast<uint8_t*>(&nodes[i].addr));
    nodes[i].udp_port = nodes[i].tcp_port = intOf(servers->elements->data()[(2 * i) + 1]);
    if (i > 0) nodes[i - 1].next = &nodes[i];
  }
  ares_set_servers_ports(ares, nodes.data());
}

}  // namespace

/// The bytes of each server's address, and its port.
DNS_NATIVE(systemServers) {
  Array* servers = Array::create();
  ares_channel ares = nullptr;
  if (ares_init(&ares) != ARES_SUCCESS) return servers;
  const std::unique_ptr<ares_channeldata, decltype(&ares_destroy)> channel(ares, ares_destroy);
  ares_addr_port_node* first = nullptr;
  ares_get_servers_ports(ares, &first);
  const std::unique_ptr<void, decltype(&ares_free_data)> list(first, ares_free_data);
  for (const ares_addr_port_node* node = first; node != nullptr; node = node->next) {
    const size_t size = node->family == AF_INET ? sizeof(in_addr) : sizeof(in6_addr);
    appendElement(servers, TRY(createUint8Array({reinterpret_cast<const uint8_t*>(&node->addr), size})));
    appendElement(servers, Value::int32(node->udp_port));
  }
  return servers;
}

/// (timeout, tries, servers or undefined, local IPv4 address, local IPv6 address): an id, or minus c-ares's status.
DNS_NATIVE(openChannel) {
  auto* channel = new Channel();
  if (const int status = channel->start(intOf(args[0]), intOf(args[1]))) return channel->started(-status);
  if (args[2].isObject()) useServers(channel->ares, args[2].as<Array>());
  if (const auto local = bytesOf(args[3]))
    ares_set_local_ip4(channel->ares, ntohl(*reinterpret_cast<uint32_t*>(local->data())));
  if (const auto local = bytesOf(args[4])) ares_set_local_ip6(channel->ares, local->data());
  return channel->id();
}

/// (id, number, name, type), or for the names of an address (id, number, its bytes).
DNS_NATIVE(ask) {
  auto* channel = Handle::of<Channel>(args[0]);
  auto* question = new Question{channel, intOf(args[1])};
  const std::string subject = textOf(args[2]);
  if (args[2].isString()) {
    ares_query(channel->ares, subject.c_str(), kInternetClass, intOf(args[3]), onAnswer, question);
  } else {
    const int family = subject.size() == sizeof(in_addr) ? AF_INET : AF_INET6;
    ares_gethostbyaddr(channel->ares, subject.data(), static_cast<int>(subject.size()), family, onHost, question);
  }
  channel->schedule();
  return Value::undefined();
}

}  // namespace jsnap
