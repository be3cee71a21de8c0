// The system's own resolver, which blocks, on the thread pool.
#include <netdb.h>

#include <vector>

#include "runtime/node/loop/loop.h"
#include "runtime/node/net/addresses.h"

namespace jsnap {
namespace {

struct Answer {
  int error = 0;
  std::vector<std::string> texts;
};

Result<Value> toValue(const Answer& answer) {
  if (answer.error != 0) return Value::int32(answer.error);
  Array* list = Array::create();
  for (const std::string& text : answer.texts) appendElement(list, String::fromUtf8(text));
  return list;
}

/// libuv's calls are synchronous without a callback, and then only count requests in their loop. So each has its own.
template <class Call>
Answer withOwnLoop(Call call) {
  uv_loop_t loop{};
  return call(&loop);
}

}  // namespace

/// (request, name, domain, flags): the addresses, in the system's order.
SYSTEM_NATIVE(lookUpHost) {
  addrinfo hints{};
  hints.ai_family = intOf(args[2]);
  hints.ai_flags = intOf(args[3]);
  hints.ai_socktype = SOCK_STREAM;
  const auto ask = [name = textOf(args[1]), hints](uv_loop_t* loop) {
    uv_getaddrinfo_t request{};
    Answer answer{uv_getaddrinfo(loop, &request, nullptr, name.c_str(), nullptr, &hints), {}};
    for (const addrinfo* found = request.addrinfo; found != nullptr; found = found->ai_next) {
      answer.texts.push_back(hostOf(found->ai_addr));
    }
    uv_freeaddrinfo(request.addrinfo);
    return answer;
  };
  return perform(args[0], [ask] { return withOwnLoop(ask); }, toValue);
}

/// (request, host, port): [name, service].
SYSTEM_NATIVE(lookUpService) {
  SocketAddress address;
  address.parse(args[1], args[2]);
  const auto ask = [address](uv_loop_t* loop) {
    uv_getnameinfo_t request{};
    const int error = uv_getnameinfo(loop, &request, nullptr, &address.any, NI_NAMEREQD);
    return Answer{error, {request.host, request.service}};
  };
  return perform(args[0], [ask] { return withOwnLoop(ask); }, toValue);
}

}  // namespace jsnap
